"""The fields of a sheet, and the events by which the GM corrects them."""

from collections.abc import Iterator
from functools import partial

from fatelog.domain.core import Event, limits
from fatelog.domain.core.field_types import ListOf, Number
from fatelog.domain.core.fields import Edit, Field, Fields, SheetField, always

from ..settings import RESOURCES, Resource
from ..state import PoolGame, PoolPlay
from .character import HOUR, PoolCharacter
from .creation import RateTrait, rate
from .resources import CharacterTakenOut, ResourceChange, fall_if_spent, rise_if_healed

OFF_BALANCE = "off_balance"
PoolEdit = Edit[PoolGame, PoolCharacter]
PoolField = Field[PoolGame, PoolCharacter]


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


def _write_current(resource: Resource, play: PoolPlay, edit: PoolEdit) -> None:
    who, settings, points = edit.sheet, play.state.settings, edit.new
    # Adding or taking away keeps the fraction of a point that has been regained.
    fraction = who.parts(resource, settings) % HOUR if edit.relative else 0
    lacks = max(0, (who.maximum(resource, settings) - points) * HOUR - fraction)
    play.emit_on(who, ResourceAdjusted(who.id, resource, points, lacks, edit.reason))
    if resource == "hp" and points:
        rise_if_healed(play, who.id)
    elif resource == "hp" and not who.taken_out:
        play.emit(CharacterTakenOut(who.id))


def _by_formula(at: SheetField[PoolGame, PoolCharacter]) -> int:
    """A maximum or an hourly rate, before the GM's offset."""
    reserve = getattr(at.state.settings.resources, at.field.name)
    return at.sheet.weighted(reserve.maximum if at.path.endswith(".max") else reserve.hourly)


def _write_formula(play: PoolPlay, edit: PoolEdit) -> None:
    who, offset = edit.sheet, edit.new - _by_formula(edit)
    play.emit_on(who, FormulaAdjusted(who.id, edit.path, edit.new, offset, edit.reason))
    fall_if_spent(play, who.id)


def _resource_fields(resource: Resource) -> Iterator[PoolField]:
    for part, label in (("max", "maximum"), ("hourly", "an hour")):
        yield PoolField(
            f"{resource}.{part}",
            f"{resource.upper()} {label}",
            Number(),
            bounded=lambda at: Number(0, _by_formula(at) + limits.NUMBER),
            read=lambda at: max(0, _by_formula(at) + at.sheet.offsets.get(at.path, 0)),
            write=_write_formula,
            headings=(f"{resource} {part}", f"{part} {resource}"),
            exported=lambda at: bool(at.sheet.offsets.get(at.path)),
        )
    yield PoolField(
        f"{resource}.current",
        resource.upper(),
        Number(),
        bounded=lambda at: Number(0, at.sheet.maximum(resource, at.state.settings)),
        alias=resource,
        read=lambda at: at.sheet.current(resource, at.state.settings),
        write=partial(_write_current, resource),
        headings=(resource, f"{resource} current", f"current {resource}"),
        exported=always,
    )


def _write_wounds(play: PoolPlay, edit: PoolEdit) -> None:
    limits.within(len(edit.new), limits.LIST, "items in a list")
    play.emit(WoundsAdjusted(edit.sheet.id, tuple(edit.new), edit.reason))


def _write_conditions(play: PoolPlay, edit: PoolEdit) -> None:
    next_round = play.state.conflict.round + 1 if play.state.conflict.active else 1
    play.emit(BalanceAdjusted(edit.sheet.id, next_round if edit.new else None, edit.reason))


FIELDS: Fields = (
    *(field for resource in RESOURCES for field in _resource_fields(resource)),
    PoolField(
        "traits.*",
        "*",
        Number(),
        listed=lambda state: state.settings.stats,
        keys=lambda at: (*at.state.settings.stats, *at.sheet.traits),
        takes_new_keys=always,
        key_kind="trait",
        alias="*",
        read=lambda at: at.sheet.rating(at.key.strip()),
        write=lambda play, edit: rate(play, edit.sheet.id, edit.key.strip(), edit.new, edit.reason),
        command=RateTrait,
        headings=(),
    ),
    PoolField(
        "wounds",
        "Wounds",
        ListOf(str),
        bounded=lambda at: ListOf(str, tuple(at.state.settings.wounds)),
        public=True,
        write=_write_wounds,
    ),
    PoolField(
        "bonus_actions",
        "Bonus actions",
        Number(0, limits.LIST),
        public=True,
        write=lambda play, edit: play.emit(BonusActionsAdjusted(edit.sheet.id, edit.new, edit.reason)),
    ),
    PoolField(
        "conditions",
        "Conditions",
        ListOf(str, (OFF_BALANCE,)),
        public=True,
        read=lambda at: () if at.sheet.off_balance_until is None else (OFF_BALANCE,),
        write=_write_conditions,
        headings=(),
    ),
)
