"""Making characters, and their resources and wounds."""
