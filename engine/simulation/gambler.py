"""Random play for any rule set. It knows no verb: it draws on the menu, on what is owed, and on recorded games."""

import json
import re
from collections.abc import Sequence
from random import Random
from typing import Any

from fatelog.projections.core.menu import Input, Menu
from fatelog.projections.core.subjects import leaves, plain

from ..api import Campaign, Request
from ..commands.script import lines_of

_NOT_PLAY = re.compile(r"(rules|expect|refuse|preview|odds|help|why)\b")
HISTORY = re.compile(r"(undo|redo|overrule|insert|dispute|uphold)\b")
_DICE = re.compile(r" dice [-+0-9,]+")
_LABEL = re.compile(r" @[\w.-]+\s*(#.*)?$")
_RARE = {"House rules": 0.3, "History": 0, "Seats": 0.1, "Scenes and sessions": 0.5, "Talk": 0.3}
_ODD_NAMES = ["Åsa", "李雷", "O'Neil", 'The "Ox"', "with", "a,b", "<b>", "=1+1", "scene", "roll", "7"]


def lines_played(script: str) -> list[str]:
    """A script's lines, without its checks and questions."""
    return [line.strip() for _, line in lines_of(script) if not _NOT_PLAY.match(line.strip())]


def bare(line: str) -> str:
    return _LABEL.sub("", _DICE.sub("", line))


Games = Sequence[Sequence[str]]
"""Recorded games, each as its lines."""


class Gambler:
    def __init__(self, games: Games, random: Random) -> None:
        self.random = random
        self.games = games
        self.guide = list(random.choice(self.games))
        # Following a recorded game for a while reaches situations that chance alone would not.
        self.faithful = random.randint(min(3, len(self.guide)), len(self.guide))
        self.texts = 0

    def request(self, campaign: Campaign) -> Request:
        """A line or a typed command, which may well be illegal."""
        random = self.random
        if self.faithful > 0 and self.guide:
            self.faithful -= 1
            return self.guide.pop(0)
        luck = random.random()
        if luck < 0.4 and (lines := [line for debt in campaign.owed() if debt.yours for line in debt.lines]):
            return random.choice(lines)
        if luck < 0.5 and self.guide:
            return bare(self.guide.pop(0))
        if luck < 0.6:
            return bare(random.choice(random.choice(self.games)))
        return self.command(campaign)

    def command(self, campaign: Campaign) -> Request:
        menu = campaign.commands()
        weights = [
            _RARE.get(offer.topic, 1) * (0.2 if offer.verb == "retire" else 1) for offer in menu.commands
        ]
        if not any(weights):
            return 'say "Pass the dice."'
        (offer,) = self.random.choices(menu.commands, weights)
        command: dict[str, Any] = {"type": offer.type}
        if offer.actors and not (offer.without_actor and self.random.random() < 0.5):
            command["actor"] = self.random.choice(offer.actors)
        given = {field.keyword: self.random.random() < 0.25 for field in offer.fields}
        for field in offer.fields:
            if field.required or given[field.keyword] or field.input.control == "pairs":
                value = self.value(field.input, menu, command, campaign.head)
                command |= {} if value is None else {field.name: value}
        if self.random.random() < 0.08:
            command["anyway"] = "house ruling"
        return command

    def house_rule(self, campaign: Campaign) -> str:
        """Nudge one setting."""
        settings = plain(campaign._view().game.settings)
        key, value = self.random.choice(
            [each for each in leaves(settings) if not re.search(r"\.\d", each[0])]
        )
        if isinstance(value, bool | list):
            value = value[1:] if isinstance(value, list) else not value
        elif isinstance(value, int):
            value = self.random.choice([0, value + 1, value - 1, value * 3])
        return f"house {json.dumps(key)} {json.dumps(value)}"

    def value(self, input: Input, menu: Menu, command: dict[str, Any], head: int) -> Any:
        random = self.random

        def part(index: int = 0) -> Any:
            return self.value(input.parts[index], menu, command, head)

        match input.control:
            case "flag":
                return True
            case "number":
                return random.choice(
                    [0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 8, -1, 30, 10**9 if random.random() < 0.1 else 1]
                )
            case "choice":
                return self.choice(input, menu, command)
            case "many" | "sides":
                return [
                    each
                    for _ in range(random.choice([1, 1, 2, 2, 3]) + (input.control == "sides"))
                    if (each := part())
                ]
            case "pairs":
                return {key: part(1) for _ in range(random.choice([0, 1, 1, 2, 3])) if (key := part())}
            case "entry":
                return str(max(1, head - random.randint(0, 3))) if random.random() < 0.3 else None
            case "dice":
                return random.choice([None, None, "++-0", "----", "++++", "6,1,10"])
        if input.things and random.random() < 0.6 and (suggested := self.choice(input, menu, command)):
            return suggested
        return self.text()

    def choice(self, input: Input, menu: Menu, command: dict[str, Any]) -> str | None:
        owner = command.get(input.of or "")
        things = [
            t.id for t in menu.things.get(input.things or "", ()) if not owner or t.owner in (None, owner)
        ]
        options = [*input.options, *things, *(["knack"] if input.open else [])]
        return self.random.choice(options) if options else None

    def text(self) -> str:
        """Mostly a word used nowhere else, so that it can be traced."""
        self.texts += 1
        luck = self.random.random()
        if luck < 0.2:
            return self.random.choice(["+1", "-1", "2", "0", "true", "2d6", "4dF+1"])
        return self.random.choice(_ODD_NAMES) if luck < 0.25 else f"word{self.texts}x"
