"""The records in a Fate game's state: sheets, aspects, stunts, conflicts, compels and contests."""

from typing import Literal

from msgspec import Struct

from fatelog.domain.core.game import Character

from .rolling.roll import Outcome
from .settings import Advance, Period

# Besides a character, these two can hold a free invoke. The GM also holds fate points.
GM = "gm"
PLAYERS = "players"

Status = Literal["active", "taken_out", "conceded"]
AspectKind = Literal["character", "situation", "boost", "transitional", "consequence", "gear"]
Sides = tuple[tuple[str, ...], ...]


class Sheet(Character, frozen=True, kw_only=True):
    known: bool = False
    """False in the players' state while the sheet is hidden. Its numbers are then only defaults."""
    traits: dict[str, int] = {}
    refresh: int = 0
    fate_points: int = 0
    pools: dict[str, int] = {}
    boxes: dict[str, int] = {}
    """The number of stress boxes, for each track whose length the GM has set."""
    marked: dict[str, tuple[int, ...]] = {}
    slots: tuple[str, ...] | None = None
    """The consequence slots that the GM chose, or None for those that the rules give."""
    size: int | None = None
    """A mob's full strength."""
    members: int = 0
    member_stress: int = 0
    worn: int = 0
    """Shifts that a mob's next member has already taken."""
    status: Status = "active"
    guarding: bool = False
    zone: str | None = None
    advances: tuple[tuple[Advance, ...], ...] = ()
    """The unused advances. Each lists the changes that it may be spent on."""
    seasoned: bool = False
    """Whether the character has reached a milestone, which ends character creation."""

    def rating(self, trait: str) -> int:
        return self.traits.get(trait, 0)


class Due(Struct, frozen=True):
    """The end of a scene, game session or scenario, by its number."""

    period: Period
    number: int


class Aspect(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    kind: AspectKind
    owner: str | None = None
    zone: str | None = None
    free: tuple[str, ...] = ()
    """The holder of each free invoke."""
    lasting: bool = False
    hidden: bool = False
    secret: bool = False
    """Whether it stays hidden even when its owner's sheet is revealed."""
    slot: str | None = None
    harm: str | None = None
    due: Due | None = None

    @property
    def public_name(self) -> str:
        return "" if self.hidden else self.name

    @property
    def fleeting(self) -> bool:
        """Whether the aspect leaves play after one use."""
        return self.kind in ("boost", "transitional")

    @property
    def of_the_scene(self) -> bool:
        return self.fleeting or self.kind == "situation"


class Stunt(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    owner: str
    bonus: int = 0
    actions: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    text: str = ""
    cost: int = 0
    pool: str | None = None
    once: Literal["scene", "session"] | None = None
    used: int | None = None
    """The number of the scene or game session in which it was last used."""
    trapping: str = ""
    consequence: bool = False


class Border(Struct, frozen=True):
    zones: tuple[str, str]
    barrier: int = 0


class Conflict(Struct, frozen=True, kw_only=True):
    sides: Sides
    harm: str
    active: bool = True
    round: int = 1
    turn: str | None = None
    order: tuple[str, ...] = ()
    """The fixed turn order. Empty when each turn is passed by name."""
    acted: tuple[str, ...] = ()
    moved: tuple[str, ...] = ()
    skips: tuple[str, ...] = ()
    consequences: dict[str, int] = {}

    @property
    def members(self) -> list[str]:
        return [member for side in self.sides for member in side]


class Offer(Struct, frozen=True):
    """A compel that waits for its answer."""

    id: str
    target: str
    aspect: str
    by: str | None


class Promise(Struct, frozen=True):
    """Fate points that reach a character later."""

    character: str
    amount: int
    reason: Literal["hostile_invoke", "concession"]
    until: Literal["conflict", "scene"]


class Contest(Struct, frozen=True, kw_only=True):
    title: str
    sides: Sides
    goal: int
    victories: tuple[int, ...]
    twists: int = 0
    exchange: int = 1
    forfeited: tuple[int, ...] = ()
    winners: tuple[str, ...] = ()
    active: bool = True


class Challenge(Struct, frozen=True):
    title: str
    results: dict[str, Outcome | None]
    active: bool = True
