"""One line being heard: who sent it, at what point, and with which dice."""

from functools import cached_property
from itertools import islice
from typing import Any

from msgspec.structs import replace

from ..domain import limits
from ..domain.dice import Roller
from ..domain.entry import Draft, entry_of
from ..domain.errors import NotAllowed, Refused
from ..domain.event import Event
from ..domain.game import AnyGame
from ..domain.language.binding import bind
from ..domain.language.grammar import Order
from ..domain.language.scope import Scope
from ..domain.seat import EVERYONE, GM, GM_ONLY, Seat
from ..domain.step import Step
from .chronicle import Chronicle, Standing


class Unrolled(Exception):
    """A preview has come to dice that are not yet rolled."""


def never_rolls(sides: int) -> int:
    raise Unrolled


class Hearing:
    def __init__(self, chronicle: Chronicle, standing: Standing, by: Seat, roller: Roller) -> None:
        self.chronicle = chronicle
        self.standing = standing
        self.by = by
        self.roller = roller
        self.number = standing.head.number + 1
        self.position = standing.head.position
        self.audience = EVERYONE
        """The widest that the line may have. Using a hidden label narrows it."""

    @cached_property
    def game(self) -> AnyGame:
        return self.chronicle.game(self.standing, GM)

    @cached_property
    def seen(self) -> AnyGame:
        """The game as the sender knows it."""
        return self.chronicle.game(self.standing, self.by)

    def scope(self, game: AnyGame, later: Scope | None = None) -> Scope:
        return Scope(self.chronicle.rules, game, self.step_of, later)

    def step_of(self, ref: str) -> str:
        step, audience = self.chronicle.step_of(ref, self.by, self.standing)
        if audience and audience != EVERYONE:
            self.audience = audience
        return step

    def bound(self, order: Order, scope: Scope | None = None) -> Order:
        if order.waiver is not None and not self.by.gm:
            raise NotAllowed("gm_only", "Only the GM may say `anyway`.", "Ask the GM to type the line.")
        if order.label:
            self._require_free(order.label)
        return replace(order, command=bind(order.command, scope or self.scope(self.seen), self.by))

    def _require_free(self, label: str) -> None:
        use = self.chronicle.indexes.label(label, self.by, self.standing.head.number)
        if use and self.stands(use.step):
            raise Refused("label_taken", f"@{label} already names entry {use.step}.", "Choose another label.")

    def struck_by(self, number: int) -> int | None:
        return self.chronicle.indexes.struck(number, number, self.standing.head.number).get(number)

    def stands(self, step: str) -> bool:
        """Whether a step is part of the game now. A replaced one is, in its new form."""
        number = entry_of(step)
        if "." not in step and self.struck_by(number) is None:
            return True
        for entry in islice(self.chronicle.lineage(self.standing.head.number, number), limits.REACH):
            if any(each.number == step for each in entry.game_steps):
                return True
        return False

    def concerns(self, step: str) -> None:
        """What the GM says about a hidden line may give it away, and so is hidden too."""
        if self.by.gm and self.chronicle.journal.entry(entry_of(step)).steps[0].audience != EVERYONE:
            self.audience = GM_ONLY

    def events_of(self, step: str) -> list[tuple[Event[Any], str]]:
        return list(self.chronicle.journal.entry(entry_of(step)).events)

    def narrowed(self, step: Step) -> Step:
        """The step, with its line no more public than this hearing allows."""
        return step if self.audience == EVERYONE else replace(step, audience=self.audience)

    def own_step(self, order: Order, events: list[tuple[Event[Any], str]], audience: str = EVERYONE) -> Step:
        """The step of a line that is no move in the game."""
        audience = self.audience if audience == EVERYONE else audience
        return Step(str(self.number), self.number, self.by, order, audience, (), tuple(events))


class Decision(Draft, frozen=True):
    """A draft, with the GM's game after it."""

    game: AnyGame
    unseen_from: str | None = None
    """In a preview, the step whose dice are not yet rolled. The draft stops short of it."""
