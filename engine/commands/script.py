"""Scripts: played all or nothing, with errors placed by line number."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.entry import Decision
from fatelog.domain.core import FatelogError, Malformed, Stale, limits
from fatelog.domain.core.dice import LoadedDice
from fatelog.domain.core.text import plain
from fatelog.domain.language.binding import not_allowed
from fatelog.domain.language.grammar import Grammar, ParsedLine
from fatelog.domain.language.prose import continued
from fatelog.domain.language.words import split
from fatelog.domain.table.questions import LoadDice, Rules
from fatelog.projections.log.entry import Entry

from ..context import CommandContext
from ..runtime import Runtime
from ..storage.backends.memory import Overlay
from ..storage.database import Database, WriteCollision
from . import rules_line
from .handler import handle
from .open_asks import seat_view
from .questions import Answer
from .sender import Sender

_TRIES = 25


class Transcript(Struct, frozen=True):
    replies: tuple[Entry | Answer, ...]
    """One for each line. A check that passed has an empty answer."""

    @property
    def entries(self) -> list[Entry]:
        return [reply for reply in self.replies if isinstance(reply, Entry)]


def lines_of(script: str) -> Iterator[tuple[str, str]]:
    """Each line that says something, with its place. Indented quotations go on with the line above."""
    limits.within(len(script), limits.SCRIPT_BYTES, "characters in a script")
    held: tuple[str, str] | None = None
    for number, line in enumerate(script.replace("\r\n", "\n").split("\n"), 1):
        bare = line.strip().lstrip("\ufeff\u200b").strip()
        if not bare or bare.startswith("#"):
            continue
        if held and (joined := continued(held[1], line)):
            held = held[0], joined
            continue
        if held:
            yield held
        held = f"line {number}", line
    if held:
        yield held


def rules_of(script: str) -> tuple[str, Rules] | None:
    """The script's opening `rules` line, and its place."""
    for place, line in lines_of(script):
        try:
            words = split(line)[1]
            if not words or words[0].key != "rules":
                return None
            command = Grammar([Rules]).parse(line).command
        except FatelogError as error:
            raise error.at(place) from None
        assert isinstance(command, Rules)
        return place, command
    return None


def run(
    runtime: Runtime, name: str, script: str, player: str | None, folder: Path | None = None
) -> Transcript:
    """Play the script on an overlay in memory, then append all of its entries at once."""

    def length() -> int:
        return runtime.length(claim.id) if (claim := runtime.catalogue.get(name)) else 0

    for _ in range(_TRIES):
        before, overlay = length(), Overlay(runtime.database)
        stage = Runtime(Database(overlay), runtime.roller, seat_view)
        try:
            opening = [] if stage.catalogue.get(name) else [_start(stage, name, script, folder)]
            sender = Sender(stage, repository := stage.load(name), player)
            sender.view()  # It refuses a player who has no seat, even if the script is empty.
            transcript = Transcript((*opening, *_play(sender, script)))
        except Exception:
            if length() == before:
                raise
            continue  # the overlay showed it another writer's entries among its own
        try:
            # A newcomer's entry has the version of the script's first, so this is the check as well.
            if overlay.waiting:
                runtime.database.insert_events(overlay.waiting, after=overlay.after)
        except WriteCollision:
            continue
        runtime.committed(repository.id, transcript.entries)
        return transcript
    raise Stale("busy", "The table kept moving while the script ran.", "Run it when play pauses.")


def _start(runtime: Runtime, name: str, script: str, folder: Path | None) -> Entry:
    if (found := rules_of(script)) is None:
        hint = "Begin the script with `rules NAME`, or name a campaign."
        raise Malformed("no_rules", "The script does not say which rules it plays.", hint)
    place, rules = found
    try:
        return Sender(runtime, runtime.start(name, rules_line.read(rules, folder)), "GM").view().latest()
    except FatelogError as error:
        raise error.at(f"{place}: {error.place}" if error.place else place) from None


def _play(sender: Sender, script: str) -> Iterator[Entry | Answer]:
    lines = lines_of(script)
    for place, line in lines:
        try:
            if (faces := _loaded_faces(sender, line)) is None:
                yield sender.do(line)
                continue
            place, line = next(lines, (place, ""))
            yield Answer("")
            yield _send_loaded(sender, line, faces)
        except FatelogError as error:
            raise error.at(place) from None


def _loaded_faces(sender: Sender, line: str) -> str | None:
    if line.lstrip("\ufeff\u200b").lower().split()[:2] != ["load", "dice"]:
        return None
    command = sender.parse(line)[0].command
    assert isinstance(command, LoadDice)
    if not (seat := sender.view().viewer).gm:
        raise not_allowed(seat, "load dice")
    LoadedDice(faces := plain(command.faces))  # so that a fault in them is placed on this line
    return faces


def _send_loaded(sender: Sender, line: str, faces: str) -> Entry:
    if not line:
        raise Malformed("incomplete", "The script ends before the loaded dice are thrown.")

    def decide(lines: list[ParsedLine], context: CommandContext) -> Decision:
        decision = handle(replace(context, roller=(loaded := LoadedDice(faces))), lines)
        loaded.close()
        return decision

    return sender.read(line, lambda lines: sender.commit(partial(decide, lines), line))
