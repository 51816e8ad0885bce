"""What a player's request would change on a sheet."""

from fatelog.domain.rulesets.pool.state import PoolGame

from . import working


def request_terms(before: PoolGame, after: PoolGame) -> str:
    told = []
    for id, new in after.characters.items():
        if (old := before.characters.get(id)) is None:
            continue
        told += [
            f"{working.traits((trait,))} goes from {old.rating(trait):,} to {rating:,}."
            for trait, rating in new.traits.items()
            if rating != old.rating(trait)
        ]
        told += working.new_maxima(old, new, after.settings)
    return f"If it is allowed: {' '.join(told)}" if told else ""
