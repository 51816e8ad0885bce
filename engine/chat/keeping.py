"""Keeping the words that the table language would take for a comment or a label. A chat's users know of neither."""

import re
from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Command, limits
from fatelog.domain.language.binding import spell
from fatelog.domain.language.everyday.tokens import KEPT_HASH
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.kinds import Prose
from fatelog.domain.language.syntax import syntax_of
from fatelog.domain.language.words import split
from fatelog.domain.table.free_roll import FreeRoll

_BEFORE_A_ROLLS_PURPOSE = re.compile(rf"{KEPT_HASH} ?(?!dice\b|d[f0-9])(?=[^\W\d])", re.IGNORECASE)
"""Other dice bots take `2d6 # for luck`, and a free roll needs no mark there."""
_QUOTATION_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*"|[“„][^“”]*[“”])|(?<![^\s,;"“”])#')


def without_comments(line: str) -> str:
    """A look-alike holds the place of each #, until the text around it has been quoted."""
    return _QUOTATION_OR_COMMENT.sub(lambda found: found[1] or KEPT_HASH, line)


def as_typed(text: str) -> str:
    return text.replace(KEPT_HASH, "#")


def whole(lines: list[ParsedLine]) -> str | None:
    """The strict line that says all that was typed, if these need another."""
    parsed = lines[0]
    line = parsed.line
    if parsed.label and (field := _text_of(parsed.command)):
        text, words = getattr(parsed.command, field), split(line)[1]
        label = next(word for word in words if word.key == f"@{parsed.label}")
        leads = any(word.text == text and word.start > label.start for word in words)
        text = f"{label.text} {text}" if leads else f"{text} {label.text}"
        line = spell(replace(parsed.command, **{field: text}), None, parsed.waiver)
    elif KEPT_HASH not in line:
        return None
    elif isinstance(parsed.command, FreeRoll):
        line = _BEFORE_A_ROLLS_PURPOSE.sub("", line, count=1)
    elif len(lines) == 1:
        line = spell(parsed.command, None, parsed.waiver, parsed.label)
    # In a line inside another, it may still be unquoted. The look-alike then stays, and so do the words after it.
    return as_typed(line) if without_comments(as_typed(line)) == as_typed(line) else line


def _text_of(command: Command[Any]) -> str | None:
    """The field that holds what somebody says or writes."""
    kinds = syntax_of(type(command)).kinds
    texts = (name for name, kind in kinds.items() if isinstance(kind, Prose) and kind.limit > limits.NAME)
    return next((name for name in texts if getattr(command, name)), None)
