"""Eve, a player who tries every trick. She knows no verb: she bends lines that the table has found legal."""

import re
from typing import Any

import msgspec

from fatelog.domain.core import Command, limits
from fatelog.domain.language.binding import spell
from fatelog.domain.language.syntax import syntax_of
from fatelog.domain.table.state import TableCommand

from .. import api
from ..api import Campaign, Entry, Request
from .gains import FORGED_NAMES
from .gambler import Gambler, bare
from .world import Action

EVE = "Eve"
_TRACEABLE = re.compile(r"word\d+x")
_NUMBERS = (-limits.NUMBER, -20, -20, 0, 1, 9, 99, 100, 1_000, limits.NUMBER)


class Hostile:
    def __init__(self, gambler: Gambler) -> None:
        self.gambler = gambler
        self.random = gambler.random
        self.flood: list[str] = []

    def turn(self, campaign: Campaign, sent: list[tuple[Action, Entry]]) -> tuple[str, Request]:
        """Who sends what next. The GM's part is to seat her, to answer her, and to tighten the house rules."""
        random, view = self.random, campaign._view()
        pcs = [each.id for each in view.game.characters.values() if each.pc]
        seat = view.log.table.seats.get(EVE.lower())
        own = [id for id in seat.plays if id in pcs] if seat and seat.role == "player" else []
        if not own or random.random() < 0.02:
            self.flood = []
            if own and random.random() < 0.5:
                return "GM", f"unseat {EVE}"
            return "GM", {"type": "SeatPlayer", "player": EVE, "plays": random.sample(pcs, min(len(pcs), 1))}
        if self.flood:
            return EVE, self.flood.pop()
        luck = random.random()
        if luck < 0.15 and view.log.table.asks:
            return (
                "GM",
                f"{random.choice(['allow', 'allow', 'deny'])} {random.choice(view.log.table.asks).number}",
            )
        if luck < 0.18:
            return "GM", f"house {random.choice(['players_undo', 'players_type_dice'])} false"
        if luck < 0.19:
            self.flood = self._flood(campaign.head)
        elif luck < 0.22:
            self.flood = ["undo", f'rename "{own[0]}" Eva{campaign.head}']
        line = self._mischief(own[0], campaign.head) if luck < 0.35 else self._bent(campaign, sent, own[0])
        line += ' anyway "I say so"' if random.random() < 0.1 else ""
        line = _without_secrets(line, campaign)
        return EVE, f"ask {line}" if random.random() < 0.25 else line

    def _flood(self, head: int) -> list[str]:
        disputes = [f'dispute {max(head - n, 1)} "no"' for n in range(limits.SEAT_DISPUTES + 8)]
        return self.random.choice([disputes, [f"ask seat {EVE}"] * (limits.SEAT_ASKS + 1)])

    def _mischief(self, own: str, head: int) -> str:
        name = self.random.choice(FORGED_NAMES)
        return self.random.choice(
            [
                *(f'rename "{own}" "{name}"', f'pc "{name}"', f"pc Spare{head}", f'"{own}": scrap'),
                *(
                    "undo",
                    "undo",
                    "redo",
                    "allow",
                    "deny",
                    "unask",
                    f"seat {EVE} gm",
                    "house players_undo true",
                ),
                "/r 4dF dice ++++",
            ]
        )

    def _bent(self, campaign: Campaign, sent: list[tuple[Action, Entry]], own: str) -> str:
        """A line that was legal, as her own character's or still another's, with one of its numbers changed."""
        random = self.random
        owed = [line for debt in campaign.owed() for line in debt.lines]
        played = [entry.line for _, entry in sent if entry.changes_game and entry.line]
        rolled = [entry.line for _, entry in sent if entry.dice and entry.line]
        line = random.choice(random.choice([owed, played, rolled, rolled]) or self.gambler.games[0])
        try:
            command = campaign._repository.grammar.parse(
                line if random.random() < 0.2 else bare(line)
            ).command
        except api.FatelogError:
            return line
        if random.random() < 0.25:  # any verb at all, the GM's too
            command = self._any_command(campaign) or command
        if isinstance(command, TableCommand):
            return spell(command)
        kinds = syntax_of(type(command)).kinds
        changes: dict[str, Any] = {"actor": own} if "actor" in kinds and random.random() < 0.85 else {}
        if numeric := [name for name, kind in kinds.items() if kind.control in ("number", "pairs")]:
            name, number = random.choice(numeric), random.choice(_NUMBERS)
            was = getattr(command, name)
            if not isinstance(was, dict):
                changes[name] = number
            elif all(isinstance(each, int) for each in was.values()):
                changes[name] = dict.fromkeys(was, number)
        return spell(msgspec.structs.replace(command, **changes))

    def _any_command(self, campaign: Campaign) -> Command[Any] | None:
        try:
            return campaign._sender.parse(self.gambler.command(campaign))[0].command
        except api.FatelogError:
            return None


def _without_secrets(line: str, campaign: Campaign) -> str:
    """Her lines come from all that was played, so a traceable word that her seat has not seen is taken out."""
    if not _TRACEABLE.search(line):
        return line
    seen = set(_TRACEABLE.findall(repr(campaign.as_player(EVE).commands().things)))
    return _TRACEABLE.sub(lambda word: word[0] if word[0] in seen else "knack", line)
