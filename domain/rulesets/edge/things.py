"""What a line can name."""

from collections.abc import Callable, Iterable

from fatelog.domain.core import Thing, folded
from fatelog.domain.core.ruleset import words

from .advancement.gains import FLAW
from .advancement.purchases import listed_talents
from .characters.obligation import patrons
from .characters.sheet import Complication, Gear, Holding, Sheet, Talent
from .state import Edge

Gather = Callable[[Edge], Iterable[Thing]]


def _words(of: Callable[[Edge], Iterable[str]]) -> Gather:
    return lambda state: words(of(state))


def _owned(of: Callable[[Sheet], Iterable[Talent | Holding | Gear | Complication]]) -> Gather:
    return lambda state: [
        Thing(each.id, each.name, sheet.id, sheet.hidden)
        for sheet in state.characters.values()
        for each in of(sheet)
    ]


def _traits(state: Edge) -> list[Thing]:
    common = state.settings.traits
    # An open NPC's come first, so that naming one is not taken for naming a hidden NPC's of the same name.
    npcs = sorted((each for each in state.characters.values() if not each.pc), key=lambda each: each.hidden)
    own = [Thing(t, t, npc.id, npc.hidden) for npc in npcs for t in npc.ratings if t not in common]
    return [*(Thing(trait, trait) for trait in common), *own]


def _assistants(state: Edge) -> list[Thing]:
    """Characters, then followers. A follower whom the GM has also made an NPC goes by that NPC."""
    characters = [Thing(each.id, each.name) for each in state.characters.values()]
    names = {folded(each.name) for each in characters}
    followers = _owned(lambda sheet: (each for each in sheet.holdings if each.cap))(state)
    return [*characters, *(each for each in followers if folded(each.name) not in names)]


def _flaws(state: Edge) -> list[Thing]:
    return [
        Thing(FLAW + id, text, state.owner_of(id).id, hidden=True) for id, text in state.hidden_flaws.items()
    ]


THINGS: dict[str, Gather] = {
    "trait": _traits,
    "template": _words(lambda state: state.settings.templates),
    "armour": _words(lambda state: state.settings.armour),
    "size": _words(lambda state: state.settings.assets),
    "category": _words(lambda state: (*state.settings.awards, *state.settings.milestones)),
    "listed_talent": _words(lambda state: (each.name for each in listed_talents(state.settings))),
    "holding": _owned(lambda sheet: sheet.holdings),
    "gear": _owned(lambda sheet: sheet.gear),
    "complication": _owned(lambda sheet: sheet.complications),
    "possession": _owned(lambda sheet: (*sheet.possessions, *sheet.complications)),
    "patron": _words(patrons),
    "assistant": _assistants,
    "timer": lambda state: [Thing(each.id, each.name, hidden=each.hidden) for each in state.timers.values()],
    "flaw": _flaws,
}
