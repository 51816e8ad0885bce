"""Conceding, on terms that the attacker may accept or refuse."""

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion
from fatelog.domain.language.arguments import Entry, Text, Who
from fatelog.domain.rulesets.fate_common.rolling.rolls import open_rolls
from fatelog.domain.rulesets.fate_common.scene.turns import TOPIC
from fatelog.domain.rulesets.fate_common.sheets.consequences import Conceded

from ..state import KitGame, Terms


class TermsOffered(Event[KitGame], frozen=True):
    """A character offered to give in rather than defend."""

    terms: Terms

    def evolve(self, state: KitGame) -> KitGame:
        return replace(state, terms=(*state.offers(), self.terms))


class TermsRefused(Event[KitGame], frozen=True):
    """The attacker turned the terms down, so the defence must be rolled."""

    terms: Terms

    def evolve(self, state: KitGame) -> KitGame:
        return replace(state, terms=tuple(each for each in state.terms if each != self.terms))


class Concede(Command[KitGame], frozen=True):
    """In place of a defence roll, offer to leave the conflict on these terms. The attacker answers with
    `accept` or `resist`. It pays nothing."""

    syntax = "concede {terms} [roll {roll}]"
    topic = TOPIC
    actor: Who
    terms: Text
    roll: Entry | None = None

    def decide(self, play: Play[KitGame]) -> None:
        state = play.state
        if any(each.character == self.actor for each in state.offers()):
            raise Refused("offered", f"{state.name(self.actor)}'s terms wait for an answer.")
        for roll in open_rolls(state, self.roll):
            if roll.action == "attack" and any(target == self.actor for _, target in roll.awaited()):
                play.pin(roll=roll.id)
                play.emit(TermsOffered(Terms(play.step, self.actor, roll.id, self.terms)))
                return
        for roll in open_rolls(state, self.roll):
            if roll.action == "attack" and any(each.target == self.actor for each in roll.against):
                message = f"The defence of {state.name(self.actor)} is rolled, so it is too late to give in."
                raise Refused(
                    "no_attack", message, "An invoke, burned gear or a consequence can still raise it."
                )
        message = "Giving in takes the place of a defence roll, and no attack waits for one."
        hint = "The GM can take a character out of a conflict with {0}."
        raise Refused("no_attack", message, hint, Suggestion("Leave"))

    @classmethod
    def offered(cls, state: KitGame, actor: str | None) -> bool:
        attacks = (roll for roll in state.rolls.values() if roll.action == "attack")
        return any(actor in (None, target) for roll in attacks for _, target in roll.awaited())


def terms_put_to(state: KitGame, attacker: str | None) -> list[Terms]:
    return [each for each in state.offers() if attacker in (None, state.rolls[each.roll].actor)]


def answer(play: Play[KitGame], attacker: str | None, offer: str | None, *, accepted: bool) -> bool:
    """Accept or refuse the oldest concession offered to this attacker. Returns whether there was one."""
    terms = next((each for each in terms_put_to(play.state, attacker) if offer in (None, each.id)), None)
    if terms:
        play.pin(offer=terms.id)
        play.emit(Conceded(terms.character, terms.text) if accepted else TermsRefused(terms))
    return terms is not None
