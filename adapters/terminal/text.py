"""Lines of output. Everything that reaches a terminal passes through `safe`."""

import os
import re
from collections.abc import Iterable
from typing import Any

import click
import msgspec

from fatelog.engine.api import Answer, Debt, Entry
from fatelog.engine.api.text import entry_lines, folded

# Lines cannot hold these, but an imported archive or a file's name can.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_INDENT = " " * 7
_STYLES: dict[str, dict[str, Any]] = {
    "stands": {},
    "struck": {"dim": True, "strikethrough": True},
    "ruling": {"fg": "magenta"},
    "detail": {"dim": True},
}


def safe(text: str) -> str:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def say(text: str = "", *, err: bool = False, **style: Any) -> None:
    text = safe(text)
    click.echo(click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text, err=err)


def complain(text: str) -> None:
    say(text, err=True, fg="red")


def say_json(value: object) -> None:
    click.echo(safe(msgspec.json.encode(value).decode()).encode())


def say_entry(entry: Entry) -> None:
    for text, standing in entry_lines(entry):
        say(text, **_STYLES[standing])


def say_details(lines: Iterable[str]) -> None:
    for line in lines:
        say(_INDENT + line, dim=True)


def say_owed(owed: Iterable[Debt]) -> None:
    for debt in owed:
        say(f"    >  {debt.text}", fg="yellow" if debt.blocking else "cyan")
        say_details(f"  {line}" for line in debt.lines[:3] if debt.yours)


def say_reply(reply: Entry | Answer, *, owed: bool = True, typed: str | None = None) -> None:
    """Given the line as it was `typed`, it first shows the strict line, if that is another."""
    if typed and reply.line and not folded(typed.strip()).startswith(folded(reply.line)):
        say(f"    =  {reply.line}", dim=True)
    if isinstance(reply, Entry):
        say_entry(reply)
        if reply.line and any(
            each.get("hidden") and {"character", "name"} <= each.keys() for each in reply.events[:2]
        ):
            say_details(["The players see the name. To keep an NPC wholly secret, `prep` them on the shelf."])
        say_owed(reply.owed if owed else ())
    elif reply.panels or reply.owed:
        from .panels import draw  # rich is slow to import

        draw(reply.panels or ())
        say_owed(reply.owed or ())
    elif reply.entries:
        for entry in reply.entries:
            say_entry(entry)
    elif reply.text:
        say(reply.text)
