"""A typed line that was not played: why, and a button for each way on."""

from contextlib import suppress
from hashlib import sha256

from msgspec import Struct

from fatelog.engine.api import FatelogError, Stale, chat, stores
from fatelog.engine.api.records import AdapterRecords, records

from ..messages import kept
from ..messages.controls import Action, button, control_id
from ..messages.message import BUTTON_LABEL, BUTTONS, CONTENT, Message
from ..messages.text import clipped, escaped, safe, size
from ..users import user_key
from .visit import Visit

TYPED = "You typed"
_MOST = 2 * BUTTONS


class _Told(Struct, frozen=True):
    codes: tuple[str, ...] = ()
    """Of the doubts that this user has answered, and need not be asked again."""


def refusal(visit: Visit, error: FatelogError, typed: str = "") -> Message:
    """The message holds what was typed, and not the lines on offer. A press works those out again."""
    plain = chat.plainly(visit.campaign, error, typed)
    lines, ways = [escaped(plain.text)], plain.ways[:_MOST]
    if size(typed) > kept.LONGEST:
        hint = "It is too long for buttons, so nothing was played. Send it in parts." if ways else ""
        return Message(clipped(f"{lines[0]} {hint}".strip(), CONTENT))
    labels = [each.label for each in ways]
    if any(size(each) > BUTTON_LABEL for each in labels):
        lines += (f"{number}\\. {safe(each, 400)}" for number, each in enumerate(labels, 1))
        labels = [f"{number}. {each}" for number, each in enumerate(labels, 1)]
    buttons = [
        button(label, control_id(Action.SEND, _digest(way))) for label, way in zip(labels, ways, strict=True)
    ]
    rows = [buttons[start : start + BUTTONS] for start in range(0, len(buttons), BUTTONS)]
    if rows:
        lines.append("-# Nothing has been played yet.")
        rows.append([button("Cancel", control_id(Action.CANCEL))])
    return Message(clipped("\n".join(lines), CONTENT), kept.keeping(TYPED, typed), rows)


def picked(visit: Visit, typed: str, digest: str) -> tuple[str, bool]:
    """The line that a button stands for, and whether pressing it answered a doubt."""
    error = chat.refusal_of(visit.campaign, typed)
    ways = chat.plainly(visit.campaign, error, typed).ways if error else ()
    way = next((each for each in ways if _digest(each) == digest), None)
    if error is None or way is None:
        raise Stale("stale_choice", "The table has moved on since that was offered.", "Send your line again.")
    if error.code in chat.ASKED_ONCE and not was_told(visit, error.code):
        before = _told(visit).get(0)
        with suppress(Stale):  # At worst they are asked once more.
            _told(visit).put(0, _Told((*(before or _Told()).codes, error.code)), replacing=before)
    return way.line, isinstance(error, chat.Doubt)


def was_told(visit: Visit, code: str) -> bool:
    return code in (_told(visit).get(0) or _Told()).codes


def _told(visit: Visit) -> AdapterRecords[_Told]:
    return records(visit.tables.store, f"discord:told:{stores.hashed_key(user_key(visit.user))}", _Told)


def _digest(way: chat.Way) -> str:
    return sha256(way.line.encode()).hexdigest()[:16]
