"""The fields of a sheet with stress tracks."""

from msgspec.structs import replace

from fatelog.domain.core import Play
from fatelog.domain.core.field_types import ListOf, Number
from fatelog.domain.core.fields import Field, Fields, is_set

from ..fate_common.pieces import Sheet
from ..fate_common.scene.conflicts import require_standing
from ..fate_common.sheets import fields as common
from .harm.stress import HitCancelled, HitDealt
from .state import Hit, StandardGame

StressField = Field[StandardGame, Sheet]


def _write_hit(play: Play[StandardGame], edit: common.FateEdit) -> None:
    state, character = play.state, edit.sheet.id
    hits = state.hits_on(character)
    common.record(play, edit)
    for hit in hits:
        play.emit(HitCancelled(hit))
    if edit.new:
        first = hits[0] if hits else Hit(play.step, character, 0, state.settings.harms()[0])
        play.emit(HitDealt(replace(first, shifts=edit.new)))


def marked(state: StandardGame, sheet: Sheet, track: str) -> tuple[int, ...]:
    return tuple(box for box in sheet.marked.get(track, ()) if box <= state.boxes(sheet, track))


FIELDS: Fields = (
    *common.FIELDS,
    StressField(
        "hit",
        "To absorb",
        Number(),
        public=True,
        read=lambda at: sum(hit.shifts for hit in at.state.hits_on(at.sheet.id)),
        guard=lambda at: require_standing(at.state, at.sheet.id),
        write=_write_hit,
        headline=is_set,
        headings=(),
    ),
    StressField(
        "tracks.*.boxes",
        "* boxes",
        Number(),
        bounded=lambda at: Number(max(at.sheet.marked.get(at.key, ()), default=0), 100),
        has=lambda at: at.sheet.size is None,
        listed=lambda state: state.settings.tracks,
        read=lambda at: at.state.boxes(at.sheet, at.key),
        write=common.record,
        headings=("* boxes", "* stress boxes"),
        exported=lambda at: at.key in at.sheet.boxes,
    ),
    StressField(
        "tracks.*.marked",
        "* stress",
        ListOf(int),
        bounded=lambda at: ListOf(int, range(1, at.state.boxes(at.sheet, at.key) + 1), "bad_boxes"),
        has=lambda at: at.sheet.size is None,
        listed=lambda state: state.settings.tracks,
        read=lambda at: marked(at.state, at.sheet, at.key),
        write=lambda play, edit: common.record(play, replace(edit, new=sorted(set(edit.new)))),
        headings=("* marked", "* stress marked"),
    ),
)
