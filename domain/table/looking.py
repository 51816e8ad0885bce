"""Questions that look at the table and at its log."""

from typing import Annotated

from ..language.arguments import Line
from ..language.kinds import WholeNumber
from .questions import TOPIC, Question

LOG_LENGTH = 20


class Show(Question, frozen=True):
    """Show the table, a character's sheet, a subject such as `conflict`, or what is `owed`. A heading picks one
    part out: `show aspects`, `show Mira fate points`. Commas join several."""

    syntax = "show [{subject}]"
    topic = TOPIC
    subject: Line | None = None


class ShowLog(Question, frozen=True):
    """Show the latest entries: 20, unless you say how many."""

    syntax = "log [{count}]"
    topic = TOPIC
    count: Annotated[int, WholeNumber(0, 1000)] = LOG_LENGTH
