"""Dialogs that ask for a few words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import discord
from msgspec import Struct

from ..messages.text import clipped

_HEADING = 45
_QUESTIONS = 5
_HELP = 100

Dialog = Callable[[], discord.ui.Modal]


class Question(Struct, frozen=True):
    name: str
    label: str
    given: str = ""
    required: bool = True
    help: str = ""
    longest: int = 200


def dialog(title: str, custom_id: str, questions: Sequence[Question]) -> Dialog:
    def build() -> discord.ui.Modal:
        modal = discord.ui.Modal(title=clipped(title, _HEADING), custom_id=custom_id)
        for each in questions[:_QUESTIONS]:
            box: discord.ui.TextInput[Any] = discord.ui.TextInput(
                custom_id=each.name,
                default=each.given[: each.longest] or None,
                required=each.required,
                max_length=each.longest,
            )
            about = clipped(each.help, _HELP) or None
            modal.add_item(
                discord.ui.Label(text=clipped(each.label, _HEADING), description=about, component=box)
            )
        modal.stop()  # As with buttons, its id says all that is needed.
        return modal

    return build


def answers_in(data: Mapping[str, Any]) -> dict[str, str]:
    """What was typed in a submitted dialog, without the boxes that were left empty."""
    return {box["custom_id"]: text for box in _boxes(data) if (text := (box.get("value") or "").strip())}


def _boxes(component: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    if "value" in component:
        yield component
    for inner in (*component.get("components", ()), *filter(None, [component.get("component")])):
        yield from _boxes(inner)
