"""The `fate` mechanics, put together."""

from collections.abc import Iterator

from fatelog.domain.core import Play, RuleSet

from ..fate_common import catalogue
from ..fate_common.economy.points import change_points
from ..fate_common.mending import MENDING, with_names_owed
from ..fate_common.pieces import GM, Due
from ..fate_common.rolling.rolls import defend_by_autopilot
from ..fate_common.scene import contests, scenes, turns
from ..fate_common.scene.conflicts import end_if_decided
from . import verbs
from .fields import FIELDS
from .harm import recovery, stress, treatment
from .owed import owed
from .rolling import actions, difficulty, outcomes
from .settings import FateSettings
from .state import StandardGame, track_length


def _scene_starts(play: Play[StandardGame]) -> None:
    present = sum(sheet.pc for sheet in play.state.cast())
    change = present - (play.state.gm_points or 0)
    # A parked scene still needs its share of the pool.
    change_points(play, GM, max(change, 0) if play.state.parked else change, "new_scene")
    scenes.scene_starts(play)


def _scene_ends(play: Play[StandardGame]) -> None:
    scenes.scene_ends(play)
    recovery.time_passes(play, Due("scene", play.state.scenes))


def _session_ends(play: Play[StandardGame]) -> None:
    recovery.time_passes(play, Due("session", play.state.session))
    scenes.session_ends(play)


def _scenario_ends(play: Play[StandardGame]) -> None:
    recovery.end_scenario(play)
    scenes.scenario_ends(play)


def _follows(play: Play[StandardGame]) -> None:
    if play.state.settings.npc_autopilot:
        stress.absorb_by_autopilot(play)
        defend_by_autopilot(play, actions.defences)
    end_if_decided(play)
    contests.end_if_unopposed(play)
    turns.keep_order(play, _ranked)


def _ranked(play: Play[StandardGame]) -> list[str]:
    state, fight = play.state, turns.running(play.state)
    trait = state.settings.initiative.get(fight.harm) or next(iter(state.settings.initiative.values()))
    return sorted(fight.members, key=lambda each: -state.characters[each].rating(trait))


def _stranded(state: StandardGame, settings: FateSettings) -> Iterator[str]:
    yield from catalogue.stranded(state, settings)
    for sheet in state.characters.values():
        for track, marked in sheet.marked.items():
            last = max(marked, default=0)
            kept = track_length(settings, sheet, track) if track in settings.tracks else 0
            if last > kept and kept < state.boxes(sheet, track):
                yield f"{sheet.name} has box {last} of {track} marked."
    for hit in state.hits:
        if hit.harm not in settings.harms():
            yield f"{state.name(hit.character)} has a {hit.harm} hit to absorb."


RULES = RuleSet(
    state=StandardGame,
    settings=FateSettings,
    modules=(*catalogue.MODULES, verbs, actions, difficulty, outcomes, stress, treatment, recovery),
    things=catalogue.THINGS,
    owed=with_names_owed(owed),
    mending=MENDING,
    fields=FIELDS,
    renames=catalogue.RENAMES,
    reveals=catalogue.REVEALS,
    stranded=_stranded,
    session_starts=scenes.session_starts,
    session_ends=_session_ends,
    scenario_ends=_scenario_ends,
    scene_starts=_scene_starts,
    scene_ends=_scene_ends,
    departs=scenes.departs,
    follows=_follows,
)
