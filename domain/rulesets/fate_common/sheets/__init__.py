"""Characters, and what is on their sheets."""
