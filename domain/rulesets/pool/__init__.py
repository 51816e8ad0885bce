"""Fate dice pools with milestones: power levels, a simultaneous round, wounds and regeneration."""
