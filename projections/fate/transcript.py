"""Characters as rows, and back."""

import re

from ...domain.fate.common.pieces import Sheet
from ...domain.fate.common.stunts import TakeStunt
from ...domain.fate.state import StandardGame
from ..scribe import Scribe
from ..transcript import Cell, Transcriber, Values, given
from .common import transcript as common
from .views import tracks


def describe(state: StandardGame, sheet: Sheet) -> Values:
    row = common.describe(state, sheet)
    for name, track in tracks(state, sheet).items():
        row |= {f"{name} boxes": track.boxes} if name in sheet.boxes else {}
        row |= given({f"{name} marked": " ".join(map(str, track.marked))})
    return row


def place(scribe: Scribe[StandardGame]) -> None:
    reading = common.Reading(scribe)
    parts = ("boxes", "track", "marked")
    cells = {
        track: [scribe.take(f"{track} {part}", f"{track} stress {part}") for part in parts]
        for track in scribe.game.settings.tracks
    }
    for _, cell in scribe.take_all(r"(?:\w+ )?stress|\w+ (?:stress )?(?:boxes|track|marked)"):
        known = next(iter(cells), "stress")
        scribe.keep(cell, f'Stress is read from columns such as "{known} boxes" and "{known} marked".')
    reading.create()
    for stunt in reading.stunts:
        reading.take_stunt(stunt, TakeStunt(**reading.terms(stunt)))
    for track, (boxes, drawn, marked) in cells.items():
        if boxes:
            scribe.adjust(f"tracks.{track}.boxes", boxes.number(), boxes)
        if drawn:
            _compare(scribe, track, drawn)
        if marked and (numbers := [box for box in _numbers(marked) if box]):
            scribe.adjust(f"tracks.{track}.marked", numbers, marked)
    reading.finish()


def _numbers(cell: Cell) -> list[int]:
    if (number := cell.as_number()) is not None:
        return [number]
    if not re.fullmatch(r"[0-9]{1,3}(?:[,; ]+[0-9]{1,3})*", cell.text):
        raise cell.wrong("box numbers, such as 1 3")
    return [int(each) for each in re.findall(r"[0-9]+", cell.text)]


def _compare(scribe: Scribe[StandardGame], track: str, drawn: Cell) -> None:
    """Another tool's track, as the worth of each box. It may be a template's, or another edition's, so only
    boxes beyond the rules' own are taken to be the character's."""
    state, worths = scribe.game, drawn.text.split()
    boxes, valued = state.boxes(state.characters[scribe.id], track), state.settings.tracks[track].valued
    ours = [str(box if valued else 1) for box in range(1, max(boxes, len(worths)) + 1)]
    if worths != ours:
        scribe.keep(drawn, f"These rules give {' '.join(ours[:boxes]) or 'no boxes'}.")
    elif len(worths) > boxes:
        scribe.adjust(f"tracks.{track}.boxes", len(worths), drawn)


TRANSCRIBER = Transcriber[StandardGame](
    game=common.FATE, headings=common.headings, describe=describe, place=place
)
