"""Low Tide: divers strip a wreck before the sea comes back. Each dive raises the water."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from fatelog import rules
from fatelog.rules import Command, Event, Moment, Play, Refused


class Diver(rules.Sheet, frozen=True, kw_only=True):
    breath: int = 3
    haul: int = 0
    snagged: bool = False

    def faults(self) -> Iterator[str]:
        if sum(self.traits.values()) > 3:
            yield "A new diver's ratings add up to 3 at most."


class Waters(rules.Settings, frozen=True, kw_only=True):
    high_tide: Annotated[int, Meta(ge=1, le=20)] = 6


class Wreck(rules.Game[Diver, Waters], frozen=True, kw_only=True):
    tide: int = 0

    def cleared(self) -> "Wreck":
        return replace(self, tide=0)


class Dived(Event[Wreck], frozen=True):
    """A diver went down, and came up with a find or was snagged."""

    recap = "outcomes"
    character: str
    faces: tuple[int, ...]
    found: int

    def evolve(self, state: Wreck) -> Wreck:
        haul = state.characters[self.character].haul + self.found
        return state.change(self.character, haul=haul, snagged=not self.found)

    def sentence(self, moment: Moment[Wreck]) -> str:
        name, dice = moment.name(self.character), "".join(f"[{face}]" for face in self.faces)
        if self.found:
            return f"{name} dives, rolls {dice}, and brings up salvage worth {self.found}."
        return f"{name} dives, rolls {dice}, and is snagged in the wreck."


class Freed(Event[Wreck], frozen=True):
    """A snagged diver got loose, and has this much left."""

    character: str
    breath: int
    haul: int

    def evolve(self, state: Wreck) -> Wreck:
        return state.change(self.character, breath=self.breath, haul=self.haul, snagged=False)

    def sentence(self, moment: Moment[Wreck]) -> str:
        return f"{moment.name(self.character)} gets loose, with Breath {self.breath} and Haul {self.haul}."


class TideMoved(Event[Wreck], frozen=True):
    """The water rose or fell."""

    level: int

    def evolve(self, state: Wreck) -> Wreck:
        return replace(state, tide=self.level)

    def sentence(self, moment: Moment[Wreck]) -> str:
        return f"The tide rises to {self.level}." if self.level else "The tide goes out."


class Dive(Command[Wreck], frozen=True):
    """Roll a die, and one more for each point of a trait. If the best beats the depth, gain that much haul."""

    syntax = "dive with {trait} [depth {depth}] [dice {dice}]"
    primary = "trait"
    actor: rules.Who
    trait: rules.Trait
    depth: Annotated[int, rules.WholeNumber(1, 5)] = 3
    dice: rules.Dice | None = None

    def decide(self, play: Play[Wreck]) -> None:
        diver = play.state.characters[self.actor]
        if diver.snagged:
            raise Refused("snagged", f"{diver.name} must get loose first.")
        if play.state.tide >= play.state.settings.high_tide:
            play.waivable("high_tide", "The tide is in, and nobody can dive until the next scene.")
        faces = play.roll(diver.id, "dive", 1 + diver.traits[self.trait], sides=6)
        play.emit_on(diver, Dived(diver.id, faces, self.depth if max(faces) > self.depth else 0))
        play.emit(TideMoved(play.state.tide + 1))

    def odds(self, state: Wreck) -> dict[str, Fraction]:
        snag = Fraction(self.depth, 6) ** (1 + state.characters[self.actor].traits[self.trait])
        return {"A find": 1 - snag, "Snagged": snag}


class GetLoose(Command[Wreck], frozen=True):
    """Get out of a snag, at the cost of one breath or of half your haul."""

    syntax = "give up {cost}"
    actor: rules.Who
    cost: Literal["breath", "haul"]

    def decide(self, play: Play[Wreck]) -> None:
        diver = play.state.characters[self.actor]
        if not diver.snagged:
            raise Refused("not_snagged", f"{diver.name} is not snagged.")
        if self.cost == "haul":
            play.emit_on(diver, Freed(diver.id, diver.breath, diver.haul // 2))
        elif diver.breath:
            play.emit_on(diver, Freed(diver.id, diver.breath - 1, diver.haul))
        else:
            raise Refused("no_breath", f"{diver.name} has no breath left.")

    @classmethod
    def offered(cls, state: Wreck, actor: str | None) -> bool:
        return actor is not None and state.characters[actor].snagged


def owed(state: Wreck) -> Iterator[rules.Owed]:
    for diver in state.characters.values():
        if diver.snagged:
            gasp = (GetLoose(diver.id, "breath"),) if diver.breath else ()
            yield rules.Owed(diver.id, "get loose", (*gasp, GetLoose(diver.id, "haul")))


def ebb(play: Play[Wreck]) -> None:
    if play.state.tide:
        play.emit(TideMoved(0))


class Tide(Struct, frozen=True):
    level: int
    high: int


def tide(state: Wreck) -> Tide:
    return Tide(state.tide, state.settings.high_tide)


def panels(state: Wreck) -> Iterator[rules.Panel]:
    marks = tuple(rules.Box(str(n), n <= state.tide) for n in range(1, state.settings.high_tide + 1))
    yield rules.Panel("tide", "The tide", (rules.Boxes("Water", marks),))


LOW_TIDE = rules.RuleSet(
    title="Low Tide",
    state=Wreck,
    traits=("lungs", "eyes", "hands"),
    ratings=rules.Number(0, 3),
    fields=(rules.Field("haul", "Haul", rules.Number()), rules.Field("breath", "Breath", rules.Number(0, 3))),
    verbs=(Dive, GetLoose),
    events=(Dived, Freed, TideMoved),
    owed=owed,
    views={"tide": tide},
    panels=panels,
    scene_ends=ebb,
)
