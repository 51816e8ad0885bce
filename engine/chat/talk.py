"""Taking talk and notes just as they were typed. The forgiving reading may pass over a mark or a little word."""

import re
from collections.abc import Iterable

from fatelog.domain.language.words import in_quotes, quoted

_ACTOR = r'(?P<actor>(?:"[^"]+"|[^\s:"]+): *)?'
_THEN = r"(?:[:,] *| +)(?P<text>\S.*)"
_TALK = re.compile(rf"{_ACTOR}(?P<verb>say|/me|emote|/?ooc|note){_THEN}", re.IGNORECASE)
_WHISPER = r"/?(?:whisper|w) +(?:to +)?(?:the +)?@?"
_VERBS = {"emote": "/me", "ooc": "/ooc"}
_QUOTATION = r'["“„](?:\\.|[^"“”\\])*["“”]'
_SAYS_WHO_READS = re.compile(
    r"^(secret|hidden|private)(ly\b|[:,])|\((secret|hidden|private)\)$|, (but |and )?keep it (secret|hidden|private)$",
    re.IGNORECASE,
)
"""Such words are set off from a note, unlike those of "Venn keeps a secret". The forgiving reading takes them."""
_ALREADY_QUOTED = re.compile(rf"{_QUOTATION}(?: *(?:/ *)?{_QUOTATION})*(?: +@[\w.-]+)?")


def verbatim(typed: str, players: Iterable[str]) -> str:
    """The line with its text in quotes, if it plainly begins as talk. Any other is given back as it is."""
    typed = typed.strip()
    if found := _TALK.fullmatch(typed):
        verb, text, option = found["verb"].lower(), found["text"], ""
        if verb == "note" and text.endswith(" hidden") and not re.search(r"\b(it|is|keep) hidden$", text):
            text, option = text.removesuffix(" hidden").rstrip(" ,"), " hidden"
        elif verb == "note" and _SAYS_WHO_READS.search(text):
            return typed
        return f"{found['actor'] or ''}{_VERBS.get(verb, verb)} {_quoted(text)}{option}"
    for player in sorted(players, key=len, reverse=True):
        if found := re.fullmatch(f"{_WHISPER}{re.escape(player)}{_THEN}", typed, re.IGNORECASE):
            return f"whisper {quoted(player)} {_quoted(found['text'])}"
    return typed


def _quoted(text: str) -> str:
    return text if _ALREADY_QUOTED.fullmatch(text) else in_quotes(text)
