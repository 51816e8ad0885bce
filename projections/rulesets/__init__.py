"""One folder for each game. Its `plugin.py` is what the engine's registry loads."""
