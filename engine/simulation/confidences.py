"""Who may know each private word, worked out from the lines that were sent and never from a record's audience."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec

from fatelog.domain.campaign.entry import StoredEntry, entry_of
from fatelog.domain.core import Seat, folded
from fatelog.projections.notebook.hits import SearchHit
from fatelog.projections.notebook.words import Query
from fatelog.projections.reports.recap import Recap

from ..api import Campaign, Entry

HUSHED = re.compile(r"hush\d+z")
ALL = "everybody"
_KINDS = {
    "Whisper": "whisper",
    "GiveHandout": "handout",
    "WritePage": "page",
    "Note": "note",
    "Prepare": "prep",
}


class Confidence(msgspec.Struct):
    """An entry that holds some traced words."""

    kind: str
    words: set[str]
    readers: set[object]
    """The people who may read it besides the GM, or ALL."""
    origin: int
    retracted: bool = False


class Confidences:
    def __init__(self) -> None:
        self.people: dict[str, object] = {}
        """By folded name, an object for whoever has that seat. A newcomer of the same name is another."""
        self.entries: dict[int, Confidence] = {}
        self.count = 0

    def line(self, random: Random, seats: list[str]) -> tuple[str, str]:
        """A sender, and a line with words that are used nowhere else."""
        self.count += 2
        title, text = f"hush{self.count}z", f"hush{self.count + 1}z"
        one, other, sender = (random.choice([*seats, "GM"]) for _ in range(3))
        ref = random.choice(list(self.entries)[-6:] or [1])
        preps = [min(each.words, key=_is_text) for each in self.entries.values() if each.kind == "prep"]
        name = random.choice(["Ana", "Bo", "Cy"])
        return random.choice(
            [
                ("GM", f"seat {name}"),
                ("GM", random.choice([f"seat {name}", f"unseat {name}", f'seat "{one}" as {name}'])),
                (sender, f'/w "{one}" {text}'),
                (sender, f'/w "{one}" "{text}" "again"'),
                (sender, f"page {title} {text} hidden"),
                (sender, f"page Lore {text}{random.choice(['', ' hidden'])}"),
                ("GM", f'handout {title} {text} to "{one}","{other}"'),
                (sender, f'reveal {ref} to "{one}"'),
                ("GM", random.choice([f"reveal {ref}", f'reveal {ref} to "{one}"'])),
                (random.choice([sender, "GM"]), f"retract {ref}"),
                ("GM", f"prep {title} with scene {text}"),
                ("GM", f"bring {random.choice(preps or [title])}"),
            ]
        )

    def follow(self, entry: StoredEntry, campaign: Campaign) -> None:
        """Take note of an entry, and check what each seat is shown of it."""
        step = entry.steps[0]
        command: Any = step.parsed.command
        author = self._player(step.by)
        self._follow_seats(entry)
        verb, words = type(command).__name__, set(HUSHED.findall(step.parsed.line))
        named = {
            self._player(campaign.as_player(name).seat)
            for event, _ in step.events
            for name in getattr(event, "to", ())
        }
        if verb in _KINDS and words:
            public = verb not in ("Whisper", "Prepare") and not (getattr(command, "hidden", 0) or named)
            readers: set[object] = {ALL} if public else set() if verb == "Prepare" else named | {author}
            self.entries[entry.number] = Confidence(_KINDS[verb], words, readers, entry.number)
        elif verb == "RevealEntry" and (first := self.entries.get(entry_of(command.entry))):
            readers = named | {author} if command.to else {ALL}
            self.entries[entry.number] = Confidence(first.kind, first.words, readers, first.origin)
        elif verb == "Retract":
            for number, each in self.entries.items():
                each.retracted |= entry_of(command.entry) in (number, each.origin)
        elif words or verb == "Bring":  # A copy of a prep may have a name that is not traced.
            self._follow_other(entry, words, author)
        if words or verb in ("RevealEntry", "Retract"):
            for seat in _seats(campaign):
                self._check(seat, "the log", list(seat.log(entry.number - 1)))
                self._check(seat, "the notebook", seat.notebook())

    def _player(self, seat: Seat) -> object:
        """None for a GM, who reads everything by their role and not by who they are."""
        return None if seat.gm else self.people[folded(seat.player)]

    def _follow_seats(self, entry: StoredEntry) -> None:
        events: list[Any] = [event for event, _ in entry.events]
        for event in events:
            match type(event).__name__:
                case "PlayerSeated":
                    self.people.setdefault(folded(event.seat.player), object())
                case "PlayerUnseated":
                    del self.people[folded(event.player)]
                case "PlayerRenamed":
                    self.people[folded(event.name)] = self.people.pop(folded(event.player))

    def _follow_other(self, entry: StoredEntry, words: set[str], author: object) -> None:
        """A prep that is brought on gives away its lines and never its name. Any other line is said aloud."""
        if "bring" in entry.steps[0].parsed.line and author is None:
            lines = " ".join(step.parsed.line for step in entry.game_steps)
            words = set(filter(_is_text, HUSHED.findall(lines)))
        elif "prep" in entry.steps[0].parsed.line and author is None:
            return
        self.entries[entry.number] = Confidence("move", words, {ALL}, entry.number)

    def _known_to(self, seat: Campaign) -> list[Confidence]:
        person = self.people.get(folded(seat.seat.player), "a spectator")
        gm = seat.seat.gm
        return [
            each
            for each in self.entries.values()
            if not each.retracted and (gm or each.readers & {ALL, person})
        ]

    def _check(self, seat: Campaign, where: str, shown: object) -> set[str]:
        seen = set(HUSHED.findall(msgspec.json.encode(shown).decode()))
        for word in seen.difference(*(each.words for each in self._known_to(seat))):
            holding = [each for each in self.entries.values() if word in each.words]
            what = f"{'retracted ' if any(each.retracted for each in holding) else ''}{holding[0].kind}"
            raise AssertionError(f"a {what} reached {seat.seat.player or 'a spectator'} in {where}: {word}")
        return seen

    def check_everything(self, campaign: Campaign) -> None:
        for seat in _seats(campaign):
            seen = self._check(seat, "the log", log := list(seat.log()))
            for each in self._known_to(seat):
                missing = each.kind not in ("move", "prep") and not each.words <= seen
                assert not missing, f"a {each.kind} is kept from {seat.seat.player}"
            self._check(seat, "a search", check_search(seat, "hush", log))
            self._check(seat, "a recap", recaps(seat))
            self._check(seat, "the notebook", seat.notebook(revisions=True))
            self._check(seat, "the table", (seat.show(), seat.panels(), seat.commands(), list(seat.events())))
            for number in (number for number, each in self.entries.items() if each.retracted):
                self._check(
                    seat, "the past", (list(seat.log(number - 1, at=number)), seat.notebook(at=number))
                )
            if not seat.seat.gm:
                self._check(seat, "an archive", b"".join(seat.export()).decode())


def _is_text(word: str) -> int:
    """Titles are even, and texts odd."""
    return int(word[4:-1]) % 2


def _seats(campaign: Campaign) -> list[Campaign]:
    players = (each["player"] for each in campaign.show()["seats"])
    return [campaign, campaign.as_spectator(), *map(campaign.as_player, players)]


def recaps(seat: Campaign) -> list[Recap]:
    return [seat.recap(number) for number in range(1, seat.show()["session"] + 1)] or [seat.recap()]


def check_search(seat: Campaign, words: str, log: list[Entry] | None = None) -> Sequence[SearchHit]:
    """The index must find all that reading the whole log would. It gives what was found."""
    query, wanted = Query.of(words), set()
    for entry in log or seat.log():
        # An entry with no sentence shows its line, or if that is secret its author, and neither is searched.
        if not (entry.events or entry.line or entry.now or entry.inserted):
            continue
        told = [each for each in (entry.now or (not entry.struck and entry), *entry.inserted) if each]
        wanted |= {entry.number for each in told if each.text != each.line and query.matches(each.text)}
    hits = seat.search(words, limit=500).hits
    found = {hit.entry for hit in hits if hit.kind == "entry"}
    assert wanted <= found, f"search and the log differ on {words} in entries {sorted(wanted - found)}"
    return hits
