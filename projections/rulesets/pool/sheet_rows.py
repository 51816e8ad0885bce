"""Characters as rows, and back."""

from typing import Any

from fatelog.domain.core import limits, listing
from fatelog.domain.rulesets.pool.characters.adjustment import OFF_BALANCE
from fatelog.domain.rulesets.pool.characters.character import PoolCharacter
from fatelog.domain.rulesets.pool.characters.creation import CreateNpc, CreatePc
from fatelog.domain.rulesets.pool.settings import RESOURCES
from fatelog.domain.rulesets.pool.state import PoolGame
from fatelog.projections.spreadsheets.row_importer import RowImporter
from fatelog.projections.spreadsheets.sheet_rows import Cell, RowFormat, Values, given, rated

_PARTS = {"max": PoolCharacter.maximum, "hourly": PoolCharacter.hourly}


def describe(state: PoolGame, who: PoolCharacter) -> Values:
    settings, habits = state.settings, who.habits
    if not who.known:
        return given({"wounds": ", ".join(who.wounds)})
    row = rated(settings.stats, who.traits)
    for resource in RESOURCES:
        row[resource] = who.current(resource, settings)
        for part, value in _PARTS.items():
            if who.offsets.get(f"{resource}.{part}"):
                row[f"{resource} {part}"] = value(who, resource, settings)
    return row | given(
        {
            "attacks": ", ".join(habits.attack),
            "damage": habits.damage,
            "defends": ", ".join(habits.defence),
            "wounds": ", ".join(who.wounds),
            "bonus actions": who.bonus_actions,
            "off balance": None if who.off_balance_until is None else "yes",
            "taken out": "yes" * who.taken_out,
        }
    )


def place(importer: RowImporter[PoolGame]) -> None:
    settings = importer.game.settings
    traits = importer.traits(settings.stats)
    gauges = {
        f"{resource}.{part}": importer.take(f"{resource} {part}", f"{part} {resource}", *bare)
        for resource in RESOURCES
        for part, bare in (("max", ()), ("hourly", ()), ("current", (resource,)))
    }
    bonus, off_balance = importer.take("bonus actions"), importer.take("off balance")
    attack, damage, defence = importer.take("attacks"), importer.take("damage"), importer.take("defends")
    wounds, taken_out = importer.take("wounds"), importer.take("taken out")
    sheet: dict[str, Any] = {
        "name": importer.name,
        "traits": _ratings(importer, traits),
        "attack": tuple(attack.words()) if attack else (),
        "damage": damage.text.replace(" ", "").lower() if damage else None,
        "defence": tuple(defence.words()) if defence else (),
    }
    importer.create(CreatePc(**sheet) if importer.pc else CreateNpc(**sheet, hidden=importer.hidden))

    for resource in RESOURCES:
        for part, value in (*_PARTS.items(), ("current", PoolCharacter.current)):
            now = value(importer.game.characters[importer.id], resource, settings)
            if (gauge := gauges[f"{resource}.{part}"]) and gauge.number() != now:
                importer.adjust(f"{resource}.{part}", gauge.number(), gauge)
    if taken_out and taken_out.flag() and not importer.game.characters[importer.id].taken_out:
        importer.adjust("hp.current", 0, taken_out)
    if wounds:
        importer.adjust("wounds", wounds.words(), wounds)
    if bonus and bonus.number():
        importer.adjust("bonus_actions", bonus.number(), bonus)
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
    headings=lambda state: (*state.settings.stats, "wounds"),
    describe=describe,
    place=place,
)
