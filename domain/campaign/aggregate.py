"""The campaign: fatelog's one aggregate."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..core import AnyGame, Event, RuleSet, Seat, limits
from ..core.dice import DiceSource, Roller
from ..core.seat import EVERYONE
from ..core.trust import require_may_type_dice
from ..language.grammar import ParsedLine
from ..table.seats import PlayerSeated, SeatPlayer
from ..table.state import Past, Table, TableCommand, TableContext
from .decider import decide
from .entry import Decision, EntryDraft
from .fair_play import require_fair
from .leaving import close_behind_leavers
from .step import Step, evolve


class Request(Struct, frozen=True):
    """All that a decision depends on besides the campaign's state."""

    parsed: ParsedLine
    by: Seat
    roller: Roller
    past: Past
    audience: str = EVERYONE
    """Who may see the line. Naming a hidden label restricts it to that label's audience."""
    allowed: bool = False
    """Whether the GM has allowed this line, which its sender's seat might not."""


class CampaignAggregate(Struct, frozen=True):
    """The campaign as of one entry. `decide` gives the next entry, and `evolve` the campaign after it."""

    rules: RuleSet[Any]
    head: int
    """The latest entry's number."""
    position: int
    """The latest entry that changed the game and still stands."""
    table: Table
    game: AnyGame
    viewer: Seat
    """Whose knowledge `game` holds. For a player, it is folded from the public events alone."""

    def decide(self, request: Request) -> Decision:
        """The entry that a request makes. Raises `Refused` if the rules do not allow it."""
        step, game = self.step(request, str(self.head + 1))
        moves = not isinstance(request.parsed.command, TableCommand)
        if moves and not (request.by.gm or request.allowed):
            require_fair(self.rules, self.table, request.past, request.by, self.game, game)
        return Decision(self.position, moves, (step, *self._seating(request.by, game)), game)

    def evolve(self, entry: EntryDraft, base: AnyGame | None = None) -> "CampaignAggregate":
        """An undo or a ruling builds on an earlier position, whose game must be given as `base`."""
        head = self.head + 1
        game = evolve(base or self.game, entry.events, self.viewer)
        position = head if entry.moves else entry.base
        return replace(self, head=head, position=position, table=entry.evolve_table(self.table), game=game)

    def step(self, request: Request, number: str) -> tuple[Step, AnyGame]:
        """One step of the next entry, and the game after it."""
        parsed, by, origin = request.parsed, request.by, self.head + 1
        if not isinstance(parsed.command, TableCommand):
            step, game = decide(
                self.rules,
                self.game,
                parsed,
                number=number,
                origin=origin,
                by=by,
                roller=request.roller,
                allowed=request.allowed,
            )
            return step.restricted(request.audience), game
        if not by.gm:
            require_may_type_dice(self.game, parsed.command)
        dice = DiceSource(request.roller, getattr(parsed.command, "dice", None))
        context = TableContext(self.table, by, origin, dice, request.past, request.audience)
        parsed.command.decide_table(context)
        close_behind_leavers(context)
        dice.close()
        throws, events = tuple(dice.throws), tuple(context.events)
        return Step(number, origin, by, parsed, context.audience, throws, events), self.game

    def _seating(self, by: Seat, after: AnyGame) -> Iterable[Step]:
        """A player who makes a character plays it."""
        if by.gm:
            return
        if made := [
            id for id, each in after.characters.items() if each.pc and id not in self.game.characters
        ]:
            # Those who are gone stay on the seat for a while, since an undo can bring them back.
            forgotten = [id for id in by.plays if id not in after.characters][: -limits.RETIRED]
            plays = (*(id for id in by.plays if id not in forgotten and id not in made), *made)
            seat, number = replace(by, plays=plays), self.head + 1
            parsed = ParsedLine("", SeatPlayer(by.player, seat.plays))
            events: tuple[tuple[Event[Any], str]] = ((PlayerSeated(seat), EVERYONE),)
            yield Step(f"{number}.1", number, by, parsed, EVERYONE, (), events)
