"""The terms of a game's rules, each explained with the campaign's own numbers."""

import re
from collections.abc import Iterable, Mapping
from textwrap import fill
from typing import Any

from msgspec import Struct

from fatelog.domain.core import folded

_CONDITION = re.compile(r"(if|unless) (\w+): ")


class Term(Struct, frozen=True, forbid_unknown_fields=True):
    """A list of words is one text with commas. With " + " it has parts that all must be said, and ";" begins another."""

    text: str = ""
    words: str = ""
    """What people call it, besides its name."""
    hints: str = ""
    """Words that point to it only in a question that names no term."""
    tasks: str = ""
    """For a skill, what people try when they ask which skill to roll."""


def worded(template: str, figures: Mapping[str, Any]) -> str:
    """A template's lines as one paragraph. One that begins `if KEY:` or `unless KEY:` depends on that figure."""
    kept = []
    for line in template.splitlines():
        condition = _CONDITION.match(line)
        if not condition or bool(figures[condition[2]]) == (condition[1] == "if"):
            kept.append(line[condition.end() if condition else 0 :].format_map(figures))
    return " ".join(kept)


def named(glossary: Mapping[str, Term], subject: str) -> list[str]:
    """The terms that `help` is asked for, with commas between them. None, if one of them is no term."""
    names = {folded(word).strip(): name for name, term in glossary.items() for word in _plain_words(term)}
    names |= {folded(name): name for name in glossary}
    wanted = [" ".join(folded(each).replace('"', " ").split()) for each in subject.split(",")]
    return list(dict.fromkeys(names[each] for each in wanted)) if names.keys() >= {*wanted} else []


def _plain_words(term: Term) -> list[str]:
    return [word for way in term.words.split(";") if "+" not in way for word in way.split(",") if word]


def explained(glossary: Mapping[str, Term], names: Iterable[str], width: int | None = None) -> str:
    paragraphs = (f"{name[:1].upper()}{name[1:]}: {glossary[name].text}" for name in names)
    return "\n\n".join(
        "\n".join(
            fill(line, width, subsequent_indent="    ") if width else line for line in each.splitlines()
        )
        for each in paragraphs
    )
