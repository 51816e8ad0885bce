"""What has been corrected in every Fate rule set since release 0.1.0. Each rule set lists these among its own."""

from fatelog.domain.core.errata import Erratum, with_value

NEWCOMERS_POINTS = Erratum(
    "The fate points of a character who joins later now move with their refresh, until they first roll.",
    "TakeStunt AdvanceStunt RemoveStunt Adjust",
    as_played=lambda game, command: [with_value(game, "joined_in", {})],
)
