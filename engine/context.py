"""One line being heard: who sent it, at what point, and with which dice."""

from functools import cached_property
from itertools import islice
from typing import Any

from msgspec.structs import replace

from fatelog.domain.campaign.entry import EntryDraft, entry_of
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import AnyGame, Event, NotAllowed, Refused, Seat, limits
from fatelog.domain.core.dice import Roller
from fatelog.domain.core.seat import EVERYONE, GM, GM_ONLY
from fatelog.domain.language.binding import bind
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.scope import Scope

from .storage.repository import CampaignRepository, Checkpoint


class Unrolled(Exception):
    """A preview has come to dice that are not yet rolled."""


def never_rolls(sides: int) -> int:
    raise Unrolled


class CommandContext:
    def __init__(
        self, repository: CampaignRepository, checkpoint: Checkpoint, by: Seat, roller: Roller
    ) -> None:
        self.repository = repository
        self.checkpoint = checkpoint
        self.by = by
        self.roller = roller
        self.number = checkpoint.head.number + 1
        self.position = checkpoint.head.position
        self.audience = EVERYONE
        """The widest that the line may have. Using a hidden label narrows it."""

    @cached_property
    def game(self) -> AnyGame:
        return self.repository.game(self.checkpoint, GM)

    @cached_property
    def seen(self) -> AnyGame:
        """The game as the sender knows it."""
        return self.repository.game(self.checkpoint, self.by)

    def scope(self, game: AnyGame, later: Scope | None = None) -> Scope:
        return Scope(self.repository.rules, game, self.step_of, later)

    def step_of(self, ref: str) -> str:
        step, audience = self.repository.step_of(ref, self.by, self.checkpoint)
        if audience and audience != EVERYONE:
            self.audience = audience
        return step

    def bound(self, order: ParsedLine, scope: Scope | None = None) -> ParsedLine:
        if order.waiver is not None and not self.by.gm:
            raise NotAllowed("gm_only", "Only the GM may say `anyway`.", "Ask the GM to type the line.")
        if order.label:
            self._require_free(order.label)
        return replace(order, command=bind(order.command, scope or self.scope(self.seen), self.by))

    def _require_free(self, label: str) -> None:
        use = self.repository.indexes.label(label, self.by, self.checkpoint.head.number)
        if use and self.stands(use.step):
            raise Refused("label_taken", f"@{label} already names entry {use.step}.", "Choose another label.")

    def struck_by(self, number: int) -> int | None:
        return self.repository.indexes.struck(number, number, self.checkpoint.head.number).get(number)

    def stands(self, step: str) -> bool:
        """Whether a step is part of the game now. A replaced one is, in its new form."""
        number = entry_of(step)
        if "." not in step and self.struck_by(number) is None:
            return True
        for entry in islice(self.repository.lineage(self.checkpoint.head.number, number), limits.REACH):
            if any(each.number == step for each in entry.game_steps):
                return True
        return False

    def concerns(self, step: str) -> None:
        """What the GM says about a hidden line may give it away, and so is hidden too."""
        if self.by.gm and self.repository.entries.entry(entry_of(step)).steps[0].audience != EVERYONE:
            self.audience = GM_ONLY

    def events_of(self, step: str) -> list[tuple[Event[Any], str]]:
        return list(self.repository.entries.entry(entry_of(step)).events)

    def narrowed(self, step: Step) -> Step:
        """The step, with its line no more public than this hearing allows."""
        return step if self.audience == EVERYONE else replace(step, audience=self.audience)

    def own_step(
        self, order: ParsedLine, events: list[tuple[Event[Any], str]], audience: str = EVERYONE
    ) -> Step:
        """The step of a line that is no move in the game."""
        audience = self.audience if audience == EVERYONE else audience
        return Step(str(self.number), self.number, self.by, order, audience, (), tuple(events))


class Decision(EntryDraft, frozen=True):
    """A draft, with the GM's game after it."""

    game: AnyGame
    unseen_from: str | None = None
    """In a preview, the step whose dice are not yet rolled. The draft stops short of it."""
