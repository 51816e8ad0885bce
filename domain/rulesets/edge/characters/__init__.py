"""Making characters, and what is on their sheets."""
