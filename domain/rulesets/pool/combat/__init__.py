"""The simultaneous round, step by step."""
