"""What one seat can do about an entry, or about one of its steps."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from fatelog.domain.campaign.entry import StoredEntry, entry_of
from fatelog.domain.core import Command, FatelogError, StorageError, Thing
from fatelog.domain.core.dice import Throw, never_rolls
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.disputes import Dispute, Uphold
from fatelog.domain.table.history import Overrule
from fatelog.domain.table.retraction import Retract
from fatelog.domain.table.sharing import RevealEntry
from fatelog.projections.log.entry import Entry
from fatelog.projections.log.retelling import retell

from ..commands.handler import handle
from ..context import CommandContext
from ..history.window import Window
from ..view import CampaignView
from .steps import is_within, stretch_of

Action = Literal["reveal", "retract", "dispute", "uphold", "replace", "strike", "insert", "undo_to"]


class StandingStep(Struct, frozen=True):
    step: str
    sentences: tuple[str, ...]
    dice: tuple[Throw, ...]


class EntryMenu(Struct, frozen=True):
    ref: str
    entry: Entry
    steps: tuple[StandingStep, ...]
    """The moves that `ref` names, as they stand and as far as this seat can read them."""
    actions: tuple[Action, ...]
    secrets: tuple[Thing, ...]
    """For the GM, what it made that is still hidden."""


def entry_menu(view: CampaignView, ref: str) -> EntryMenu:
    ref = view.log.step_of(ref, view.viewer)[0]
    stored = view.log.entry(entry_of(ref))
    steps = tuple(standing_steps(view, ref)) if stored.moves else ()
    entry = next(view.entries(stored.number, stored.number))
    actions = [*_for_anybody(view, ref), *(_for_the_gm(view, ref, stored, steps) if view.viewer.gm else ())]
    hidden = view.scope.things("secret") if view.viewer.gm else []
    # An id holds the step that made its thing.
    secrets = tuple(each for each in hidden if any(is_within(part, ref) for part in each.id.split(":")[1:2]))
    return EntryMenu(ref, entry, steps, tuple(actions), secrets)


def standing_steps(view: CampaignView, ref: str) -> Iterator[StandingStep]:
    if not (stretch := stretch_of(view.log, ref)):
        return
    viewer = view.viewer
    game = view.log.game(viewer, stretch[0].entry, stretch[0].index)
    for number, told in retell(view.plugin, game, (held.step for held in stretch), viewer).items():
        if is_within(number, ref) and (told.sentences or viewer.gm):
            dice = told.step.throws if viewer.hears(told.step.audience) else ()
            yield StandingStep(number, told.sentences, dice)


def _for_anybody(view: CampaignView, ref: str) -> Iterator[Action]:
    tried: dict[Action, Command[Any]] = {
        "reveal": RevealEntry(ref),
        "retract": Retract(ref),
        "dispute": Dispute(ref, "a trial"),
        "uphold": Uphold(ref),
    }
    context = CommandContext(view.log, view.viewer, never_rolls, judge=view.viewer)
    for action, command in tried.items():
        try:
            handle(context, [ParsedLine("", command)])
        except StorageError:
            raise
        except FatelogError:
            continue
        yield action


def _for_the_gm(
    view: CampaignView, ref: str, stored: StoredEntry, steps: tuple[StandingStep, ...]
) -> Iterator[Action]:
    log, whole = view.log, "." not in ref
    stands = not log.struck_by(stored.number)
    if whole and stored.rewind:
        if _can_take_back(view, ref):
            yield "strike"
    else:
        if steps and stored.number > 1:
            yield "strike"
        if len(steps) == 1 and stored.number > 1:
            yield "replace"
        if steps or (whole and stands):
            yield "insert"
    if whole and stands and stored.number < log.position:
        yield "undo_to"


def _can_take_back(view: CampaignView, ref: str) -> bool:
    try:
        Window(view.log, [Overrule(ref)], None)
    except StorageError:
        raise
    except FatelogError:
        return False
    return True
