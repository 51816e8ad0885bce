"""Making any text safe for Discord's Markdown, and short enough for its place."""

import re
from collections.abc import Iterable, Iterator

from fatelog.engine.api.text import CONTROL

_MARKUP = re.compile(r"[\\*_~|`\[]|(?<=:)/(?=/)|^[>#+-]", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^(\d+)\.", re.MULTILINE)
# A backslash does not stop the server from seeing a mention, but a zero-width space does.
_MENTION = re.compile(r"<(?=\S)|@(?=everyone|here)")


def escaped(text: str) -> str:
    """Text that shows as typed: it formats nothing, links to nothing and mentions nobody."""
    lines = (CONTROL.sub(" ", line).lstrip() for line in text.split("\n"))
    text = _LIST_NUMBER.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", "\n".join(lines)))
    return _MENTION.sub("\\g<0>\u200b", text)


def size(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways in which a character can be counted."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clipped(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def safe(text: str, most: int) -> str:
    """One line of escaped text, of at most this size."""
    return clipped(escaped(text.replace("\n", " ")), most)


def code(text: str, most: int) -> str:
    """Text in a fixed-width face. Nothing can be escaped there, so a backtick gives way to its look-alike."""
    return f"`{clipped(text.replace('`', 'ˋ'), most)}`"


def pieces(text: str, most: int) -> Iterator[str]:
    """One line as several, broken at a space where there is one."""
    while len(text) > most:
        end = text.rfind(" ", most // 2, most) + 1 or most
        yield text[:end]
        text = text[end:]
    yield text


def blocks(lines: Iterable[str], most: int) -> list[str]:
    """Whole lines, joined into as few texts of this size as will hold them."""
    found: list[str] = []
    for line in (clipped(each, most) for each in lines):
        if found and size(found[-1]) + 1 + size(line) <= most:
            found[-1] += f"\n{line}"
        else:
            found.append(line)
    return [each for each in found if each.strip()]


def dice(faces: Iterable[int], sides: int) -> str:
    """In a fixed-width face, where a blank die is as wide as the others."""
    return "`" + "".join(f"[{face if sides else '− +'[face + 1]}]" for face in faces) + "`"
