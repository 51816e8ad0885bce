"""What happens by itself as scenes, game sessions and arcs begin and end."""

from fatelog.domain.core import Play
from fatelog.domain.shared.story import end_scene

from .advancement import checklist
from .advancement.xp import recall_milestones
from .characters.readiness import close_creation
from .rolling.boons import trim_boons
from .rolling.casting import let_backlashes_pass
from .rolling.outcomes import resolve_all
from .rolling.setbacks import lift_all
from .state import Edge


def scene_ends(play: Play[Edge]) -> None:
    resolve_all(play)
    let_backlashes_pass(play)
    lift_all(play)
    trim_boons(play)


def session_starts(play: Play[Edge]) -> None:
    checklist.close(play)
    close_creation(play)


def session_ends(play: Play[Edge]) -> None:
    state = play.state
    if state.scene is not None and state.settings.scene_ends_with_session:
        if state.open_rolls or state.parked:
            why = "A roll is open" if state.open_rolls else "Another scene is parked"
            play.notice(f'{why}, so the scene "{state.scene}" carries on into the next game session.')
        else:
            end_scene(play)
    checklist.open_for(play, "session")


def arc_ends(play: Play[Edge]) -> None:
    recall_milestones(play)
    checklist.open_for(play, "arc")
