"""A house's own pools of points. Each player character has one, or else the GM or the whole table does."""

from msgspec.structs import replace

from fatelog.domain.core import Event, Play, Refused

from ..pieces import GM
from ..settings import Basics, Period
from ..state import F, FateGame

TABLE = "table"


class PoolChanged(Event[FateGame], frozen=True):
    """A character gained or spent points of a house's own pool."""

    character: str
    pool: str
    amount: int
    points: int

    def evolve(self, state: FateGame) -> FateGame:
        pools = state.characters[self.character].pools
        return state.change(self.character, pools={**pools, self.pool: self.points})


class SharedPoolChanged(Event[FateGame], frozen=True):
    """A pool of the GM's or the table's gained or lost points. `by` is the character who drew on it or added to it."""

    pool: str
    amount: int
    points: int
    by: str | None = None

    def evolve(self, state: FateGame) -> FateGame:
        return replace(state, pools={**state.pools, self.pool: self.points})


def personal_pools(settings: Basics) -> list[str]:
    return [name for name, pool in settings.pools.items() if pool.holder == "each"]


def shared_pools(state: FateGame) -> dict[str, int]:
    pools = state.settings.pools.items()
    return {name: state.pools.get(name, pool.start) for name, pool in pools if pool.holder != "each"}


def pool_points(state: FateGame, character: str, pool: str) -> int:
    return state.characters[character].pools.get(pool, state.settings.pools[pool].start)


def may_draw(state: FateGame, who: str, pool: str) -> bool:
    """Whether a character, the GM or the table has the use of a pool."""
    return {
        "each": who in state.characters and state.is_pc(who),
        "gm": who != TABLE and not state.with_players(who),
        "table": who in (GM, TABLE) or state.with_players(who),
    }[state.settings.pools[pool].holder]


def change_pool(play: Play[F], who: str, pool: str, amount: int) -> None:
    state, rules = play.state, play.state.settings.pools[pool]
    if not may_draw(state, who, pool):
        messages = {
            "each": f"Only player characters have {pool}.",
            "gm": f"Only the GM and the NPCs draw on {pool}.",
            "table": f"Only the player characters draw on {pool}.",
        }
        raise Refused("no_pool", messages[rules.holder])
    if rules.holder == "each":
        holder, points = state.name(who), pool_points(state, who, pool)
    else:
        holder, points = "the pool", shared_pools(state)[pool]
    if points + amount < 0:
        raise Refused("pool_empty", f"That takes {-amount} {pool}, and {holder} has {points}.")
    if rules.most is not None and amount > 0 and points + amount > rules.most:
        name = holder if rules.holder == "each" else "The pool"
        play.waivable("pool_full", f"{name} has {points} {pool}, and {rules.most} is the most.")
    if rules.holder == "each":
        play.emit(PoolChanged(who, pool, amount, points + amount))
    else:
        play.emit(SharedPoolChanged(pool, amount, points + amount, who if who in state.characters else None))


def refill_pools(play: Play[F], period: Period) -> None:
    for name, pool in play.state.settings.pools.items():
        if pool.refills != period:
            continue
        if pool.holder == "each":
            held = {id: pool_points(play.state, id, name) for id, c in play.state.characters.items() if c.pc}
        else:
            held = {GM: shared_pools(play.state)[name]}
        for who, points in held.items():
            if points < pool.start and not (period == "scene" and play.state.waits(who)):
                change_pool(play, who, name, pool.start - points)
