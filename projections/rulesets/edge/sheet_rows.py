"""Characters as rows, and back."""

from collections.abc import Callable

from fatelog.domain.core import folded
from fatelog.domain.rulesets.edge.advancement.gains import FLAW, ChooseFlaw
from fatelog.domain.rulesets.edge.advancement.purchases import (
    BuyAsset,
    BuyFollower,
    BuyTalent,
    listed_talents,
)
from fatelog.domain.rulesets.edge.advancement.upkeep import Mend, Strain
from fatelog.domain.rulesets.edge.advancement.wonders import MakeWonder
from fatelog.domain.rulesets.edge.characters.creation import CreatePc, Describe
from fatelog.domain.rulesets.edge.characters.fields import FIELDS
from fatelog.domain.rulesets.edge.characters.gear import Equip
from fatelog.domain.rulesets.edge.characters.npcs import CreateNpc
from fatelog.domain.rulesets.edge.characters.obligation import MarkObligation
from fatelog.domain.rulesets.edge.characters.readiness import Ready
from fatelog.domain.rulesets.edge.characters.sheet import PRODIGY, Holding, Sheet, Talent
from fatelog.domain.rulesets.edge.characters.ties import FormBond, TakeComplication
from fatelog.domain.rulesets.edge.settings import MOST_RATING
from fatelog.domain.rulesets.edge.state import Edge
from fatelog.domain.shared.cast import Reveal
from fatelog.projections.spreadsheets.row_format import RowFormat
from fatelog.projections.spreadsheets.row_importer import RowImporter
from fatelog.projections.spreadsheets.sheet_rows import Cell, ListedThing, Values, given, numbered, rated

from .effect_cells import EFFECT, effect_cells, place_effect
from .wording import name_of

_NUMBERS = ("xp.earned", "xp.spent", "boons", "harm", "fatigue")
"""These are filled in last, since bonds and purchases change them."""


def describe(state: Edge, sheet: Sheet, cells: Callable[..., Values]) -> Values:
    if not sheet.known:
        return {}
    row = rated(state.settings.traits, sheet.ratings) | given(
        {"concept": sheet.concept, "culture": sheet.culture}
    )
    if sheet.pc:
        row |= {"creating": "yes" if sheet.creating else "no", "starting tier": sheet.start}
        trained = (
            trait for trait in state.settings.traits if sheet.build.get(trait, 0) != sheet.rating(trait)
        )
        row |= {f"starting {trait}": sheet.build.get(trait, 0) for trait in trained}
    row |= cells(*_NUMBERS, "flaws")
    row |= numbered("talent", ((t.name, _talent(t) | effect_cells(sheet, t)) for t in sheet.talents))
    row |= numbered(
        "holding", ((h.name, _holding(state, h) | effect_cells(sheet, h)) for h in sheet.holdings)
    )
    row |= numbered("gear", ((g.name, {"armour": g.armour, **effect_cells(sheet, g)}) for g in sheet.gear))
    row |= numbered("patron", ((patron, {"obligation": n}) for patron, n in sheet.obligation.items()))
    row |= numbered("bond", ((name_of(state, each.ally), {"history": each.history}) for each in sheet.bonds))
    row |= numbered("complication", ((each.name, {}) for each in sheet.complications))
    return row | given({"pending": ", ".join(each.name for each in sheet.pending)})


def _talent(talent: Talent) -> Values:
    return {"cost": talent.paid} | given(
        {"flawed": talent.flawed, "wonder": "yes" if talent.wonder else None}
    )


def _holding(state: Edge, held: Holding) -> Values:
    return given(
        {
            "cap": held.cap,
            "size": held.size,
            "status": held.status,
            "flawed": "yes" if held.flaw else None,
            "flaw": held.flaw_text,
            "hidden flaw": state.hidden_flaws.get(held.id),
        }
    )


def place(importer: RowImporter[Edge]) -> None:
    traits = importer.game.settings.traits
    cells = importer.traits(traits)
    amounts = {path: importer.cell(path) for path in _NUMBERS}
    concept, culture, gear = importer.take("concept"), importer.take("culture"), _gear(importer)
    talents = importer.things("talent", "cost", "flawed", "wonder", *EFFECT) if importer.pc else []
    if importer.pc:
        _create_pc(importer, cells, talents)
    else:
        _create_npc(importer, cells)
    if concept:
        importer.write(Describe(importer.name, concept=concept.text), concept)
    if culture:
        importer.write(Describe(importer.name, culture=culture.text), culture)
    for each in gear:
        importer.write(Equip(importer.name, each.name.text, each.text("armour")), *each.cells)
    bonds = importer.things("bond", "history") if importer.pc else []
    creating = importer.take("creating") if importer.pc else None
    done = not creating.flag() if creating else importer.pc and amounts["xp.earned"] is not None
    holdings = _buy(importer, talents, amounts["xp.earned"]) if importer.pc else []
    for each in (*talents, *holdings, *gear):
        place_effect(importer, each)
    for each in importer.things("patron", "obligation") if importer.pc else ():
        importer.write(
            MarkObligation(importer.name, each.name.text, each.number("obligation") or 0), *each.cells
        )

    def bond() -> None:
        for each in bonds:
            _bond(importer, each)
        importer.work.afterwards.append(settle)  # after everyone's bonds, which earn XP

    def settle() -> None:
        importer.fill(*_NUMBERS)
        if done:
            importer.write(Ready(importer.name))

    importer.work.afterwards.append(bond)


def _rating(cell: Cell) -> int:
    if not 0 <= cell.number() <= MOST_RATING:
        raise cell.wrong(f"from 0 to {MOST_RATING}")
    return cell.number()


