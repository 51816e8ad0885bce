"""What a talent, a piece of gear or an asset does to a roll. The text gives none, so each table writes its own."""

from typing import Annotated

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion
from fatelog.domain.language.arguments import Name, Who
from fatelog.domain.language.kinds import Ref, WholeNumber
from fatelog.domain.language.lists import Many

from ..checks import owner
from ..settings import MOST_EFFECT, Period, RollEffect
from ..state import Edge
from .gear import TOPIC
from .sheet import Possession, Sheet

Source = Ref("possession", of="actor")


def source_of(sheet: Sheet, id: str) -> Possession:
    """The talent, Wonder, piece of gear or asset with this id. Nothing else on a sheet has an effect."""
    for thing in sheet.sources:
        if thing.id == id:
            return thing
    for follower in sheet.holdings:
        if follower.id == id:
            check = Suggestion("Check", actor=sheet.id, assistant=id)
            raise Refused("a_follower", f"{follower.name} is a follower.", "They can `assist` a roll.", check)
    raise Refused("a_complication", "A complication has no effect for a roll to claim.")


class EffectWritten(Event[Edge], frozen=True):
    """The GM wrote down what something on a sheet does to a roll. None takes the writing off again."""

    character: str
    source: str
    effect: RollEffect | None

    def evolve(self, state: Edge) -> Edge:
        effects = {
            id: each for id, each in state.characters[self.character].effects.items() if id != self.source
        }
        if self.effect:
            effects[self.source] = self.effect
        return state.change(self.character, effects=effects)


class WriteEffect(Command[Edge], frozen=True):
    """Write down what a talent, a piece of gear or an asset does when a roll is `using` it: dice, steps of
    Position, or the dice that its owner adds when they assist. It may be limited to rolls `on` some traits, and
    to some `uses` in each period. `when` is a condition for the table to judge."""

    syntax = (
        "effect {source} [dice {bonus}] [position {steps}] [assist {aid}] [on {traits}] "
        "[uses {uses}] [per {period}] [when {condition}] [erase]"
    )
    topic = TOPIC
    gm_only = True
    on_stage = False
    actor: Who
    source: Annotated[str, Source]
    bonus: Annotated[int, WholeNumber(-MOST_EFFECT, MOST_EFFECT)] = 0
    steps: Annotated[int, WholeNumber(-2, 2)] = 0
    aid: Annotated[int, WholeNumber(0, MOST_EFFECT)] = 0
    traits: Annotated[tuple[str, ...], Many(Ref("trait", of="actor"), ",")] = ()
    uses: Annotated[int, WholeNumber(1, 100)] | None = None
    period: Period | None = None
    condition: Name | None = None
    erase: bool = False

    def decide(self, play: Play[Edge]) -> None:
        sheet = owner(play.state, self.actor, self.source)
        name = source_of(sheet, self.source).name
        effect = RollEffect(
            dice=self.bonus,
            position=self.steps,
            assist=self.aid,
            on=tuple(dict.fromkeys(self.traits)),
            uses=self.uses or (1 if self.period else None),
            per=self.period or "scene",
            when=self.condition,
        )
        if self.erase and effect != RollEffect():
            raise Refused("erase_alone", "An effect is either written or erased.", "Give `erase` by itself.")
        if self.erase and self.source not in sheet.effects:
            raise Refused("no_effect", f"No effect of {name} is written on {sheet.name}'s sheet.")
        if not (self.erase or effect.does_something):
            hint = "Give `dice`, `position` or `assist`."
            raise Refused("nothing", f"That effect of {name} would do nothing.", hint)
        play.emit_on(sheet, EffectWritten(sheet.id, self.source, None if self.erase else effect))

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        sheet = state.characters.get(actor or "")
        return bool(sheet and sheet.sources)
