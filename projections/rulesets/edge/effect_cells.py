"""The effect of a talent, an asset or a piece of gear as cells of a row, and back."""

from fatelog.domain.core import folded
from fatelog.domain.rulesets.edge.characters.effects import WriteEffect
from fatelog.domain.rulesets.edge.characters.sheet import Possession, Sheet
from fatelog.domain.rulesets.edge.settings import PERIODS
from fatelog.domain.rulesets.edge.state import Edge
from fatelog.projections.spreadsheets.row_importer import RowImporter
from fatelog.projections.spreadsheets.sheet_rows import ListedThing, Values, given

EFFECT = ("dice", "position", "assist", "on", "uses", "per", "when")


def effect_cells(sheet: Sheet, thing: Possession) -> Values:
    """Only what is written on the sheet. An effect from the rule file stays with that file."""
    if (effect := sheet.effects.get(thing.id)) is None:
        return {}
    per = effect.per if effect.uses else None
    values = (
        effect.dice,
        effect.position,
        effect.assist,
        ", ".join(effect.on),
        effect.uses,
        per,
        effect.when,
    )
    return given(dict(zip(EFFECT, values, strict=True)))


def place_effect(importer: RowImporter[Edge], thing: ListedThing) -> None:
    cells = [cell for detail, cell in thing.details.items() if detail in EFFECT]
    if not cells:
        return
    per = folded(thing.text("per") or "")
    period = next((key for key, words in PERIODS.items() if per in (key, words)), None)
    if per and period is None:
        importer.keep_all(cells, f"An effect is renewed per {', '.join(PERIODS)}.")
        return
    command = WriteEffect(
        importer.name,
        thing.name.text,
        bonus=thing.number("dice") or 0,
        steps=thing.number("position") or 0,
        aid=thing.number("assist") or 0,
        traits=thing.words("on"),
        uses=thing.number("uses"),
        period=period,
        condition=thing.text("when"),
    )
    importer.write(command, *cells)
