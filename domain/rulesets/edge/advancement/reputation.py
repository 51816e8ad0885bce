"""Tiers of reputation, which follow XP earned."""

from fatelog.domain.core import Event, Play

from ..state import Edge

_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


def tier_name(tier: int) -> str:
    return f"Tier {_NUMERALS[tier - 1] if tier <= len(_NUMERALS) else tier}"


class TierReached(Event[Edge], frozen=True):
    """A character's XP earned reached a tier of reputation, at this step."""

    character: str
    tier: int
    step: str

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, reached=(*state.characters[self.character].reached, self.step))


class TierLost(Event[Edge], frozen=True):
    """A correction or a house rule left a character short of a tier."""

    character: str
    tier: int

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, reached=state.characters[self.character].reached[: self.tier - 1])


def follow_tiers(play: Play[Edge]) -> None:
    for sheet in play.state.pcs:
        was, now = len(sheet.reached), play.state.tier(sheet)
        for tier in range(was + 1, now + 1):
            play.emit(TierReached(sheet.id, tier, play.step))
        for tier in range(was, now, -1):
            play.emit(TierLost(sheet.id, tier))
