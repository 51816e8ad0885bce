"""Correcting a sheet before its first roll, even once creation is over."""

from typing import Annotated, Any

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused
from fatelog.domain.core.trust import Ruled
from fatelog.domain.language.arguments import Ratings, Text, Who
from fatelog.domain.language.kinds import Ref
from fatelog.domain.shared.corrections import TOPIC, Correcting, Scrapping, require_unrolled

from ..advancement.xp import shortfall
from ..checks import owner, pc_or_none
from ..state import Edge
from .budget import Budget, check_ratings
from .creation import set_ratings
from .sheet import Bond
from .ties import StartingXPLost, unearned


class BondErased(Event[Edge], frozen=True):
    """A bond was rubbed out."""

    between: tuple[str, str]

    def evolve(self, state: Edge) -> Edge:
        for id, ally in (self.between, self.between[::-1]):
            state = state.change(id, bonds=tuple(b for b in state.characters[id].bonds if b.ally != ally))
        return state


class BondReworded(Event[Edge], frozen=True):
    """A bond's history was written afresh, on both sheets."""

    between: tuple[str, str]
    history: str

    def evolve(self, state: Edge) -> Edge:
        for id, ally in (self.between, self.between[::-1]):
            bonds = (
                replace(b, history=self.history) if b.ally == ally else b for b in state.characters[id].bonds
            )
            state = state.change(id, bonds=tuple(bonds))
        return state


class ComplicationErased(Event[Edge], frozen=True):
    """A complication was rubbed out."""

    character: str
    complication: str

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        kept = tuple(each for each in sheet.complications if each.id != self.complication)
        return state.change(sheet.id, complications=kept)


class CorrectRatings(Correcting, frozen=True):
    """Change starting ratings, freely until the character has first rolled: `correct body 2 wits 3`.
    XP pays the difference, or comes back."""

    syntax = "correct {ratings}"
    ratings: Ruled[Ratings] = {}

    def correct(self, play: Play[Any]) -> None:
        settings, sheet = play.state.settings, play.state.characters[self.actor]
        if not self.ratings:
            raise Refused("nothing", "There is nothing to correct.", "Give a trait and its rating.")
        check_ratings(self.ratings, settings.traits)
        budget = Budget(settings, sheet.start, sheet.build | self.ratings, sheet.prodigy)
        more = budget.price - sheet.build_xp
        faults = [*budget.past_caps(self.ratings), *shortfall(sheet, more, "That")]
        trained = {getattr(each, "trait", None) for each in sheet.pending}
        faults += [
            f"{trait.capitalize()} has been trained or adjusted since creation."
            for trait in self.ratings
            if trait in trained or sheet.rating(trait) != sheet.build.get(trait, 0)
        ]
        if faults:
            play.waivable("creation", " ".join(faults))
        set_ratings(play, sheet.id, self.ratings, budget.price)


class EraseComplication(Correcting, frozen=True):
    """Rub a complication out and give back its XP, freely until the character has first rolled."""

    syntax = "erase {complication}"
    complication: Annotated[str, Ref("complication", of="actor")]

    def correct(self, play: Play[Any]) -> None:
        sheet = owner(play.state, self.actor, self.complication)
        play.emit(ComplicationErased(sheet.id, self.complication))
        _give_back(play, sheet.id, "the complication")


class EraseBond(Correcting, frozen=True):
    """Rub a bond out of both sheets and give back its XP, freely until either character has rolled."""

    syntax = "erase bond {ally}"
    ally: Who

    def correct(self, play: Play[Any]) -> None:
        require_unrolled(play, self.ally)
        _erase_bond(play, self.actor, self.ally)
        _give_back(play, self.actor, "the bond")


class RewordBond(Command[Edge], frozen=True):
    """Change the history of a bond. It has no effect on the rules, so it is free at any time."""

    syntax = "reword bond {ally} {history}"
    topic = TOPIC
    on_stage = False
    actor: Who
    ally: Who
    history: Text

    def decide(self, play: Play[Edge]) -> None:
        _bond_between(play.state, self.actor, self.ally)
        play.emit(BondReworded((self.actor, self.ally), self.history))

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return bool((sheet := pc_or_none(state, actor)) and sheet.bonds)


class Scrap(Scrapping, frozen=True):
    """Throw the character away with their bonds, to begin again with `pc`. It is free until they have rolled
    or suffered."""

    syntax = "scrap"

    def correct(self, play: Play[Any]) -> None:
        # The bonds have paid the allies, who would otherwise keep that XP for nothing.
        for bond in play.state.characters[self.actor].bonds:
            _erase_bond(play, self.actor, bond.ally)
        super().correct(play)

    def is_untouched(self, state: Edge) -> bool:
        sheet = state.characters[self.actor]
        return not (sheet.harm or sheet.fatigue or sheet.gifts.so_far or any(sheet.obligation.values()))


def _erase_bond(play: Play[Edge], actor: str, ally: str) -> None:
    acted = any(bond.acted_on_in is not None for bond in _bond_between(play.state, actor, ally))
    play.permit(not acted, "A bond that has been acted on is the GM's to remove.")
    play.emit(BondErased((actor, ally)))
    _give_back(play, ally, "the bond")


def _bond_between(state: Edge, actor: str, ally: str) -> list[Bond]:
    """Each sheet has its own half."""
    one, other = state.characters[actor], state.characters[ally]
    if not (halves := [each for each in (one.bond_with(ally), other.bond_with(actor)) if each]):
        raise Refused("no_bond", f"{one.name} has no bond with {other.name}.")
    return halves


def _give_back(play: Play[Edge], character: str, tie: str) -> None:
    sheet = play.state.characters[character]
    if xp := unearned(play.state, sheet, len(sheet.bonds)):
        require_unrolled(play, character)
        if xp > sheet.available:
            message = f"{sheet.name} has spent the {xp} XP that {tie} gave."
            play.waivable("creation", message, "Give something up first, with `correct` or `drop`.")
        play.emit(StartingXPLost(character, xp, tie))
