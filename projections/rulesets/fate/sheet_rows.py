"""Characters as rows, and back."""

from collections.abc import Callable

from fatelog.domain.rulesets.fate.fields import FIELDS
from fatelog.domain.rulesets.fate.state import StandardGame
from fatelog.domain.rulesets.fate_common.pieces import Sheet
from fatelog.domain.rulesets.fate_common.sheets.stunts import TakeStunt
from fatelog.projections.spreadsheets.row_importer import RowFormat, RowImporter
from fatelog.projections.spreadsheets.sheet_rows import Cell, Values

from ..fate_common import sheet_rows as common


def describe(state: StandardGame, sheet: Sheet, cells: Callable[..., Values]) -> Values:
    tracks = (f"tracks.{track}.{part}" for track in state.settings.tracks for part in ("boxes", "marked"))
    return common.describe(state, sheet, cells) | cells(*tracks)


def place(importer: RowImporter[StandardGame]) -> None:
    reading = common.Reading(importer)
    drawings = {t: importer.take(f"{t} track", f"{t} stress track") for t in importer.game.settings.tracks}
    for _, cell in importer.take_all(r"(?:\w+ )?stress|\w+ (?:stress )?(?:boxes|track|marked)"):
        known = next(iter(drawings), "stress")
        importer.keep(cell, f'Stress is read from columns such as "{known} boxes" and "{known} marked".')
    reading.create()
    for stunt in reading.stunts:
        reading.take_stunt(stunt, TakeStunt(**reading.terms(stunt)))
    for track, drawn in drawings.items():
        # A length is set even if the rules give the same, so that it stays when a rating changes.
        if boxes := importer.cell(f"tracks.{track}.boxes"):
            importer.adjust(f"tracks.{track}.boxes", boxes.number(), boxes)
        if drawn:
            _compare(importer, track, drawn)
        importer.fill(f"tracks.{track}.marked")
    reading.finish()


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
    game=common.FATE, fields=FIELDS, own_headings=common.headings, describe=describe, place=place
)