def _create_npc(importer: RowImporter[Edge], cells: dict[str, Cell]) -> None:
    strays = importer.stray_ratings(range(MOST_RATING + 1))
    for trait in strays:
        importer.notice(f'"{trait}" is no trait of these rules, so it is kept under its own name.')
    ratings = {trait: _rating(cell) for trait, cell in (strays | cells).items()}
    importer.create(CreateNpc(importer.name, ratings, hidden=importer.hidden))


def _create_pc(importer: RowImporter[Edge], cells: dict[str, Cell], talents: list[ListedThing]) -> None:
    listed = importer.game.settings.traits
    importer.keep_all(
        (cell for trait, cell in cells.items() if trait not in listed), "Only NPCs have other traits."
    )
    cells = {trait: cell for trait, cell in cells.items() if trait in listed}
    starting = {trait: cell for trait in listed if (cell := importer.take(f"starting {trait}"))}
    build = {trait: rating for trait, cell in (cells | starting).items() if (rating := _rating(cell))}
    tier = importer.take("starting tier")
    prodigy = any(folded(each.name.text) == folded(PRODIGY) for each in talents)
    importer.create(CreatePc(importer.name, build, prodigy=prodigy, tier=tier.number() if tier else 1))
    for trait in starting:
        if (cell := cells.get(trait)) and cell.number() != importer.game.characters[importer.id].rating(
            trait
        ):
            importer.adjust(trait, cell.number(), cell)


def _gear(importer: RowImporter[Edge]) -> list[ListedThing]:
    gear = importer.things("gear", "armour", *EFFECT)
    if worn := importer.take("armour", "armor"):
        gear.append(ListedThing(Cell("gear", f"{worn.text.capitalize()} armour"), {"armour": worn}))
    return gear


def _buy(importer: RowImporter[Edge], talents: list[ListedThing], earned: Cell | None) -> list[ListedThing]:
    """Buy the talents and whatever holdings the row lists, and give the latter."""
    for each in importer.things("complication"):
        importer.write(TakeComplication(importer.name, each.name.text), each.name)
    if earned and earned.number() > importer.game.characters[importer.id].earned:
        importer.fill("xp.earned")  # first, since the tier decides what may be bought
    listed = {folded(each.name) for each in listed_talents(importer.game.settings)}
    for talent in talents:
        name, cost = talent.name.text, talent.number("cost")
        if cost is None and folded(name) not in listed:
            cost = 0
            importer.notice(f'The talent "{name}" is not listed and has no cost, so it takes no XP.')
        if talent.flag("wonder"):
            importer.write(MakeWonder(importer.name, name, cost or 0, segments=0), *talent.cells)
        elif folded(name) != folded(PRODIGY):
            importer.write(BuyTalent(importer.name, name, cost), *talent.cells)
    holdings = []
    for noun in ("holding", "follower", "asset"):
        for holding in importer.things(
            noun, "cap", "size", "status", "flawed", "flaw", "hidden flaw", *EFFECT
        ):
            _hold(importer, holding, follower=noun == "follower" or "cap" in holding.details)
            holdings.append(holding)
    _flaw(importer, talents, holdings)
    return holdings


def _flaw(importer: RowImporter[Edge], talents: list[ListedThing], holdings: list[ListedThing]) -> None:
    traits = importer.cell("flaws")
    things = [each for each in (*talents, *holdings) if each.flag("flawed") or _told_flaws(each)]
    if names := [*(traits.words() if traits else ()), *(each.name.text for each in things)]:
        importer.adjust("flaws", names, Cell("flaws", ", ".join(names)))
    ids = {folded(each.name): each.id for each in importer.game.characters[importer.id].holdings}
    for holding in holdings:
        for detail, cell in _told_flaws(holding).items():
            id = ids.get(folded(holding.name.text))
            if id and importer.write(ChooseFlaw(id, cell.text), cell) and detail == "flaw":
                importer.write(Reveal(f"{FLAW}{id}"), cell)


def _told_flaws(holding: ListedThing) -> dict[str, Cell]:
    return {detail: cell for detail, cell in holding.details.items() if detail in ("flaw", "hidden flaw")}


def _hold(importer: RowImporter[Edge], holding: ListedThing, follower: bool) -> None:
    rules, name = importer.game.settings.creation, holding.name.text
    purchase = (
        BuyFollower(importer.name, name, holding.number("cap") or rules.follower_cap)
        if follower
        else BuyAsset(importer.name, name, holding.text("size") or rules.asset_size)
    )
    if not importer.write(purchase, *holding.cells) or not (status := holding.details.get("status")):
        return
    held = importer.game.characters[importer.id].holdings[-1]
    order: list[str] = list(held.statuses)
    if folded(status.text) not in order:
        importer.keep(status, f"The status of {name} is one of {', '.join(order)}.")
        return
    steps = order.index(folded(status.text)) - order.index(held.status)
    for _ in range(abs(steps)):
        importer.write((Strain if steps > 0 else Mend)(held.id), status)


def _bond(importer: RowImporter[Edge], bond: ListedThing) -> None:
    allies = [each for each in importer.game.pcs if folded(each.name) == folded(bond.name.text)]
    if not allies:
        importer.keep_all(bond.cells, "No player character has that name.")
    elif not allies[0].bond_with(importer.id):
        importer.write(
            FormBond(importer.name, allies[0].name, bond.text("history") or "Not told"), *bond.cells
        )


ROW_FORMAT = RowFormat[Edge](
    game="Fate's Edge",
    fields=FIELDS,
    own_headings=lambda state: state.settings.traits,
    describe=describe,
    place=place,
)
