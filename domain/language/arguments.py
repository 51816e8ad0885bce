"""Annotations for the fields of commands. A rule set makes more from the same kinds."""

from typing import Annotated

from ..core import limits
from .kinds import EntryRef, Faces, Prose, Ref, Rest, Value, WholeNumber
from .lists import Many, Pairs, Versus

Who = Annotated[str, Ref("character")]
Several = Annotated[tuple[str, ...], Many(Ref("character"), ",")]
Sides = Annotated[tuple[tuple[str, ...], ...], Versus()]

Name = Annotated[str, Prose(limits.NAME, "a name")]
Text = Annotated[str, Prose(limits.TEXT, "some text")]
Json = Annotated[str, Value()]

Number = Annotated[int, WholeNumber()]
Signed = Annotated[int, WholeNumber(signed=True)]
Count = Annotated[int, WholeNumber(0)]
Positive = Annotated[int, WholeNumber(1)]
Ratings = Annotated[dict[str, int], Pairs(Ref("trait", open=True), WholeNumber())]

Dice = Annotated[str, Faces()]
"""For a field named `dice`, which `Play.roll` reads by itself."""
Entry = Annotated[str, EntryRef()]
Line = Annotated[str, Rest()]
