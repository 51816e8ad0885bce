"""The `contest` and `challenge` views."""

from msgspec import Struct

from fatelog.domain.rulesets.fate_common.rolling.roll import Outcome
from fatelog.domain.rulesets.fate_common.state import FateGame


class ContestView(Struct, frozen=True, kw_only=True):
    title: str
    active: bool
    sides: tuple[tuple[str, ...], ...]
    goal: int
    exchange: int
    victories: tuple[int, ...]
    twists: int
    winners: tuple[str, ...]


class ChallengeView(Struct, frozen=True):
    title: str
    active: bool
    results: dict[str, Outcome | None]


def contest_view(state: FateGame) -> ContestView | None:
    if not (latest := state.contest):
        return None
    return ContestView(
        title=latest.title,
        active=latest.active,
        sides=tuple(tuple(map(state.name, side)) for side in latest.sides),
        goal=latest.goal,
        exchange=latest.exchange,
        victories=latest.victories,
        twists=latest.twists,
        winners=tuple(map(state.name, latest.winners)),
    )


def challenge_view(state: FateGame) -> ChallengeView | None:
    latest = state.challenge
    return ChallengeView(latest.title, latest.active, latest.results) if latest else None
