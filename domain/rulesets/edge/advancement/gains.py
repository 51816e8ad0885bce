"""What a purchase finally gives, and the three kinds of flaw that a rush can leave in it."""

from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused
from fatelog.domain.language.arguments import Name
from fatelog.domain.language.kinds import Ref

from ..characters.gear import TOPIC
from ..characters.sheet import Gain, Holding, HoldingUpgrade, Talent, Training
from ..rolling.beats import gain_beats
from ..state import Edge

FLAW = "flaw-of-"
"""A hidden flaw's id is this prefix and then its asset's id."""


class RatingTrained(Event[Edge], frozen=True):
    """An attribute or a skill rose. A flawed one rolls a die fewer until it is retrained."""

    character: str
    trait: str
    rating: int
    flawed: bool = False

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        flaws = (*sheet.flaws, self.trait) if self.flawed and self.trait not in sheet.flaws else sheet.flaws
        return state.change(sheet.id, ratings={**sheet.ratings, self.trait: self.rating}, flaws=flaws)


class TalentLearned(Event[Edge], frozen=True):
    """A character gained a talent."""

    character: str
    talent: Talent

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, talents=(*state.characters[self.character].talents, self.talent))


class HoldingGained(Event[Edge], frozen=True):
    """A character gained a follower or an asset."""

    character: str
    holding: Holding

    def evolve(self, state: Edge) -> Edge:
        held = state.characters[self.character].holdings
        return state.change(self.character, holdings=(*held, self.holding))


class HoldingUpgraded(Event[Edge], frozen=True):
    """An asset grew, or a follower's Cap rose. A rush may have left the asset with a flaw."""

    character: str
    upgrade: HoldingUpgrade
    flawed: bool = False

    def evolve(self, state: Edge) -> Edge:
        new = self.upgrade
        held = state.characters[self.character].holding(new.holding)
        flaw = held.flaw or ("unchosen" if self.flawed else None)
        saved = held.price - held.paid
        return state.change_holding(
            self.character,
            new.holding,
            size=new.size,
            cap=new.cap,
            price=new.price,
            paid=new.price - saved,
            flaw=flaw,
        )


class FlawChosen(Event[Edge], frozen=True):
    """The GM decided what is wrong with a rushed asset. Only the GM's record of this has the text."""

    character: str
    holding: str
    text: str = ""

    def evolve(self, state: Edge) -> Edge:
        if self.text:
            return replace(state, hidden_flaws={**state.hidden_flaws, self.holding: self.text})
        return state.change_holding(self.character, self.holding, flaw="hidden")


class FlawRevealed(Event[Edge], frozen=True):
    """The table learned what is wrong with a rushed asset."""

    reveals = True
    character: str
    holding: str
    text: str

    def evolve(self, state: Edge) -> Edge:
        state = state.forget_flaws(self.holding)
        return state.change_holding(self.character, self.holding, flaw="revealed", flaw_text=self.text)


def deliver(play: Play[Edge], character: str, gain: Gain, flawed: bool = False) -> None:
    state = play.state
    if isinstance(gain, Training):
        rating = max(gain.rating, state.characters[character].rating(gain.trait))  # it may have been adjusted
        play.emit(RatingTrained(character, gain.trait, rating, flawed))
    elif isinstance(gain, Talent):
        play.emit(TalentLearned(character, replace(gain, flawed=flawed)))
        gain_beats(play, state.settings.rush.talent_beats if flawed else 0, "flaw")
    elif isinstance(gain, HoldingUpgrade):
        play.emit(HoldingUpgraded(character, gain, flawed))
    else:
        holding = replace(gain, kept_through=state.downtime.number, flaw="unchosen" if flawed else None)
        play.emit(HoldingGained(character, holding))


class ChooseFlaw(Command[Edge], frozen=True):
    """Decide in secret what is wrong with an asset that a rush left flawed. `reveal` tells the table."""

    syntax = "flaw {asset} {text}"
    topic = TOPIC
    asset: Annotated[str, Ref("holding", on=True)]
    text: Name

    def decide(self, play: Play[Edge]) -> None:
        sheet = play.state.owner_of(self.asset)
        asset = sheet.holding(self.asset)
        if asset.flaw not in ("unchosen", "hidden"):
            hint = "A rush that goes badly leaves one."
            raise Refused("no_flaw", f"{asset.name} has no hidden flaw.", hint)
        play.emit(FlawChosen(sheet.id, asset.id))
        play.emit(FlawChosen(sheet.id, asset.id, self.text), hidden=True)

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return any(each.flaw == "unchosen" for sheet in state.pcs for each in sheet.holdings)


def reveal_flaw(play: Play[Edge], flaw: str) -> None:
    id = flaw.removeprefix(FLAW)
    play.emit(FlawRevealed(play.state.owner_of(id).id, id, play.state.hidden_flaws[id]))
