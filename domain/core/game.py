"""The part of the game state that every rule set has. Each extends these three."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The contents of a rule file."""

    title: str
    players_type_dice: bool = True
    players_undo: bool = True

    def faults(self) -> Iterable[str]:
        """A sentence for each contradiction, beginning with its key."""
        return ()

    def rungs(self) -> dict[int, str]:
        """The names of totals, lowest first, if the game has a ladder."""
        return {}


class Character(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    pc: bool
    hidden: bool = False
    """The table knows the name, and only the GM the sheet."""
    away: bool = False
    known: bool = True
    """False in the players' game while the sheet is hidden. Its blanks are then not facts."""


class Timer(Struct, frozen=True):
    """A countdown. It is stored under the words that Fate's Edge has for one."""

    id: str
    name: str
    segments: int
    hidden: bool = False
    ticks: int = 0
    each_exchange: bool = False

    @property
    def done(self) -> bool:
        return self.ticks == self.segments


class CountdownWords(Struct, frozen=True, kw_only=True):
    """What a game calls a countdown and its parts."""

    countdown: str = "countdown"
    box: str = "box"
    boxes: str = "boxes"
    done: str = "has run out"
    exchange: str | None = None
    """A round of a conflict or contest. None if the game has none for a countdown to count."""


C = TypeVar("C", bound=Character)
S = TypeVar("S", bound=Settings)


class Game(Struct, Generic[C, S], frozen=True, kw_only=True):
    """The state that an undo takes back. It holds what is in play, and nothing that grows with every entry."""

    revision: ClassVar[int] = 2
    """Set or raise it in the class whose shape or `evolve` changes, so that older snapshots are left unread."""
    countdown_words: ClassVar[CountdownWords] = CountdownWords()

    settings: S
    characters: dict[str, C] = {}
    session: int = 0
    """Game sessions begun."""
    in_session: bool = False
    scenario: int = 0
    """Scenarios ended."""
    scenes: int = 0
    """Scenes begun."""
    scene: str | None = None
    """The running scene's title."""
    npcs_in_scene: tuple[str, ...] = ()
    rolled: tuple[str, ...] = ()
    """The player characters who have rolled under the rules. Until then, their players correct them freely."""
    timers: dict[str, Timer] = {}
    """The countdowns on the table, by id."""

    def cast(self) -> list[C]:
        """The player characters who are present, and the NPCs made or named in this scene."""
        return [c for c in self.characters.values() if (not c.away if c.pc else c.id in self.npcs_in_scene)]

    def having_rolled(self, *characters: str | None) -> Self:
        new = [id for id in characters if id and id not in self.rolled and self.characters[id].pc]
        return replace(self, rolled=(*self.rolled, *new)) if new else self

    def introduce(self, character: C) -> Self:
        npcs = self.npcs_in_scene if character.pc else (*self.npcs_in_scene, character.id)
        return replace(self, characters={**self.characters, character.id: character}, npcs_in_scene=npcs)

    def put(self, character: C) -> Self:
        return replace(self, characters={**self.characters, character.id: character})

    def change(self, character: str, /, **fields: Any) -> Self:
        return self.put(replace(self.characters[character], **fields))

    def without(self, character: str) -> Self:
        """The game once a character has retired. A rule set extends this to what it keeps about them."""
        return replace(
            self,
            characters={key: each for key, each in self.characters.items() if key != character},
            npcs_in_scene=tuple(each for each in self.npcs_in_scene if each != character),
        )


AnyGame = Game[Any, Any]
G = TypeVar("G", bound=AnyGame)
