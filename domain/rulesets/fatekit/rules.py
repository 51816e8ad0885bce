"""The `fatekit` mechanics, put together."""

from collections.abc import Iterator

from msgspec.structs import replace

from fatelog.domain.core import Play, RuleSet, Thing
from fatelog.domain.core.ruleset import words

from ..fate_common import catalogue
from ..fate_common.mending import MENDING, with_names_owed
from ..fate_common.rolling.rolls import defend_by_autopilot
from ..fate_common.scene import contests, scenes
from ..fate_common.scene.conflicts import ConflictEnded, end_if_decided
from ..fate_common.scene.turns import TurnEnded, TurnStarted, keep_order
from . import stunts, things, verbs
from .conflict import giving_in, hazards, healing, initiative, movement, reopening
from .equipment import corrections, gear, purchases, uses
from .errata import ERRATA
from .fields import FIELDS
from .owed import owed
from .rolling import actions, blocks, bonuses, economy, outcomes, skill_tests, spin
from .settings import KitSettings
from .state import KitGame


def _follows(play: Play[KitGame]) -> None:
    if play.state.settings.npc_autopilot:
        defend_by_autopilot(play, skill_tests.defences)
    end_if_decided(play)
    contests.end_if_unopposed(play)
    keep_order(play, initiative.ranked)
    _run_out(play)


def _run_out(play: Play[KitGame]) -> None:
    """Spin and blocks run out with the turns that this step began and ended."""
    for event, _ in tuple(play.events):
        if isinstance(event, TurnEnded):
            spin.lose_spin(play, event.character, event.turn)
        elif isinstance(event, TurnStarted):
            blocks.end_blocks(play, event.character)
        elif isinstance(event, ConflictEnded):
            play.emit(initiative.InitiativeCleared())
            for block in dict.fromkeys(play.state.blocks):
                play.emit(blocks.BlockEnded(block))


def _scenario_ends(play: Play[KitGame]) -> None:
    scenes.scenario_ends(play)
    play.emit(healing.DowntimeBegan())


def _slots(state: KitGame) -> Iterator[Thing]:
    yield from (Thing(slot, state.slot_name(slot)) for slot in state.settings.slots)
    for sheet in sorted(state.characters.values(), key=lambda each: each.hidden):
        held = state.consequences(sheet.id)
        for name in state.extra_slots(sheet.id):
            yield Thing(name, state.slot_name(name), sheet.id, sheet.hidden and name not in held)


def _gear(state: KitGame) -> Iterator[Thing]:
    return (Thing(g.id, g.name, g.owner, state.characters[g.owner].hidden) for g in state.gear.values())


def _stranded(state: KitGame, settings: KitSettings) -> Iterator[str]:
    yield from catalogue.stranded(state, settings)
    changed = replace(state, settings=settings)
    for sheet in state.characters.values():
        for slot in state.consequences(sheet.id):
            if slot not in state.settings.slots and slot not in changed.slots_of(sheet.id):
                yield f"{sheet.name}'s {state.slot_name(slot)} slot is filled."
    lost = set(state.settings.skills) - set(settings.skills)
    for piece in state.gear.values():
        if piece.skills and lost.issuperset(piece.skills):
            yield f'The gear "{piece.name}" works only with {piece.skills[0]}.'
    for roll in state.rolls.values():
        if state.tasks[roll.actor].time not in (None, *settings.time):
            yield f"{state.name(roll.actor)}'s open roll takes {state.tasks[roll.actor].time}."


RULES = RuleSet(
    state=KitGame,
    settings=KitSettings,
    errata=ERRATA,
    modules=(
        *catalogue.MODULES,
        *(verbs, stunts, skill_tests, actions, movement, outcomes, blocks, bonuses, spin),
        *(
            economy,
            initiative,
            reopening,
            giving_in,
            hazards,
            healing,
            gear,
            uses,
            purchases,
            corrections,
            things,
        ),
    ),
    things={
        **catalogue.THINGS,
        "slot": _slots,
        "slot_alias": lambda state: words(each.id for each in _slots(state)),
        "gear": _gear,
        "thing": things.things,
        "target": things.targets,
        "time": lambda state: words(state.settings.time),
    },
    owed=with_names_owed(owed),
    mending=MENDING,
    fields=FIELDS,
    renames={**catalogue.RENAMES, "gear": gear.rename_gear, "thing": things.rename_thing},
    reveals={**catalogue.REVEALS, "character": gear.reveal_with_gear},
    stranded=_stranded,
    session_starts=scenes.session_starts,
    session_ends=scenes.session_ends,
    scenario_ends=_scenario_ends,
    scene_starts=scenes.scene_starts,
    scene_ends=scenes.scene_ends,
    departs=scenes.departs,
    follows=_follows,
)
