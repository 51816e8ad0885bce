"""A roll of the pool, with every number that went into its result."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

RollKind = Literal["check", "attack", "defence", "wound", "opposition"]
Outcome = Literal["success", "fail"]


class Roll(Struct, frozen=True, kw_only=True):
    id: str
    """The step that made it. The rolls of one `roll all` share theirs."""
    kind: RollKind
    character: str
    traits: tuple[str, ...]
    power: int | None
    """None for a hidden NPC: the table learns only the steps."""
    steps: int
    primary: str | None = None
    stat_dice: int = 0
    extra: int = 0
    dice: tuple[int, ...] = ()
    spare: tuple[int, ...] = ()
    """Dice that an amendment took out of the pool. A later one reuses them, so none is rolled twice."""
    automatic: int = 0
    bonus: int = 0
    wound_penalty: int = 0
    off_balance_penalty: int = 0
    successes: int = 0
    opposing_power: int | None = None
    opposing_steps: int | None = None
    difficulty: int | None = None
    outcome: Outcome | None = None
    """An attack and its defence have none until the round is resolved."""
    opponent: str | None = None
    opposition: int | None = None
    """The opponent's successes, once they have answered a check outside the round."""

    @property
    def answers(self) -> bool:
        """Whether it is rolled against another's attack or check."""
        return self.kind in ("defence", "opposition")

    @property
    def modifier(self) -> int:
        """All that is added to the dice."""
        return self.automatic + self.bonus - self.wound_penalty - self.off_balance_penalty

    def judged(self, difficulty: int, won: bool) -> "Roll":
        return replace(self, difficulty=difficulty, outcome="success" if won else "fail")
