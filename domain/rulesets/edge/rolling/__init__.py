"""Rolls, and the Boons, Story Beats and timers that they move."""
