"""Writes docs/reference/ from the code's own descriptions: make docs"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from fatelog.adapters.cli import COMMANDS
from fatelog.adapters.cli import fatelog as command_line
from fatelog.adapters.web.checker import checker_page
from fatelog.domain.campaign.vocabulary import SHARED_COMMANDS, SHARED_EVENTS, TABLE_COMMANDS, TABLE_EVENTS
from fatelog.domain.core import Command, Event
from fatelog.domain.language.binding import for_players
from fatelog.domain.language.grammar import Grammar
from fatelog.engine.registry import registry
from fatelog.projections.core.help import by_topic

FOLDER = Path(__file__).with_name("reference")
_GENERATED = "<!-- Written by docs/generate.py. Change the code's descriptions, then run `make docs`. -->"


def pages() -> dict[str, str]:
    found = {
        "verbs.md": _verbs("every rule set", (*SHARED_COMMANDS, *TABLE_COMMANDS)),
        "events.md": _events(),
        "command-line.md": _command_line(),
    }
    for mechanics in registry.mechanics:
        found[f"verbs-{mechanics}.md"] = _verbs(
            _players_of(mechanics), registry.plugin(mechanics).rules.commands
        )
    texts = {name: "\n".join((_GENERATED, *lines)).rstrip() + "\n" for name, lines in found.items()}
    return texts | {"checker.html": checker_page()}


def _players_of(mechanics: str) -> str:
    return ", ".join(f"`{name}`" for name, each in registry.mechanics_of.items() if each == mechanics)


def _row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


def _table(*headings: str) -> Iterator[str]:
    yield from ("", _row(*headings), "|---" * len(headings) + "|")


def _verbs(title: str, commands: Iterable[type[Command[Any]]]) -> Iterator[str]:
    yield f"# Verbs of {title}\n"
    yield "[The table language](../language.md) says how a line is read. Brackets mark what may be left out, and"
    yield "Type is the command's name in JSON. The GM may send any line, and a player those not marked GM."
    for topic, syntaxes in by_topic(Grammar(commands)).items():
        yield f"\n## {topic}"
        yield from _table("Line", "Meaning", "Type")
        for each in syntaxes:
            who = "" if for_players(each.command) else " (GM)"
            yield _row(f"`{each.usage}`", each.help + who, f"`{each.command.__name__}`")


def _events() -> Iterator[str]:
    yield "# Event catalogue\n"
    yield "Each event is stored under its name. Fields hold the ids of characters and things, not their names."
    yield "A server's `/openapi.json` gives every field's type."
    groups: dict[str, Iterable[type[Event[Any]]]] = {"Every rule set": (*SHARED_EVENTS, *TABLE_EVENTS)}
    groups |= {_players_of(each): registry.plugin(each).rules.events for each in registry.mechanics}
    for title, events in groups.items():
        yield f"\n## {title}"
        yield from _table("Event", "Meaning", "Fields")
        for event in sorted(events, key=lambda each: each.__name__):
            version = f" (version {event.version})" if event.version > 1 else ""
            yield _row(
                f"`{event.__name__}`{version}", event.__doc__ or "", ", ".join(event.__struct_fields__)
            )


def _command_line() -> Iterator[str]:
    root = click.Context(command_line, info_name="fatelog")
    shared = {parameter.name for parameter in command_line.params}
    yield "# The command line\n"
    yield "Results go to standard output and messages to standard error. The exit status is 0 when done, 1 when the"
    yield "rules refuse or a check fails, 2 for malformed input or usage, and 3 for trouble with storage."
    yield "These options go before or after any command."
    yield from _options(root, command_line.params)
    for name in COMMANDS:
        command = command_line.get_command(root, name)
        assert command
        context = click.Context(command, root, name)
        yield f"\n## {' '.join(['fatelog', name, *command.collect_usage_pieces(context)[1:]])}\n"
        yield " ".join((command.help or "").split())
        yield from _options(context, [each for each in command.params if each.name not in shared])


def _options(context: click.Context, parameters: list[click.Parameter]) -> Iterator[str]:
    records = [each.get_help_record(context) for each in parameters if isinstance(each, click.Option)]
    if rows := [_row(f"`{record[0]}`", record[1]) for record in records if record]:
        yield from _table("Option", "Meaning")
        yield from rows


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in pages().items():
        (FOLDER / name).write_text(text, "utf-8")
