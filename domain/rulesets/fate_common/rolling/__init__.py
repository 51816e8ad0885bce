"""Rolls, from the first dice to the outcome."""
