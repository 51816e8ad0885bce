"""Cutting between scenes, and who is in the one that is running."""

from typing import Annotated

from msgspec.structs import replace

from ..core import AnyGame, Command, Event, Play, Refused, Suggestion, did_you_mean, folded, limits
from ..language.arguments import Several, Who
from ..language.kinds import Prose
from . import offstage
from .cast import leave_scene, require_present
from .story import TOPIC, SceneStarted


class SceneParked(Event[AnyGame], frozen=True):
    """The running scene was put aside, with its cast and all that belongs to it."""

    title: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return offstage.park(state)


class SceneResumed(Event[AnyGame], frozen=True):
    """A parked scene is running again. `number` counts scenes in the order in which they began."""

    title: str
    number: int

    def evolve(self, state: AnyGame) -> AnyGame:
        state = replace(state, between_scenarios=False)
        return offstage.resume(state, next(each for each in state.parked if each.number == self.number))


class CastChosen(Event[AnyGame], frozen=True):
    """A new scene has only these characters in it."""

    characters: tuple[str, ...]

    def evolve(self, state: AnyGame) -> AnyGame:
        state = replace(state, elsewhere=tuple(id for id, each in state.characters.items() if each.pc))
        for character in self.characters:
            state = offstage.bring_on(state, character)
        return state


class CharacterBroughtOn(Event[AnyGame], frozen=True):
    """The GM brought a character into the running scene."""

    character: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return offstage.bring_on(state, self.character)


class CharacterSentOff(Event[AnyGame], frozen=True):
    """A character left the running scene, and stays in the campaign."""

    character: str

    def evolve(self, state: AnyGame) -> AnyGame:
        if state.characters[self.character].pc:
            return replace(state, elsewhere=tuple(dict.fromkeys((*state.elsewhere, self.character))))
        return replace(state, npcs_in_scene=tuple(id for id in state.npcs_in_scene if id != self.character))


class CutTo(Command[AnyGame], frozen=True):
    """Park the running scene as it stands, and begin another or return to a parked one. `with` is the whole
    cast of a new scene, and who joins a parked one."""

    syntax = "cut to {title} [with {characters}]"
    topic = TOPIC
    on_stage = False
    title: Annotated[str, Prose(limits.NAME, "a title", suggest="parked_scene")]
    characters: Several = ()

    def decide(self, play: Play[AnyGame]) -> None:
        state, cast = play.state, tuple(dict.fromkeys(self.characters))
        if state.scene is not None and folded(state.scene) == folded(self.title):
            message = f'"{state.scene}" is the running scene.'
            raise Refused("same_scene", message, "{0} adds somebody to it.", Suggestion("BringOn"))
        for character in cast:
            require_present(state, character)
        if state.scene is not None:
            play.emit(SceneParked(state.scene))
        if parked := state.parked_scene(self.title):
            _require_lull(play.state)
            play.emit(SceneResumed(parked.title, parked.number))
            for character in cast:
                if not play.state.in_scene(character):
                    play.emit(CharacterBroughtOn(character))
            return
        limits.within(len(play.state.parked), limits.PARKED, "parked scenes")
        play.emit(SceneStarted(self.title))
        if cast:
            play.emit(CastChosen(cast))
        if similar := did_you_mean(self.title, (each.title for each in state.parked)):
            play.notice(f'"{self.title}" is a new scene. {similar}')
        play.rules.scene_starts(play)


class BringOn(Command[AnyGame], frozen=True):
    """Bring a character into the running scene, from another or from none."""

    syntax = "bring on {character}"
    topic = TOPIC
    on_stage = False
    character: Who

    def decide(self, play: Play[AnyGame]) -> None:
        require_present(play.state, self.character)
        if play.state.in_scene(self.character):
            name = play.state.characters[self.character].name
            raise Refused("in_scene", f"{name} is in the scene already.")
        play.emit(CharacterBroughtOn(self.character))

    @classmethod
    def offered(cls, state: AnyGame, actor: str | None) -> bool:
        return not all(map(state.in_scene, state.characters))


class SendOff(Command[AnyGame], frozen=True):
    """Take a character out of the running scene, and out of its conflict. They stay in the campaign."""

    syntax = "send off {character}"
    topic = TOPIC
    on_stage = False
    character: Who

    def decide(self, play: Play[AnyGame]) -> None:
        require_present(play.state, self.character)
        if not play.state.in_scene(self.character):
            name = play.state.characters[self.character].name
            raise Refused("not_in_scene", f"{name} is not in the scene.")
        leave_scene(play, self.character)
        play.emit(CharacterSentOff(self.character))


def _require_lull(state: AnyGame) -> None:
    """What is under way between two scenes has no scene to be parked with."""
    if busy := next(filter(state.engaged, state.characters), None):
        message = f"{state.characters[busy].name} is in the middle of something that belongs to no scene."
        hint = "Finish that first, or give it a scene with {0}."
        raise Refused("between_scenes", message, hint, Suggestion("StartScene"))
