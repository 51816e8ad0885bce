"""Characters as rows, and back."""

from collections.abc import Callable
from typing import Any

from fatelog.domain.core import limits, listing
from fatelog.domain.rulesets.pool.characters.character import PoolCharacter
from fatelog.domain.rulesets.pool.characters.creation import CreateNpc, CreatePc
from fatelog.domain.rulesets.pool.characters.fields import FIELDS, OFF_BALANCE
from fatelog.domain.rulesets.pool.settings import RESOURCES
from fatelog.domain.rulesets.pool.state import PoolGame
from fatelog.projections.spreadsheets.row_importer import RowFormat, RowImporter
from fatelog.projections.spreadsheets.sheet_rows import Cell, Values, given, rated


def describe(state: PoolGame, who: PoolCharacter, cells: Callable[..., Values]) -> Values:
    settings, habits = state.settings, who.habits
    if not who.known:
        return cells("wounds")
    row = rated(settings.stats, who.traits)
    row |= cells(*(f"{each}.{part}" for each in RESOURCES for part in ("current", "max", "hourly")))
    row |= given(
        {"attacks": ", ".join(habits.attack), "damage": habits.damage, "defends": ", ".join(habits.defence)}
    )
    row |= cells("wounds", "bonus_actions")
    return row | given({"off balance": who.off_balance_until is not None, "taken out": who.taken_out})


def place(importer: RowImporter[PoolGame]) -> None:
    settings = importer.game.settings
    traits = importer.traits(settings.stats)
    off_balance, taken_out = importer.take("off balance"), importer.take("taken out")
    attack, damage, defence = importer.take("attacks"), importer.take("damage"), importer.take("defends")
    sheet: dict[str, Any] = {
        "name": importer.name,
        "traits": _ratings(importer, traits),
        "attack": tuple(attack.words()) if attack else (),
        "damage": damage.text.replace(" ", "").lower() if damage else None,
        "defence": tuple(defence.words()) if defence else (),
    }
    importer.create(CreatePc(**sheet) if importer.pc else CreateNpc(**sheet, hidden=importer.hidden))
    importer.fill(*(f"{each}.{part}" for each in RESOURCES for part in ("max", "hourly", "current")))
    if taken_out and taken_out.flag() and not importer.game.characters[importer.id].taken_out:
        importer.adjust("hp.current", 0, taken_out)
    importer.fill("wounds", "bonus_actions")
    if off_balance and off_balance.flag():
        importer.adjust("conditions", [OFF_BALANCE], off_balance)


def _ratings(importer: RowImporter[PoolGame], cells: dict[str, Cell]) -> dict[str, int]:
    skills = importer.stray_ratings(range(limits.NUMBER + 1))
    if skills:
        importer.notice(f"These are no stats, so they are taken as skills: {listing(skills)}.")
    for cell in cells.values():
        if not 0 <= cell.number() <= limits.NUMBER:
            raise cell.wrong(f"from 0 to {limits.NUMBER:,}")
    return {trait: cell.number() for trait, cell in (cells | skills).items()}


ROW_FORMAT = RowFormat[PoolGame](
    game="Milestone dice pools",
    fields=FIELDS,
    own_headings=lambda state: state.settings.stats,
    widespread=RESOURCES,
    describe=describe,
    place=place,
)
