"""Making characters, filling in their sheets, and revealing hidden ones."""

from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, limits
from fatelog.domain.language.arguments import Name, Who
from fatelog.domain.language.kinds import WholeNumber
from fatelog.domain.shared.cast import TOPIC, new_names

from ..arguments import TraitName, misspelt, require_distinct
from ..rolling.damage_dice import require_rollable
from ..state import PoolGame, PoolPlay
from ..trust import Damage, Rating, Ratings, TraitNames
from .character import Habits, PoolCharacter
from .resources import fall_if_spent


class CharacterCreated(Event[PoolGame], frozen=True):
    """A character entered the campaign. A hidden NPC's sheet is blank here, and follows in secret."""

    character: str
    name: str
    pc: bool
    hidden: bool = False
    traits: dict[str, int] = {}
    habits: Habits = Habits()

    def evolve(self, state: PoolGame) -> PoolGame:
        blank = PoolCharacter(id=self.character, name=self.name, pc=self.pc, hidden=self.hidden)
        return state.introduce(replace(blank, known=not self.hidden, traits=self.traits, habits=self.habits))


class SheetWritten(Event[PoolGame], frozen=True):
    """The GM wrote down a hidden NPC's sheet."""

    character: str
    traits: dict[str, int]
    habits: Habits

    def evolve(self, state: PoolGame) -> PoolGame:
        return state.change(self.character, known=True, traits=self.traits, habits=self.habits)


class CharacterRevealed(Event[PoolGame], frozen=True):
    """The table was shown a hidden NPC's sheet, as it now stands."""

    reveals = True
    character: str
    traits: dict[str, int]
    habits: Habits
    lacks: dict[str, int]
    offsets: dict[str, int]

    def evolve(self, state: PoolGame) -> PoolGame:
        state = state.change(self.character, hidden=False, known=True, traits=self.traits, habits=self.habits)
        return state.change(self.character, lacks=self.lacks, offsets=self.offsets)


class TraitRated(Event[PoolGame], frozen=True):
    """A stat or a skill was given a rating. It has a reason if it came from `adjust`."""

    character: str
    trait: str
    rating: int
    reason: str | None = None

    def evolve(self, state: PoolGame) -> PoolGame:
        traits = state.characters[self.character].traits
        return state.change(self.character, traits={**traits, self.trait: self.rating})


class _Create(Command[PoolGame], frozen=True):
    topic = TOPIC
    name: Name
    traits: Ratings = {}
    attack: TraitNames = ()
    damage: Damage | None = None
    defence: TraitNames = ()

    def habits(self) -> Habits:
        require_distinct(self.attack)
        require_distinct(self.defence)
        require_rollable(self.damage)
        return Habits(self.attack, self.damage or "", self.defence)

    def warn_of_misspellings(self, play: PoolPlay) -> None:
        """Point out a misspelt stat, which would pass for a skill and leave the real one at 0."""
        stats = play.state.settings.stats
        for trait in self.traits:
            if trait not in stats and (stat := misspelt(trait, stats)) and stat not in self.traits:
                play.notice(f'"{trait}" counts as a skill. The stat is spelt "{stat}".')


class CreatePc(_Create, frozen=True):
    """Make a player character from ratings of stats and skills; unnamed traits are 0. `attacks`, `damage`
    and `defends` say what they usually fight with."""

    syntax = "pc {name} {traits} [attacks {attack}] [damage {damage}] [defends {defence}]"
    players = True

    def decide(self, play: PoolPlay) -> None:
        [name] = new_names(play.state, self.name)
        play.emit(CharacterCreated(play.new_id("character"), name, True, False, self.traits, self.habits()))
        self.warn_of_misspellings(play)


class CreateNpc(_Create, frozen=True):
    """Make an NPC, as `pc` does. `count` makes several numbered ones, and `hidden` keeps their ratings and
    resources from the players."""

    syntax = (
        "npc {name} {traits} [attacks {attack}] [damage {damage}] [defends {defence}] "
        "[count {count}] [hidden]"
    )
    count: Annotated[int, WholeNumber(1, limits.LIST)] | None = None
    hidden: bool = False

    def decide(self, play: PoolPlay) -> None:
        habits = self.habits()
        for name in new_names(play.state, self.name, self.count):
            id = play.new_id("character")
            if self.hidden:
                play.emit(CharacterCreated(id, name, False, True))
                play.emit(SheetWritten(id, self.traits, habits), hidden=True)
            else:
                play.emit(CharacterCreated(id, name, False, False, self.traits, habits))
        if not self.hidden:
            self.warn_of_misspellings(play)


class RateTrait(Command[PoolGame], frozen=True):
    """Give a stat or a skill its rating. A player fills in one that is still 0; the GM may change any."""

    syntax = "trait {trait} {rating}"
    topic = TOPIC
    on_stage = False
    actor: Who
    trait: TraitName
    rating: Rating

    def decide(self, play: PoolPlay) -> None:
        who = play.state.characters[self.actor]
        play.permit(
            who.known and not who.rating(self.trait),
            f"Only the GM may change a rating that {who.name} already has.",
            "Ask the GM.",
        )
        rate(play, self.actor, self.trait, self.rating)


def rate(play: PoolPlay, character: str, trait: str, rating: int, reason: str | None = None) -> None:
    who = play.state.characters[character]
    limits.within(len({*who.traits, trait}), limits.LIST, "traits on a sheet")
    play.emit_on(who, TraitRated(character, trait, rating, reason))
    fall_if_spent(play, character)


def reveal(play: PoolPlay, character: str) -> None:
    who = play.state.characters[character]
    play.emit(CharacterRevealed(character, who.traits, who.habits, who.lacks, who.offsets))
