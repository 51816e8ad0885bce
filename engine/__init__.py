"""The application: load, decide, append, publish."""
