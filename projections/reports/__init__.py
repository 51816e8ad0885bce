"""Summaries of a game session or a whole campaign."""
