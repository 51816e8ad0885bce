"""The refusal of a rule set that cannot be loaded. It is apart, so that catching it imports no package."""

from fatelog.domain.core import Refused


class RulesUnavailable(Refused):
    """A rule set's package is missing or broken, or clashes with another."""
