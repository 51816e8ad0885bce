"""The terms of a game's rules, each explained with the campaign's own numbers."""

import re
from collections.abc import Iterable, Mapping
from textwrap import fill
from typing import Any

from msgspec import Struct

from fatelog.domain.core import folded, listing

_CONDITION = re.compile(r"(if|unless) (\w+): ")


class Term(Struct, frozen=True, forbid_unknown_fields=True):
    """Words are listed with commas. A list may have parts, joined by " + ", which must all be said, and a ";"
    begins another list."""

    text: str = ""
    words: str = ""
    """What people call it, besides its name."""
    hints: str = ""
    """Words that point to it only in a question that names no term."""
    tasks: str = ""
    """For a skill, what people try when they ask which skill to roll."""


def listed(items: Iterable[str], joint: str = "and") -> str:
    """Empty for no items, so that a sentence can depend on there being any."""
    return listing(every, joint) if (every := list(items)) else ""


def worded(template: str, figures: Mapping[str, Any]) -> str:
    """A template's lines as one paragraph. One that begins `if KEY:` or `unless KEY:` depends on that figure."""
    kept = []
    for line in template.splitlines():
        condition = _CONDITION.match(line)
        if not condition or bool(figures[condition[2]]) == (condition[1] == "if"):
            kept.append(line[condition.end() if condition else 0 :].format_map(figures))
    return " ".join(kept).replace(" \n", "\n")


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
