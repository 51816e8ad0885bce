"""A game session or a whole campaign, as one viewer may be told of it."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from fatelog.domain.campaign.vocabulary import TABLE_EVENTS
from fatelog.domain.core import AnyGame, Seat
from fatelog.domain.core.event import RuleWaived
from fatelog.domain.shared.cuts import SceneResumed
from fatelog.domain.shared.house import HouseRuleMade
from fatelog.domain.shared.story import SceneStarted, SessionStarted
from fatelog.domain.table.asks import AskAllowed, AskDenied
from fatelog.domain.table.disputes import DisputeClosed, DisputeRaised, EntryUpheld
from fatelog.domain.table.notebook import CharacterWrittenUp, PageWritten
from fatelog.domain.table.posts import Post

from ..core.plugin import RuleSetPlugin
from ..core.story import StoryStep
from ..core.subjects import CHARACTER, Subject, leaves, view
from ..core.values import field_words, value_words
from ..log.entry import Entry
from .luck import Luck
from .timeline import balance, movements

_RULINGS = {each.__name__ for each in (DisputeRaised, DisputeClosed, EntryUpheld, RuleWaived, HouseRuleMade)}
_RULINGS |= {AskAllowed.__name__, AskDenied.__name__}
_POSTS = {each.__name__ for each in TABLE_EVENTS if issubclass(each, Post)}
_UNQUOTED = {PageWritten.__name__, CharacterWrittenUp.__name__}
"""The posts whose sentences leave their text out."""
_NOTHING: tuple[object, ...] = (None, "", [], False)


class Wording(Struct, frozen=True):
    """An entry's text, with what somebody wrote in it set apart, since that alone is Markdown."""

    lead: str
    written: str
    tail: str
    block: bool
    """Whether it stands below the lead, and not within its sentence."""


class ReportEntry(Struct, frozen=True):
    entry: Entry
    adjusts: bool = False

    @property
    def consequences(self) -> list[str]:
        return self.entry.difference.lines() if self.entry.difference else []

    @property
    def wording(self) -> "Wording":
        text = self.entry.text
        posts = (event.get("secret", event) for event in self.entry.events if event["type"] in _POSTS)
        written = next((post["text"] for post in posts if "text" in post), "")
        lead, found, tail = text.rpartition(written) if written else ("", "", "")
        if not found or self.entry.events[0]["type"] in _UNQUOTED:
            return Wording(text, written, "", bool(written))
        if "\n" in written and tail in ("", '"'):
            return Wording(lead.removesuffix(tail).rstrip(), written, "", True)
        return Wording(lead, written, tail, False)

    @property
    def is_ruling(self) -> bool:
        """A dispute, or the GM's word against the rules or the past."""
        entry = self.entry
        return (
            self.adjusts or entry.difference is not None or any(e["type"] in _RULINGS for e in entry.events)
        )


class Chapter(Struct, frozen=True):
    """A scene, or the stretch of a game session before its first."""

    title: str
    told: list[ReportEntry]


class SheetChange(Struct, frozen=True):
    field: str
    before: str
    after: str


class SheetChanges(Struct, frozen=True):
    character: str
    remark: str
    changes: tuple[SheetChange, ...]


class BalanceSeries(Struct, frozen=True):
    """One player character's currency: its value from each of these entries on."""

    character: str
    points: list[tuple[int, int]]


class Report(Struct, frozen=True, kw_only=True):
    campaign: str
    rules: str
    session: int | None
    viewer: Seat
    span: tuple[int, int]
    chapters: list[Chapter]
    later_rulings: list[ReportEntry]
    """Those made after the span, which changed it."""
    open_disputes: list[str]
    sheets: list[SheetChanges]
    currency: str
    courses: list[BalanceSeries]
    luck: list[Luck]
    head: int
    head_hash: str

    @property
    def told(self) -> list[ReportEntry]:
        return [each for chapter in self.chapters for each in chapter.told]

    @property
    def rulings(self) -> list[ReportEntry]:
        return [*(each for each in self.told if each.is_ruling), *self.later_rulings]


def rulings_on(entries: Iterable[Entry]) -> set[int]:
    """The rulings and undos that have struck these entries, reworked them or put steps among them."""
    marks = ((each.struck_by, each.reworked_by, *(step.ruling for step in each.inserted)) for each in entries)
    return {number for mark in marks for number in mark if number}


