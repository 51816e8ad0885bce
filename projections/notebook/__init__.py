"""The notebook, and finding things in it and in the log."""
