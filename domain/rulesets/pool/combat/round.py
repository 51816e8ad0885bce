"""A conflict, and the actions of its present round."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ..rolling.roll import Roll
from ..settings import Resource

Phase = Literal["initiative", "intents", "rolls", "damage"]
Stage = Literal["open", "damage", "wound", "done", "void"]


class Cost(Struct, frozen=True):
    amount: int
    resource: Resource


class Intent(Struct, frozen=True):
    kind: Literal["attack", "check", "wait"]
    traits: tuple[str, ...] = ()
    target: str | None = None
    """Who is attacked, or opposes the check."""
    damage: str | None = None
    power: int | None = None
    """The power level that a check is made against."""
    cost: Cost | None = None
    name: str = ""
    """The name of a kept attack. Blank for a hidden NPC's. Otherwise it is the deed, in words."""


class Verdict(Struct, frozen=True):
    margin: int
    difficulty: int
    multiplier: int
    """What the damage roll is multiplied by: 0 for a miss."""

    @classmethod
    def of(cls, margin: int, difficulty: int) -> "Verdict":
        return cls(margin, difficulty, max(1, margin) if margin >= difficulty else 0)

    @property
    def hit(self) -> bool:
        return self.multiplier > 0


class Action(Struct, frozen=True):
    """One declared intent of the round, with its rolls and their results so far."""

    id: str
    entry: str
    """The number of the step that declared it, by which a line's `roll REF` can name it."""
    actor: str
    intent: Intent
    stage: Stage = "open"
    """What it waits for. It is void if one of its two characters dropped out before it was done."""
    roll: Roll | None = None
    defence: Roll | None = None
    verdict: Verdict | None = None
    damage: int | None = None

    @property
    def awaits_roll(self) -> bool:
        return self.stage == "open" and self.roll is None and self.intent.kind != "wait"

    @property
    def awaits_defence(self) -> bool:
        return self.stage == "open" and self.defence is None and self.intent.target is not None

    @property
    def under_way(self) -> bool:
        """Whether it has been rolled, and still awaits its resolution, damage or wound check."""
        return self.roll is not None and self.stage not in ("done", "void")

    def involves(self, character: str) -> bool:
        return character in (self.actor, self.intent.target)

    def named_by(self, entry: str | None) -> bool:
        """Whether a line's `roll REF`, if it has one, is this action's intent or one of its rolls."""
        return entry in (None, self.entry) or any(r and r.id == entry for r in (self.roll, self.defence))


class Combatant(Struct, frozen=True):
    character: str
    side: int
    initiative: int | None = None
    last: Intent | None = None
    """Their first intent of the round before, which `intend again` carries over."""


class Conflict(Struct, frozen=True):
    combatants: tuple[Combatant, ...]
    """In the order in which they were named, which breaks ties of initiative."""
    active: bool = True
    round: int = 1
    phase: Phase = "initiative"
    actions: tuple[Action, ...] = ()

    def combatant(self, character: str) -> Combatant | None:
        return next((each for each in self.combatants if each.character == character), None)

    def order(self) -> list[Combatant]:
        """Highest initiative first, and then those who have not rolled it."""
        return sorted(self.combatants, key=lambda each: (each.initiative is None, -(each.initiative or 0)))

    def sequence(self) -> list[Action]:
        """The actions in initiative order, each character's own in the order declared."""
        place = {each.character: index for index, each in enumerate(self.order())}
        return sorted(self.actions, key=lambda action: place.get(action.actor, len(place)))

    def at_stage(self, stage: Stage) -> list[Action]:
        return [action for action in self.sequence() if action.stage == stage]

    def action(self, id: str) -> Action:
        return next(action for action in self.actions if action.id == id)

    def actions_of(self, character: str) -> list[Action]:
        return [action for action in self.actions if action.actor == character]

    @property
    def rolls_begun(self) -> bool:
        """Whether an action or a defence has been rolled this round, which closes the intents."""
        return any(action.roll or action.defence for action in self.actions)

    @property
    def unsettled(self) -> bool:
        return any(action.under_way for action in self.actions)

    def change(self, id: str, /, **fields: Any) -> "Conflict":
        actions = tuple(replace(each, **fields) if each.id == id else each for each in self.actions)
        return replace(self, actions=actions)

    def interrupted(self, character: str) -> "Conflict":
        """The conflict with every unfinished action by or against a character cancelled."""
        return replace(self, actions=tuple(self._actions_without(character)))

    def without(self, character: str) -> "Conflict":
        others = tuple(each for each in self.combatants if each.character != character)
        return replace(self.interrupted(character), combatants=others)

    def _actions_without(self, character: str) -> Iterator[Action]:
        for action in self.actions:
            if not action.involves(character) or action.stage in ("done", "void"):
                yield action
            elif action.stage == "wound":
                yield replace(action, stage="done") if action.intent.target == character else action
            elif action.roll:
                yield replace(action, stage="void")
            # An intent not yet rolled is forgotten, so that one whose target has gone may choose again.
