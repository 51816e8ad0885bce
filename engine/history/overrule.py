"""A ruling: change the past, and replay what followed."""

from msgspec.structs import replace

from fatelog.domain.campaign.entry import Decision
from fatelog.domain.campaign.rewinds import with_disputes
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import FatelogError, Malformed, Refused, Suggestion, listing, plural
from fatelog.domain.core.dice import never_rolls
from fatelog.domain.core.seat import EVERYONE, GM, GM_ONLY
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.table.history import Insert, Overruled, Ruling, StepDropped
from fatelog.domain.table.talk import NoteTaken

from ..context import CommandContext
from ..storage.log import CampaignLog
from ..view import CampaignView
from .mending import MendingReplay
from .replay import Replay, rejudged
from .window import Window

_NAMED = 5


def overrule(context: CommandContext, lines: list[ParsedLine]) -> Decision:
    """Carry out bound `overrule` and `insert after` commands as one ruling."""
    changes = [parsed.command for parsed in lines if isinstance(parsed.command, Ruling)]
    if changes[0].reason is None:
        raise Malformed("no_reason", "A ruling needs its reason.", 'Add `because "..."` before any `with`.')
    if any(change.entry == "1" and not isinstance(change, Insert) for change in changes):
        message = "The first entry cannot be overruled."
        raise Refused("first_entry", message, "{0} changes a setting.", Suggestion("House"))
    if any(parsed.label for parsed in lines[1:]):
        raise Malformed(
            "bad_label", "Only a ruling's first change, or a line after `with`, can have a label."
        )
    window = Window(context.log, changes, lines[0].label)
    corrected = _rejudged(context.log, window)
    previewing, mending = context.roller is never_rolls, any(change.mending for change in changes)
    if corrected and not (previewing or any(change.rejudging for change in changes)):
        message = (
            f"A rule has been corrected since {_some(corrected)} played, so a replay changes more than this."
        )
        hint = "See it with `preview`, and add `rejudging` to accept it."
        raise Refused("rules_changed", message, hint, *_with_consent(changes, "rejudging"))
    replay = _replay(context, window, mending)
    decision = ruling_decision(replay, window, lines[0], corrected)
    if replay.dropped and not (mending or any(change.dropping for change in changes)):
        plan = ruling_decision(
            _replay(replace(context, roller=never_rolls), window, True), window, lines[0], corrected
        )
        if previewing:
            return replace(decision, mended=plan)
        sentences = CampaignView(context.log, context.by).preview(plan).summary()
        raise _would_drop(replay.dropped, sentences, changes)
    return decision


def _rejudged(log: CampaignLog, window: Window) -> tuple[str, ...]:
    standing = [slot.old for slot in window.slots if slot.old and not slot.restored]
    found = rejudged(log.rules, log.game(GM, *window.old_base), standing)
    if restored := [slot.old for slot in window.slots if slot.old and slot.restored]:
        found += rejudged(log.rules, log.base_game(GM, log.heading(restored[0].origin)), restored)
    return found


def _replay(context: CommandContext, window: Window, mending: bool) -> Replay:
    log = context.log
    replay = Replay(context, log.game(GM, *window.base))
    if mending:
        replay = MendingReplay(
            context,
            replay.game,
            log.game(GM, *window.old_base),
            window.before.number if window.before else "1",
        )
    replay.play(window.slots)
    return replay


def _would_drop(dropped: list[tuple[Step, FatelogError]], plan: list[str], changes: list[Ruling]) -> Refused:
    causes = [f"- {step.number} `{step.parsed.line}`: {error.message}" for step, error in dropped[:_NAMED]]
    causes += [f"- And {len(dropped) - _NAMED} more."] if len(dropped) > _NAMED else []
    ways = [
        "Add `mending` to accept this plan instead:",
        *(f"- {sentence}" for sentence in plan),
        "Or add `dropping` to let them go, or supply what is missing with `; insert after REF with LINE`.",
    ]
    return Refused(
        "would_drop",
        "\n".join([f"This would drop {plural(len(dropped), 'later entry', 'later entries')}.", *causes]),
        "\n".join(ways),
        *_with_consent(changes, "mending"),
        *_with_consent(changes, "dropping"),
    )


def _with_consent(changes: list[Ruling], flag: str) -> list[Ruling]:
    """The same ruling with the GM's consent. One of several changes is no single command."""
    return [replace(changes[0], **{flag: True})] if len(changes) == 1 else []


def ruling_decision(
    replay: Replay, window: Window, parsed: ParsedLine, corrected: tuple[str, ...]
) -> Decision:
    context, reason = replay.context, getattr(parsed.command, "reason", "")
    lapsed = replay.lapsed if isinstance(replay, MendingReplay) else []
    lost = [*lapsed, *(step for step, _ in replay.dropped)]
    typed = {slot.number for slot in window.slots if slot.new}
    touched = [*lost, *(slot.old for slot in window.slots if slot.old and slot.struck)]
    touched += [step for step in replay.steps if step.number in typed]
    secret = context.audience != EVERYONE or any(step.audience != EVERYONE for step in touched)
    event = Overruled(
        *_struck_and_restored(context.log, window, {step.number for step in lost}),
        None if secret else reason,
        tuple(window.amendments),
        tuple(step.number for step, _ in replay.dropped),
        corrected,
        window.base[1],
        lapsed=tuple(step.number for step in lapsed),
    )
    if isinstance(replay, MendingReplay):
        event = replace(event, supplied=tuple(replay.supplied), waived=tuple(replay.waived))
    settled = [*(each.step for each in (*event.amendments, *event.supplied)), *event.dropped, *event.lapsed]
    events = with_disputes(event, context.log.table, window.taken_back, settled)
    events += [(NoteTaken(reason), GM_ONLY)] if secret else []
    events += [(StepDropped(step.number, error.message), GM_ONLY) for step, error in replay.dropped]
    heading = context.heading_step(parsed, events, secret)
    return Decision(window.base[0], True, (heading, *replay.steps), replay.game, replay.unseen_from)


def _struck_and_restored(
    log: CampaignLog, window: Window, lost: set[str]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """An entry counts as struck once all of its steps are struck or dropped. A ruling must be struck by name."""
    gone = {slot.old.origin for slot in window.slots if slot.old and (slot.struck or slot.number in lost)}
    left = {slot.old.origin for slot in window.slots if slot.old and not (slot.struck or slot.number in lost)}
    fallen = gone - left - {window.before.origin if window.before else None}
    struck = {number for number in fallen if (log.last_rewind(number) or (0,))[0] != number}
    restored: set[int] = set()
    for entry in window.taken_back:
        assert entry.rewind
        struck |= {entry.number, *entry.rewind.restored}
        restored = {*entry.rewind.struck}
    # An entry that is brought back only to be dropped stays as it was.
    return tuple(sorted(struck - restored)), tuple(sorted(restored - fallen))


def _some(steps: tuple[str, ...]) -> str:
    if len(steps) == 1:
        return f"entry {steps[0]} was"
    return f"entries {listing([*steps[:5], *(['more'] if len(steps) > 5 else [])])} were"
