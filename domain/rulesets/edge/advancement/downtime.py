"""Downtime, and the days that each character has in it."""

from typing import Annotated, Literal

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion, listing
from fatelog.domain.language.kinds import WholeNumber

from ..characters.harm import FatigueCleared
from ..characters.readiness import finish_held_over
from ..characters.sheet import Gain, Project, Sheet, Status
from ..rolling.rolls import can_roll
from ..scenes import let_scene_lapse
from ..state import Downtime, Edge, Lapse
from .checklist import close_if_in_order
from .dues import warn_of_upkeep
from .gains import deliver

TOPIC = "Downtime"
DAYS_IN = {"day": 1, "week": 7, "month": 30}


class DowntimeStarted(Event[Edge], frozen=True):
    """A downtime began, and every character has its days to use."""

    number: int
    days: int

    def evolve(self, state: Edge) -> Edge:
        characters = {id: replace(sheet, days_used=0) for id, sheet in state.characters.items()}
        return replace(state, characters=characters, downtime=Downtime(self.number, self.days))


class DaysSpent(Event[Edge], frozen=True):
    """A character gave days of the downtime to something."""

    character: str
    days: int
    on: str
    prose = ("on",)

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, days_used=state.characters[self.character].days_used + self.days)


class ProjectPostponed(Event[Edge], frozen=True):
    """A purchase needs more days than were left, and waits for the next downtime."""

    character: str
    project: Project

    def evolve(self, state: Edge) -> Edge:
        projects = state.characters[self.character].projects
        return state.change(self.character, projects=(*projects, self.project))


class ProjectResumed(Event[Edge], frozen=True):
    """A new downtime took up a character's oldest unfinished purchase."""

    character: str

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, projects=state.characters[self.character].projects[1:])


class UpkeepMissed(Event[Edge], frozen=True):
    """A downtime ended with a holding's upkeep unpaid, and it worsened to this status."""

    character: str
    holding: str
    status: Status

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        lapse = Lapse(sheet.id, sheet.holding(self.holding).name, self.status)
        state = replace(state, downtime=replace(state.downtime, lapses=(*state.downtime.lapses, lapse)))
        return state.change_holding(sheet.id, self.holding, status=self.status)


class DowntimeEnded(Event[Edge], frozen=True):
    """The downtime ended, and unused days with it."""

    def evolve(self, state: Edge) -> Edge:
        return replace(state, downtime=replace(state.downtime, running=False))


class StartDowntime(Command[Edge], frozen=True):
    """Begin a downtime, which ends the running scene. Unfinished purchases take its first days, and upkeep
    falls due."""

    syntax = "downtime {length} [{unit}]"
    topic = TOPIC
    length: Annotated[int, WholeNumber(1, 3_000)]
    unit: Literal["days", "day", "weeks", "week", "months", "month"] | None = None

    def decide(self, play: Play[Edge]) -> None:
        if play.state.downtime.running:
            rushing = [sheet for sheet in play.state.pcs if sheet.rush]
            ways = pushes(play.state, *rushing) if rushing else [Suggestion("EndDowntime")]
            raise Refused("in_downtime", "A downtime is running.", "End it with `downtime end`.", *ways)
        days = self.length * DAYS_IN[(self.unit or "day").removesuffix("s")]
        let_scene_lapse(play)
        finish_held_over(play)
        close_if_in_order(play)
        play.emit(DowntimeStarted(play.state.downtime.number + 1, days))
        _rest_or_remind(play)
        for sheet in play.state.pcs:
            for project in sheet.projects:
                play.emit(ProjectResumed(sheet.id))
                work(play, sheet.id, project.gain, project.days)
            warn_of_upkeep(play, sheet.id)

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return not state.downtime.running


class EndDowntime(Command[Edge], frozen=True):
    """End the downtime. Each follower and asset whose upkeep is unpaid worsens a step."""

    syntax = "downtime end"
    topic = TOPIC

    def decide(self, play: Play[Edge]) -> None:
        require_downtime(play.state)
        if rushing := [f"{sheet.name} on {sheet.rush.gain.name}" for sheet in play.state.pcs if sheet.rush]:
            hint = "`push` until it is done, or it waits for the next downtime."
            message = f"A rush is unfinished: {listing(rushing)}."
            play.waivable("rushing", message, hint, *pushes(play.state, *play.state.pcs))
        for sheet in play.state.pcs:
            for holding in play.state.unpaid(sheet):
                play.emit(UpkeepMissed(sheet.id, holding.id, holding.worse))
        play.emit(DowntimeEnded())

    @classmethod
    def offered(cls, state: Edge, actor: str | None) -> bool:
        return state.downtime.running


def _rest_or_remind(play: Play[Edge]) -> None:
    tired = [sheet for sheet in play.state.pcs if sheet.fatigue]
    if play.state.settings.fatigue.cleared_by_downtime:
        for sheet in tired:
            play.emit(FatigueCleared(sheet.id, sheet.fatigue, "night"))
    elif tired:
        marks = listing(f"{sheet.name} has {sheet.fatigue}" for sheet in tired)
        play.notice(f"Fatigue lasts through a downtime until a rest clears it: {marks}.")


def remind_of_downtime(play: Play[Edge]) -> None:
    """A downtime may hold scenes and span game sessions, so neither ends it."""
    if play.state.downtime.running:
        play.notice("The downtime stays open, and its days can be spent, until the GM ends it.")


def require_downtime(state: Edge) -> None:
    if not state.downtime.running:
        week = StartDowntime(7, "days")
        raise Refused("no_downtime", "No downtime is running.", "The GM begins one with {0}.", week)


def pushes(state: Edge, *sheets: Sheet) -> list[Suggestion]:
    """A `push` for each of these characters who is rushing and can roll now."""
    return [Suggestion("Push", actor=each.id) for each in sheets if each.rush and can_roll(state, each)]


def work(play: Play[Edge], character: str, gain: Gain, days: int) -> None:
    """Give a purchase the days that it needs, or as many as are left."""
    used = min(days, play.state.days_left(play.state.characters[character]))
    if used:
        play.emit(DaysSpent(character, used, gain.name))
    if used < days:
        play.emit(ProjectPostponed(character, Project(gain, days - used)))
    else:
        deliver(play, character, gain)
