"""Lines of output. Everything that reaches a terminal passes through `safe`."""

import os
import re
from collections.abc import Iterable
from typing import Any

import click
import msgspec

from fatelog.engine.api import Answer, Debt, Entry, PresentStep
from fatelog.engine.api.text import barred

# Lines cannot hold these, but an imported archive or a file's name can.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_INDENT = " " * 7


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
    marks = [f"@{entry.label}"] if entry.label else []
    marks += ["(holds a secret)"] if entry.hidden else []
    marks += ["(typed dice)"] if any(throw.source == "typed" for throw in entry.dice) else []
    # A player chooses their character's name and words, but cannot leave this out.
    marks += [f"(by {entry.author})"] if entry.author != "GM" else []
    if now := entry.now:
        say(_numbered(now.step, now.sentences, [*marks, f"({_ruled(now, 'reworked')})"]))
    elif entry.struck:
        marks.append(f"(struck by {entry.struck_by})")
        say(_numbered(entry.number, entry.sentences, marks), dim=True, strikethrough=True)
    elif entry.difference:
        say(_numbered(entry.number, entry.sentences, marks), fg="magenta")
        say_details(entry.difference.lines())
    else:
        say(_numbered(entry.number, entry.sentences, marks))
    for step in entry.inserted:
        say(_numbered(step.step, step.sentences, [f"({_ruled(step, 'inserted')})"]))


def _ruled(step: PresentStep, how: str) -> str:
    return f"{'supplied' if step.supplied else how} by {step.ruling}"


def _numbered(number: int | str, sentences: Iterable[str], marks: list[str]) -> str:
    return " ".join(
        [f"{number:>5} ", f"\n{_INDENT}".join(barred(each, _INDENT) for each in sentences), *marks]
    )


def say_details(lines: Iterable[str]) -> None:
    for line in lines:
        say(_INDENT + line, dim=True)


def say_owed(owed: Iterable[Debt]) -> None:
    for debt in owed:
        say(f"    >  {debt.text}", fg="yellow" if debt.blocking else "cyan")
        say_details(f"  {line}" for line in debt.lines[:3] if debt.yours)


def say_reply(reply: Entry | Answer, *, owed: bool = True) -> None:
    if isinstance(reply, Entry):
        say_entry(reply)
        if reply.line and any(
            each.get("hidden") and {"character", "name"} <= each.keys() for each in reply.events[:2]
        ):
            say_details(["The players see the name. To keep an NPC wholly secret, `prep` them on the shelf."])
        say_owed(reply.owed if owed else ())
    elif reply.text:
        say(reply.text)
