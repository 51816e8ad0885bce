"""The four actions and their outcomes."""
