"""Characters as rows, and back."""

from ...domain.cast import Reveal
from ...domain.edge.corrections import numbers
from ...domain.edge.creation import CreatePc, Describe, Ready
from ...domain.edge.gains import FLAW, ChooseFlaw
from ...domain.edge.gear import Equip
from ...domain.edge.npcs import CreateNpc
from ...domain.edge.purchases import BuyAsset, BuyFollower, BuyTalent, listed_talents
from ...domain.edge.settings import MOST_RATING
from ...domain.edge.sheet import PRODIGY, Holding, Sheet
from ...domain.edge.state import Edge
from ...domain.edge.ties import FormBond, TakeComplication
from ...domain.edge.upkeep import Mend, Strain
from ...domain.text import folded
from ..scribe import Scribe
from ..transcript import Cell, Listed, Transcriber, Values, given, numbered, rated
from .views import name_of

_NUMBERS = {
    "xp.earned": ("xp earned", "xp", "total xp"),
    "xp.spent": ("xp spent",),
    "boons": ("boons",),
    "harm": ("harm",),
    "fatigue": ("fatigue",),
}


def describe(state: Edge, sheet: Sheet) -> Values:
    if not sheet.known:
        return given({"harm": sheet.harm})
    row = rated(state.settings.traits, sheet.ratings) | given(
        {"concept": sheet.concept, "culture": sheet.culture}
    )
    if sheet.pc:
        row |= {"creating": "yes" if sheet.creating else "no", "starting tier": sheet.start}
        trained = (
            trait for trait in state.settings.traits if sheet.build.get(trait, 0) != sheet.rating(trait)
        )
        row |= {f"starting {trait}": sheet.build.get(trait, 0) for trait in trained}
        row |= {"xp earned": sheet.earned, "xp spent": sheet.spent, "boons": sheet.boons}
    row |= given({"harm": sheet.harm, "fatigue": sheet.fatigue, "flaws": ", ".join(sheet.flaws)})
    row |= numbered(
        "talent",
        (
            (each.name, {"cost": each.paid, "flawed": "yes" if each.flawed else None})
            for each in sheet.talents
        ),
    )
    row |= numbered("holding", ((each.name, _holding(state, each)) for each in sheet.holdings))
    row |= numbered("gear", ((each.name, {"armour": each.armour}) for each in sheet.gear))
    row |= numbered("bond", ((name_of(state, each.ally), {"history": each.history}) for each in sheet.bonds))
    row |= numbered("complication", ((each.name, {}) for each in sheet.complications))
    return row | given({"pending": ", ".join(each.name for each in sheet.pending)})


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


def place(scribe: Scribe[Edge]) -> None:
    traits = scribe.game.settings.traits
    cells = scribe.traits(traits)
    amounts = {field: scribe.take(*headings) for field, headings in _NUMBERS.items()}
    concept, culture, gear = scribe.take("concept"), scribe.take("culture"), _gear(scribe)
    talents = scribe.things("talent", "cost", "flawed") if scribe.pc else []
    if scribe.pc:
        _create_pc(scribe, cells, talents)
    else:
        _create_npc(scribe, cells)
    if concept:
        scribe.write(Describe(scribe.name, concept=concept.text), concept)
    if culture:
        scribe.write(Describe(scribe.name, culture=culture.text), culture)
    for each in gear:
        scribe.write(Equip(scribe.name, each.name.text, each.text("armour")), *each.cells)
    bonds = scribe.things("bond", "history") if scribe.pc else []
    creating = scribe.take("creating") if scribe.pc else None
    done = not creating.flag() if creating else scribe.pc and amounts["xp.earned"] is not None
    if scribe.pc:
        _buy(scribe, talents, amounts["xp.earned"])

    def bond() -> None:
        for each in bonds:
            _bond(scribe, each)
        scribe.work.afterwards.append(settle)  # after everyone's bonds, which earn XP

    def settle() -> None:
        for field, cell in amounts.items():
            _correct(scribe, field, cell)
        if done:
            scribe.write(Ready(scribe.name))

    scribe.work.afterwards.append(bond)


def _rating(cell: Cell) -> int:
    if not 0 <= cell.number() <= MOST_RATING:
        raise cell.wrong(f"from 0 to {MOST_RATING}")
    return cell.number()


def _create_npc(scribe: Scribe[Edge], cells: dict[str, Cell]) -> None:
    strays = scribe.stray_ratings(range(MOST_RATING + 1))
    for trait in strays:
        scribe.notice(f'"{trait}" is no trait of these rules, so it is kept under its own name.')
    ratings = {trait: _rating(cell) for trait, cell in (strays | cells).items()}
    scribe.create(CreateNpc(scribe.name, ratings, hidden=scribe.hidden))


