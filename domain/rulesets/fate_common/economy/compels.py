"""Compels, and facts declared from an aspect."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Owed, Play, Refused, listing
from fatelog.domain.language.arguments import Entry, Text, Who
from fatelog.domain.language.kinds import Ref
from fatelog.domain.shared.cast import require_present

from ..arguments import AnyAspect
from ..pieces import Offer
from ..state import F, FateGame
from .points import TOPIC, can_pay, change_points, require_points, require_purse, spend


class CompelOffered(Event[FateGame], frozen=True):
    """The GM or a player offered a character a fate point for a complication."""

    offer: Offer
    complication: str = ""

    def evolve(self, state: FateGame) -> FateGame:
        open = {each.id: state.complications.get(each.id, "") for each in state.compels}
        complications = {**open, self.offer.id: self.complication}
        return replace(state, compels=(*state.compels, self.offer), complications=complications)


class _CompelClosed(Event[FateGame], frozen=True):
    offer: Offer

    def evolve(self, state: FateGame) -> FateGame:
        return replace(state, compels=tuple(each for each in state.compels if each.id != self.offer.id))


class CompelAccepted(_CompelClosed, frozen=True):
    """A compel's complication came true."""


class CompelResisted(_CompelClosed, frozen=True):
    """A character paid to avoid a compel."""


class CompelWithdrawn(_CompelClosed, frozen=True):
    """A compel was taken back, at no cost to anyone."""


class FactDeclared(Event[FateGame], frozen=True):
    """A character added a detail to the story, drawn from an aspect."""

    character: str
    fact: str
    aspect: str


class Compel(Command[FateGame], frozen=True, kw_only=True):
    """Offer a character a fate point for trouble that comes of an aspect. A player who proposes it pays
    the point if it is accepted. Compelling oneself is free, and the GM accepts it."""

    syntax = "compel {target} {aspect} [{complication}]"
    topic = TOPIC
    primary = "aspect"
    actor: Who | None = None
    target: Who
    aspect: Annotated[str, Ref("aspect", prefer="target", on=True)]
    complication: Text | None = None

    def decide(self, play: Play[FateGame]) -> None:
        state = play.state
        by = self.actor if state.is_pc(self.actor) else None
        require_present(state, self.target)
        require_purse(state, self.target)
        require_purse(state, self.actor)
        if state.aspects[self.aspect].kind == "boost":
            raise Refused("boost", "A boost can be invoked, but not compelled.")
        if waiting := next((offer for offer in state.compels if offer.target == self.target), None):
            message = f"{state.name(self.target)} has a compel to answer already."
            hint = "It ends with `accept`, `resist` or `withdraw`."
            raise Refused("compelled", message, hint, *_endings(state, waiting))
        if by:
            require_present(state, by)
            require_points(state, by, 0 if by == self.target else 1)
        play.emit(CompelOffered(Offer(play.step, self.target, self.aspect, by), self.complication or ""))

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return bool(state.aspects)


class Answering(Command[FateGame], frozen=True, kw_only=True):
    topic = TOPIC
    actor: Who | None = None
    offer: Entry | None = None

    def chosen(self, play: Play[F], offers: list[Offer]) -> Offer:
        offers = [each for each in offers if self.offer in (None, each.id)]
        if not offers:
            whom = f" for {play.state.name(self.actor)}" if self.actor else ""
            raise Refused("no_compel", f"No such compel is waiting{whom}.")
        if len(offers) > 1:
            ways = listing((f"`offer {each.id}` ({play.state.name(each.target)})" for each in offers), "or")
            alike = (
                way for each in offers for way in _endings(play.state, each) if isinstance(self, type(way))
            )
            raise Refused("which_compel", "Several compels are waiting.", f"Add {ways}.", *alike)
        play.pin(offer=offers[0].id)
        return offers[0]

    def answered(self, play: Play[F]) -> Offer:
        """The compel that this line answers. With no actor the GM is answering, and self-compels come first."""
        offers = [each for each in play.state.compels if self.actor in (None, each.target)]
        own = [each for each in offers if each.by == each.target and self.offer is None]
        return self.chosen(play, own or offers)

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return any(actor is None or actor == each.target != each.by for each in state.compels)


class Accept(Answering, frozen=True, kw_only=True):
    """Accept a compel, and take the fate point."""

    syntax = "accept [offer {offer}]"

    def decide(self, play: Play[FateGame]) -> None:
        accept(play, self.answered(play))


class Resist(Answering, frozen=True, kw_only=True):
    """Pay a fate point to turn a compel down."""

    syntax = "resist [offer {offer}]"

    def decide(self, play: Play[FateGame]) -> None:
        resist(play, self.answered(play))


class Withdraw(Answering, frozen=True, kw_only=True):
    """Take back a compel. The GM may withdraw anybody's."""

    syntax = "withdraw [offer {offer}]"

    def decide(self, play: Play[FateGame]) -> None:
        offers = [each for each in play.state.compels if self.actor in (None, each.by)]
        play.emit(CompelWithdrawn(self.chosen(play, offers)))

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return any(actor in (None, each.by) for each in state.compels)


class Declare(Command[FateGame], frozen=True):
    """Pay a fate point to add a fact to the story, drawn from an aspect."""

    syntax = "declare {fact} from {aspect}"
    topic = TOPIC
    actor: Who
    fact: Text
    aspect: AnyAspect

    def decide(self, play: Play[FateGame]) -> None:
        self.pay(play)
        play.emit(FactDeclared(self.actor, self.fact, self.aspect))

    def pay(self, play: Play[F]) -> None:
        require_present(play.state, self.actor)
        spend(play, self.actor, 1, "declaration")

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return bool(state.aspects) and (actor is None or can_pay(state, actor))


def accept(play: Play[F], offer: Offer) -> None:
    play.permit(offer.by != offer.target, "A self-compel is for the GM to accept.")
    play.emit(CompelAccepted(offer))
    # Only the GM can have taken the offered point away, and that should not hold up the answer.
    if offer.by not in (None, offer.target) and can_pay(play.state, offer.by):
        spend(play, offer.by, 1, "compel")
    change_points(play, offer.target, 1, "compel")


def resist(play: Play[F], offer: Offer) -> None:
    if offer.by == offer.target:
        withdraw = Withdraw(actor=offer.by, offer=offer.id)
        raise Refused("self_compel", "A self-compel is not resisted.", "Use `withdraw`.", withdraw)
    play.emit(CompelResisted(offer))
    spend(play, offer.target, 1, "resistance")


def compels_owed(
    state: FateGame, accepting: type[Accept] = Accept, resisting: type[Resist] = Resist
) -> Iterator[Owed]:
    for offer in state.compels:
        ways = _endings(state, offer, accepting, resisting)
        if offer.by == offer.target:
            yield Owed(None, f"accept or withdraw {state.name(offer.target)}'s self-compel", ways)
        else:
            aspect = state.aspects.get(offer.aspect)
            name = aspect.public_name if aspect else ""
            what = f'answer the compel of "{name}"' if name else "answer the compel"
            yield Owed(offer.target, what, ways[:-1])  # the target cannot withdraw it


def _endings(
    state: FateGame, offer: Offer, accepting: type[Accept] = Accept, resisting: type[Resist] = Resist
) -> tuple[Answering, ...]:
    """The commands that could close a compel now, with `withdraw` last."""
    if offer.by == offer.target:
        return accepting(offer=offer.id), Withdraw(offer=offer.id)
    answers = (accepting, resisting) if can_pay(state, offer.target) else (accepting,)
    return *(each(actor=offer.target, offer=offer.id) for each in answers), Withdraw(offer=offer.id)
