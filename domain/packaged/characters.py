"""The verbs that a packaged game is given for its characters: `pc`, `npc`, `rate`, and `reveal` for a sheet."""

from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from ..core import AnyGame, Play
from ..language.arguments import Name, Number, Who
from ..language.kinds import Ref, WholeNumber
from ..language.lists import Pairs
from ..shared.cast import TOPIC, new_names
from . import parts
from .parts import Command, Event, Moment, Sheet, Trait

Ratings = Annotated[dict[str, int], Pairs(Ref("trait"), WholeNumber())]


class CharacterCreated(Event[AnyGame], frozen=True):
    """A character joined the game. Of a hidden one, this is all that the players learn."""

    character: str
    name: str
    pc: bool
    hidden: bool

    def evolve(self, state: AnyGame) -> AnyGame:
        kind = state.sheet_type()
        return state.introduce(
            kind(id=self.character, name=self.name, pc=self.pc, hidden=self.hidden, known=not self.hidden)
        )

    def sentence(self, moment: Moment[AnyGame]) -> str:
        return f"{self.name} joins the game." if self.pc else f"{self.name} enters."


class TraitsRated(Event[AnyGame], frozen=True):
    """Some of a character's traits were given ratings."""

    character: str
    ratings: dict[str, int]

    def evolve(self, state: AnyGame) -> AnyGame:
        traits = state.characters[self.character].traits | self.ratings
        return state.change(self.character, traits=traits, known=True)

    def sentence(self, moment: Moment[AnyGame]) -> str | None:
        ratings = ", ".join(f"{_label(trait)} {rating}" for trait, rating in self.ratings.items())
        return f"{moment.name(self.character)} has {ratings}." if ratings else None


class CharacterRevealed(Event[AnyGame], frozen=True):
    """The table was shown a hidden sheet, as it now stands."""

    reveals = True
    character: str
    sheet: dict[str, Any]

    def evolve(self, state: AnyGame) -> AnyGame:
        return state.put(msgspec.convert(self.sheet, state.sheet_type(), str_keys=True))

    def sentence(self, moment: Moment[AnyGame]) -> str:
        return f"The GM reveals {moment.name(self.character)}'s sheet."


class CreatePc(Command[AnyGame], frozen=True):
    """Make a player character."""

    syntax = "pc {name} {ratings}"
    topic = TOPIC
    players = True
    name: Name
    ratings: Ratings = {}

    def decide(self, play: parts.Play[AnyGame]) -> None:
        _require_legal(play, _create(engine_play(play), self.name, self.ratings, pc=True, hidden=False))


class CreateNpc(Command[AnyGame], frozen=True):
    """Make an NPC. With `hidden`, the players see the name and not the sheet."""

    syntax = "npc {name} {ratings} [hidden]"
    topic = TOPIC
    name: Name
    ratings: Ratings = {}
    hidden: bool = False

    def decide(self, play: parts.Play[AnyGame]) -> None:
        _create(engine_play(play), self.name, self.ratings, pc=False, hidden=self.hidden)


class RateTrait(Command[AnyGame], frozen=True):
    """Set a trait's rating. Once their character has rolled, a player needs the GM's word."""

    syntax = "rate {trait} {rating}"
    topic = TOPIC
    on_stage = False
    actor: Who
    trait: Trait
    rating: Number

    def decide(self, play: parts.Play[AnyGame]) -> None:
        settled = self.actor in play.state.rolled
        play.permit(not settled, "Once a character has rolled, their ratings are the GM's to change.")
        _rate(engine_play(play), self.actor, {self.trait: self.rating})
        if not settled and (sheet := play.state.characters[self.actor]).pc:
            _require_legal(play, sheet)


class FirstRollMade(Event[AnyGame], frozen=True):
    """A player character rolled for the first time, which ends their player's free changes."""

    character: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return state.having_rolled(self.character)

    def sentence(self, moment: Moment[AnyGame]) -> None:
        return None


def note_first_rolls(play: Play[AnyGame]) -> None:
    for id in dict.fromkeys(throw.character for throw in play.throws):
        if (sheet := play.state.characters.get(id)) and sheet.pc and id not in play.state.rolled:
            play.emit(FirstRollMade(id))


def reveal(play: Play[AnyGame], character: str) -> None:
    shown = replace(play.state.characters[character], hidden=False)
    play.emit(CharacterRevealed(character, msgspec.json.decode(msgspec.json.encode(shown))))


def engine_play(play: parts.Play[Any]) -> Play[Any]:
    """The whole of the object of which a package is promised a part."""
    assert isinstance(play, Play)
    return play


def _create(play: Play[Any], name: str, ratings: dict[str, int], *, pc: bool, hidden: bool) -> Sheet:
    new_names(play.state, name)
    id = play.new_id("character")
    play.emit(CharacterCreated(id, name, pc, hidden))
    # Every trait is stored, so that a sheet can be indexed by any of them.
    unrated = {trait: field.type.least for field in _traits(play) for trait in field.listed(play.state)}
    _rate(play, id, unrated | ratings)
    sheet: Sheet = play.state.characters[id]
    return sheet


def _traits(play: Play[Any]) -> list[Any]:
    return [field for field in play.rules.fields if field.path == "traits.*"]


def _rate(play: Play[Any], character: str, ratings: dict[str, int]) -> None:
    for trait, rating in ratings.items():
        _traits(play)[0].type.checked(_label(trait), rating)
    play.emit_on(play.state.characters[character], TraitsRated(character, ratings))


def _require_legal(play: parts.Play[Any], sheet: Sheet) -> None:
    for fault in sheet.faults():
        play.waivable("illegal_sheet", fault)


def _label(trait: str) -> str:
    return trait.replace("_", " ").title()


VERBS = (CreatePc, CreateNpc, RateTrait)
EVENTS = (CharacterCreated, TraitsRated, CharacterRevealed, FirstRollMade)
