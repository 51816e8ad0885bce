"""The fields of a sheet with Spin and gear."""

from msgspec.structs import replace

from fatelog.domain.core import Play, folded
from fatelog.domain.core.field_types import Flag, ListOf, Number
from fatelog.domain.core.fields import Field, Fields, SheetField, always, is_pc

from ..fate_common.pieces import Sheet
from ..fate_common.sheets import fields as common
from .equipment.gear import GearBurned, GearRestored
from .equipment.uses import GearAssigned
from .rolling.spin import SpinGained, SpinLost
from .state import Gear, KitGame

KitField = Field[KitGame, Sheet]


def _write_spin(play: Play[KitGame], edit: common.FateEdit) -> None:
    common.record(play, edit)
    if edit.new > edit.value:
        play.emit(SpinGained(edit.sheet.id, play.state.turns, edit.new - edit.value))
    elif edit.new < edit.value:
        play.emit(SpinLost(edit.sheet.id, edit.value - edit.new))


def _gear(at: SheetField[KitGame, Sheet]) -> dict[str, Gear]:
    return {gear.name: gear for gear in at.state.gear_of(at.sheet.id)}


def _write_burned(play: Play[KitGame], edit: common.FateEdit) -> None:
    gear = _gear(edit)[edit.key].id
    common.record(play, replace(edit, key=folded(edit.key)))
    play.emit_on(edit.sheet, GearBurned(gear) if edit.new else GearRestored(gear))


def _write_skills(play: Play[KitGame], edit: common.FateEdit) -> None:
    gear = _gear(edit)[edit.key].id
    common.record(play, replace(edit, key=folded(edit.key)))
    play.emit_on(edit.sheet, GearAssigned(gear, tuple(edit.new)))


FIELDS: Fields = (
    *common.FIELDS,
    KitField(
        "spin",
        "Spin",
        Number(0, 100),
        has=is_pc,
        read=lambda at: len(at.state.spin.get(at.sheet.id, ())),
        write=_write_spin,
        headline=always,
    ),
    KitField(
        "gear.*.burned",
        "* burned",
        Flag(),
        keys=_gear,
        read=lambda at: _gear(at)[at.key].burned,
        write=_write_burned,
        headings=(),
    ),
    KitField(
        "gear.*.skills",
        "* skills",
        ListOf(str),
        bounded=lambda at: ListOf(str, (*at.state.settings.skills, *at.sheet.traits)),
        keys=_gear,
        read=lambda at: _gear(at)[at.key].skills,
        write=_write_skills,
        headings=(),
    ),
)
