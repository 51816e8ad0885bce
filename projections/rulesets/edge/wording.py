"""Phrases that the log, the views, the panels and the odds share."""

from fatelog.domain.core import plural
from fatelog.domain.rulesets.edge.characters.sheet import Holding
from fatelog.domain.rulesets.edge.rolling.hand import Hand, Outcome
from fatelog.domain.rulesets.edge.state import Edge

RETIRED = "a retired character"


OUTCOMES: dict[Outcome, str] = {
    "clean": "a clean success",
    "success_with_sb": "a success with Story Beats",
    "partial": "a partial success",
    "miss": "a miss",
}


def name_of(state: Edge, character: str) -> str:
    return state.characters[character].name if character in state.characters else RETIRED


def successes(count: int) -> str:
    return plural(count, "success", "successes")


def pool(hand: Hand) -> str:
    """Wits 3 + Stealth 2 - Harm 1 = 4 dice, with any cap and Position."""
    total = sum(part.dice for part in hand.parts) if hand.parts else hand.pool + hand.automatic
    terms = " ".join(f"{'-' if part.dice < 0 else '+'} {part.label} {abs(part.dice)}" for part in hand.parts)
    text = plural(total, "die", "dice")
    if terms:
        text = f"{terms.removeprefix('+ ')} = {text}"
    if total != hand.pool:
        text += f", {'capped at' if total > hand.pool else 'raised to'} {hand.pool}"
    if hand.automatic:
        text += f" with {successes(hand.automatic)} for the rest"
    return text if hand.position == "controlled" else f"{text}, {hand.position}"


def sort_of(holding: Holding) -> str:
    return f"{holding.size} asset" if holding.cap is None else f"Cap {holding.cap} follower"
