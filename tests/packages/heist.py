"""A game that uses the parts of the guide which Low Tide does not: things, secrets, Fate dice, no traits."""

from __future__ import annotations

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from fatelog import rules


class Thief(rules.Sheet, frozen=True, kw_only=True):
    heat: int = 0
    role: str = "lookout"
    masked: bool = False


class Prize(Struct, frozen=True):
    id: str
    name: str
    hidden: bool
    holder: str | None = None


class Town(rules.Game[Thief, rules.Settings], frozen=True, kw_only=True):
    prizes: dict[str, Prize] = {}

    def without(self, character: str) -> Town:
        kept = {id: each for id, each in self.prizes.items() if each.holder != character}
        return replace(super().without(character), prizes=kept)


class PrizePlaced(rules.Event[Town], frozen=True):
    prize: Prize

    def evolve(self, state):
        return replace(state, prizes={**state.prizes, self.prize.id: self.prize})

    def sentence(self, moment):
        return f"{moment.name(self.prize.id, 'prize')} is with {moment.name(self.prize.holder)}."


class PrizeShown(rules.Event[Town], frozen=True):
    """It holds the whole prize, of which the players' game has nothing yet."""

    reveals = True
    prize: Prize

    def evolve(self, state):
        return replace(state, prizes={**state.prizes, self.prize.id: self.prize})

    def sentence(self, moment):
        return f"Word gets out about {self.prize.name}."


def show_prize(play, id):
    play.emit(PrizeShown(replace(play.state.prizes[id], hidden=False)))


def prizes(town):
    return [rules.Thing(each.id, each.name, hidden=each.hidden) for each in town.prizes.values()]


class Place(rules.Command[Town], frozen=True):
    """Put a prize in the town."""

    syntax = "prize {name} [hidden]"
    name: rules.Name
    hidden: bool = False

    def decide(self, play):
        play.emit(PrizePlaced(Prize(play.new_id("prize"), self.name, self.hidden)), hidden=self.hidden)


class Lift(rules.Command[Town], frozen=True):
    """Try for a prize."""

    syntax = "lift {prize} [bonus {bonus}] [dice {dice}]"
    actor: rules.Who
    prize: Annotated[str, rules.Ref("prize")]
    bonus: Annotated[int, rules.WholeNumber(0, 4)] = 0
    dice: rules.Dice | None = None

    def decide(self, play):
        play.permit(not self.bonus, "A bonus is the GM's to give.")
        prize = play.state.prizes[self.prize]
        if sum(play.roll(self.actor, "lift")) + self.bonus > 0:
            play.emit(PrizePlaced(replace(prize, holder=self.actor)), hidden=prize.hidden)


HEIST = rules.RuleSet(
    title="Heist",
    state=Town,
    verbs=(Place, Lift),
    events=(PrizePlaced, PrizeShown),
    fields=(
        rules.Field("heat", "Heat", rules.Number(0, 9), public=True),
        rules.Field("role", "Role", rules.Choice(("lookout", "cracksman"))),
        rules.Field("masked", "Masked", rules.Flag()),
    ),
    things={"prize": prizes},
    reveals={"prize": show_prize},
    panels=lambda town: [
        rules.Panel(
            "prizes", "Prizes", (rules.Items("", tuple(rules.Item(p.name) for p in town.prizes.values())),)
        )
    ],
)


class Toasts(Struct, frozen=True):
    toasts: tuple[str, ...] = ()


class Toasted(rules.Event[Any], frozen=True):
    words: str

    def evolve(self, state):
        return replace(state, toasts=(*state.toasts, self.words))

    def sentence(self, moment):
        return f"That makes {len(moment.after.toasts)}."


class Toast(rules.Command[Any], frozen=True):
    """Raise a glass."""

    syntax = "toast {words}"
    players = True
    words: rules.Text

    def decide(self, play):
        play.emit(Toasted(self.words))
        rules.perform(play, "StartSession")


def __getattr__(name):
    """The same verb, added to the rule set of this name."""
    if name.startswith("_"):
        raise AttributeError(name)
    return rules.Extension(title="With toasts", extends=name, state=Toasts, verbs=(Toast,), events=(Toasted,))
