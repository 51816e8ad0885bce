"""Challenges: one overcome for each of several skills."""

from itertools import chain, count
from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, nearest
from fatelog.domain.language.arguments import Name
from fatelog.domain.language.kinds import Ref
from fatelog.domain.language.lists import Many
from fatelog.domain.shared.house import House

from ..pieces import Challenge
from ..rolling.roll import Outcome
from ..state import F, FateGame

TOPIC = "Contests and challenges"


class ChallengeStarted(Event[FateGame], frozen=True):
    """A challenge began, with one task for each of these traits."""

    title: str
    traits: tuple[str, ...]

    def evolve(self, state: FateGame) -> FateGame:
        tasks: dict[str, Outcome | None] = {}
        for trait in self.traits:
            names = chain([trait], (f"{trait}_{number}" for number in count(2)))
            tasks[next(name for name in names if name not in tasks)] = None
        return replace(state, challenge=Challenge(self.title, tasks, traits=self.traits))


class ChallengeAdvanced(Event[FateGame], frozen=True):
    """One of the challenge's tasks got its result. A trait's second task is named as in `athletics_2`."""

    trait: str
    outcome: Outcome

    def evolve(self, state: FateGame) -> FateGame:
        challenge = _running(state)
        results = {**challenge.results, self.trait: self.outcome}
        return replace(state, challenge=replace(challenge, results=results))


class ChallengeEnded(Event[FateGame], frozen=True):
    """The challenge ended."""

    def evolve(self, state: FateGame) -> FateGame:
        return replace(state, challenge=replace(_running(state), active=False))


class StartChallenge(Command[FateGame], frozen=True):
    """Begin a challenge. The next overcome, or engage, resolved with each trait is that task's result.
    A trait that is named twice has two tasks."""

    syntax = "challenge {title} {traits}"
    topic = TOPIC
    title: Name
    traits: Annotated[tuple[str, ...], Many(Ref("trait"), " ")]

    def decide(self, play: Play[FateGame]) -> None:
        settings = play.state.settings
        if not settings.challenges:
            message = "These rules have no challenges."
            raise Refused("no_challenges", message, "The GM can say {0}.", House("challenges", "true"))
        if is_running(play.state):
            raise Refused("running", "A challenge is running.", "Finish it, or say {0}.", EndChallenge())
        if not self.traits:
            raise Refused("no_tasks", "A challenge needs at least one trait.")
        for trait in self.traits:
            if trait not in settings.trait_names():
                message = f"A challenge takes the rules' own traits, and {trait} is an NPC's."
                raise Refused("unknown_trait", message, nearest(trait, settings.trait_names()))
        play.emit(ChallengeStarted(self.title, self.traits))

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return state.settings.challenges and not is_running(state)


class EndChallenge(Command[FateGame], frozen=True):
    """End the challenge before every task has a result."""

    syntax = "challenge end"
    topic = TOPIC

    def decide(self, play: Play[FateGame]) -> None:
        _running(play.state)
        play.emit(ChallengeEnded())

    @classmethod
    def offered(cls, state: FateGame, actor: str | None) -> bool:
        return is_running(state)


def is_running(state: FateGame) -> bool:
    return state.challenge is not None and state.challenge.active


def record(play: Play[F], trait: str, outcome: Outcome) -> None:
    if not is_running(play.state):
        return
    challenge = _running(play.state)
    if waiting := [
        task for task, each in challenge.tasks().items() if each == trait and not challenge.results[task]
    ]:
        play.emit(ChallengeAdvanced(waiting[0], outcome))
        if all(_running(play.state).results.values()):
            play.emit(ChallengeEnded())


def _running(state: FateGame) -> Challenge:
    if state.challenge is None or not state.challenge.active:
        raise Refused("no_challenge", "No challenge is running.")
    return state.challenge
