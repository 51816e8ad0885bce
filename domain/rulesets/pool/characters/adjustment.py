"""The GM's corrections to a sheet."""

from collections.abc import Iterator

from fatelog.domain.core import Event, Refused, Thing, limits, listing, nearest
from fatelog.domain.language.kinds import value_of
from fatelog.domain.shared.cast import adjusted

from ..settings import RESOURCES, Resource
from ..state import PoolGame, PoolPlay
from .character import HOUR
from .creation import rate
from .resources import CharacterTakenOut, ResourceChange, fall_if_spent, rise_if_healed

OFF_BALANCE = "off_balance"
_GAUGES = {f"{each}.{part}": (each, part) for each in RESOURCES for part in ("current", "max", "hourly")}


class ResourceAdjusted(ResourceChange, frozen=True):
    """The GM corrected what is left of a resource. `amount` is its new value."""

    reason: str


class FormulaAdjusted(Event[PoolGame], frozen=True):
    """The GM moved one character's maximum or hourly rate away from what the formula gives."""

    character: str
    field: str
    value: int
    offset: int
    reason: str

    def evolve(self, state: PoolGame) -> PoolGame:
        offsets = state.characters[self.character].offsets
        return state.change(self.character, offsets={**offsets, self.field: self.offset})


class BonusActionsAdjusted(Event[PoolGame], frozen=True):
    """The GM corrected a character's bonus actions."""

    character: str
    bonus_actions: int
    reason: str

    def evolve(self, state: PoolGame) -> PoolGame:
        return state.change(self.character, bonus_actions=self.bonus_actions)


class WoundsAdjusted(Event[PoolGame], frozen=True):
    """The GM corrected a character's wounds."""

    character: str
    wounds: tuple[str, ...]
    reason: str

    def evolve(self, state: PoolGame) -> PoolGame:
        return state.change(self.character, wounds=self.wounds)


class BalanceAdjusted(Event[PoolGame], frozen=True):
    """The GM put a character off balance until the end of a round, or steadied them."""

    character: str
    until: int | None
    reason: str

    def evolve(self, state: PoolGame) -> PoolGame:
        return state.change(self.character, off_balance_until=self.until)


def fields(state: PoolGame) -> Iterator[Thing]:
    traits = dict.fromkeys(state.settings.stats)
    for who in state.characters.values():
        traits |= dict.fromkeys(who.traits)
    for field in (*_GAUGES, "bonus_actions", "wounds", "conditions", *(f"traits.{each}" for each in traits)):
        yield Thing(field, field)


def adjust(play: PoolPlay, character: str, field: str, value: str, reason: str) -> None:
    state = play.state
    who = state.characters[character]
    trait = field.removeprefix("traits.").strip()
    if field in _GAUGES or field in RESOURCES:
        resource, part = _GAUGES.get(field) or _GAUGES[f"{field}.current"]
        if part == "current":
            _adjust_current(play, character, resource, value, reason)
        else:
            _adjust_formula(play, character, resource, part, value, reason)
    elif field == "bonus_actions":
        count = _number(who.bonus_actions, value, field, limits.LIST)
        play.emit(BonusActionsAdjusted(character, count, reason))
    elif field == "wounds":
        play.emit(WoundsAdjusted(character, _words(value, field, list(state.settings.wounds)), reason))
    elif field == "conditions":
        next_round = state.conflict.round + 1 if state.conflict.active else 1
        until = next_round if _words(value, field, [OFF_BALANCE]) else None
        play.emit(BalanceAdjusted(character, until, reason))
    elif trait and (field.startswith("traits.") or trait in who.traits or trait in state.settings.stats):
        rate(play, character, trait, _number(who.rating(trait), value, field, limits.NUMBER), reason)
    else:
        hint = nearest(field, (each.name for each in fields(state))) or "Try hp.current or traits.NAME."
        raise Refused("unknown_field", f'A sheet has no field "{field}" to adjust.', hint)


def _adjust_current(play: PoolPlay, character: str, resource: Resource, value: str, reason: str) -> None:
    who, settings = play.state.characters[character], play.state.settings
    maximum = who.maximum(resource, settings)
    points = _number(who.current(resource, settings), value, f"{resource}.current", maximum)
    # Adding or taking away keeps the fraction of a point that has been regained.
    fraction = who.parts(resource, settings) % HOUR if value[0] in "+-" else 0
    lacks = max(0, (maximum - points) * HOUR - fraction)
    play.emit_on(who, ResourceAdjusted(character, resource, points, lacks, reason))
    if resource == "hp" and points:
        rise_if_healed(play, character)
    elif resource == "hp" and not who.taken_out:
        play.emit(CharacterTakenOut(character))


def _adjust_formula(
    play: PoolPlay, character: str, resource: Resource, part: str, value: str, reason: str
) -> None:
    who, settings = play.state.characters[character], play.state.settings
    field, reserve = f"{resource}.{part}", settings.resources.of(resource)
    by_formula = who.weighted(reserve.maximum if part == "max" else reserve.hourly)
    present = max(0, by_formula + who.offsets.get(field, 0))
    number = _number(present, value, field, by_formula + limits.NUMBER)
    play.emit_on(who, FormulaAdjusted(character, field, number, number - by_formula, reason))
    fall_if_spent(play, character)


def _number(present: int, value: str, field: str, most: int) -> int:
    if not 0 <= (number := adjusted(present, value, field)) <= most:
        raise Refused("out_of_range", f"{field} must be from 0 to {most:,}, and this makes it {number:,}.")
    return number


def _words(value: str, field: str, known: list[str]) -> tuple[str, ...]:
    words = value_of(value)
    if not isinstance(words, list) or any(word not in known for word in words):
        hint = "Give it in brackets, each word in quotes, or `[]` for none."
        raise Refused("not_a_list", f"{field} is a list that may hold {listing(known, 'or')}.", hint)
    limits.within(len(words), limits.LIST, "items in a list")
    return tuple(words)
