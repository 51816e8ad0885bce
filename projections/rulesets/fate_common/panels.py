"""The parts of a sheet and of the table that every Fate rule set draws."""

from collections.abc import Iterable, Iterator

from fatelog.domain.core import listing, plural
from fatelog.domain.core.fields import Fields
from fatelog.domain.rulesets.fate_common.pieces import Aspect, Sheet
from fatelog.domain.rulesets.fate_common.rolling.roll import Roll
from fatelog.domain.rulesets.fate_common.scene import turns
from fatelog.domain.rulesets.fate_common.sheets.advancement import WORDING
from fatelog.domain.rulesets.fate_common.sheets.fields import slot_contents
from fatelog.domain.rulesets.fate_common.sheets.stunts import is_spent
from fatelog.domain.rulesets.fate_common.state import FateGame
from fatelog.projections.core.panels import (
    Bar,
    Border,
    Box,
    Boxes,
    Faces,
    Item,
    Items,
    Map,
    Panel,
    Pointer,
    Stat,
    Stats,
    Widget,
    Zone,
    filled,
    remarks,
)
from fatelog.projections.core.sheet import headline, sheet_panel

from .scene_log import Describe, standing
from .views import is_due, on_stage
from .wording import OUTCOMES, aspect_name, deadline, rung, stunt_terms, terms, titled, working


def fate_panel(
    fields: Fields, state: FateGame, sheet: Sheet, *, harm: Iterable[Widget] = (), more: Iterable[Widget] = ()
) -> Panel:
    ratings = dict.fromkeys(state.settings.trait_names(), 0) | sheet.traits if sheet.known else {}
    rated = sorted(ratings.items(), key=lambda item: -item[1])
    promised = sum(each.amount for each in state.promises if each.character == sheet.id)
    # Blanks are shown while they fit on a line or two: every approach is there to be tapped, but not 19 skills.
    shown = [(t, r) for t, r in rated if t in sheet.traits or (sheet.pc and len(rated) <= 8)]
    aspects = [
        a for a in state.aspects.values() if a.owner == sheet.id and a.kind not in ("consequence", "gear")
    ]
    widgets = (
        headline(fields, state, sheet, {"fate_points": f"+{promised} to come" if promised else ""}),
        Stats(
            state.settings.trait_heading(),
            tuple(Stat(titled(t), f"{r:+}", f"traits.{t}", Pointer("trait", t)) for t, r in shown),
        ),
        Items("Aspects", tuple(aspect_item(state, aspect) for aspect in aspects)),
        Items("Stunts", tuple(_stunts(state, sheet))),
        *more,
        *([Bar("Members", sheet.members, sheet.size, "members")] if sheet.size else []),
        *harm,
        Items("Consequences", tuple(_consequences(state, sheet))),
        Items("Advances", tuple(Item(listing(map(WORDING.__getitem__, c), "or")) for c in sheet.advances)),
    )
    notes = {
        "away": sheet.away,
        sheet.status.replace("_", " "): sheet.status != "active",
        "on guard": sheet.guarding,
        "sheet hidden": not sheet.known,
    }
    return sheet_panel(sheet, widgets, remarks(notes))


def aspect_item(state: FateGame, aspect: Aspect, label: str = "", note: str = "") -> Item:
    notes = [
        aspect.kind if aspect.fleeting else "",
        "this scene"
        if aspect.kind == "situation" and aspect.owner is not None and not aspect.lasting
        else "",
        "lasting" if aspect.lasting else "",
        f"in {state.zones[aspect.zone]}" if aspect.zone else "",
        f"free for {listing(dict.fromkeys(map(state.name, aspect.free)))}" if aspect.free else "",
        note,
    ]
    pointer = Pointer("aspect", aspect.id)
    return Item(
        aspect.name, label, ", ".join(filter(None, notes)), len(aspect.free), aspect.hidden, "", pointer
    )


def roll_panels(state: FateGame, describe: Describe) -> Iterator[Panel]:
    for roll in state.rolls.values():
        lead = standing(state, roll.id, 0).strip()
        yield Panel("roll", describe(state, roll), filled(_sides(state, roll)), lead or f"Entry {roll.id}")


