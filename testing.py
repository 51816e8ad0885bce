"""The test kit for a rule set in another package. docs/rule-sets.md is its guide."""

from .engine.simulation.kit import check_history, simulate

__all__ = ["check_history", "simulate"]
