"""A move being decided: the game so far, and the ways to emit events, roll dice and refuse."""

from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from .command import Command
from .dice import FATE, DiceSource, Throw
from .errors import NotAllowed, Refused, Suggestion
from .event import Event, NoticeGiven, RuleWaived
from .game import Character, G
from .ruleset import RuleSet
from .seat import EVERYONE, GM_ONLY, Seat


class Play(Generic[G]):
    """What `Command.decide` works with. `state` follows each event as it is emitted."""

    def __init__(
        self,
        rules: RuleSet[G],
        state: G,
        command: Command[G],
        *,
        step: str,
        by: Seat,
        dice: DiceSource,
        waiver: str | None,
        cleared: bool,
    ) -> None:
        self.rules = rules
        self.state = state
        self.command = command
        self.step = step
        """This step's number, which a replay keeps. A roll takes it as its id, so that a REF names it."""
        self.by = by
        self.cleared = cleared or by.gm
        """Whether the line has the GM's word: it is theirs, they allowed it, or it has been played before."""
        self.events: list[tuple[Event[Any], str]] = []
        self.concealed = False
        self.waived: dict[str, RuleWaived] = {}
        self._dice = dice
        self._waiver = waiver
        self._made: dict[str, int] = {}

    def emit(self, event: Event[Any], *, hidden: bool = False) -> None:
        """Record a fact. Players see a game folded from the facts that are not hidden."""
        self.state = event.evolve(self.state)
        self.events.append((event, GM_ONLY if hidden else EVERYONE))
        self.concealed |= hidden

    def emit_on(self, character: Character, event: Event[Any]) -> None:
        """Record a fact about a sheet, as secret as the sheet is."""
        self.emit(event, hidden=character.hidden)

    def notice(self, text: str, *, hidden: bool = False) -> None:
        self.emit(NoticeGiven(text), hidden=hidden)

    def conceal(self) -> None:
        """Keep the line from the players. A hidden event, or naming a hidden thing, does so already."""
        self.concealed = True

    def new_id(self, role: str) -> str:
        """An id made of the step's number and the thing's role in it, so that it survives a replay."""
        count = self._made[role] = self._made.get(role, 0) + 1
        return f"{role}:{self.step}" if count == 1 else f"{role}:{self.step}:{count}"

    def roll(
        self, character: str, purpose: str, count: int = 4, sides: int = FATE, *, typed: bool = True
    ) -> tuple[int, ...]:
        """Throw dice. A replay finds them again by character and purpose, so both must be stable.

        `typed=False` leaves the line's own `dice` alone, for a throw made on somebody else's behalf.
        """
        return self._dice.throw(character, purpose, count, sides, typed)

    @property
    def throws(self) -> tuple[Throw, ...]:
        """The dice that this step has thrown so far."""
        return tuple(self._dice.throws)

    def pin(self, **fields: Any) -> None:
        """Store in the command what it answered, so that a replay cannot answer something else."""
        self.command = replace(self.command, **fields)

    def waivable(self, code: str, message: str, hint: str = "", *suggestions: Struct | Suggestion) -> None:
        """A rule of procedure is broken: refuse, unless the GM said `anyway`."""
        if self._waiver is None:
            error = Refused(code, message, f'{hint} The GM may add `anyway "reason"`.'.strip(), *suggestions)
            error.waivable = True
            raise error
        self.waived[message] = RuleWaived(code, message, self._waiver)

    def permit(self, allowed: bool, message: str, hint: str = "") -> None:
        """Check the sender's seat. The GM always passes, and a replay does not ask again."""
        if not (allowed or self.cleared):
            raise NotAllowed("not_allowed", message, hint)
