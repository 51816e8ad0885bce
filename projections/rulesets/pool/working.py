"""The sums behind a result, in words."""

from fatelog.domain.core import plural
from fatelog.domain.core.dice import shown
from fatelog.domain.rulesets.pool.characters.clock import SECONDS
from fatelog.domain.rulesets.pool.combat.round import Intent
from fatelog.domain.rulesets.pool.rolling.roll import Roll
from fatelog.domain.rulesets.pool.state import PoolGame


def successes(count: int) -> str:
    return plural(count, "success", "successes")


def duration(seconds: int) -> str:
    parts = []
    for unit, length in SECONDS.items():
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(plural(count, unit))
    return " ".join(parts) or "0 seconds"


def level(power: int | None, steps: int) -> str:
    return f"{'a hidden power' if power is None else f'power {power:,}'} ({plural(steps, 'step')})"


def power(roll: Roll, state: PoolGame) -> str:
    """swords 30 + strength 25 = power 55 (4 steps), or as much of that as the reader may know."""
    who = state.characters[roll.character]
    weights = state.settings.wound_check.power if roll.kind == "wound" else dict.fromkeys(roll.traits, 1)
    terms = [
        f"{'' if weight == 1 else f'{weight} × '}{trait}{f' {who.rating(trait):,}' if who.known else ''}"
        for trait, weight in weights.items()
    ]
    return f"{' + '.join(terms) or 0} = {level(who.weighted(weights) if who.known else None, roll.steps)}"


def pool(roll: Roll) -> str:
    """7 dice (4 + 3 for strength) [+][+]... = 3 + 1 bonus = 4 successes."""
    added = [(roll.stat_dice, f"for {roll.primary}"), (roll.extra, "extra")]
    base = len(roll.dice) - roll.stat_dice - roll.extra
    makeup = f" ({base}{_terms(added)})" if base < len(roll.dice) else ""
    modifiers = _terms(
        [
            (roll.automatic, "automatic"),
            (roll.bonus, "bonus"),
            (-roll.wound_penalty, "for wounds"),
            (-roll.off_balance_penalty, "off balance"),
        ]
    )
    total = f" = {sum(roll.dice)}{modifiers}" if modifiers else ""
    dice = plural(len(roll.dice), "die", "dice")
    return f"{dice}{makeup} {shown(roll.dice)}{total} = {successes(roll.successes)}"


def difficulty(needed: int, own_steps: int, their_steps: int, state: PoolGame) -> str:
    even = state.settings.even_difficulty
    floor = ", at least 0" if even + their_steps < own_steps else ""
    return f"difficulty {needed} ({even} + {their_steps} - {own_steps}{floor})"


def intention(intent: Intent, state: PoolGame) -> str:
    """It completes "Kael will ..."."""
    traits = " + ".join(intent.traits)
    cost = f", at a cost of {intent.cost.amount:,} {intent.cost.resource.upper()}" if intent.cost else ""
    if intent.kind == "attack":
        return f"attack {state.name(intent.target)} with {traits} for {intent.damage}{cost}"
    if intent.kind == "check":
        return f"make a check with {traits} against power {intent.power:,}{cost}"
    return "wait"


def _terms(terms: list[tuple[int, str]]) -> str:
    return "".join(
        f" {'+' if number > 0 else '-'} {abs(number)} {label}" for number, label in terms if number
    )
