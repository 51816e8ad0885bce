"""Characters as rows, and back."""

import re
from collections.abc import Callable
from typing import Any

from fatelog.domain.core import limits, listing
from fatelog.domain.rulesets.pool.arguments import near_miss
from fatelog.domain.rulesets.pool.characters.attacks import KeepAttack
from fatelog.domain.rulesets.pool.characters.character import Attack, PoolCharacter
from fatelog.domain.rulesets.pool.characters.creation import CreateNpc, CreatePc
from fatelog.domain.rulesets.pool.characters.fields import FIELDS, OFF_BALANCE
from fatelog.domain.rulesets.pool.combat.round import Cost
from fatelog.domain.rulesets.pool.settings import RESOURCES
from fatelog.domain.rulesets.pool.state import PoolGame
from fatelog.projections.spreadsheets.row_format import RowFormat
from fatelog.projections.spreadsheets.row_importer import RowImporter
from fatelog.projections.spreadsheets.sheet_rows import Cell, ListedThing, Values, given, numbered, rated

KEPT = "named attack"


def describe(state: PoolGame, who: PoolCharacter, cells: Callable[..., Values]) -> Values:
    settings, habits = state.settings, who.habits
    if not who.known:
        return cells("wounds")
    row = rated(settings.stats, who.traits)
    row |= cells(*(f"{each}.{part}" for each in RESOURCES for part in ("current", "max", "hourly")))
    row |= given(
        {"attacks": ", ".join(habits.attack), "damage": habits.damage, "defends": ", ".join(habits.defence)}
    )
    row |= given({"attack cost": _cost_cell(habits.cost)})
    row |= numbered(KEPT, ((a.name, _details(a, usual=id == who.favourite)) for id, a in who.attacks.items()))
    row |= cells("wounds", "bonus_actions")
    return row | given({"off balance": who.off_balance_until is not None, "taken out": who.taken_out})


def _details(attack: Attack, *, usual: bool) -> Values:
    terms = {"with": ", ".join(attack.traits), "damage": attack.damage, "cost": _cost_cell(attack.cost)}
    return given({**terms, "usual": usual})


def _cost_cell(cost: Cost | None) -> str | None:
    return f"{cost.amount} {cost.resource.upper()}" if cost else None


def place(importer: RowImporter[PoolGame]) -> None:
    settings = importer.game.settings
    traits = importer.traits(settings.stats)
    off_balance, taken_out = importer.take("off balance"), importer.take("taken out")
    attack, damage, defence = importer.take("attacks"), importer.take("damage"), importer.take("defends")
    cost, kept = importer.take("attack cost"), importer.things(KEPT, "with", "damage", "cost", "usual")
    ratings = _ratings(importer, traits)
    sheet: dict[str, Any] = {
        "name": importer.name,
        "traits": ratings,
        "attack": _rolled(importer, attack, ratings),
        "damage": _dice(damage),
        "defence": _rolled(importer, defence, ratings),
        **_cost(cost),
    }
    importer.create(CreatePc(**sheet) if importer.pc else CreateNpc(**sheet, hidden=importer.hidden))
    for each in kept:
        _keep(importer, each, ratings)
    importer.fill(*(f"{each}.{part}" for each in RESOURCES for part in ("max", "hourly", "current")))
    if taken_out and taken_out.flag() and not importer.game.characters[importer.id].taken_out:
        importer.adjust("hp.current", 0, taken_out)
    importer.fill("wounds", "bonus_actions")
    if off_balance and off_balance.flag():
        importer.adjust("conditions", [OFF_BALANCE], off_balance)


def _keep(importer: RowImporter[PoolGame], attack: ListedThing, ratings: dict[str, int]) -> None:
    traits = _rolled(importer, attack.details.get("with"), ratings)
    if not traits or (damage := _dice(attack.details.get("damage"))) is None:
        importer.keep_all(attack.cells, "An attack needs its traits and its damage.")
        return
    terms: dict[str, Any] = _cost(attack.details.get("cost")) | {"usual": attack.flag("usual")}
    importer.write(KeepAttack(importer.name, attack.name.text, traits, damage, **terms), *attack.cells)


def _rolled(importer: RowImporter[PoolGame], cell: Cell | None, ratings: dict[str, int]) -> tuple[str, ...]:
    """The traits that a cell names. A near miss is taken for the trait on the sheet, with a notice."""
    known, traits = [*importer.game.settings.stats, *ratings], []
    for word in cell.words() if cell else ():
        if word not in known and (meant := near_miss(word, known)):
            importer.notice(f'"{word}" is not on the sheet, so it is taken to mean {meant}.')
            traits.append(meant)
        else:
            traits.append(word)
    return tuple(dict.fromkeys(traits))


def _dice(cell: Cell | None) -> str | None:
    return cell.text.replace(" ", "").lower() if cell else None


def _cost(cell: Cell | None) -> dict[str, Any]:
    if cell is None:
        return {}
    if not (
        found := re.fullmatch(rf"([0-9]{{1,9}}) ?({'|'.join(RESOURCES)})", cell.text.lower().replace(",", ""))
    ):
        raise cell.wrong("an amount and a resource, such as 20 MP")
    return {"cost": int(found[1]), "resource": found[2]}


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
