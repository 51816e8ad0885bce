"""Extras: ships, guilds and swords, which have a sheet but no fate points and no turn."""

from fatelog.domain.core import Command, Event, Play, Refused
from fatelog.domain.core.fields import FieldChanged
from fatelog.domain.language.arguments import Name, Ratings, Who
from fatelog.domain.rulesets.fate_common.arguments import Few, SlotNames
from fatelog.domain.rulesets.fate_common.pieces import PLAYERS
from fatelog.domain.rulesets.fate_common.sheets.characters import CharacterCreated, SheetWritten, slots_named
from fatelog.domain.rulesets.fate_common.state import without_keys
from fatelog.domain.shared.cast import new_names

from ..arguments import Owner
from ..state import StandardGame
from ..things import NOBODY

TOPIC = "Extras and obstacles"


class ExtraHanded(Event[StandardGame], frozen=True):
    """An extra became a character's, the players', or nobody's."""

    extra: str
    owner: str | None

    def evolve(self, state: StandardGame) -> StandardGame:
        return state.change(self.extra, owner=self.owner)


class CreateExtra(Command[StandardGame], frozen=True, kw_only=True):
    """Make a ship, a guild or a sword, which is a character's, the `party`'s or nobody's. A roll `using` it takes
    its rating and its weapon. It has an NPC's stress and slots, unless `stress` and `slots` say otherwise."""

    syntax = (
        "extra {name} {traits} [of {owner}] [stress {stress}] [slots {slots}] "
        "[weapon {weapon}] [armor {armor}] [scale {scale}] [hidden]"
    )
    topic = TOPIC
    name: Name
    traits: Ratings = {}
    owner: Owner | None = None
    stress: Few | None = None
    slots: SlotNames | None = None
    weapon: Few = 0
    armor: Few = 0
    scale: Few = 0
    hidden: bool = False

    def decide(self, play: Play[StandardGame]) -> None:
        settings = play.state.settings
        (name,) = new_names(play.state, self.name)
        id = play.new_id("character")
        boxes = {} if self.stress is None else dict.fromkeys(settings.npc_tracks(), self.stress)
        armor = self.armor or min(
            max(self.traits.get("armour", 0), 0), 100
        )  # the other spelling reads as a trait
        slots = None if self.slots is None else slots_named(settings, self.slots)
        play.emit(CharacterCreated(id, name, pc=False, hidden=self.hidden, role="extra"))
        if self.owner not in (None, NOBODY):
            play.emit(ExtraHanded(id, self.owner))
        play.emit(
            SheetWritten(id, without_keys(self.traits, "armour"), boxes=boxes, slots=slots),
            hidden=self.hidden,
        )
        for field, rating in (("weapon", self.weapon), ("armor", armor), ("scale", self.scale)):
            if rating:
                play.emit(FieldChanged(id, field, rating), hidden=self.hidden)


class HandExtra(Command[StandardGame], frozen=True):
    """Hand an extra to a character, to the `party`, or to `nobody`. A player may hand on their own, or the party's."""

    syntax = "hand {extra} to {owner}"
    topic = TOPIC
    players = True
    extra: Who
    owner: Owner

    def decide(self, play: Play[StandardGame]) -> None:
        sheet, owner = play.state.characters[self.extra], None if self.owner == NOBODY else self.owner
        if sheet.role != "extra":
            raise Refused("not_an_extra", f"{sheet.name} is no extra, and cannot be handed over.")
        play.permit(play.state.obeys(sheet.id, play.by), f"{sheet.name} is not yours to hand over.")
        if owner == sheet.owner:
            raise Refused("same_owner", f"That would not change whose {sheet.name} is.")
        play.emit(ExtraHanded(sheet.id, owner))

    @classmethod
    def offered(cls, state: StandardGame, actor: str | None) -> bool:
        return any(sheet.role == "extra" for sheet in state.characters.values())


def may_use(state: StandardGame, character: str, extra: str) -> bool:
    """An extra serves its owner's side, and one with no owner serves anybody."""
    owner = state.characters[extra].owner
    return owner is None or character == extra or state.allied(character, owner)


def require_use(play: Play[StandardGame], character: str, extra: str) -> None:
    state, sheet = play.state, play.state.characters[extra]
    if sheet.role not in ("extra", "block"):
        raise Refused("not_an_extra", f"Only an extra or a block can be used, and {sheet.name} is neither.")
    if not may_use(state, character, extra):
        whose = "the party" if sheet.owner == PLAYERS else state.name(sheet.owner)
        message = f"{sheet.name} belongs to {whose}, and {state.name(character)} is on another side."
        ways = [HandExtra(extra, character)] if state.characters[character].role is None else []
        play.waivable("not_their_extra", message, "It can be handed over.", *ways)
    if sheet.status != "active":
        play.waivable("out_of_action", f"{sheet.name} is out of the action until the scene ends.")
