"""One folder for each game. Its `rules.py` puts it together, and its TOML files hold its numbers."""
