"""Fate points, and the compels that earn them."""
