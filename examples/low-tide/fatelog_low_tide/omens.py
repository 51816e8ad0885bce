"""Omens: one verb added to Fate Accelerated, and one number added to its table."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fatelog import rules


class Doom(Struct, frozen=True):
    doom: int = 0


class OmenRead(rules.Event[Any], frozen=True):
    """A character read the signs."""

    character: str
    total: int
    ill: bool

    def evolve(self, state: Any) -> Any:
        return replace(state, doom=state.doom + self.ill)

    def sentence(self, moment: rules.Moment[Any]) -> str:
        reading = f"{moment.name(self.character)} reads the signs at {self.total:+}."
        return f"{reading} Doom rises to {moment.after.doom}." if self.ill else reading


class ReadOmen(rules.Command[Any], frozen=True):
    """Spend a fate point and roll Clever. At +2 the omen is an aspect with two free invokes. Else doom rises."""

    syntax = "foresee {omen} [dice {dice}]"
    actor: rules.Who
    omen: rules.Name
    dice: rules.Dice | None = None

    def decide(self, play: rules.Play[Any]) -> None:
        rules.perform(play, "Spend", actor=self.actor, amount=1)
        total = sum(play.roll(self.actor, "omen")) + rules.read_field(play, self.actor, "traits.clever")
        play.emit(OmenRead(self.actor, total, ill=total < 2))
        if total >= 2:
            rules.perform(play, "AddSituation", name=self.omen, invokes=2, holder=self.actor)


def doom(state: Any) -> Doom:
    return Doom(state.doom)


OMENS = rules.Extension(
    title="Fate Accelerated with omens",
    extends="accelerated",
    state=Doom,
    verbs=(ReadOmen,),
    events=(OmenRead,),
    views={"omens": doom},
    panels=lambda state: [
        rules.Panel("omens", "Omens", (rules.Stats("", (rules.Stat("Doom", str(state.doom)),)),))
    ],
)
