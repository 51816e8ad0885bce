"""The characters of any game: their names, and their comings and goings."""

from typing import Annotated, Any

from msgspec.structs import replace

from ..core import AnyGame, Command, Event, Play, Refused, Suggestion, Unknown, folded, limits
from ..language.arguments import Name, Who
from ..language.kinds import Fields, Ref
from ..language.scope import Scope
from . import offstage
from .countdowns import verbs as countdowns

TOPIC = "Characters"


class CharacterEntered(Event[AnyGame], frozen=True):
    """An NPC was named, and so joined the scene's cast."""

    character: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return replace(state, npcs_in_scene=(*state.npcs_in_scene, self.character))


class CharacterRenamed(Event[AnyGame], frozen=True):
    """A character took a new name."""

    character: str
    name: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return state.change(self.character, name=self.name)


class CharacterWentAway(Event[AnyGame], frozen=True):
    """A character's player is absent."""

    character: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return state.change(self.character, away=True)


class CharacterCameBack(Event[AnyGame], frozen=True):
    """A character's player is present again."""

    character: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return state.change(self.character, away=False)


class CharacterRetired(Event[AnyGame], frozen=True):
    """A character left the campaign."""

    character: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return offstage.retire(state, self.character)


class CharacterReturned(Event[AnyGame], frozen=True):
    """A retired character rejoined the campaign, with the sheet that they left with."""

    character: str

    def evolve(self, state: AnyGame) -> AnyGame:
        return offstage.bring_on(offstage.recall(state, self.character), self.character)


class Rename(Command[AnyGame], frozen=True):
    """Give a new name to a character, to something that one has, or to a countdown."""

    syntax = "rename {thing} {name}"
    topic = TOPIC
    players = True
    on_stage = False
    thing: Annotated[str, Ref("name", on=True)]
    name: Name

    def decide(self, play: Play[AnyGame]) -> None:
        scope = Scope(play.rules, play.state)
        thing = next(each for each in scope.things("name") if each.id == self.thing)
        play.permit(
            play.state.obeys(thing.owner or thing.id, play.by), f"{thing.name} is not yours to rename."
        )
        if self.thing in play.state.characters:
            _claim(play.state, self.name, self.thing)
            play.emit(CharacterRenamed(self.thing, self.name))
        elif self.thing in play.state.timers:
            countdowns.rename(play, self.thing, self.name)
        else:
            play.rules.renames[scope.kind_of(self.thing, play.rules.renames)](play, self.thing, self.name)


class Reveal(Command[AnyGame], frozen=True):
    """Show the table something hidden, such as an NPC's sheet."""

    syntax = "reveal {secret}"
    topic = "Secrets"
    secret: Annotated[str, Ref("secret", on=True)]

    def decide(self, play: Play[AnyGame]) -> None:
        if self.secret in play.state.timers:
            countdowns.reveal(play, self.secret)
            return
        kind = Scope(play.rules, play.state).kind_of(self.secret, play.rules.reveals)
        play.rules.reveals[kind](play, self.secret)


class Away(Command[AnyGame], frozen=True):
    """Mark a player character absent: they are in no scene until they are `back`."""

    syntax = "away {character}"
    topic = TOPIC
    character: Who

    def decide(self, play: Play[AnyGame]) -> None:
        character = play.state.characters[self.character]
        if not character.pc:
            message = f"{character.name} has no player to be absent."
            raise Refused("not_a_pc", message, "Use {0}.", Suggestion("Retire"))
        if character.away:
            raise Refused("away", f"{character.name} is away already.")
        _depart(play, self.character)
        play.emit(CharacterWentAway(self.character))


class Back(Command[AnyGame], frozen=True):
    """Bring an absent player's character back."""

    syntax = "back {character}"
    topic = TOPIC
    character: Who

    def decide(self, play: Play[AnyGame]) -> None:
        character = play.state.characters[self.character]
        if not character.away:
            raise Refused("not_away", f"{character.name} is not away.")
        play.emit(CharacterCameBack(self.character))

    @classmethod
    def offered(cls, state: AnyGame, actor: str | None) -> bool:
        return any(character.away for character in state.characters.values())


