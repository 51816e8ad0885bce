"""What a command is decided with: the log so far, who sent it, and where its dice come from."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.aggregate import CampaignAggregate, Request
from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import AnyGame, Event, Refused, Seat
from fatelog.domain.core.dice import Roller
from fatelog.domain.core.seat import EVERYONE, GM, GM_ONLY
from fatelog.domain.language.binding import bind
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.scope import Scope

from .storage.log import CampaignLog


class CommandContext(Struct, frozen=True):
    log: CampaignLog
    by: Seat
    roller: Roller
    judge: Seat = GM
    """Whose game the command is decided on. A player's preview uses their own, so that it cannot probe secrets."""
    audience: str = EVERYONE
    """Who may see the line. Naming a hidden label restricts it to that label's audience."""
    allowed: bool = False
    """Whether a player's line is taken to have the GM's word."""

    @property
    def number(self) -> int:
        """The number that the entry will have."""
        return self.log.head + 1

    def campaign(self) -> CampaignAggregate:
        return self.log.aggregate(self.judge)

    def request(self, parsed: ParsedLine) -> Request:
        return Request(parsed, self.by, self.roller, self.log, self.audience, self.allowed)

    def bind(
        self, parsed: ParsedLine, game: AnyGame | None = None, later: Scope | None = None
    ) -> tuple[ParsedLine, "CommandContext"]:
        """The line with ids for names, and this context restricted by any hidden label that the line names.

        Names are looked up in `game`, which is by default the game as the sender knows it.
        """
        log, audiences = self.log, []

        def step_of(ref: str) -> str:
            step, audience = log.step_of(ref, self.by)
            if audience not in (None, EVERYONE):
                audiences.append(audience)
            return step

        if parsed.waiver is not None:
            self.by.require_may_waive()
        if parsed.label and (use := log.label(parsed.label, self.by)) and log.stands(use.step):
            message = f"@{parsed.label} already names entry {use.step}."
            raise Refused("label_taken", message, "Choose another label.")
        command = bind(parsed.command, Scope(log.rules, game or log.game(self.by), step_of, later), self.by)
        return replace(parsed, command=command), replace(self, audience=audiences[-1]) if audiences else self

    def about(self, step: str) -> "CommandContext":
        """The context of a line about an earlier one. What the GM says of a hidden line is hidden too."""
        hidden = self.by.gm and self.log.heading(entry_of(step)).steps[0].audience != EVERYONE
        return replace(self, audience=GM_ONLY) if hidden else self

    def heading_step(
        self, parsed: ParsedLine, events: Iterable[tuple[Event[Any], str]], secret: bool = False
    ) -> Step:
        """The first step of an undo, a ruling or an import, which holds its line and is no move itself."""
        audience = GM_ONLY if secret else self.audience
        return Step(str(self.number), self.number, self.by, parsed, audience, (), tuple(events))