def _create_pc(scribe: Scribe[Edge], cells: dict[str, Cell], talents: list[Listed]) -> None:
    listed = scribe.game.settings.traits
    scribe.keep_all(
        (cell for trait, cell in cells.items() if trait not in listed), "Only NPCs have other traits."
    )
    cells = {trait: cell for trait, cell in cells.items() if trait in listed}
    starting = {trait: cell for trait in listed if (cell := scribe.take(f"starting {trait}"))}
    build = {trait: rating for trait, cell in (cells | starting).items() if (rating := _rating(cell))}
    tier = scribe.take("starting tier")
    prodigy = any(folded(each.name.text) == folded(PRODIGY) for each in talents)
    scribe.create(CreatePc(scribe.name, build, prodigy=prodigy, tier=tier.number() if tier else 1))
    for trait in starting:
        _correct(scribe, trait, cells.get(trait))


def _correct(scribe: Scribe[Edge], field: str, cell: Cell | None) -> None:
    sheet = scribe.game.characters[scribe.id]
    present = {path: value for path, value, _ in numbers(scribe.game, sheet)}
    if cell and cell.number() != present.get(field, sheet.rating(field)):
        scribe.adjust(field, cell.number(), cell)


def _gear(scribe: Scribe[Edge]) -> list[Listed]:
    gear = scribe.things("gear", "armour")
    if worn := scribe.take("armour", "armor"):
        gear.append(Listed(Cell("gear", f"{worn.text.capitalize()} armour"), {"armour": worn}))
    return gear


def _buy(scribe: Scribe[Edge], talents: list[Listed], earned: Cell | None) -> None:
    for each in scribe.things("complication"):
        scribe.write(TakeComplication(scribe.name, each.name.text), each.name)
    if earned and earned.number() > scribe.game.characters[scribe.id].earned:
        _correct(scribe, "xp.earned", earned)  # first, since the tier decides what may be bought
    listed = {folded(each.name) for each in listed_talents(scribe.game.settings)}
    for talent in talents:
        name, cost = talent.name.text, talent.number("cost")
        if cost is None and folded(name) not in listed:
            cost = 0
            scribe.notice(f'The talent "{name}" is not listed and has no cost, so it takes no XP.')
        if folded(name) != folded(PRODIGY):
            scribe.write(BuyTalent(scribe.name, name, cost), *talent.cells)
    holdings = []
    for noun in ("holding", "follower", "asset"):
        for holding in scribe.things(noun, "cap", "size", "status", "flawed", "flaw", "hidden flaw"):
            _hold(scribe, holding, follower=noun == "follower" or "cap" in holding.details)
            holdings.append(holding)
    _flaw(scribe, talents, holdings)


def _flaw(scribe: Scribe[Edge], talents: list[Listed], holdings: list[Listed]) -> None:
    traits = scribe.take("flaws")
    things = [each for each in (*talents, *holdings) if each.flag("flawed") or _told_flaws(each)]
    if names := [*(traits.words() if traits else ()), *(each.name.text for each in things)]:
        scribe.adjust("flaws", names, Cell("flaws", ", ".join(names)))
    ids = {folded(each.name): each.id for each in scribe.game.characters[scribe.id].holdings}
    for holding in holdings:
        for detail, cell in _told_flaws(holding).items():
            id = ids.get(folded(holding.name.text))
            if id and scribe.write(ChooseFlaw(id, cell.text), cell) and detail == "flaw":
                scribe.write(Reveal(f"{FLAW}{id}"), cell)


def _told_flaws(holding: Listed) -> dict[str, Cell]:
    return {detail: cell for detail, cell in holding.details.items() if detail in ("flaw", "hidden flaw")}


def _hold(scribe: Scribe[Edge], holding: Listed, follower: bool) -> None:
    rules, name = scribe.game.settings.creation, holding.name.text
    purchase = (
        BuyFollower(scribe.name, name, holding.number("cap") or rules.follower_cap)
        if follower
        else BuyAsset(scribe.name, name, holding.text("size") or rules.asset_size)
    )
    if not scribe.write(purchase, *holding.cells) or not (status := holding.details.get("status")):
        return
    held = scribe.game.characters[scribe.id].holdings[-1]
    order: list[str] = list(held.statuses)
    if folded(status.text) not in order:
        scribe.keep(status, f"The status of {name} is one of {', '.join(order)}.")
        return
    steps = order.index(folded(status.text)) - order.index(held.status)
    for _ in range(abs(steps)):
        scribe.write((Strain if steps > 0 else Mend)(held.id), status)


def _bond(scribe: Scribe[Edge], bond: Listed) -> None:
    allies = [each for each in scribe.game.pcs if folded(each.name) == folded(bond.name.text)]
    if not allies:
        scribe.keep_all(bond.cells, "No player character has that name.")
    elif not allies[0].bond_with(scribe.id):
        scribe.write(FormBond(scribe.name, allies[0].name, bond.text("history") or "Not told"), *bond.cells)


TRANSCRIBER = Transcriber[Edge](
    game="Fate's Edge",
    headings=lambda state: (*state.settings.traits, "harm", "fatigue", "boons"),
    describe=describe,
    place=place,
)
