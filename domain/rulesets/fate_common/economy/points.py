"""Fate points. No holder's points change except by an event with its amount."""

from typing import Literal

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion, plural
from fatelog.domain.core.trust import Ruled
from fatelog.domain.language.arguments import Number, Positive, Who

from ..arguments import Holder, PoolName
from ..pieces import GM, Offer, Promise, Winnings
from ..state import F, FateGame, without_keys
from .pools import TABLE, change_pool

TOPIC = "Fate points"

Reason = Literal[
    "refresh",
    "new_scene",
    "invoke",
    "hostile_invoke",
    "compel",
    "resistance",
    "concession",
    "declaration",
    "veto",
    "stunt",
    "retirement",
    "table",
    "adjustment",
    "winnings",
]


class _PointsMoved(Event[FateGame], frozen=True):
    holder: str
    amount: int
    reason: Reason

    def evolve(self, state: FateGame) -> FateGame:
        return self.moved(state, -self.amount)

    def moved(self, state: FateGame, change: int) -> FateGame:
        if self.holder == GM:
            return replace(state, gm_points=(state.gm_points or 0) + change)
        return state.change(self.holder, fate_points=state.characters[self.holder].fate_points + change)


class FatePointGained(_PointsMoved, frozen=True):
    """A player character or the GM's pool gained fate points."""

    def evolve(self, state: FateGame) -> FateGame:
        return self.moved(state, self.amount)


class FatePointSpent(_PointsMoved, frozen=True):
    """A player character or the GM paid fate points for something."""


class FatePointLost(_PointsMoved, frozen=True):
    """Fate points went without buying anything."""


class FatePointPromised(Event[FateGame], frozen=True):
    """A character earned fate points that arrive when the conflict or the scene ends."""

    promise: Promise

    def evolve(self, state: FateGame) -> FateGame:
        return replace(state, promises=(*state.promises, self.promise))


class PromisesKept(Event[FateGame], frozen=True):
    """The fate points promised for this moment were paid."""

    until: Literal["conflict", "scene"]

    def evolve(self, state: FateGame) -> FateGame:
        return replace(state, promises=tuple(each for each in state.promises if each.until != self.until))


class WinningsChanged(Event[FateGame], frozen=True):
    """The fate points that wait for an NPC's next scene are now this many. They date from scene `earned_in`."""

    character: str
    points: int
    earned_in: int

    def evolve(self, state: FateGame) -> FateGame:
        own = {self.character: Winnings(self.points, self.earned_in)} if self.points else {}
        return replace(state, winnings=without_keys(state.winnings, self.character) | own)


class Give(Command[FateGame], frozen=True):
    """Give fate points, or points of a house's own pool. A negative number takes them away,
    and `gm` or `table` names a pool that is no character's."""

    syntax = "give {holder} {amount} [{pool}]"
    topic = TOPIC
    holder: Holder
    amount: Number
    pool: PoolName | None = None

    def decide(self, play: Play[FateGame]) -> None:
        if self.amount == 0:
            raise Refused("nothing_given", "Giving 0 changes nothing.")
        if self.pool:
            change_pool(play, self.holder, self.pool, self.amount)
        elif self.holder == TABLE:
            raise Refused("no_pool", "The table has no fate points of its own.", "Name one of its pools.")
        else:
            _require_counted(play.state, self.holder)
            change_points(play, self.holder, self.amount, "table")


class Spend(Command[FateGame], frozen=True):
    """Spend fate points, or points of a house's own pool, on something that has no verb of its own."""

    syntax = "spend {amount} [{pool}]"
    topic = TOPIC
    actor: Who
    amount: Ruled[Positive]
    pool: PoolName | None = None

    def decide(self, play: Play[FateGame]) -> None:
        if self.pool:
            change_pool(play, self.actor, self.pool, -self.amount)
        else:
            _require_counted(play.state, self.actor)
            spend(play, self.actor, self.amount, "table")


def point_holder(state: FateGame, who: str | None) -> str:
    """Whose fate points a character spends: a player character's own, and for an NPC the GM's."""
    return who if who and state.is_pc(who) else GM


def balance(state: FateGame, who: str | None) -> int | None:
    """The fate points that someone can draw on, or None if they are unlimited."""
    holder = point_holder(state, who)
    return state.gm_points if holder == GM else state.characters[holder].fate_points


def can_pay(state: FateGame, who: str | None, amount: int = 1) -> bool:
    """Whether someone has enough fate points, not counting those that they have offered in compels."""
    points = balance(state, who)
    return points is None or points - len(_offers_paid_by(state, point_holder(state, who))) >= amount


def require_purse(state: FateGame, who: str | None) -> None:
    if (sheet := state.characters.get(who or "")) and sheet.role == "extra":
        message = f"{sheet.name} is an extra, and has no fate points."
        raise Refused("no_fate_points", message, "Name the character who pays or gains.")


def require_points(state: FateGame, who: str | None, amount: int) -> None:
    require_purse(state, who)
    if not can_pay(state, who, amount):
        points, holder = balance(state, who) or 0, point_holder(state, who)
        name = "the GM's pool" if holder == GM else state.name(holder)
        message = f"That takes {plural(amount, 'fate point')}, and {name} has {points}."
        if points >= amount:
            hint = "A point is on offer for a compel, and `withdraw` frees it."
            ways = (
                Suggestion("Withdraw", actor=holder, offer=each.id) for each in _offers_paid_by(state, holder)
            )
            raise Refused("no_fate_points", message, hint, *ways)
        if holder == GM:
            raise Refused("no_fate_points", message, "The GM can add some with {0}.", Give(GM, 1))
        raise Refused("no_fate_points", message, "Accepting a compel earns one.")


def spend(play: Play[F], who: str | None, amount: int, reason: Reason) -> None:
    require_points(play.state, who, amount)
    if balance(play.state, who) is not None:
        play.emit(FatePointSpent(point_holder(play.state, who), amount, reason))


def change_points(play: Play[F], who: str | None, amount: int, reason: Reason) -> None:
    """Add fate points, or with a negative amount take them away."""
    points, holder = balance(play.state, who), point_holder(play.state, who)
    if points is None or amount == 0:
        return
    if points + amount < 0:
        message = f"Fate points never fall below 0, and {play.state.name(holder)} has {points}."
        raise Refused("no_fate_points", message)
    play.emit((FatePointGained if amount > 0 else FatePointLost)(holder, abs(amount), reason))


def follow_refresh(play: Play[F], character: str, change: int) -> None:
    """While a player character is being made, fate points move with refresh."""
    sheet = play.state.characters[character]
    if sheet.pc and not play.state.in_play(character):
        change_points(play, character, max(change, -sheet.fate_points), "refresh")


def keep_promises(play: Play[F], until: Literal["conflict", "scene"]) -> None:
    if due := [each for each in play.state.promises if each.until == until]:
        for promise in due:
            change_points(play, promise.character, promise.amount, promise.reason)
            if play.state.settings.npc_points_wait and not play.state.is_pc(promise.character):
                earlier = play.state.winnings.get(promise.character)
                points = promise.amount + (earlier.points if earlier else 0)
                play.emit(WinningsChanged(promise.character, points, play.state.scenes))
        play.emit(PromisesKept(until))


def _offers_paid_by(state: FateGame, holder: str) -> list[Offer]:
    return [offer for offer in state.compels if offer.by == holder and offer.target != holder]


def _require_counted(state: FateGame, who: str) -> None:
    require_purse(state, who)
    if balance(state, who) is None:
        raise Refused("unlimited", "The GM's fate points are unlimited, so nobody counts them.")
