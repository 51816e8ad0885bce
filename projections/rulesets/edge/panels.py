"""A sheet and the table, laid out for drawing."""

from collections.abc import Iterator

from fatelog.domain.core import listing, plural
from fatelog.domain.rulesets.edge.advancement.gains import FLAW
from fatelog.domain.rulesets.edge.advancement.reputation import tier_name
from fatelog.domain.rulesets.edge.characters.creation import points_left
from fatelog.domain.rulesets.edge.characters.fields import FIELDS
from fatelog.domain.rulesets.edge.characters.sheet import INCAPACITATED, Holding, Sheet
from fatelog.domain.rulesets.edge.rolling.hand import SIDES, Hand, Roll
from fatelog.domain.rulesets.edge.state import Edge
from fatelog.projections.core.panels import (
    Box,
    Boxes,
    Faces,
    Item,
    Items,
    Panel,
    Pointer,
    Stat,
    Stats,
    Widget,
    remarks,
)
from fatelog.projections.core.sheet import headline, sheet_panel

from .downtime import CostView, agenda
from .reputation import RenownView, renown
from .views import name_of
from .wording import OUTCOMES, pool, sort_of, successes


def sheet(state: Edge, who: Sheet) -> Panel:
    widgets: list[Widget] = [_headline(state, who)]
    if who.known:
        skills = (*state.settings.all_skills, *([] if who.pc else who.ratings))
        widgets.append(_ratings(who, "attributes", state.settings.attributes))
        widgets.append(
            _ratings(who, "skills", tuple(t for t in skills if t not in state.settings.attributes))
        )
        widgets.append(_track("Fatigue", who.fatigue, state.fatigue_track(who), "fatigue"))
    widgets.append(_track("Harm", who.harm, INCAPACITATED, "harm"))
    widgets += _lists(state, who)
    status = {"in creation": who.creating, "away": who.away, "incapacitated": who.harm >= INCAPACITATED}
    return sheet_panel(
        who, widgets, " · ".join(filter(None, (who.concept, who.culture, remarks(status, " · "))))
    )


def _headline(state: Edge, who: Sheet) -> Stats:
    if not who.pc:
        return headline(FIELDS, state, who)
    fame, free = renown(state, who), points_left(state, who)
    notes = {
        "boons": f"of {fame.caps.boons}",
        "xp.available": f"and {listing(free)}" if free else "",
        "xp.earned": _onward(fame),
    }
    return headline(
        FIELDS, state, who, notes, Stat(tier_name(fame.tier), fame.title, "tier", note=fame.standing)
    )


def _ratings(who: Sheet, group: str, traits: tuple[str, ...]) -> Stats:
    shown = [trait for trait in dict.fromkeys(traits) if who.pc or trait in who.ratings]
    flawed = dict.fromkeys(who.flaws, "flawed")
    stats = (
        Stat(t.capitalize(), str(who.rating(t)), f"{group}.{t}", Pointer("trait", t), flawed.get(t, ""))
        for t in shown
    )
    return Stats(group.capitalize(), tuple(stats))


def _track(
    label: str, marked: int, length: int, path: str | None = None, thing: Pointer | None = None
) -> Boxes:
    return Boxes(label, tuple(Box(str(n), n <= marked) for n in range(1, length + 1)), path, thing)


def _lists(state: Edge, who: Sheet) -> Iterator[Items]:
    talents = (
        Item(t.name, note="flawed" if t.flawed else "", thing=Pointer("possession", t.id))
        for t in who.talents
    )
    yield Items("Talents", tuple(talents))
    yield Items("Holdings", tuple(item for each in who.holdings for item in _holding(state, each)))
    gear = (
        Item(g.name, note=f"{g.armour} armour" if g.armour else "", thing=Pointer("gear", g.id))
        for g in who.gear
    )
    yield Items("Gear", tuple(gear))
    bonds = (
        Item(
            b.history,
            name_of(state, b.ally),
            "acted on this session" if b.acted_on_in == state.session else "a Boon to earn",
            thing=Pointer("character", b.ally),
        )
        for b in who.bonds
    )
    yield Items("Bonds", tuple(bonds))
    yield Items(
        "Complications", tuple(Item(c.name, thing=Pointer("complication", c.id)) for c in who.complications)
    )
    yield Items("Under way", tuple(_under_way(state, who)))


