"""Bonds and complications: what ties a character to the others and to trouble."""

from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion
from fatelog.domain.language.arguments import Name, Text, Who
from fatelog.domain.language.kinds import Ref
from fatelog.domain.language.words import quoted
from fatelog.domain.shared.cast import require_present

from ..advancement.xp import XPAwarded
from ..checks import claim_name, pc_or_none, player_character
from ..rolling.boons import earn_boons
from ..state import Edge
from .sheet import Bond, Complication, Sheet

TOPIC = "Bonds and complications"


class BondFormed(Event[Edge], frozen=True):
    """Two player characters formed a mutual bond. `xp` is what it adds to the starting XP of each."""

    between: tuple[str, str]
    history: str
    xp: tuple[int, int]

    def evolve(self, state: Edge) -> Edge:
        for id, ally, xp in zip(self.between, reversed(self.between), self.xp, strict=True):
            sheet = state.characters[id]
            state = state.change(id, bonds=(*sheet.bonds, Bond(ally, self.history)), tie_xp=sheet.tie_xp + xp)
        return state


class BondActedOn(Event[Edge], frozen=True):
    """A character acted on a bond, which earns a Boon once a game session."""

    character: str
    ally: str
    description: str

    def evolve(self, state: Edge) -> Edge:
        bonds = state.characters[self.character].bonds
        marked = (replace(b, acted_on_in=state.session) if b.ally == self.ally else b for b in bonds)
        return state.change(self.character, bonds=tuple(marked))


class ComplicationTaken(Event[Edge], frozen=True):
    """A character took on a complication. `xp` is what it adds to their starting XP."""

    character: str
    complication: Complication
    xp: int

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        complications = (*sheet.complications, self.complication)
        return state.change(sheet.id, complications=complications, tie_xp=sheet.tie_xp + self.xp)


class ComplicationSettled(Event[Edge], frozen=True):
    """A complication was resolved in play, and feeds the GM no more Story Beats."""

    character: str
    complication: str

    def evolve(self, state: Edge) -> Edge:
        held = state.characters[self.character].complications
        return state.change(self.character, complications=tuple(c for c in held if c.id != self.complication))


class StartingXPLost(Event[Edge], frozen=True):
    """A bond or a complication went during creation, and with it this much of the XP that it had added."""

    character: str
    amount: int
    reason: str
    prose = ("reason",)

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        return state.change(sheet.id, earned=sheet.earned - self.amount, tie_xp=sheet.tie_xp - self.amount)


class FormBond(Command[Edge], frozen=True):
    """Bond two player characters. Each who is still in creation earns XP for it."""

    syntax = "bond {first} {second} {history}"
    topic = TOPIC
    players = True
    on_stage = False
    first: Who
    second: Who
    history: Text

    def decide(self, play: Play[Edge]) -> None:
        one, other = player_character(play.state, self.first), player_character(play.state, self.second)
        ours = play.by.controls(one.id) or play.by.controls(other.id)
        play.permit(ours, "A player makes bonds only for their own characters.")
        if one is other:
            raise Refused("oneself", "A bond needs two different characters.")
        if one.bond_with(other.id):
            raise Refused("bonded", f"{one.name} and {other.name} have a bond already.")
        rules = play.state.settings.creation
        if full := [s for s in (one, other) if _at_limit(play.state, s, len(s.bonds), rules.bonds)]:
            faults = (f"{each.name} has no room for more bonds than {len(each.bonds)}." for each in full)
            play.waivable("too_many_bonds", " ".join(faults))
        first, second = (_xp(play.state, s, rules.bond_xp, len(s.bonds) < rules.bonds) for s in (one, other))
        play.emit(BondFormed((one.id, other.id), self.history, (first, second)))
        _reward(play, one, first, f"the bond with {other.name}")
        _reward(play, other, second, f"the bond with {one.name}")
        for sheet, xp in ((one, first), (other, second)):
            if xp < rules.bond_xp and len(sheet.bonds) < rules.bonds:
                _tell_of_cap(play, sheet)

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return len(state.pcs) > 1


class ActOnBond(Command[Edge], frozen=True):
    """Act on a bond and describe how, for a Boon. Each bond earns its holder one a game session."""

    syntax = "act on {ally} {description}"
    topic = TOPIC
    actor: Who
    ally: Who
    description: Text

    def decide(self, play: Play[Edge]) -> None:
        sheet, ally = player_character(play.state, self.actor), play.state.characters[self.ally]
        require_present(play.state, sheet.id)
        if (bond := sheet.bond_with(ally.id)) is None:
            hint = f'Make one with `bond {quoted(sheet.name)} {quoted(ally.name)} "history"`.'
            bond_them = Suggestion("FormBond", first=sheet.id, second=ally.id)
            ways = [bond_them] if ally.pc and ally is not sheet else []
            raise Refused("no_bond", f"{sheet.name} has no bond with {ally.name}.", hint, *ways)
        if bond.acted_on_in == play.state.session:
            play.waivable("once_a_session", f"That bond has earned {sheet.name} its Boon this game session.")
        play.emit(BondActedOn(sheet.id, ally.id, self.description))
        earn_boons(play, sheet.id, 1, "bond")

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        sheet = pc_or_none(state, actor)
        return bool(sheet and any(bond.acted_on_in != state.session for bond in sheet.bonds))