class SpanSummary:
    """How the sheets and balances changed over a span of entries, going by the steps that stand today."""

    def __init__(self, plugin: RuleSetPlugin[Any], story: Iterable[StoryStep], span: range) -> None:
        self._plugin = plugin
        self.courses: dict[str, list[tuple[int, int]]] = {}
        self._first: dict[str, tuple[AnyGame, int | None]] = {}
        """The game that each character's sheet is compared with, and the entry that made them in the span."""
        self._last: dict[str, AnyGame] = {}
        self._end: AnyGame | None = None
        for beat in story:
            if beat.entry >= span.stop:
                break
            if beat.entry in span:
                self._follow(beat, span)

    def _follow(self, beat: StoryStep, span: range) -> None:
        if self._end is None:
            for id, character in beat.before.characters.items():
                self._first[id] = (beat.before, None)
                if character.pc:
                    self.courses[id] = [(span.start, balance(self._plugin, beat.before, id))]
        for id in beat.after.characters:
            made = self._first.get(id, (None, beat.entry))[1]
            # Whatever is written on a sheet before the first game session is part of making it.
            if made == beat.entry or (made and not beat.after.scenes and not beat.after.session):
                self._first[id] = (beat.after, made)
            self._last[id] = beat.after
        for id, _, has in movements(self._plugin, beat):
            self.courses.setdefault(id, []).append((beat.entry, has))
        self._end = beat.after

    def name(self, id: str) -> str:
        return str(self._last.get(id, self._first[id][0]).characters[id].name)

    def sheets(self) -> Iterator[SheetChanges]:
        for id, (first, made) in self._first.items():
            old, new = (
                view(self._plugin, game, Subject(CHARACTER, id))
                for game in (first, self._last.get(id, first))
            )
            changes = tuple(_changes(old, new))
            gone = self._end is not None and id not in self._end.characters
            if changes or (gone and not made) or first.characters[id].pc:
                remarks = (f"made in entry {made}" if made else "", "retired" if gone else "")
                yield SheetChanges(self.name(id), ", ".join(filter(None, remarks)), changes)


def _changes(old: Any, new: Any) -> Iterator[SheetChange]:
    was, now = dict(leaves(old)), dict(leaves(new))
    for group in old:
        before, after = _names(old[group]), _names(new[group])
        if before != after:
            yield SheetChange(field_words(group), value_words(before), value_words(after))
        # A thing that came or went is told by name, and not again by each of its fields.
        told = tuple(f"{group}.{name}." for name in set(before) ^ set(after))
        for path in was | now:
            differs = was.get(path) != now.get(path) and not (
                was.get(path) in _NOTHING and now.get(path) in _NOTHING
            )
            if (
                differs
                and path.partition(".")[0] == group
                and not path.startswith(told)
                and not path.endswith(".id")
            ):
                yield SheetChange(field_words(path), value_words(was.get(path)), value_words(now.get(path)))


def _names(value: Any) -> list[str]:
    """Of the things with an id, such as stunts, in a list or a table."""
    items = (
        value.items()
        if isinstance(value, dict)
        else ((None, each) for each in value)
        if isinstance(value, list)
        else ()
    )
    return [str(key or item.get("name")) for key, item in items if isinstance(item, dict) and "id" in item]


def chapters(entries: Iterable[Entry], adjustments: set[int]) -> list[Chapter]:
    found: list[Chapter] = []
    for entry in entries:
        if title := None if entry.struck or entry.difference else _opens(entry):
            found.append(Chapter(title, []))
        elif not found:
            found.append(Chapter("Setting up", []))
        adjusts = entry.number in adjustments and entry.line is not None
        found[-1].told.append(ReportEntry(entry, adjusts))
    return found


def _opens(entry: Entry) -> str | None:
    for event in entry.events:
        if event["type"] == SceneStarted.__name__:
            return f"Scene: {event['title']}"
        if event["type"] == SceneResumed.__name__:
            return f"Scene: {event['title']}, continued"
        if event["type"] == SessionStarted.__name__:
            return f"Game session {event['number']}"
    return None