def _holding(state: Edge, holding: Holding) -> Iterator[Item]:
    notes = {holding.status: True, "flawed": holding.flaw, "upkeep due": state.owes_upkeep(holding)}
    note, thing = remarks(notes), Pointer("holding", holding.id)
    yield Item(holding.name, sort_of(holding), note, mark="done" if holding.lost else "", thing=thing)
    if holding.flaw_text:
        yield Item(holding.flaw_text, "its flaw")
    elif secret := state.hidden_flaws.get(holding.id):
        yield Item(secret, "its flaw", hidden=True, thing=Pointer("flaw", FLAW + holding.id))


def _under_way(state: Edge, who: Sheet) -> Iterator[Item]:
    for project in who.projects:
        yield Item(project.gain.name, note=f"needs {plural(project.days, 'more day')}")
    if rush := who.rush:
        haste = f"Haste {rush.ticks} of {state.settings.rush.timer}"
        yield Item(rush.gain.name, note=f"rushed: {plural(rush.pushes, 'push', 'pushes')} to go, {haste}")


def panels(state: Edge) -> Iterator[Panel]:
    for roll in state.open_rolls or filter(None, [state.latest_roll]):
        yield _roll(state, roll)
    timers = {hidden: [t for t in state.timers.values() if t.hidden == hidden] for hidden in (False, True)}
    tracks = {
        hidden: tuple(_track(t.name, t.ticks, t.segments, thing=Pointer("timer", t.id)) for t in some)
        for hidden, some in timers.items()
    }
    beats = Stats("", (Stat("Story Beats", str(state.story_beats)),))
    yield Panel("table", state.scene or "Between scenes", (beats, *tracks[False]))
    if tracks[True]:
        yield Panel("table", "Hidden timers", tracks[True], hidden=True)
    if state.downtime.running:
        agendas = tuple(_agenda(state, who) for who in state.pcs)
        yield Panel("downtime", "Downtime", agendas, plural(state.downtime.days, "day"))
    if state.pcs:
        yield Panel("reputation", "Reputation", tuple(_reputation(state, who) for who in state.pcs))


def _reputation(state: Edge, who: Sheet) -> Items:
    fame = renown(state, who)
    caps = fame.caps
    talents = "any talent" if caps.talent_xp is None else f"talents to {caps.talent_xp} XP"
    limits = (
        plural(caps.pool, "die", "dice"),
        plural(caps.followers, "follower"),
        plural(caps.boons, "Boon"),
        talents,
    )
    since = f" since entry {fame.reached[-1].entry}" if len(fame.reached) > 1 else ""
    note = "; ".join(filter(None, (f"{fame.standing}{since}", _onward(fame), ", ".join(limits))))
    return Items(who.name, (Item(f"{tier_name(fame.tier)}, {fame.title}", note=note),))


def _onward(fame: RenownView) -> str:
    return "" if fame.xp_to_next is None else f"{fame.xp_to_next} XP to {tier_name(fame.tier + 1)}"


def _roll(state: Edge, roll: Roll) -> Panel:
    if roll.waiting:
        verdict = f"{name_of(state, roll.opponent or '')} has yet to oppose"
    else:
        verdict = (
            f"DV {roll.target}: {OUTCOMES[roll.outcome or roll.standing]}{'' if roll.outcome else ' so far'}"
        )
    title = f"{name_of(state, roll.hand.character)}'s {'push' if roll.push else 'roll'}"
    return Panel(
        "roll", title, tuple(_faces(state, each) for each in (roll.hand, roll.opposition) if each), verdict
    )


def _faces(state: Edge, hand: Hand) -> Faces:
    return Faces(
        name_of(state, hand.character), SIDES, hand.dice, f"{pool(hand)}: {successes(hand.successes)}"
    )


def _agenda(state: Edge, who: Sheet) -> Items:
    plan = agenda(state, who)
    due = [
        Item(
            name,
            "upkeep",
            f"efficient {_cost(each.efficient)}, or intensive {_cost(each.intensive)}; {each.unpaid} if unpaid",
            thing=Pointer("holding", each.id),
        )
        for name, each in plan.upkeep.items()
    ]
    label = f"{who.name}: {plural(plan.days_left, 'day')} and {plan.xp_available} XP left"
    return Items(label, (*due, *_under_way(state, who)) or (Item("Nothing is owed"),))


def _cost(cost: CostView) -> str:
    return f"{cost.xp} XP and {plural(cost.days, 'day')}" if cost.days else f"{cost.xp} XP"
