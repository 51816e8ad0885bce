"""Who is at the table, and who may read a record."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from .errors import NotAllowed
from .text import folded

Role = Literal["gm", "player", "spectator"]

# A record's audience is one of these two, or `with_gm` of some seats.
EVERYONE = "table"
GM_ONLY = "gm"
_BETWEEN_SEATS = "\n"  # No name can hold it.


class Seat(Struct, frozen=True):
    player: str
    role: Role
    plays: tuple[str, ...] = ()
    key: str = ""
    """Empty for the GM's own seat, and for one taken under release 0.1.0. See `identity`."""

    @property
    def identity(self) -> str:
        """What audiences know this seat by. A new name keeps it, and a newcomer with the same name gets another."""
        return self.key or f"player:{folded(self.player)}"

    def renamed(self, player: str) -> "Seat":
        """The same seat under another name, with all that was shared with it."""
        return replace(self, player=player, key=self.identity)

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
        return audience == EVERYONE or self.gm or self.identity in identities(audience)


def with_gm(*seats: Seat) -> str:
    """The audience of a secret that these seats share with the GM."""
    return _BETWEEN_SEATS.join(sorted({seat.identity for seat in seats if not seat.gm})) or GM_ONLY


def identities(audience: str) -> list[str]:
    """The seats that an audience singles out."""
    return [] if audience in (EVERYONE, GM_ONLY) else audience.split(_BETWEEN_SEATS)


GM = Seat("GM", "gm")
ONLOOKER = Seat("", "spectator")
