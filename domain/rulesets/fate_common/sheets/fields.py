"""The fields that every Fate sheet has."""

from typing import Any, get_args

from msgspec.structs import replace

from fatelog.domain.core import Event, Play, limits
from fatelog.domain.core.field_types import Choice, Number, Text
from fatelog.domain.core.fields import Edit, Field, Fields, always, is_pc

from ..economy.points import change_points, follow_refresh
from ..economy.pools import personal_pools, pool_points
from ..pieces import Aspect, Sheet, Status
from ..state import FateGame
from .aspects import AspectCreated, AspectRemoved, AspectRenamed
from .characters import RateTrait
from .consequences import Conceded, TakenOut, due_for

FateEdit = Edit[Any, Sheet]
FateField = Field[FateGame, Sheet]


class SheetAdjusted(Event[FateGame], frozen=True):
    """The GM corrected a field of a character's view. Where the field has events of its own, they follow."""

    character: str
    field: str
    value: Any
    reason: str

    def evolve(self, state: FateGame) -> FateGame:
        sheet = state.characters[self.character]
        match self.field.split(".", 1):
            case ["refresh" | "status" as field]:
                return state.change(sheet.id, **{field: self.value})
            case ["members"]:
                return state.put(replace(sheet, members=self.value, size=max(sheet.size or 0, self.value)))
            case ["traits" | "pools" as field, key]:
                return state.change(sheet.id, **{field: {**getattr(sheet, field), key: self.value}})
            case ["tracks", path]:
                track, part = path.split(".")
                value = tuple(self.value) if part == "marked" else self.value
                return state.change(sheet.id, **{part: {**getattr(sheet, part), track: value}})
        return state


def record(play: Play[Any], edit: FateEdit) -> None:
    event = SheetAdjusted(edit.sheet.id, edit.path, edit.new, edit.reason)
    play.emit(event, hidden=edit.sheet.hidden and not edit.field.public)


def _write_fate_points(play: Play[FateGame], edit: FateEdit) -> None:
    record(play, edit)
    change_points(play, edit.sheet.id, edit.new - edit.value, "adjustment")


def _write_refresh(play: Play[FateGame], edit: FateEdit) -> None:
    record(play, edit)
    follow_refresh(play, edit.sheet.id, edit.new - edit.value)


def _write_members(play: Play[FateGame], edit: FateEdit) -> None:
    record(play, edit)
    if not edit.new:
        play.emit(TakenOut(edit.sheet.id))


def _write_status(play: Play[FateGame], edit: FateEdit) -> None:
    record(play, edit)
    if edit.new != "active":
        play.emit(TakenOut(edit.sheet.id) if edit.new == "taken_out" else Conceded(edit.sheet.id))


def _write_consequence(play: Play[FateGame], edit: FateEdit) -> None:
    record(play, edit)
    rewrite_slot(play, edit.sheet.id, edit.key, edit.new)


def rewrite_slot(play: Play[Any], owner: str, slot: str, name: str | None) -> None:
    """Fill a slot, rename what it holds, or with no name empty it."""
    state: FateGame = play.state
    # An extreme consequence is one of the character's aspects, so naming one of them puts it in the slot.
    candidates = state.own_aspects(owner) if state.slots_of(owner)[slot].extreme else []
    if held := state.consequences(owner).get(slot):
        play.emit(AspectRenamed(held.id, name) if name else AspectRemoved(held.id))
    elif own := next((each for each in candidates if each.name == name and not each.hidden), None):
        play.emit(AspectCreated(replace(own, slot=slot, due=due_for(state, state.slots_of(owner)[slot]))))
    elif name:
        aspect = Aspect(id=play.new_id(slot), name=name, kind="consequence", owner=owner, slot=slot)
        play.emit(AspectCreated(aspect))


def slot_contents(state: FateGame, sheet: Sheet) -> dict[str, Aspect | None]:
    """Each consequence slot and what fills it. Of a hidden sheet, the players know only the filled ones."""
    slots: dict[str, Aspect | None] = dict.fromkeys(state.slots_of(sheet.id) if sheet.known else ())
    return slots | state.consequences(sheet.id)


TRAITS = FateField(
    "traits.*",
    "*",
    Number(-limits.NUMBER),
    listed=lambda state: state.settings.trait_names(),
    keys=lambda at: (*at.state.settings.trait_names(), *at.sheet.traits),
    takes_new_keys=lambda at: not at.sheet.pc,
    key_kind="trait",
    alias="*",
    write=record,
    command=RateTrait,
    headings=(),
)
FIELDS: Fields = (
    FateField(
        "status",
        "Status",
        Choice(get_args(Status), "bad_status"),
        public=True,
        write=_write_status,
        exported=lambda at: at.value != "active",
    ),
    FateField(
        "fate_points",
        "Fate points",
        Number(),
        has=is_pc,
        write=_write_fate_points,
        headline=always,
        headings=("fate points", "fate point", "fp"),
        exported=always,
    ),
    FateField(
        "refresh", "Refresh", Number(), has=is_pc, write=_write_refresh, headline=always, exported=always
    ),
    FateField(
        "pools.*",
        "*",
        Number(),
        has=is_pc,
        listed=lambda state: personal_pools(state.settings),
        key_kind="pool",
        read=lambda at: pool_points(at.state, at.sheet.id, at.key),
        write=record,
        headline=always,
        headings=("* points", "*"),
        exported=always,
    ),
    TRAITS,
    FateField(
        "trait_words.*",
        "Word for *",
        Text(),
        keys=lambda at: (trait for trait, word in at.sheet.trait_words.items() if word),
        takes_new_keys=lambda at: at.key in (*at.state.settings.trait_names(), *at.sheet.traits),
        read=lambda at: at.sheet.trait_words.get(at.key),
        headings=("* called",),
    ),
    FateField(
        "consequences.*",
        "* consequence",
        Text("bad_consequence"),
        public=True,
        listed=lambda state: state.settings.slot_table(),
        keys=lambda at: slot_contents(at.state, at.sheet),
        read=lambda at: held.name if (held := at.state.consequences(at.sheet.id).get(at.key)) else None,
        write=_write_consequence,
        headings=(),
    ),
    FateField(
        "members",
        "Members",
        Number(0, 100, nullable=True),
        has=lambda at: at.sheet.size is not None,
        public=True,
        read=lambda at: None if at.sheet.size is None else at.sheet.members,
        write=_write_members,
        exported=always,
    ),
)
