"""Milestones, and what a player character may change at them."""

from typing import ClassVar

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion, folded
from fatelog.domain.language.arguments import Name, Who
from fatelog.domain.language.syntax import verb_of
from fatelog.domain.shared.story import EndScenario, EndSession

from ..arguments import OwnAspect, OwnStunt, Trait
from ..settings import Advance
from ..state import F, FateGame
from .aspects import rename_aspect
from .characters import RefreshChanged, TraitRated
from .consequences import replaceable
from .stunts import TERMS, WritingStunt, buy

TOPIC = "Advancement"
WORDING: dict[Advance, str] = {
    "swap": "swap two ratings",
    "aspect": "rewrite an aspect",
    "concept": "rewrite the high concept",
    "stunt": "rewrite a stunt",
    "new_stunt": "buy a stunt",
    "skill": "raise a rating",
    "refresh": "raise refresh",
}


class MilestoneReached(Event[FateGame], frozen=True):
    """A player character earned advances, each a choice among these. One not yet used is not doubled,
    unless it is among those `saved`."""

    character: str
    advances: tuple[tuple[Advance, ...], ...]
    saved: tuple[tuple[Advance, ...], ...] = ()

    def evolve(self, state: FateGame) -> FateGame:
        kept = (each for each in state.characters[self.character].advances if each not in self.advances)
        return state.change(self.character, advances=(*kept, *self.saved, *self.advances), seasoned=True)


class AdvanceTaken(Event[FateGame], frozen=True):
    """A player character used an advance, out of this `choice`. With none, the GM granted it."""

    character: str
    advance: Advance
    choice: tuple[Advance, ...] | None

    def evolve(self, state: FateGame) -> FateGame:
        advances = list(state.characters[self.character].advances)
        if self.choice:
            advances.remove(self.choice)
        return state.change(self.character, advances=tuple(advances))


class Advancing(Command[FateGame], frozen=True):
    topic = TOPIC
    uses: ClassVar[tuple[Advance, ...]]
    actor: Who

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return _has_advance(state, actor, cls.uses)


class AdvanceSwap(Advancing, frozen=True):
    """Use an advance to swap two ratings."""

    syntax = "advance swap {one} {other}"
    uses = ("swap",)
    one: Trait
    other: Trait

    def decide(self, play: Play[FateGame]) -> None:
        sheet, rule = play.state.characters[self.actor], play.state.settings.advancement.swaps
        one, other = sheet.rating(self.one), sheet.rating(self.other)
        take(play, self.actor, "swap")
        if one == other:
            raise Refused("same_rating", f"Both are rated {one:+}, so a swap changes nothing.")
        if rule == "neighbours" and abs(one - other) != 1:
            play.waivable("swap", f"Only neighbouring ratings swap, and these are {one:+} and {other:+}.")
        if rule == "rated" and 0 in (one, other) and abs(one - other) != 1:
            play.waivable("swap", "An unrated skill can only take the place of one at +1.")
        play.emit(TraitRated(self.actor, self.one, other))
        play.emit(TraitRated(self.actor, self.other, one))


class AdvanceAspect(Advancing, frozen=True):
    """Use an advance to rewrite one of the character's aspects."""

    syntax = "advance aspect {aspect} {name}"
    uses = ("aspect", "concept")
    aspect: OwnAspect
    name: Name

    def decide(self, play: Play[FateGame]) -> None:
        state = play.state
        if state.aspects[self.aspect] not in replaceable(state, self.actor):
            raise Refused("not_own_aspect", f"That is not one of {state.name(self.actor)}'s own aspects.")
        first = next((each.id for each in state.own_aspects(self.actor) if not each.hidden), None)
        concept = first == self.aspect and state.settings.advancement.offers("concept")
        take(play, self.actor, "concept" if concept else "aspect")
        rename_aspect(play, self.aspect, self.name)


class AdvanceSkill(Advancing, frozen=True):
    """Use an advance to raise a skill or approach by 1."""

    syntax = "advance skill {trait}"
    uses = ("skill",)
    trait: Trait

    def decide(self, play: Play[FateGame]) -> None:
        take(play, self.actor, "skill")
        old = play.state.characters[self.actor].rating(self.trait)
        if (cap := _cap(play.state)) and old >= cap:
            rises = "It rises by 1 with each arc." if play.state.settings.advancement.cap_rises else ""
            play.waivable("cap", f"No rating may rise above {cap:+}.", rises)
        unsupported = _overhang(play.state, self.actor, old)
        play.emit(TraitRated(self.actor, self.trait, old + 1))
        if unsupported:
            above, below = unsupported
            message = f"That would leave {above} at {old + 1:+} on top of only {below} at {old:+}."
            play.waivable("columns", message, "No rating may hold more skills than the one below it.")


