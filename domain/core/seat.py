"""Who is at the table, and who may read a record."""

from typing import Literal

from msgspec import Struct

from .errors import NotAllowed
from .text import folded

Role = Literal["gm", "player", "spectator"]

# A record's audience is one of these two, or `with_gm` of one player.
EVERYONE = "table"
GM_ONLY = "gm"


class Seat(Struct, frozen=True):
    player: str
    role: Role
    plays: tuple[str, ...] = ()

    @property
    def gm(self) -> bool:
        return self.role == "gm"

    def controls(self, character: str | None) -> bool:
        return self.gm or character in self.plays

    def require_may_waive(self) -> None:
        if not self.gm:
            raise NotAllowed("gm_only", "Only the GM may say `anyway`.", "Ask the GM to type the line.")

    def hears(self, audience: str) -> bool:
        """Whether this seat may see a record. All that a viewer reads is built from such records."""
        return audience == EVERYONE or self.gm or audience == with_gm(self)


def with_gm(seat: Seat) -> str:
    """The audience of a secret that this seat shares with the GM."""
    return GM_ONLY if seat.gm else f"player:{folded(seat.player)}"


GM = Seat("GM", "gm")
ONLOOKER = Seat("", "spectator")