class TakeComplication(Command[Edge], frozen=True):
    """Take a complication. It earns XP in creation, and gives the GM a Story Beat as each scene begins."""

    syntax = "complication {name}"
    topic = TOPIC
    actor: Who
    name: Name

    def decide(self, play: Play[Edge]) -> None:
        sheet, rules = player_character(play.state, self.actor), play.state.settings.creation
        claim_name(play, sheet, self.name)
        held = len(sheet.complications)
        if sheet.creating and _at_limit(play.state, sheet, held, rules.complications):
            message = f"{sheet.name} has no room for more starting complications than {held}."
            play.waivable("too_many_complications", message)
        xp = _xp(play.state, sheet, rules.complication_xp, held < rules.complications)
        play.emit(ComplicationTaken(sheet.id, Complication(play.new_id("complication"), self.name), xp))
        _reward(play, sheet, xp, f"the complication {self.name}")
        if xp < rules.complication_xp and held < rules.complications:
            _tell_of_cap(play, sheet)

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return pc_or_none(state, actor) is not None


class Settle(Command[Edge], frozen=True):
    """Rule that a complication has been resolved in play. In creation, its XP goes with it."""

    syntax = "settle {complication}"
    topic = TOPIC
    primary = "complication"
    complication: Annotated[str, Ref("complication", on=True)]

    def decide(self, play: Play[Edge]) -> None:
        sheet = play.state.owner_of(self.complication)
        play.emit(ComplicationSettled(sheet.id, self.complication))
        if not sheet.held_over:  # or else it may really have been resolved in play
            forfeit(play, sheet, self.complication)

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return any(sheet.complications for sheet in state.pcs)


def forfeit(play: Play[Edge], before: Sheet, complication: str) -> None:
    """Take back the XP of a complication that has just gone from a character in creation."""
    name = next(each.name for each in before.complications if each.id == complication)
    sheet = play.state.characters[before.id]
    if sheet.creating and (lost := unearned(play.state, sheet, len(sheet.bonds))):
        if lost > sheet.available:
            message = f"{name} brought {sheet.name} {lost} XP, and only {sheet.available} is unspent."
            drop = Suggestion("Drop", actor=sheet.id)
            play.waivable("creation", message, "`drop` a purchase or lower a `trait` first.", drop)
        play.emit(StartingXPLost(sheet.id, lost, f"the complication {name}"))


def forfeit_bonds_with(play: Play[Edge], leaver: Sheet) -> None:
    """Take back the XP that a retiring character's bonds gave to those who are still in creation."""
    for sheet in play.state.pcs:
        if (
            sheet.creating
            and sheet.bond_with(leaver.id)
            and (lost := unearned(play.state, sheet, len(sheet.bonds) - 1))
        ):
            play.emit(StartingXPLost(sheet.id, lost, f"the bond with {leaver.name}"))


def unearned(state: Edge, sheet: Sheet, bonds: int) -> int:
    """How much more XP a character has had from their ties than these are now worth."""
    rules = state.settings.creation
    worth = min(bonds, rules.bonds) * rules.bond_xp
    worth += min(len(sheet.complications), rules.complications) * rules.complication_xp
    return max(0, min(sheet.tie_xp - worth, sheet.earned))


def _at_limit(state: Edge, sheet: Sheet, held: int, most: int) -> bool:
    """Whether `held` has reached `most`, and the spare places for either kind of tie are used too."""
    rules = state.settings.creation
    extra = max(0, len(sheet.bonds) - rules.bonds) + max(0, len(sheet.complications) - rules.complications)
    return held >= most and extra >= state.settings.starts[str(sheet.start)].extra_ties


def _xp(state: Edge, sheet: Sheet, worth: int, counts: bool) -> int:
    start = state.settings.starts[str(sheet.start)]
    return max(0, min(worth, start.most_xp - start.xp - sheet.tie_xp)) if sheet.creating and counts else 0


def _tell_of_cap(play: Play[Edge], sheet: Sheet) -> None:
    """Say why a bond or a complication that was taken in creation earned less than its XP."""
    if sheet.creating:
        most = play.state.settings.starts[str(sheet.start)].most_xp
        play.notice(f"Bonds and complications bring {sheet.name}'s starting XP to no more than {most}.")


def _reward(play: Play[Edge], sheet: Sheet, xp: int, reason: str) -> None:
    if xp:
        play.emit(XPAwarded(sheet.id, xp, "creation", reason))