class AdvanceRefresh(Advancing, frozen=True):
    """Use an advance to raise refresh by 1."""

    syntax = "advance refresh"
    uses = ("refresh",)

    def decide(self, play: Play[FateGame]) -> None:
        take(play, self.actor, "refresh")
        play.emit(RefreshChanged(self.actor, play.state.characters[self.actor].refresh + 1))


class AdvanceStunt(WritingStunt, frozen=True, kw_only=True):
    """Use an advance to rewrite a stunt, under its own name or `replacing` another, or to buy a new one."""

    syntax = f"advance stunt {TERMS} [replacing {{replacing}}]"
    topic = TOPIC
    replacing: OwnStunt | None = None

    def decide(self, play: Play[FateGame]) -> None:
        namesakes = (s.id for s in play.state.stunts_of(self.actor) if folded(s.name) == folded(self.name))
        if old := self.replacing or next(namesakes, None):
            take(play, self.actor, "stunt")
            buy(play, self.written(play, old))
        else:
            take(play, self.actor, "new_stunt")
            buy(play, self.written(play, play.new_id("stunt")))

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return _has_advance(state, actor, ("stunt", "new_stunt"))


def milestone(play: Play[F], advances: tuple[tuple[Advance, ...], ...]) -> None:
    saves = set(play.state.settings.advancement.saves)
    for sheet in play.state.characters.values():
        if sheet.pc and advances:
            saved = tuple(each for each in sheet.advances if each in advances and saves.issuperset(each))
            play.emit(MilestoneReached(sheet.id, advances, saved))


def take(play: Play[F], character: str, advance: Advance) -> None:
    sheet, rules = play.state.characters[character], play.state.settings.advancement
    if not sheet.pc:
        adjust = Suggestion("Adjust", character=character)
        raise Refused("not_a_pc", "Only player characters advance.", "The GM can `adjust` an NPC.", adjust)
    choice = min((each for each in sheet.advances if advance in each), key=len, default=None)
    if choice is None:
        message = f"{sheet.name} has no advance with which to {WORDING[advance]}."
        if any(advance in each for each in rules.session):
            ways = [EndSession()] if play.state.in_session else []
            play.waivable("no_advance", message, "One comes with `session end`.", *ways)
        elif any(advance in each for each in rules.scenario):
            play.waivable("no_advance", message, "One comes with {0}.", EndScenario())
        elif rules.offers(advance):
            arc_end = [each() for each in play.rules.commands if verb_of(each) == ("arc", "end")]
            play.waivable("no_advance", message, "One comes at the end of an arc.", *arc_end)
        else:
            play.waivable("no_advance", message, "These rules give none for it.")
    play.emit(AdvanceTaken(character, advance, choice))


def may_raise(state: FateGame, character: str, trait: str) -> bool:
    """Whether the cap and the columns let an advance raise this trait."""
    old, cap = state.characters[character].rating(trait), _cap(state)
    return not (cap and old >= cap) and _overhang(state, character, old) is None


def _overhang(state: FateGame, character: str, old: int) -> tuple[int, int] | None:
    """If raising a trait from `old` would break the columns: how many would be above, and how many below."""
    ratings = list(state.characters[character].traits.values())
    above, below = ratings.count(old + 1) + 1, ratings.count(old) - 1
    return (above, below) if state.settings.advancement.columns and old > 0 and above > below else None


def _cap(state: FateGame) -> int:
    """The highest rating that an advance may give, or 0 for none. It is never below a new character's best."""
    rules = state.settings.advancement
    if not rules.cap:
        return 0
    return max((rules.cap, *state.settings.array)) + (state.arcs if rules.cap_rises else 0)


def _has_advance(state: FateGame, actor: str | None, advances: tuple[Advance, ...]) -> bool:
    sheets = state.characters.values() if actor is None else [state.characters[actor]]
    return any(each in advances for sheet in sheets for choice in sheet.advances for each in choice)
