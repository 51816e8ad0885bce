"""What the readers of other tools' Fate sheets share: labels in several languages, and the row that they fill."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from fatelog.engine.api import limits
from fatelog.projections.spreadsheets.sheet_rows import TRAIT, Cell, Row, key_of, one_line

from .renaming import Renaming

GAME = "Fate"

# The beginnings of words, in English, German, French, Italian, Portuguese, Spanish, Turkish and Russian.
_SEVERITIES = {
    "extreme": "extrem|estrem|экстрем|8",
    "severe": "sever|schwer|grave|serious|agir|тяжел|6",
    "moderate": "moder|mittler|orta|средн|4",
    "mild": "mild|leicht|leger|lieve|suave|leve|hafif|легк|2",
}
_TRACKS = {
    "physical": "physi|fisic|korper|fizik|физич",
    "mental": "mental|geistig|psych|zihin|ментал",
    "stress": "stress|estres|стресс",
}


def has_word(label: str, stems: str) -> bool:
    """Whether a word of the label begins with one of the stems, ignoring case and accents."""
    letters = unicodedata.normalize("NFKD", label[: limits.NAME].casefold().replace("ı", "i"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bool(re.search(rf"(?<!\w)(?:{stems})", bare))


def meaning(label: str, meanings: Mapping[str, str]) -> str | None:
    return next((name for name, stems in meanings.items() if has_word(label, stems)), None)


class FateSheet:
    """Collects one imported character's cells, and remarks on whatever fits no column."""

    def __init__(self, name: str, place: str, rename: Renaming) -> None:
        self.rename = rename
        self._place = place
        self._cells = [Cell("name", name, place)]
        self._remarks: list[Cell] = []
        self._headings: set[str] = set()
        self._stunts = 0

    def row(self) -> Row:
        return Row(tuple(self._cells), self._place, tuple(self._remarks))

    def put(self, heading: str, text: str, place: str) -> None:
        self._cells.append(Cell(heading, text, place))

    def remark(self, label: str, text: str) -> None:
        if one_line(text):
            self._remarks.append(Cell(label or "Note", text))

    def once(self, heading: str, text: str, place: str) -> None:
        """Add a cell, or a remark if the heading repeats, as it may on a ship's or a companion's page."""
        if heading.casefold() in self._headings:
            self.remark(f"another {heading.removeprefix(TRAIT)}", text)
        elif text:
            self._headings.add(heading.casefold())
            self.put(heading, text, place)

    def aspect(self, label: str, text: str, place: str) -> None:
        """Add an aspect. The high concept and the trouble come first, wherever the file has them."""
        slot = key_of(self.rename(label))
        self.put(slot if slot in ("high concept", "trouble") else "aspect", text, place)

    def skill(self, label: str, rating: str, place: str) -> None:
        label = self.rename(label).removeprefix(TRAIT).strip(" :")
        cell = Cell(label, rating, place)
        if cell.blank or cell.as_number() == 0:
            return
        if label.lower() not in ("", "note") and cell.as_number() is not None:
            self.once(f"{TRAIT}{label}", rating, place)
        else:
            self.remark(label, rating)

    def stunt(self, name: str, place: str, details: Mapping[str, str]) -> None:
        self._stunts += 1
        self.put(f"stunt {self._stunts}", name, place)
        for detail, text in details.items():
            self.put(f"stunt {self._stunts} {detail}", text, place)

    def consequence(self, label: str, text: str, place: str) -> None:
        if severity := meaning(self.rename(label), _SEVERITIES):
            self.put(f"{severity} consequence", text, place)
        else:
            self.remark(label, text)

    def stress(self, label: str, boxes: Sequence[tuple[str, bool]], place: str) -> None:
        """Add a stress track. Each box is its value, and whether it is ticked."""
        label = self.rename(label)
        track = meaning(label, _TRACKS) or label or "stress"
        self.once(
            f"{track} track", " ".join(worth if worth.isdecimal() else "1" for worth, _ in boxes), place
        )
        self.once(
            f"{track} marked", " ".join(str(n) for n, (_, ticked) in enumerate(boxes, 1) if ticked), place
        )

    def boxes(self, label: str, ticks: Sequence[bool]) -> None:
        """Add a remark for a condition or a clock, since no rule set has those."""
        self.remark(label, f"{sum(ticks)} of {len(ticks)} boxes ticked" if ticks else "")
