"""Countdowns: rows of boxes that the GM marks towards something happening."""
