"""What the table waits for, as people read it: where things stand, and each choice with its price and result."""

from typing import Any

from msgspec import Struct

from .panels import Faces, Item


class Price(Struct, frozen=True):
    """What a choice takes or gives."""

    payer: str
    amount: int
    """0 if it is free, and below 0 for a gain."""
    unit: str
    """In the singular, such as "fate point"."""
    text: str
    """All of it in a sentence, with anything else that it costs."""


class Blank(Struct, frozen=True):
    """Words that a choice asks for, such as a consequence's name."""

    name: str
    """The dotted path in the command that the answer fills."""
    label: str
    suggestion: str = ""
    required: bool = True
    """Whether to insist. Left unanswered, the command keeps its placeholder."""


class Choice(Struct, frozen=True, kw_only=True):
    """One way to answer a prompt. The rules accept it, as far as its reader can know."""

    id: str
    """For `choose`, from the same seat. It lapses once the roll, the price or the result has changed."""
    label: str
    group: str
    """The heading of choices that are alike, such as invokes. The main choices have none."""
    price: Price | None
    result: str
    """What it would make of things, or the chances if it throws dice."""
    warning: str
    """Set if it cuts somebody else's decision short."""
    likely: bool
    """Whether it is what its reader most likely wants. A prompt has one such choice at most."""
    rolls: bool
    """Whether it throws dice."""
    blanks: tuple[Blank, ...]
    command: dict[str, Any]
    line: str


class Prompt(Struct, frozen=True, kw_only=True):
    """A decision that is owed, or one that is open to somebody."""

    key: str
    character: str | None
    character_id: str | None
    player: str
    """Whose decision it is."""
    title: str
    """What it is part of, such as "Mira attacks Oni". It may be empty."""
    standing: str
    """Where things stand. It may be empty."""
    text: str
    roll: str | None
    """Prompts about one roll share this."""
    dice: tuple[Faces, ...]
    steps: tuple[Item, ...]
    """The steps of the round that it belongs to, in a game that has them. The present one is marked."""
    owed: bool
    """False if play can go on without it."""
    blocking: bool
    mine: bool
    """Whether it is the viewer's own. The GM may settle other people's too."""
    on_sheet: bool
    """Whether it is settled on the character's sheet, as an advance is."""
    choices: tuple[Choice, ...]
    more: bool
    """Whether its choices were left out to save time. Asking for this character's prompts gives them."""
