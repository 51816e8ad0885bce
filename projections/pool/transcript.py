"""Characters as rows, and back."""

from typing import Any

from ...domain import limits
from ...domain.errors import listing
from ...domain.pool.adjustment import OFF_BALANCE
from ...domain.pool.character import PoolCharacter
from ...domain.pool.creation import CreateNpc, CreatePc
from ...domain.pool.settings import RESOURCES
from ...domain.pool.state import PoolGame
from ..scribe import Scribe
from ..transcript import Cell, Transcriber, Values, given, rated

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


def place(scribe: Scribe[PoolGame]) -> None:
    settings = scribe.game.settings
    traits = scribe.traits(settings.stats)
    gauges = {
        f"{resource}.{part}": scribe.take(f"{resource} {part}", f"{part} {resource}", *bare)
        for resource in RESOURCES
        for part, bare in (("max", ()), ("hourly", ()), ("current", (resource,)))
    }
    bonus, off_balance = scribe.take("bonus actions"), scribe.take("off balance")
    attack, damage, defence = scribe.take("attacks"), scribe.take("damage"), scribe.take("defends")
    wounds, taken_out = scribe.take("wounds"), scribe.take("taken out")
    sheet: dict[str, Any] = {
        "name": scribe.name,
        "traits": _ratings(scribe, traits),
        "attack": tuple(attack.words()) if attack else (),
        "damage": damage.text.replace(" ", "").lower() if damage else None,
        "defence": tuple(defence.words()) if defence else (),
    }
    scribe.create(CreatePc(**sheet) if scribe.pc else CreateNpc(**sheet, hidden=scribe.hidden))

    for resource in RESOURCES:
        for part, value in (*_PARTS.items(), ("current", PoolCharacter.current)):
            now = value(scribe.game.characters[scribe.id], resource, settings)
            if (gauge := gauges[f"{resource}.{part}"]) and gauge.number() != now:
                scribe.adjust(f"{resource}.{part}", gauge.number(), gauge)
    if taken_out and taken_out.flag() and not scribe.game.characters[scribe.id].taken_out:
        scribe.adjust("hp.current", 0, taken_out)
    if wounds:
        scribe.adjust("wounds", wounds.words(), wounds)
    if bonus and bonus.number():
        scribe.adjust("bonus_actions", bonus.number(), bonus)
    if off_balance and off_balance.flag():
        scribe.adjust("conditions", [OFF_BALANCE], off_balance)


def _ratings(scribe: Scribe[PoolGame], cells: dict[str, Cell]) -> dict[str, int]:
    skills = scribe.stray_ratings(range(limits.NUMBER + 1))
    if skills:
        scribe.notice(f"These are no stats, so they are taken as skills: {listing(skills)}.")
    for cell in cells.values():
        if not 0 <= cell.number() <= limits.NUMBER:
            raise cell.wrong(f"from 0 to {limits.NUMBER:,}")
    return {trait: cell.number() for trait, cell in (cells | skills).items()}


TRANSCRIBER = Transcriber[PoolGame](
    game="Milestone dice pools",
    headings=lambda state: (*state.settings.stats, "wounds"),
    describe=describe,
    place=place,
)
