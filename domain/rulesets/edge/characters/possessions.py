"""Giving up and renaming what is on a sheet."""

from typing import Annotated, TypeVar

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion
from fatelog.domain.language.arguments import Who
from fatelog.domain.language.kinds import Ref

from .. import trust
from ..advancement.xp import expense_of, pay
from ..checks import claim_name, owner
from ..state import Edge
from .budget import Budget
from .creation import reprice
from .gear import TOPIC
from .readiness import permit_refund
from .sheet import PRODIGY, Complication, Gear, Holding, Sheet, Talent, rated
from .ties import Settle, forfeit

T = TypeVar("T", Talent, Holding, Gear, Complication)


class PossessionDropped(Event[Edge], frozen=True):
    """A character gave up a talent, a holding, a piece of gear or, in creation, a complication."""

    character: str
    possession: str

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        talents, holdings = self._kept(sheet.talents), self._kept(sheet.holdings)
        state = state.change(sheet.id, talents=talents, holdings=holdings, gear=self._kept(sheet.gear))
        effects = {id: each for id, each in sheet.effects.items() if id != self.possession}
        state = state.change(sheet.id, complications=self._kept(sheet.complications))
        return state.change(sheet.id, effects=effects).forget_flaws(self.possession)

    def _kept(self, things: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(each for each in things if each.id != self.possession)


class ThingRenamed(Event[Edge], frozen=True):
    """A holding, a piece of gear or a complication took a new name."""

    character: str
    thing: str
    name: str

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        holdings, gear = self._renamed(sheet.holdings), self._renamed(sheet.gear)
        complications = self._renamed(sheet.complications)
        return state.change(sheet.id, holdings=holdings, gear=gear, complications=complications)

    def _renamed(self, things: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(replace(each, name=self.name) if each.id == self.thing else each for each in things)


class Drop(Command[Edge], frozen=True):
    """Give up a piece of gear, a holding or a talent. Its XP comes back only in creation, when a
    complication can be dropped too, and takes its XP with it."""

    syntax = "drop {possession}"
    topic = TOPIC
    on_stage = False
    primary = "gear"
    actor: Who
    possession: Annotated[str, Ref("possession", of="actor")]

    def decide(self, play: Play[Edge]) -> None:
        sheet = owner(play.state, self.actor, self.possession)
        if any(each.id == self.possession for each in sheet.complications):
            self._drop_complication(play, sheet)
            return
        thing = sheet.possession(self.possession)
        if sheet.upgrading(thing.id):
            raise Refused("upgrading", f"{thing.name} is being upgraded.", "Finish that first.")
        if isinstance(thing, Talent) and thing.name == PRODIGY:
            _check_prodigy(play, sheet)
        play.emit_on(sheet, PossessionDropped(sheet.id, thing.id))
        if sheet.creating and not isinstance(thing, Gear):
            permit_refund(play, sheet)
            pay(play, sheet.id, -thing.paid, expense_of(thing), thing.name)
            reprice(play, sheet.id)

    def _drop_complication(self, play: Play[Edge], sheet: Sheet) -> None:
        if not sheet.creating:
            message = "After creation, a complication goes only when it is resolved in play."
            raise Refused("not_in_creation", message, "The GM says {0}.", Settle(self.possession))
        permit_refund(play, sheet)
        play.emit(PossessionDropped(sheet.id, self.possession))
        forfeit(play, sheet, self.possession)

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        sheet = state.characters.get(actor or "")
        return bool(sheet and (sheet.possessions or (sheet.creating and sheet.complications)))


def _check_prodigy(play: Play[Edge], sheet: Sheet) -> None:
    if gifted := Budget.of(play.state.settings, sheet).gifted:
        message = f"{sheet.name}'s {rated(gifted, sheet.build[gifted])} rests on Prodigy."
        if sheet.creating:
            lower = Suggestion("SetTrait", actor=sheet.id, trait=gifted)
            play.waivable("prodigy", message, "Lower it with `trait` first.", lower)
        else:
            play.waivable("prodigy", message)


def rename(play: Play[Edge], thing: str, name: str) -> None:
    sheet = play.state.owner_of(thing)
    claim_name(play, sheet, name, thing)
    if any(each.id == thing for each in sheet.gear) and (message := trust.listed_gear(play, sheet.id, name)):
        play.permit(False, message)
    play.emit_on(sheet, ThingRenamed(sheet.id, thing, name))
