"""What somebody must or may decide, as buttons and menus."""

from collections.abc import Iterable, Iterator, Sequence

import discord
from msgspec import Struct

from fatelog.engine.api import Choice, Prompt

from .controls import Action, button, control_id
from .message import BUTTONS, OPTION_TEXT, OPTIONS, PLACEHOLDER, Row
from .text import clipped, safe

_NAME = 24
"""How much of a character's name begins a label."""


class Offered(Struct, frozen=True):
    """What a button or an option holds."""

    character: str
    choice: str
    """The engine's id for it, which lapses when the roll or the turn does."""

    def id(self, action: Action) -> str:
        return control_id(action, self.character, self.choice)


def prompt_line(prompt: Prompt, *, standing: bool = True) -> str:
    return safe(f"{prompt.standing if standing else ''} {prompt.text}", 400)


def prompt_lines(prompts: Iterable[Prompt]) -> Iterator[str]:
    """How things stand is said once, though several decisions rest on it."""
    said: set[str] = set()
    for prompt in prompts:
        yield prompt_line(prompt, standing=prompt.standing not in said)
        said.add(prompt.standing)


def choice_label(choice: Choice) -> str:
    return f"{choice.label} · {choice.price.text.removesuffix('.')}" if choice.price else choice.label


def result_lines(prompt: Prompt) -> list[str]:
    """What each button would lead to, which its label has no room for."""
    main = _main(prompt)[:BUTTONS]
    return [f"-# {safe(f'{each.label}: {each.result}', 250)}" for each in main if each.result]


def _main(prompt: Prompt) -> list[Choice]:
    return sorted((each for each in prompt.choices if not each.group), key=lambda each: not each.likely)


def choice_rows(prompts: Sequence[Prompt], most: int) -> list[Row]:
    """Up to `most` rows. Every prompt has its first before any has a second."""
    offering = [each for each in prompts if each.choices][:most]
    own = [_rows(each, index, _whose(each, offering)) for index, each in enumerate(offering)]
    kept = sorted((depth, index) for index, rows in enumerate(own) for depth in range(len(rows)))[:most]
    return [own[index][depth] for index, depth in sorted((index, depth) for depth, index in kept)]


def _whose(prompt: Prompt, offering: Sequence[Prompt]) -> str:
    """What begins its labels, to tell them from those of the other prompts."""
    labels = {each.label for each in prompt.choices}
    others = (each for each in offering if each is not prompt and each.character == prompt.character)
    if prompt.title and any(choice.label in labels for each in others for choice in each.choices):
        return f"{clipped(prompt.title, 2 * _NAME)}: "
    named = len({each.character for each in offering}) > 1
    return f"{clipped(prompt.character, _NAME)}: " if named and prompt.character else ""


def _rows(prompt: Prompt, index: int, who: str) -> list[Row]:
    main = _main(prompt)
    others = [*main[BUTTONS:], *(each for each in prompt.choices if each.group)]
    buttons = [button(who + choice_label(each), _id(prompt, each), _style(each)) for each in main[:BUTTONS]]
    rows: list[Row] = [buttons] if buttons else []
    for start in range(0, len(others), OPTIONS):
        listed = others[start : start + OPTIONS]
        heading = ", ".join(dict.fromkeys(each.group or "More choices" for each in listed))
        menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
            custom_id=control_id(Action.PICK, index, start),
            placeholder=clipped(f"{who}{heading}…", PLACEHOLDER),
            options=[_option(prompt, each) for each in listed],
        )
        rows.append([menu])
    return rows


def _option(prompt: Prompt, choice: Choice) -> discord.SelectOption:
    about = " ".join(filter(None, (choice.price.text if choice.price else "", choice.result)))
    return discord.SelectOption(
        label=clipped(choice.label, OPTION_TEXT),
        value=_id(prompt, choice),
        description=clipped(about, OPTION_TEXT) or None,
    )


def next_action(choice: Choice) -> Action:
    """What a press does, once any warning has been read."""
    return Action.NAME if choice.blanks else Action.CHOOSE


def _id(prompt: Prompt, choice: Choice) -> str:
    offered = Offered(prompt.character_id or "", choice.id)
    return offered.id(Action.WARN if choice.warning else next_action(choice))


def _style(choice: Choice) -> discord.ButtonStyle:
    if choice.warning:
        return discord.ButtonStyle.danger
    return discord.ButtonStyle.primary if choice.likely else discord.ButtonStyle.secondary
