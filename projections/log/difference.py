"""What a ruling, an undo or a previewed line changes, as one viewer sees it."""

from collections.abc import Container, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.entry import EntryDraft
from fatelog.domain.core import AnyGame, Seat
from fatelog.domain.language.scope import Scope
from fatelog.domain.table.history import Overruled, StepDropped

from ..core.debts import Debt
from ..core.plugin import RuleSetPlugin
from ..core.subjects import CHARACTER, TABLE, Subject, leaves, view
from .narrowing import untouched
from .plan import Supplied, plan, supplied
from .retelling import Retelling, text_of
from .shown_changes import ShownChange, shown_changes


class Change(Struct, frozen=True):
    """One value in one view. With no path, the subject itself came into play or left it."""

    subject: str
    path: str
    before: Any
    after: Any


class Outcome(Struct, frozen=True):
    """A step that reads differently now. A struck one has no `after`, and a new one no `before`."""

    step: str
    before: str | None
    after: str | None


class Dropped(Struct, frozen=True):
    step: str
    text: str
    reason: str | None
    """Only the GM is told."""


class Difference(Struct, frozen=True):
    changes: tuple[Change, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    rejudged: tuple[str, ...] = ()
    owed: tuple[Debt, ...] = ()
    unseen_from: str | None = None
    """In a preview, the step whose dice are not yet rolled. Nothing from there on can be shown."""
    plan: tuple[str, ...] = ()
    """For a ruling, what it does to later play, in a few sentences with the big things first."""
    supplied: tuple[Supplied, ...] = ()
    """The steps that `mending` adds."""
    lapsed: tuple[Dropped, ...] = ()
    """The steps that `mending` finds with nothing left to answer."""
    mended: "Difference | None" = None
    """In the preview of a ruling that would drop later entries, the same with `mending`."""
    shown: tuple[ShownChange, ...] = ()
    """The `changes`, as the sheets and the table show them."""

    def lines(self) -> list[str]:
        """It, in sentences."""
        lines = [*self.plan, *(line for outcome in self.outcomes for line in _told(outcome))]
        lines += (f"{each.step} lapses: {each.text or 'something secret.'}" for each in self.lapsed)
        lines += map(_lost, self.dropped)
        lines += (each.line() for each in self.shown)
        if self.rejudged:
            lines.append(f"A rule has been corrected since these were played: {', '.join(self.rejudged)}.")
        lines += self._unseen()
        if self.mended:
            lines += ["Mending would do this instead:", *self.mended.summary()]
        return lines

    def summary(self) -> list[str]:
        """The plan, and how far it can see."""
        return [*self.plan, *self._unseen()]

    def _unseen(self) -> list[str]:
        step = self.unseen_from
        return [f"Step {step} needs dice that are not rolled yet, so this stops there."] if step else []


def _told(outcome: Outcome) -> Iterator[str]:
    if outcome.before is not None:
        yield f"{outcome.step} was: {outcome.before}"
    if outcome.after is not None:
        yield f"{outcome.step} now: {outcome.after}"


def _lost(dropped: Dropped) -> str:
    text = f"{dropped.step} is dropped: {dropped.text or 'something secret.'}"
    return f"{text} ({dropped.reason})" if dropped.reason else text


def with_changes(
    found: Difference, plugin: RuleSetPlugin[Any], before: AnyGame, after: AnyGame
) -> Difference:
    same = untouched(before, after)
    return replace(
        found, changes=changes(plugin, before, after, same), shown=shown_changes(plugin, before, after, same)
    )


def changes(
    plugin: RuleSetPlugin[Any], before: AnyGame, after: AnyGame, same: Container[str]
) -> tuple[Change, ...]:
    """Each value that differs on a sheet, on a named thing, or at the top of the table's other views.

    `same` has the ids of those that need no looking at.
    """
    found: list[Change] = []
    scopes = Scope(plugin.rules, before), Scope(plugin.rules, after)
    for subject, name in _subjects(plugin, same, *scopes).items():
        old, new = (view(plugin, scope.state, subject, scope) for scope in scopes)
        if old is None or new is None:
            found += [] if old == new else [Change(name, "", old is not None, new is not None)]
        elif old != new:
            found += _differing(name, old, new, deep=subject.id is not None)
    for path in ("session", "scene"):
        if getattr(before, path) != getattr(after, path):
            found.append(Change(TABLE, path, getattr(before, path), getattr(after, path)))
    return tuple(found)


def _subjects(plugin: RuleSetPlugin[Any], same: Container[str], *scopes: Scope) -> dict[Subject, str]:
    subjects = {}
    for kind in (CHARACTER, *plugin.named_views):
        for scope in scopes:
            for thing in (each for each in scope.things(kind) if each.id not in same):
                subjects[Subject(kind, thing.id)] = (
                    thing.name if kind == CHARACTER else f'{kind} "{thing.name}"'
                )
    # The latest roll is left to the outcomes, which tell every roll.
    return subjects | {Subject(word): word for word in (TABLE, *plugin.views) if word != "roll"}


def _differing(name: str, old: Any, new: Any, deep: bool) -> Iterator[Change]:
    was, now = dict(leaves(old)), dict(leaves(new))
    for path in was | now:
        before, after = was.get(path), now.get(path)
        shown = (deep or "." not in path) and path.rpartition(".")[2] != "id"
        if shown and before != after and not (before in (None, []) and after in (None, [])):
            yield Change(name, path, before, after)


def of_ruling(
    plugin: RuleSetPlugin[Any], ruling: EntryDraft, was: Retelling, now: Retelling, viewer: Seat
) -> Difference:
    """What a ruling does to the story. Its changes to the sheets are added by `with_changes`."""
    event = ruling.rewind
    assert isinstance(event, Overruled)
    reasons = {
        each.step: each.reason
        for each, audience in ruling.steps[0].events
        if isinstance(each, StepDropped) and viewer.hears(audience)
    }
    return Difference(
        outcomes=tuple(
            Outcome(step, text_of(was, step) or None, text_of(now, step) or None)
            for step in (*(step for step in was if step not in now and _is_named(step, event)), *now)
            if text_of(was, step) != text_of(now, step)
        ),
        dropped=tuple(Dropped(step, text_of(was, step), reasons.get(step)) for step in event.dropped),
        rejudged=event.rejudged,
        plan=plan(plugin, event, was, now, viewer),
        supplied=supplied(plugin, event, now, viewer),
        lapsed=tuple(Dropped(step, text_of(was, step), None) for step in event.lapsed),
    )


def concerned(was: Retelling, now: Retelling, ruling: Overruled) -> Retelling:
    """Those of the old steps that a ruling replayed or took away. An unfinished preview leaves out the rest."""
    lost = {*ruling.dropped, *ruling.lapsed}
    return {
        step: told for step, told in was.items() if step in now or step in lost or _is_named(step, ruling)
    }


def _is_named(step: str, ruling: Overruled) -> bool:
    return any(each.step in (step, step.partition(".")[0]) for each in ruling.amendments)
