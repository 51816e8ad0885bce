"""The secrets of another package's game. Its author has no scenarios of ours, so the kit looks harder for leaks."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, get_type_hints

import msgspec
from msgspec.structs import replace

from fatelog.domain.campaign.entry import StoredEntry
from fatelog.domain.core import AnyGame, FatelogError, Thing
from fatelog.domain.core.seat import EVERYONE
from fatelog.domain.language.arguments import Name, Text
from fatelog.domain.language.binding import spell
from fatelog.domain.language.scope import Scope
from fatelog.domain.packaged import characters, parts
from fatelog.domain.shared.cast import Reveal

from .world import TRACEABLE, Action, World

_FREE_TEXT = (Name, Text, Name | None, Text | None)


class PackagedWorld(World):
    def note_secrets(self, written: StoredEntry) -> None:
        """What the GM meant to hide is secret too, wherever the rules then put it."""
        command, game = written.steps[0].parsed.command, self.replayed[written.number][0]
        meant = _words([thing.name for thing in self._things(game) if thing.hidden])
        if _is_own(command) and getattr(command, "hidden", False):
            audiences = {audience for _, audience in written.events}
            assert audiences != {EVERYONE}, "what was meant to be hidden is public"
            meant |= _words(command) - _words([each.name for each in game.characters.values()])
        meant -= self.known
        super().note_secrets(written)
        if written.author == "GM" and not written.rewind:
            self.secrets |= meant

    def check_rules(self, entry: StoredEntry, base: AnyGame, after: AnyGame) -> None:
        public = self.replayed[entry.number][1]
        for sheet in public.characters.values():
            if isinstance(sheet, parts.Sheet) and sheet.hidden:
                self._check_blank(sheet)
        if isinstance(command := entry.steps[0].parsed.command, Reveal):
            hidden = {thing.id for thing in self._things(after) if thing.hidden}
            unseen = {thing.id for thing in self._things(after)} - {each.id for each in self._things(public)}
            assert command.secret not in hidden | unseen, "what was revealed is still hidden"

    def _check_blank(self, sheet: parts.Sheet) -> None:
        blank = type(sheet)(id=sheet.id, name=sheet.name, pc=sheet.pc)
        for field in self.clients[0]._repository.rules.fields:
            name = field.path.partition(".")[0]
            assert field.public or getattr(sheet, name) == getattr(blank, name), (
                f"the players are told the {name} of a hidden sheet"
            )

    def _things(self, game: AnyGame) -> list[Thing]:
        scope = Scope(self.clients[0]._repository.rules, game)
        return [thing for kind in scope.rules.reveals for thing in scope.things(kind)]


def rehearsal(world: World, script: Iterable[str]) -> Iterator[Action]:
    """All of a script, with a traceable word added to each name and text that the package's verbs are given.

    Then each line that could have been hidden is played again, hidden.
    """
    numbers, openly = count(1), []
    for line in script:
        try:
            parsed = world.clients[0]._repository.grammar.parse(line)
        except FatelogError:  # Only the forgiving reading understands it.
            parsed = None
        played = len(world.sent)
        if parsed and _is_own(parsed.command):
            traced = spell(_traced(parsed.command, numbers), waiver=parsed.waiver, label=parsed.label)
            yield Action("send", traced, dice=next(numbers))
            openly += [parsed.command] if getattr(parsed.command, "hidden", None) is False else []
        if len(world.sent) == played:
            yield Action("send", line, dice=next(numbers))
    for command in openly:
        yield Action("send", spell(replace(_traced(command, numbers), hidden=True)), dice=next(numbers))


def _traced(command: Any, numbers: Iterator[int]) -> Any:
    """The word goes last, so that the script's later lines still find a thing by the beginning of its name."""
    hints = get_type_hints(type(command), include_extras=True)
    texts = {name: getattr(command, name) for name in command.__struct_fields__ if hints[name] in _FREE_TEXT}
    return replace(command, **{name: f"{text} word{next(numbers)}x" for name, text in texts.items() if text})


def _is_own(command: object) -> bool:
    return isinstance(command, parts.Command) and not isinstance(command, characters.VERBS)


def _words(value: object) -> set[bytes]:
    return set(TRACEABLE.findall(msgspec.json.encode(value)))
