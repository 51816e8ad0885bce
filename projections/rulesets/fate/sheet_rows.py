"""Characters as rows, and back."""

import re

from fatelog.domain.rulesets.fate.state import StandardGame
from fatelog.domain.rulesets.fate_common.pieces import Sheet
from fatelog.domain.rulesets.fate_common.sheets.stunts import TakeStunt
from fatelog.projections.spreadsheets.row_importer import RowImporter
from fatelog.projections.spreadsheets.sheet_rows import Cell, RowFormat, Values, given

from ..fate_common import sheet_rows as common
from .views import tracks


def describe(state: StandardGame, sheet: Sheet) -> Values:
    row = common.describe(state, sheet)
    for name, track in tracks(state, sheet).items():
        row |= {f"{name} boxes": track.boxes} if name in sheet.boxes else {}
        row |= given({f"{name} marked": " ".join(map(str, track.marked))})
    return row


def place(importer: RowImporter[StandardGame]) -> None:
    reading = common.Reading(importer)
    parts = ("boxes", "track", "marked")
    cells = {
        track: [importer.take(f"{track} {part}", f"{track} stress {part}") for part in parts]
        for track in importer.game.settings.tracks
    }
    for _, cell in importer.take_all(r"(?:\w+ )?stress|\w+ (?:stress )?(?:boxes|track|marked)"):
        known = next(iter(cells), "stress")
        importer.keep(cell, f'Stress is read from columns such as "{known} boxes" and "{known} marked".')
    reading.create()
    for stunt in reading.stunts:
        reading.take_stunt(stunt, TakeStunt(**reading.terms(stunt)))
    for track, (boxes, drawn, marked) in cells.items():
        if boxes:
            importer.adjust(f"tracks.{track}.boxes", boxes.number(), boxes)
        if drawn:
            _compare(importer, track, drawn)
        if marked and (numbers := [box for box in _numbers(marked) if box]):
            importer.adjust(f"tracks.{track}.marked", numbers, marked)
    reading.finish()


def _numbers(cell: Cell) -> list[int]:
    if (number := cell.as_number()) is not None:
        return [number]
    if not re.fullmatch(r"[0-9]{1,3}(?:[,; ]+[0-9]{1,3})*", cell.text):
        raise cell.wrong("box numbers, such as 1 3")
    return [int(each) for each in re.findall(r"[0-9]+", cell.text)]


def _compare(importer: RowImporter[StandardGame], track: str, drawn: Cell) -> None:
    """Another tool's track, as the worth of each box. It may be a template's, or another edition's, so only
    boxes beyond the rules' own are taken to be the character's."""
    state, worths = importer.game, drawn.text.split()
    boxes, valued = state.boxes(state.characters[importer.id], track), state.settings.tracks[track].valued
    ours = [str(box if valued else 1) for box in range(1, max(boxes, len(worths)) + 1)]
    if worths != ours:
        importer.keep(drawn, f"These rules give {' '.join(ours[:boxes]) or 'no boxes'}.")
    elif len(worths) > boxes:
        importer.adjust(f"tracks.{track}.boxes", len(worths), drawn)


ROW_FORMAT = RowFormat[StandardGame](
    game=common.FATE, headings=common.headings, describe=describe, place=place
)
