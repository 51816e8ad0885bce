"""An entry as one viewer reads it."""

from typing import Any

import msgspec
from msgspec import Struct

from fatelog.domain.campaign.entry import StoredEntry
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import AnyGame, Seat
from fatelog.domain.core.dice import Throw
from fatelog.domain.core.seat import EVERYONE, GM
from fatelog.domain.shared.story import SessionEnded
from fatelog.domain.table.history import StepDropped
from fatelog.domain.table.retraction import EntryRetracted
from fatelog.domain.table.state import Table

from ..core.debts import Debt
from ..core.plugin import RuleSetPlugin
from .difference import Difference
from .present import Present, PresentStep
from .sentences import narrate


class Entry(Struct, frozen=True, kw_only=True):
    number: int
    author: str
    time: str
    line: str | None
    """As typed, unless it is secret."""
    label: str | None
    move: str = ""
    """What a button calls its move, such as "New scene". Empty if it is no move, or a secret one."""
    text: str
    sentences: tuple[str, ...]
    """The same text, for showing a sentence a line."""
    events: tuple[dict[str, Any], ...]
    """Each with its `type`. A ruling's include those of the steps that it replayed."""
    dice: tuple[Throw, ...]
    """Those thrown for this line."""
    hidden: bool
    """Whether it shows the viewer something that the table as a whole cannot see."""
    audience: tuple[str, ...] = ()
    """If it is `hidden`, all who share that secret, the GMs included, by the names that their seats have now."""
    public: tuple[str, ...] = ()
    """If it is `hidden`, the sentences that the rest of the table reads of it, as it was played."""
    withheld: bool = False
    """Whether the viewer reads only that something was done in secret."""
    session: int = 0
    """The latest game session begun, or 0 before the first."""
    scene: str | None = None
    """The scene that it was played in, began or ended."""
    changes_game: bool
    """False for talk, notes, seats, disputes, and for an undo or redo, which only name a position."""
    struck: bool = False
    struck_by: int | None = None
    strikes: tuple[int, ...]
    restores: tuple[int, ...]
    retracted_by: int | None = None
    """The entry that withdrew its words."""
    retracts: tuple[int, ...] = ()
    """The entries that it withdraws. A client that has shown them must stop."""
    difference: Difference | None = None
    """For an undo, a redo or a ruling."""
    owed: tuple[Debt, ...] = ()
    """What the table waited for, once this entry was made."""
    hash: str
    reworked_by: int | None = None
    """The ruling that last changed its result. `text` and `events` stay as they were played."""
    now: PresentStep | None = None
    """Its present result, if a ruling has changed or replaced it."""
    inserted: tuple[PresentStep, ...] = ()
    """The steps that rulings have put after it."""


def read_entry(
    plugin: RuleSetPlugin[Any],
    entry: StoredEntry,
    game: AnyGame,
    viewer: Seat,
    table: Table,
    present: Present | None = None,
) -> tuple[Entry, AnyGame]:
    """Given the viewer's game at the entry's base, the entry and their game after it. `table` is the latest."""
    rewind, first = entry.rewind, entry.steps[0]
    scene = None if rewind else game.scene
    by_step: dict[str, list[str]] = {}
    for step in entry.steps:
        told, game = narrate(plugin, game, step, viewer)
        by_step[step.number] = told if step is first or not rewind else []
    sentences = [each for told in by_step.values() for each in told]
    now = _now(entry, by_step, present, viewer) if present and not rewind else None
    heard = [event for event, audience in entry.events if viewer.hears(audience)]
    if any(isinstance(event, SessionEnded) for event, _ in first.events):
        sentences.append(f"Keep this hash, to check the log against later: {entry.hash}")
    legible = viewer.hears(first.audience)
    if retracted_by := entry.retracted_by if legible else None:
        sentences, legible = [f"{entry.author} wrote something that has been retracted."], False
    withheld = not (sentences or legible)
    sentences = sentences or [first.parsed.line if legible else f"{entry.author} does something in secret."]
    own = [step for step in entry.steps if step.origin == entry.number and viewer.hears(step.audience)]
    secrets = {each for step in entry.steps if step.origin == entry.number for each in _secrets(step, viewer)}
    seats = (GM, *table.seats.values()) if secrets else ()
    read = Entry(
        number=entry.number,
        author=entry.author,
        time=entry.time,
        line=first.parsed.line if legible else None,
        label=first.parsed.label if legible else None,
        text=" ".join(sentences),
        sentences=tuple(sentences),
        events=tuple(msgspec.json.decode(msgspec.json.encode(heard))),
        dice=tuple(throw for step in own for throw in step.throws),
        hidden=bool(secrets),
        audience=tuple(seat.player for seat in seats if any(map(seat.hears, secrets))),
        withheld=withheld,
        session=game.session,
        scene=game.scene or scene,
        changes_game=entry.moves,
        strikes=rewind.struck if rewind else (),
        restores=rewind.restored if rewind else (),
        retracted_by=retracted_by,
        retracts=tuple(event.entry for event in heard if isinstance(event, EntryRetracted)),
        hash=entry.hash,
        reworked_by=now.ruling if now else None,
        now=now,
        inserted=tuple(present.inserted_after(entry.number)) if present else (),
    )
    return read, game


def _now(
    entry: StoredEntry, by_step: dict[str, list[str]], present: Present, viewer: Seat
) -> PresentStep | None:
    """The entry's result as rulings have left it, unless that is as it was played, or nothing is left of it."""
    moves = [step.number for step in entry.game_steps]
    changed = [present.steps[step] for step in moves if step in present.steps]
    rulings = [
        *(each.ruling for each in changed),
        *(present.gone[step] for step in moves if step in present.gone),
    ]
    if not rulings or all(step in present.gone for step in moves):
        return None
    told = {**by_step, **{each.step: each.sentences for each in changed}}
    sentences = tuple(each for step in told if step not in present.gone for each in told[step])
    own = changed[0] if changed and len(moves) == 1 else None
    same_line = own is None or own.line in (None, entry.game_steps[0].parsed.line)
    if same_line and list(sentences) == [each for was in by_step.values() for each in was]:
        return None
    line, supplied = (own.line, own.supplied) if own else (None, False)
    thrown = {step.number: step.throws for step in entry.steps if viewer.hears(step.audience)}
    thrown |= {each.step: each.dice for each in changed}
    dice = tuple(throw for step in thrown if step not in present.gone for throw in thrown[step])
    text = " ".join(sentences)
    return PresentStep(str(entry.number), max(rulings), line, text, sentences, supplied, dice)


def _secrets(step: Step, viewer: Seat) -> set[str]:
    """The audiences of the secrets that a step shows this viewer.

    Why a step was dropped, and the line of a reveal, are withheld only as a precaution.
    """
    if all(event.reveals for event, _ in step.events) and step.events:
        return set()
    audiences = {step.audience, *(each for event, each in step.events if not isinstance(event, StepDropped))}
    return set(filter(viewer.hears, audiences - {EVERYONE}))
