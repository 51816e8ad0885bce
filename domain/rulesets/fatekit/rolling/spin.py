"""Spin markers: gaining, spending and losing them."""

from msgspec.structs import replace

from fatelog.domain.core import Event, Play

from ..state import KitGame


class SpinGained(Event[KitGame], frozen=True):
    """A player character took Spin markers, during the campaign's `turn`."""

    character: str
    turn: int
    count: int = 1

    def evolve(self, state: KitGame) -> KitGame:
        markers = state.spin.get(self.character, ()) + (self.turn,) * self.count
        return replace(state, spin={**state.spin, self.character: markers})


class SpinSpent(Event[KitGame], frozen=True):
    """A character used their oldest Spin marker, or gave it away."""

    character: str

    def evolve(self, state: KitGame) -> KitGame:
        return replace(state, spin={**state.spin, self.character: state.spin[self.character][1:]})


class SpinLost(Event[KitGame], frozen=True):
    """A character's oldest Spin markers ran out unused."""

    character: str
    count: int

    def evolve(self, state: KitGame) -> KitGame:
        return replace(state, spin={**state.spin, self.character: state.spin[self.character][self.count :]})


def lose_spin(play: Play[KitGame], character: str, turn: int) -> None:
    """At the end of a character's turn, drop the Spin that they gained before it began."""
    if stale := sum(gained < turn for gained in play.state.spin.get(character, ())):
        play.emit(SpinLost(character, stale))