def conflict_panel(state: FateGame) -> Iterator[Panel]:
    if not (fight := state.fight):
        return
    ranked = turns.standing(state)
    groups = [("Order", [*ranked, *(m for m in fight.members if m not in ranked)])] if fight.order else []
    groups = groups or [(f"Side {number}", list(side)) for number, side in enumerate(fight.sides, 1)]
    lists: list[Widget] = [
        Items(label, tuple(_fighter(state, each) for each in ids)) for label, ids in groups
    ]
    turn = f", {state.name(fight.turn)}'s turn" if fight.turn else ""
    yield Panel("conflict", f"Conflict ({fight.harm})", filled(lists), f"Round {fight.round}{turn}")


def contest_panels(state: FateGame) -> Iterator[Panel]:
    if contest := state.active_contest:
        scores = tuple(
            Boxes(listing(map(state.name, side)), tuple(Box("", n < marked) for n in range(contest.goal)))
            for side, marked in zip(contest.sides, contest.victories, strict=True)
            if side
        )
        twists = f", {plural(contest.twists, 'twist')}" if contest.twists else ""
        yield Panel("contest", contest.title, scores, f"Exchange {contest.exchange}{twists}")
    if (challenge := state.challenge) and challenge.active:
        tasks = tuple(
            Item(titled(trait), note=OUTCOMES[result], mark="done")
            if result
            else Item(titled(trait), thing=Pointer("trait", trait))
            for trait, result in challenge.results.items()
        )
        yield Panel("challenge", challenge.title, (Items("Tasks", tasks),), "Challenge")


def scene_panel(state: FateGame, *more: Widget) -> Panel:
    pool = [] if state.gm_points is None else [Stat("GM's fate points", str(state.gm_points))]
    loose = tuple(aspect_item(state, aspect) for aspect in state.aspects.values() if aspect.owner is None)
    compels = tuple(
        Item(aspect_name(state, each.aspect), state.name(each.target), f"from {state.name(each.by)}")
        for each in state.compels
    )
    widgets = (
        Stats("", tuple(pool)),
        Items("Aspects", loose),
        Items("Compels", compels),
        *more,
        *_map(state),
    )
    session = f"Game session {state.session}" if state.in_session else ""
    return Panel("table", state.scene or "Between scenes", filled(widgets), session)


def _stunts(state: FateGame, sheet: Sheet) -> Iterator[Item]:
    for stunt in state.stunts_of(sheet.id):
        pointer = Pointer("stunt", stunt.id)
        yield Item(
            stunt.name, note=stunt_terms(stunt), mark="done" if is_spent(state, stunt) else "", thing=pointer
        )


def _consequences(state: FateGame, sheet: Sheet) -> Iterator[Item]:
    slots = state.slots_of(sheet.id)
    for name, aspect in slot_contents(state, sheet).items():
        label = titled(name)
        if name in slots:
            # A second mild slot is called "Mild 2" already.
            label += f" ({slots[name].shifts})" if label[-1].isdigit() else f" {slots[name].shifts}"
        if aspect is None:
            yield Item("", label, thing=Pointer("slot", name))
        elif aspect.due:
            when = "now" if is_due(state, aspect.due) else f"at {deadline(aspect.due)}"
            yield aspect_item(state, aspect, label, f"due {when}")
        else:
            yield aspect_item(state, aspect, label)


def _sides(state: FateGame, roll: Roll) -> Iterator[Widget]:
    for _, effort in roll.efforts():
        if effort.character:
            note = f"{' '.join(terms(state, effort))} = {rung(state, effort.total)}"
            yield Faces(state.name(effort.character), 0, effort.dice, note)
        else:
            yield Stats("", (Stat("Difficulty", working(state, effort)),))
    yield Items("To defend", tuple(Item(state.name(target)) for _, target in roll.awaited()))


def _fighter(state: FateGame, id: str) -> Item:
    sheet, fight = state.characters[id], turns.running(state)
    out = sheet.status != "active"
    note = sheet.status.replace("_", " ") if out else "on guard" if sheet.guarding else ""
    if id == fight.turn:
        return Item(sheet.name, note=note, mark="current", thing=Pointer("character", id))
    return Item(
        sheet.name, note=note, mark="done" if out or id in fight.acted else "", thing=Pointer("character", id)
    )


def _map(state: FateGame) -> Iterator[Map]:
    if state.zones:
        cast = on_stage(state)
        zones = (
            Zone(id, name, tuple(_token(sheet) for sheet in cast if state.zone_of(sheet.id) == id))
            for id, name in state.zones.items()
        )
        yield Map("Zones", tuple(zones), tuple(Border(each.zones, each.barrier) for each in state.borders))


def _token(sheet: Sheet) -> Item:
    return Item(
        sheet.name, mark="" if sheet.status == "active" else "done", thing=Pointer("character", sheet.id)
    )
