"""The arguments with which a player could set their own result, and when each needs the GM's word.

These rules have no budget for a sheet, so the bounds here are fatelog's own.
"""

from typing import Annotated, Any

from fatelog.domain.core.trust import NeedsWord, always, outside
from fatelog.domain.language.arguments import Count

from . import arguments
from .rolling.damage_dice import DamageDice
from .state import PoolPlay

FREE_RATING = 100
FREE_TRAITS = 2
FREE_DAMAGE = 3
"""Times the most that the settings' usual damage can deal."""
WORST_PENALTY = -4


def _ratings(play: PoolPlay, command: Any, ratings: dict[str, int] | int) -> str | None:
    state = play.state
    if getattr(command, "actor", None) in state.rolled:
        return "Once a character has rolled, a new rating is the GM's to grant."
    party = (who for who in state.characters.values() if who.pc and not play.by.controls(who.id))
    ceiling = max([FREE_RATING, *(rating for who in party for rating in who.traits.values())])
    highest = max(ratings.values(), default=0) if isinstance(ratings, dict) else ratings
    return f"A rating above {ceiling:,} is the GM's to grant." if highest > ceiling else None


def _traits(play: PoolPlay, command: Any, traits: tuple[str, ...]) -> str | None:
    who = play.state.characters.get(getattr(command, "actor", ""))
    usual = (
        (
            who.habits.attack,
            who.habits.defence,
            *(each.traits for each in (*who.attacks.values(), *who.past_attacks)),
        )
        if who
        else ()
    )
    if len(traits) <= FREE_TRAITS or any(set(traits) <= set(each) for each in usual):
        return None
    return f"A power level of more than {FREE_TRAITS} traits is the GM's to grant."


def _damage(play: PoolPlay, command: Any, damage: str) -> str | None:
    settings, who = play.state.settings, play.state.characters.get(getattr(command, "actor", ""))
    granted = ((set(each.traits), each.damage) for each in (who.past_attacks if who else ()))
    if (set(getattr(command, "traits", ())), damage) in granted:
        return None
    ceiling = max(
        FREE_DAMAGE * _most(settings.usual.damage), _most(who.usual_attack(settings).damage) if who else 0
    )
    return f"Damage that can pass {ceiling:,} is the GM's to grant." if _most(damage) > ceiling else None


def _kept_damage(play: PoolPlay, command: Any, damage: str) -> str | None:
    """Leaving the cost out of a rewritten attack lowers it too."""
    return _damage(play, command, damage) or _cost(play, command, command.cost or 0)


def _cost(play: PoolPlay, command: Any, amount: int) -> str | None:
    who = play.state.characters[command.actor]
    using = who.attack_called(command.name) if hasattr(command, "name") else command.using
    cost = who.attack_meant(play.state.settings, using, command.traits, command.damage).cost
    if cost and (amount < cost.amount or command.resource != cost.resource):
        return f"That attack costs {cost.amount:,} {cost.resource.upper()}, unless the GM says otherwise."
    return None


def _most(damage: str) -> int:
    dice = DamageDice.read(damage)
    return dice.count * dice.sides + dice.plus


_AFTER_THE_DICE = always("Once the dice are seen, only the GM changes a roll's bonus or its extra dice.")
Bonus = Annotated[arguments.Bonus, outside(WORST_PENALTY, 0, "A bonus on a roll is the GM's to grant.")]
Extra = Annotated[arguments.Extra, always("Extra dice are the GM's to grant.")]
AmendedBonus = Annotated[arguments.Bonus, _AFTER_THE_DICE]
AmendedExtra = Annotated[arguments.Extra, _AFTER_THE_DICE]
Rating = Annotated[Count, NeedsWord(_ratings)]
Ratings = Annotated[arguments.Ratings, NeedsWord(_ratings)]
Traits = Annotated[arguments.Traits, NeedsWord(_traits)]
TraitNames = Annotated[arguments.TraitNames, NeedsWord(_traits)]
Damage = Annotated[arguments.Damage, NeedsWord(_damage)]
KeptDamage = Annotated[arguments.Damage, NeedsWord(_kept_damage)]
AttackCost = Annotated[Count, NeedsWord(_cost)]
