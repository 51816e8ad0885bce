"""The lines that would play a step again in another campaign, where numbers and ids are different."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from fatelog.domain.campaign.decider import decide
from fatelog.domain.campaign.step import Step
from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.domain.core import AnyGame, Command, FatelogError, RuleSet, Unknown
from fatelog.domain.core.dice import FATE, LoadedDice, typed_form
from fatelog.domain.core.seat import GM
from fatelog.domain.language.binding import bind, named, spell
from fatelog.domain.language.kinds import EntryRef
from fatelog.domain.language.scope import Scope
from fatelog.domain.language.syntax import syntax_of
from fatelog.domain.table.state import TableCommand

_ID = re.compile(r"(?<=:)[0-9]+(?:\.[0-9]+)?")
_REASON = "as it was played"


class ScriptWriter:
    """Spells steps as lines. A spelling is kept only if, tried on the game as it then was, it gives the same facts."""

    def __init__(self, rules: RuleSet[Any], label: Callable[[str], str], numbers: Mapping[str, int]) -> None:
        """`label` gives a step a label, and `numbers` has the new entry of each step written so far."""
        self._rules = rules
        self._label = label
        self._numbers = numbers

    def lines(self, step: Step, game: AnyGame) -> tuple[list[str], bool]:
        """The line, after any `load dice`, and whether today's rules make of it what the log has."""
        command, waiver = step.parsed.command, step.parsed.waiver
        scope = Scope(self._rules, game)
        refs = _entry_fields(command)
        implied = {field: None for field in refs if syntax_of(type(command)).defaults.get(field, "") is None}
        forms = [replace(command, **implied), command] if implied else [command]
        forms += [each.from_the_gm() for each in forms if each.from_the_gm() != each]
        for reason in dict.fromkeys((waiver, waiver or _REASON)):
            for by_name in (True, False):
                for bare in forms:
                    for typed, loaded in _ways_to_throw(bare, step):
                        if self._repeats(
                            step,
                            game,
                            spell(typed, scope if by_name else None, reason),
                            loaded,
                            reason != waiver,
                        ):
                            return self._written(typed, scope if by_name else None, reason, loaded), True
        typed, loaded = list(_ways_to_throw(command, step))[-1]
        return self._written(typed, scope, waiver, loaded), False

    def _repeats(self, step: Step, game: AnyGame, line: str, loaded: str, waived: bool) -> bool:
        try:
            parsed = vocabulary(self._rules).grammar.parse(line)
            parsed = replace(
                parsed, command=bind(parsed.command, Scope(self._rules, game, self._written_step), GM)
            )
            if isinstance(parsed.command, TableCommand):
                return replace(parsed.command, **_undiced(parsed.command)) == replace(
                    step.parsed.command, **_undiced(parsed.command)
                )
            again, _ = decide(
                self._rules,
                game,
                parsed,
                number=step.number,
                origin=step.origin,
                by=GM,
                roller=LoadedDice(loaded),
            )
        except FatelogError:
            return False
        return _effects(again, waived) == _effects(step, waived)

    def _written_step(self, ref: str) -> str:
        if ref not in self._numbers:
            raise Unknown("unknown_entry", f"Step {ref} is not in the script.")
        return ref

    def _written(
        self, command: Command[Any], scope: Scope | None, waiver: str | None, loaded: str
    ) -> list[str]:
        refs = {field: getattr(command, field) for field in _entry_fields(command)}
        line = spell(
            replace(command, **{f: f"@{self._label(step)}" for f, step in refs.items()}), scope, waiver
        )
        if scope is None:  # Only ids tell twins apart, and an id holds the number of the step that made it.
            ids = {
                id: _ID.sub(lambda n: str(self._numbers.get(n[0], n[0])), id, 1) for _, id in named(command)
            }
            line = re.sub(r'"([^"]*)"', lambda found: f'"{ids.get(found[1], found[1])}"', line)
        return [f"load dice {loaded}", line] if loaded else [line]


def _entry_fields(command: Command[Any]) -> list[str]:
    kinds = syntax_of(type(command)).kinds
    return [field for field, kind in kinds.items() if isinstance(kind, EntryRef) and getattr(command, field)]


def _undiced(command: Command[Any]) -> dict[str, None]:
    return {"dice": None} if hasattr(command, "dice") else {}


def _ways_to_throw(command: Command[Any], step: Step) -> Iterator[tuple[Command[Any], str]]:
    """The command with its own `dice`, if that might do, and with the faces to load instead."""
    throws = [throw for throw in step.throws if throw.faces]
    groups = [typed_form(throw.faces, throw.sides) for throw in throws]
    sides = {throw.sides for throw in throws}
    if hasattr(command, "dice") and len(sides) == 1:
        yield replace(command, dice=("" if sides == {FATE} else ",").join(groups)), ""
    yield replace(command, **_undiced(command)), " ".join(groups)


def _effects(step: Step, waived: bool) -> tuple[object, ...]:
    return step.facts(), waived or step.waived(), [replace(throw, source="typed") for throw in step.throws]
