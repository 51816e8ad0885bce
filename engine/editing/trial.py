"""Trying a draft's changes in turn, to learn which the rules allow and which need the GM's word."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.aggregate import CampaignAggregate, Request
from fatelog.domain.core import AnyGame, FatelogError, NotAllowed, Seat, StorageError
from fatelog.domain.core.dice import never_rolls
from fatelog.domain.core.event import NoticeGiven, RuleWaived
from fatelog.domain.core.seat import GM
from fatelog.domain.language.binding import bind, spell
from fatelog.domain.language.scope import Scope
from fatelog.domain.table.seats import seat_known_as
from fatelog.domain.table.state import TableCommand
from fatelog.projections.editor.drafts import USUAL_REASON, Change, TypedCommand, Way

from ..commands import typed
from ..view import CampaignView

_PASSES = 3


class ChangeVerdict(Struct, frozen=True):
    """What saving would do about one change."""

    key: str
    label: str
    outcome: Literal["done", "asked", "waived", "refused"]
    """`asked` is put to the GM as a request, and `waived` is the GM's own exception to a rule."""
    commands: tuple[TypedCommand, ...] = ()
    """To send in this order."""
    notes: tuple[str, ...] = ()
    """The cause of any outcome but `done`, and whatever else the rules would point out."""


class _Played(Struct, frozen=True):
    campaign: CampaignAggregate
    seat: Seat
    notes: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    waives: bool = False


class Trial:
    """It decides on the viewer's own game, so it tells nothing that they may not know."""

    def __init__(self, view: CampaignView, reason: str) -> None:
        self._log = view.log
        self._reason = reason
        self._now = _Played(view.log.aggregate(view.viewer), view.viewer)

    @property
    def game(self) -> AnyGame:
        """The game with every change so far, as if the GM allowed those that are asked for."""
        return self._now.campaign.game

    def judge(self, changes: Iterable[Change]) -> list[ChangeVerdict]:
        """One change may pay for another, so each is tried again after the rest before it counts as a problem."""
        waiting, verdicts = list(changes), []
        for _ in range(_PASSES):
            tried = [(change, self._freely(change)) for change in waiting]
            verdicts += [verdict for _, verdict in tried if verdict]
            waiting = [change for change, verdict in tried if verdict is None]
            if len(waiting) in (0, len(tried)):
                break
        # Nothing may be sent freely on the strength of a request, so these come last.
        return verdicts + [self._with_word(change) for change in waiting]

    def _freely(self, change: Change) -> ChangeVerdict | None:
        for way in change.ways:
            if isinstance(played := self._play(way, word=False), _Played):
                self._now = played
                return ChangeVerdict(change.key, change.label, "done", way.commands, played.notes)
        return None

    def _with_word(self, change: Change) -> ChangeVerdict:
        gm, faults = self._now.seat.gm, []
        for way in change.ways:
            if isinstance(played := self._play(way, word=True), FatelogError):
                faults.append(played.message)
            elif gm:
                waiver = {"anyway": self._reason or USUAL_REASON} if played.waives else {}
                self._now = played
                commands = tuple(each | waiver for each in way.commands)
                return ChangeVerdict(
                    change.key, change.label, "waived" if waiver else "done", commands, played.notes
                )
            elif len(way.commands) == 1:
                # The GM answers requests one by one, and half of a longer way is no change that anybody meant.
                cause = self._play(way, word=False)
                said = [cause.message] if isinstance(cause, NotAllowed) and cause.code != "gm_only" else []
                notes = (*said, *played.notes)
                self._now = played
                ask = {"type": "Ask", "line": played.lines[0]}
                return ChangeVerdict(change.key, change.label, "asked", (ask,), notes)
        fault = change.fault or next(iter(faults), "Only the GM can make that change.")
        return ChangeVerdict(change.key, change.label, "refused", notes=(fault,))

    def _play(self, way: Way, *, word: bool) -> _Played | FatelogError:
        played = _Played(self._now.campaign, self._now.seat)
        try:
            for command in way.commands:
                played = self._step(played, command, word)
        except StorageError:
            raise
        except FatelogError as error:
            return error
        # A note tells of the way as the rules have it, so it does not hold once a rule is waived.
        return replace(played, notes=(way.note, *played.notes)) if way.note and not played.waives else played

    def _step(self, before: _Played, command: TypedCommand, word: bool) -> _Played:
        campaign, seat = before.campaign, before.seat
        parsed, scope = typed.read(self._log.grammar, command)[0], Scope(campaign.rules, campaign.game)
        bound = bind(parsed.command, scope, GM if word else seat)
        lines = (*before.lines, spell(bound, scope, self._reason or None)) if word else ()
        if isinstance(bound, TableCommand):  # Writing about a character changes no game, and breaks no rule.
            return replace(before, lines=lines)
        parsed = replace(parsed, command=bound, waiver=USUAL_REASON if word else None)
        decision = campaign.decide(Request(parsed, seat, never_rolls, self._log, allowed=word))
        events = [event for event, audience in decision.events if seat.hears(audience)]
        waived = [
            each.rule for each in events if isinstance(each, RuleWaived) and each.reason == USUAL_REASON
        ]
        notices = [each.text for each in events if isinstance(each, NoticeGiven)]
        after = campaign.evolve(decision)
        seat = seat_known_as(after.table, seat.identity) or seat
        return _Played(after, seat, (*before.notes, *waived, *notices), lines, before.waives or bool(waived))
