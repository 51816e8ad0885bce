"""The state of a FATEKit game."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from ..fate_common.rolling.roll import Roll
from ..fate_common.settings import Slot
from ..fate_common.state import FateGame, without_keys
from .settings import KitSettings

GearStunt = Literal["range", "burn", "area", "bonus", "specialty", "trapping", "consequence", "effect"]


class Gear(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    owner: str
    stunts: tuple[GearStunt, ...]
    aspects: tuple[str, ...] = ()
    """The ids of the gear's aspects."""
    burned: bool = False

    @property
    def cost(self) -> int:
        return len(self.stunts)


class Task(Struct, frozen=True, kw_only=True):
    """What a roll is for, beyond its `aim`."""

    time: str | None = None
    quality: int | None = None
    gear: str | None = None
    """The id of the gear that is in use, or is to be restored."""
    stunts: tuple[GearStunt, ...] = ()
    aspects: tuple[str, ...] = ()
    """`stunts` and `aspects` describe the gear that is being acquired."""
    area: bool = False
    pushed: tuple[str, ...] = ()
    along: bool = False
    border: tuple[str, str] | None = None
    lower: bool = False
    blocks: str | None = None


class Block(Struct, frozen=True):
    character: str
    action: str
    strength: int


class Terms(Struct, frozen=True):
    """An offer to give in, in place of the defence against a roll."""

    id: str
    character: str
    roll: str
    text: str


class KitGame(FateGame, frozen=True, kw_only=True):
    actions = {
        "engage": "engage",
        "maneuver": "maneuver",
        "attack": "attack",
        "defend": "defend",
        "block": "block",
        "move": "move",
        "sprint": "move",
        "push": "move",
        "clear": "maneuver",
        "barrier": "engage",
        "heal": "engage",
        "initiative": "engage",
        "acquire": "defend",
        "repair": "defend",
        "hit": "defend",
        "contest": "engage",
    }

    settings: KitSettings
    gm_points: int | None = None
    gear: dict[str, Gear] = {}
    tasks: dict[str, Task] = {}
    """The task of each character's latest roll."""
    spin: dict[str, tuple[int, ...]] = {}
    """Each character's Spin markers, as the numbers of the turns in which they were gained."""
    blocks: tuple[Block, ...] = ()
    initiative: dict[str, tuple[int, int]] = {}
    """Each character's initiative total and skill rating in the running conflict."""
    used: dict[str, tuple[str, ...]] = {}
    """The aspects that each character, or the GM, used in turn `used_in`."""
    used_in: int = 0
    terms: tuple[Terms, ...] = ()
    declared: dict[str, str] = {}
    """The entry of each character's latest declaration in this scene, oldest first."""
    downtime: tuple[int, int] | None = None
    """The scene and session counts when the last scenario ended. Downtime lasts until either changes."""

    def throws_dice(self, character: str) -> bool:
        return self.settings.gm_rolls or self.is_pc(character)

    def source_name(self, id: str) -> str | None:
        return self.gear[id].name if id in self.gear else super().source_name(id)

    def gear_of(self, character: str) -> list[Gear]:
        return [gear for gear in self.gear.values() if gear.owner == character]

    def intact_gear(self, owner: str | None) -> list[Gear]:
        return [gear for gear in self.gear.values() if owner in (None, gear.owner) and not gear.burned]

    def with_gear(self, gear: Gear) -> Self:
        return replace(self, gear={**self.gear, gear.id: gear})

    def extra_slots(self, character: str) -> dict[str, Slot]:
        """The consequence slots that stunts and gear add, as copies of the lightest: mild_2, mild_3 and so on."""
        plain = {name: slot for name, slot in self.settings.slots.items() if not (slot.trait or slot.extreme)}
        if not plain:
            return {}
        name = min(plain, key=lambda each: plain[each].shifts)
        count = sum(stunt.consequence for stunt in self.stunts_of(character))
        count += sum(gear.stunts.count("consequence") for gear in self.intact_gear(character))
        held = (slot for slot in self.consequences(character) if slot not in self.settings.slots)
        return dict.fromkeys((*(f"{name}_{n + 2}" for n in range(count)), *held), plain[name])

    def block_on(self, character: str, action: str) -> Block | None:
        """The strongest block that someone else holds against this action."""
        covers = (action, "move") if self.actions[action] == "move" else (action,)
        holding = (each for each in self.blocks if each.character != character and each.action in covers)
        return max(holding, key=lambda block: block.strength, default=None)

    def hurdle(self, roll: Roll) -> int | None:
        block = self.block_on(roll.actor, roll.action)
        return block.strength if block else None

    def offers(self) -> list[Terms]:
        """The concessions that await an answer. One lapses once its defence is rolled or no longer needed."""
        awaited = {(roll.id, target) for roll in self.rolls.values() for _, target in roll.awaited()}
        return [each for each in self.terms if (each.roll, each.character) in awaited]

    def released(self, character: str) -> Self:
        blocks = tuple(block for block in self.blocks if block.character != character)
        return replace(super().released(character), blocks=blocks)

    def cleared(self) -> Self:
        return replace(super().cleared(), spin={}, blocks=(), used={}, terms=(), declared={})

    def set_aside(self) -> Self:
        return replace(super().set_aside(), tasks={}, initiative={}, used_in=0)

    def without(self, character: str) -> Self:
        return replace(
            super().without(character),
            gear={id: gear for id, gear in self.gear.items() if gear.owner != character},
            tasks=without_keys(self.tasks, character),
            spin=without_keys(self.spin, character),
            initiative=without_keys(self.initiative, character),
            declared=without_keys(self.declared, character),
        )
