"""The sheets and the round, laid out so that a fight fits one screen."""

from collections.abc import Iterable, Iterator

from fatelog.domain.core import plural
from fatelog.domain.core.dice import FATE
from fatelog.domain.rulesets.pool.characters.character import PoolCharacter
from fatelog.domain.rulesets.pool.characters.fields import FIELDS
from fatelog.domain.rulesets.pool.combat.round import Action, Combatant, Phase
from fatelog.domain.rulesets.pool.settings import RESOURCES
from fatelog.domain.rulesets.pool.state import PoolGame
from fatelog.projections.core.panels import (
    Bar,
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

from . import working

_STEPS: dict[Phase, str] = {
    "initiative": "Initiative",
    "intents": "Intents",
    "rolls": "Actions and defences",
    "damage": "Damage and wounds",
}


def sheet(state: PoolGame, who: PoolCharacter) -> Panel:
    widgets = [
        headline(FIELDS, state, who),
        *_gauges(state, who),
        _condition(state, who),
        *_ratings(state, who),
    ]
    return sheet_panel(who, widgets, remarks({"taken out": who.taken_out, "away": who.away}))


def panels(state: PoolGame) -> Iterator[Panel]:
    if state.conflict.active:
        yield _conflict(state)
    if roll := state.roll:
        note = working.successes(roll.successes)
        if roll.outcome:
            note += f" at difficulty {roll.difficulty}: {roll.outcome}"
        title = f"{state.name(roll.character)}'s {'wound check' if roll.kind == 'wound' else roll.kind}"
        dice = Faces(" + ".join(roll.traits), FATE, roll.dice, note)
        yield Panel("roll", title, (dice,), working.level(roll.power, roll.steps))
    clock = Stats("", (Stat("Time passed", working.duration(state.seconds)),))
    yield Panel("table", state.scene or "No scene", (clock,))


def _gauges(state: PoolGame, who: PoolCharacter) -> Iterator[Widget]:
    settings = state.settings
    for each in RESOURCES if who.known else ():
        if (maximum := who.maximum(each, settings)) or each == "hp":
            yield Bar(each.upper(), who.current(each, settings), maximum, f"{each}.current")


def _condition(state: PoolGame, who: PoolCharacter) -> Items:
    settings, items = state.settings, []
    if who.bonus_actions:
        items.append(Item(plural(who.bonus_actions, "bonus action")))
    if who.off_balance_until is not None:
        note = f"-{settings.defence.off_balance_penalty} on attacks, until round {who.off_balance_until} ends"
        items.append(Item("Off balance", note=note))
    for name in who.wounds:
        wound = settings.wounds[name]
        label = "injury" if wound.injury else "wound"
        items.append(Item(name, label, f"-{wound.penalty} on rolls", thing=Pointer("wound", name)))
    return Items("Condition", tuple(items))


def _ratings(state: PoolGame, who: PoolCharacter) -> Iterator[Widget]:
    if not who.known:
        return
    settings = state.settings
    # A player has a sheet to fill in, but a GM with ten NPCs on screen wants only what is rated.
    if stats := [stat for stat in settings.stats if who.pc or who.rating(stat)]:
        yield Stats("Stats", _rated(state, who, stats))
    if skills := [trait for trait in who.traits if trait not in settings.stats]:
        yield Stats("Skills", _rated(state, who, skills))
    rates = [(each, rate) for each in RESOURCES if (rate := who.hourly(each, settings))]
    if rates:
        yield Stats("Regained an hour", tuple(Stat(r.upper(), f"{n:,}", f"{r}.hourly") for r, n in rates))
    usual = who.usual(settings)
    attack = Item(" + ".join(usual.attack), "attack", usual.damage)
    yield Items("Usually", (attack, Item(" + ".join(usual.defence), "defence")))


def _rated(state: PoolGame, who: PoolCharacter, traits: Iterable[str]) -> tuple[Stat, ...]:
    return tuple(
        Stat(
            trait,
            f"{who.rating(trait):,}",
            f"traits.{trait}",
            Pointer("trait", trait),
            plural(state.settings.steps(who.rating(trait)), "step") if who.rating(trait) else "",
        )
        for trait in traits
    )


def _conflict(state: PoolGame) -> Panel:
    conflict = state.conflict
    debts = dict.fromkeys(state.without_initiative(), "initiative owed")
    debts |= dict.fromkeys(state.without_intent(), "intent owed")
    order = (_combatant(state, each, debts.get(each.character, "")) for each in conflict.order())
    widgets = [Items("Order", tuple(order))]
    if conflict.actions:
        widgets.append(Items("Actions", tuple(_action(state, each) for each in conflict.sequence())))
    return Panel("conflict", f"Round {conflict.round}", tuple(widgets), _STEPS[conflict.phase])


def _combatant(state: PoolGame, combatant: Combatant, debt: str) -> Item:
    who, settings = state.characters[combatant.character], state.settings
    drawn = [each for each in RESOURCES if each == "hp" or who.lacks.get(each)]
    left = ", ".join(f"{who.current(r, settings):,}/{who.maximum(r, settings):,} {r.upper()}" for r in drawn)
    notes = {
        f"side {combatant.side + 1}": True,
        "taken out": who.taken_out,
        left: who.known and not who.taken_out,
        "off balance": who.off_balance_until is not None,
        plural(who.bonus_actions, "bonus action"): who.bonus_actions > 0,
        plural(len(who.wounds), "wound"): bool(who.wounds),
        debt: bool(debt),
    }
    return Item(
        who.name,
        "" if combatant.initiative is None else f"{combatant.initiative:+}",
        remarks(notes),
        mark="done" if who.taken_out else "",
        thing=Pointer("character", who.id),
    )


def _action(state: PoolGame, action: Action) -> Item:
    return Item(
        working.intention(action.intent, state),
        state.name(action.actor),
        ", ".join(_progress(action)),
        mark="done" if action.stage in ("done", "void") else "current" if action.under_way else "",
    )


def _progress(action: Action) -> Iterator[str]:
    if action.stage == "void":
        yield "came to nothing"
    elif verdict := action.verdict:
        result = f"hit × {verdict.multiplier}" if verdict.hit else "miss"
        yield f"margin {verdict.margin} at difficulty {verdict.difficulty}: {result}"
        if verdict.hit:
            yield "damage owed" if action.damage is None else f"{action.damage:,} damage"
        if action.stage == "wound":
            yield "wound check owed"
    elif action.intent.kind != "wait":
        roll = action.roll
        yield working.successes(roll.successes) if roll else "roll owed"
        if action.intent.kind == "attack":
            yield f"defence {action.defence.successes if action.defence else 'owed'}"
        elif roll:
            yield f"difficulty {roll.difficulty}: {roll.outcome}"
