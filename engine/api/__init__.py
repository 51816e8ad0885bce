"""The engine API."""
