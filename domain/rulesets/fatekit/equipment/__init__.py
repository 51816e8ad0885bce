"""Gear, and buying it."""
