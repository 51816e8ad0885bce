"""The GM's shelf: named runs of lines, prepared in secret and played later.

No undo or ruling rewinds it. It is kept apart from `Table`, so that only those who use it pay for reading it.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated

from msgspec import Struct

from ..core import Ambiguous, Unknown, folded, limits, listing, nearest
from ..language.arguments import Entry, Line, Name, Positive
from ..language.kinds import Fields, Prose, Ref, WholeNumber
from ..language.scope import Scope
from ..language.words import quoted
from .questions import Question
from .state import TableCommand, TableEvent

TOPIC = "The shelf"
KIND = "prep"
"""The kind of thing that is on the shelf, in menus and completions."""


class Prep(Struct, frozen=True):
    """One thing on the shelf: a scene, an NPC, a whole encounter."""

    name: str
    lines: tuple[str, ...]


class Splice(Struct, frozen=True):
    """Any change to a prep: `lines` take the place of `replacing` lines from index `at`. None is left empty."""

    name: str
    at: int
    replacing: int
    lines: tuple[str, ...]


class Shelf(Struct, frozen=True):
    preps: dict[str, Prep] = {}
    """By folded name, oldest first."""

    def get(self, name: str) -> Prep | None:
        return self.preps.get(folded(name))

    def find(self, name: str) -> Prep:
        """The prep with this name, or else the only one whose name begins so."""
        if prep := self.get(name):
            return prep
        found = [prep for key, prep in self.preps.items() if key.startswith(folded(name))]
        if len(found) > 1:
            choices = listing((quoted(each.name) for each in found[:10]), "or")
            raise Ambiguous("ambiguous", f'"{name}" could be {choices}.', "Say which.")
        if not found:
            hint = nearest(name, (each.name for each in self.preps.values()))
            message = f'Nothing on the shelf is called "{name}".'
            raise Unknown("unknown_prep", message, hint or "`prep NAME with LINE` puts something there.")
        return found[0]

    def after(self, splices: Iterable[Splice]) -> "Shelf":
        preps = dict(self.preps)
        for splice in splices:
            key = folded(splice.name)
            old = preps[key].lines if key in preps else ()
            preps[key] = Prep(
                splice.name, (*old[: splice.at], *splice.lines, *old[splice.at + splice.replacing :])
            )
            if not preps[key].lines:
                del preps[key]
        return Shelf(preps)


class ShelfEvent(TableEvent, frozen=True):
    """A change to the shelf. Only the GM ever sees one."""

    abstract = True

    def splices(self) -> Iterable[Splice]:
        raise NotImplementedError


class LinesPrepared(ShelfEvent, frozen=True):
    """Lines were added to a prep from its line `first`, counting from 1, or with `rewritten` took its place."""

    name: str
    first: int
    lines: tuple[str, ...]
    rewritten: bool = False

    def splices(self) -> Iterable[Splice]:
        return [Splice(self.name, self.first - 1, int(self.rewritten), self.lines)]


class LinesUnprepared(ShelfEvent, frozen=True):
    """These lines were taken out of a prep, from its line `first`. `whole` says that nothing is left of it."""

    name: str
    first: int
    lines: tuple[str, ...]
    whole: bool

    def splices(self) -> Iterable[Splice]:
        return [Splice(self.name, self.first - 1, len(self.lines), ())]


class SheetsShelved(ShelfEvent, frozen=True):
    """Sheets were put on the shelf, from play or from the file `source`. It is one event, so that the digests
    in a player's copy do not count them."""

    preps: tuple[Prep, ...]
    source: str | None = None

    def splices(self) -> Iterable[Splice]:
        return [Splice(each.name, 0, 0, each.lines) for each in self.preps]


class PrepBrought(TableEvent, frozen=True):
    """The steps that follow came off the shelf. Only the GM sees this."""

    name: str
    count: int | None = None


class _AsTyped(Ref):
    """A name that is looked up later, somewhere other than in the present game."""

    def bind(self, value: str, scope: Scope, fields: Fields) -> str:
        return value

    def named(self, value: str) -> Iterator[tuple[Ref, str]]:
        return iter(())

    def write(self, value: str, scope: Scope | None, keywords: Collection[str]) -> str:
        return super().write(value, scope, {*keywords, "on", "back"})  # or it would read as `bring on`


OnShelf = Annotated[str, _AsTyped(KIND)]
NewOrOld = Annotated[str, Prose(limits.NAME, "a name", suggest=KIND)]


class ShelfCommand(TableCommand, frozen=True):
    """A verb of the shelf. The engine carries it out, since it holds the shelf."""

    topic = TOPIC


class Prepare(ShelfCommand, frozen=True):
    """Add a line to something on the shelf, or begin it. `line N` rewrites a line, and `before N` inserts one.
    The line is tried first. If it can only work later, end it with `anyway "reason"`."""

    syntax = "prep {name} [line {number}] [before {before}] with {line}"
    name: NewOrOld
    line: Line
    number: Positive | None = None
    before: Positive | None = None


class CopyPrep(ShelfCommand, frozen=True):
    """Copy all the lines of something on the shelf, under a new name or onto the end of another."""

    syntax = "copy prep {source} to {name}"
    name: NewOrOld
    source: OnShelf


class Unprepare(ShelfCommand, frozen=True):
    """Take something off the shelf, or only one of its lines. The GM's log keeps what it said."""

    syntax = "unprep {name} [line {number}]"
    name: OnShelf
    number: Positive | None = None


class Shelve(ShelfCommand, frozen=True):
    """Put a copy of a character's sheet on the shelf, as it is or as it was `at` an entry. They stay in play."""

    syntax = "shelve {character} [as {name}] [at {entry}]"
    character: Annotated[str, _AsTyped("character", open=True)]
    name: Name | None = None
    entry: Entry | None = None


class Bring(ShelfCommand, frozen=True):
    """Play something from the shelf, as one entry. It stays there. `count` brings each of its characters that
    many times, and copies are numbered on from the last in play."""

    syntax = "bring {name} [count {count}]"
    name: OnShelf
    count: Annotated[int, WholeNumber(1, limits.LIST)] | None = None


class ShowShelf(Question, frozen=True):
    """List what is on the shelf, or show one thing's lines and how it will look."""

    syntax = "shelf [{name}]"
    topic = "Questions"
    players = False
    name: OnShelf | None = None
