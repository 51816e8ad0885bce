"""What a player's copy withholds, and which steps cannot be judged without it."""

from collections.abc import Sequence

import msgspec

from fatelog.domain.campaign.step import Step
from fatelog.domain.core import AnyGame, Command, FatelogError
from fatelog.domain.table.retraction import Retract
from fatelog.domain.table.sharing import ConfideThing, RevealEntry
from fatelog.domain.table.state import TableCommand


class WithheldMove(Command[AnyGame], frozen=True):
    """Stands in for a move whose line is a secret. It is never stored in a campaign."""


class WithheldLine(TableCommand, frozen=True):
    """The same, for a line that is no move."""


def rests_on_secrets(game: AnyGame, steps: Sequence[Step], refusal: Exception | None) -> bool:
    """Whether a secret may be why the players' game decides otherwise. `steps` are as stored, and as decided again.

    Only what a hidden thing takes part in is excused. A secret elsewhere in the game is no excuse.
    """
    command = steps[0].parsed.command
    if isinstance(command, Retract | RevealEntry | ConfideThing):
        return True
    if isinstance(refusal, FatelogError) and refusal.code == "unknown_entry":  # Its label may be retracted.
        return True
    if any(event.reveals for step in steps for event, _ in step.events):
        return True
    unknown = [each.id for each in game.characters.values() if not each.known]
    if getattr(command, "roll", None) and any(map(game.engaged, unknown)):
        return True
    named = msgspec.json.encode([(step.parsed.command, step.throws, step.events) for step in steps])
    return any(msgspec.json.encode(id) in named for id in unknown)