class Retire(Command[AnyGame], frozen=True):
    """Take a character out of the campaign. The name is free again, the history stays, and `bring back`
    returns them."""

    syntax = "retire {character}"
    topic = TOPIC
    on_stage = False
    character: Who

    def decide(self, play: Play[AnyGame]) -> None:
        _depart(play, self.character)
        play.emit(CharacterRetired(self.character))


class _Retired(Ref):
    """The name of a retired character. Of several with one name, the last to retire."""

    def __init__(self) -> None:
        super().__init__("retiree")

    def bind(self, value: str, scope: Scope, fields: Fields) -> str:
        try:
            return super().bind(value, scope, fields)
        except Unknown as error:
            if present := scope.exactly(value, scope.things("character")):
                who = scope.state.characters[present[0].id]
                if not who.away and scope.state.in_scene(who.id):
                    raise Refused(
                        "not_retired", f"{who.name} has not retired, and is in the scene."
                    ) from None
                way = Back(who.id) if who.away else Suggestion("BringOn", character=who.id)
                raise Refused("not_retired", f"{who.name} has not retired.", "Try {0}.", way) from None
            message = (
                f'None of the {limits.RETIRED} retired characters that a game keeps is called "{value}".'
            )
            hint = f"{error.hint} `shelve NAME at REF` copies a sheet from any earlier entry."
            raise Unknown(error.code, message, hint.strip()) from None


class BringBack(Command[AnyGame], frozen=True):
    """Return a retired character to the campaign and to the scene, under a new name if theirs is taken."""

    syntax = "bring back {character} [as {name}]"
    topic = TOPIC
    character: Annotated[str, _Retired()]
    name: Name | None = None

    def decide(self, play: Play[AnyGame]) -> None:
        old = next(each.name for each in play.state.retired if each.id == self.character)
        try:
            (name,) = new_names(play.state, self.name or old)
        except Refused as error:
            hint = "Add `as NAME`, or `rename` the other."
            raise Refused(error.code, error.message, hint, *error.suggestions[:1]) from None
        known = set(play.rules.stranded(play.state, play.state.settings))
        play.emit(CharacterReturned(self.character))
        if name != old:
            play.emit(CharacterRenamed(self.character, name))
        if stranded := [
            each for each in play.rules.stranded(play.state, play.state.settings) if each not in known
        ]:
            message = f"The house rules have changed since {old} retired. {' '.join(stranded)}"
            raise Refused("stranded", message, "Change the setting back first.")

    @classmethod
    def offered(cls, state: AnyGame, actor: str | None) -> bool:
        return bool(state.retired)


def new_names(state: AnyGame, name: str, count: int | None = None) -> list[str]:
    """The names for one new character, or for `count` numbered ones, if all are free."""
    limits.within(len(state.characters) + (count or 1), limits.CHARACTERS, "characters in play")
    names = [name] if count is None else [f"{name}{number}" for number in range(1, count + 1)]
    for each in names:
        _claim(state, each)
    return names


def require_present(state: AnyGame, character: str) -> None:
    if (who := state.characters[character]).away:
        raise Refused("away", f"{who.name} is away.", "The GM says {0} first.", Back(character))


def _claim(state: AnyGame, name: str, claimant: str | None = None) -> None:
    limits.within(len(name), limits.NAME, "characters in a name")
    key = folded(name)
    for other in state.characters.values():
        if other.id != claimant and folded(other.name) == key:
            hint = "Choose another name, or `rename` or `retire` the other."
            ways = Suggestion("Rename", thing=other.id), Suggestion("Retire")
            raise Refused("name_taken", f"There is already a character called {other.name}.", hint, *ways)


def _depart(play: Play[Any], character: str) -> None:
    for scene in play.state.parked:
        if character in scene.engaged:
            message = (
                f'{play.state.characters[character].name} is in the middle of things in "{scene.title}".'
            )
            raise Refused("parked", message, "Use {0} first.", Suggestion("CutTo", title=scene.title))
    leave_scene(play, character)


def leave_scene(play: Play[Any], character: str) -> None:
    """Take a character out of whatever they are part of in the running scene, unless they owe a decision."""
    for owed in play.rules.owed(play.state):
        if owed.blocking and owed.character == character:
            name = play.state.characters[character].name
            raise Refused("owes", f"{name} must first {owed.what}.", "Try {0}.", owed.commands[0])
    play.rules.departs(play, character)
