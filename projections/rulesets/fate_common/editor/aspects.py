"""A sheet's aspects, each in its labelled place."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from fatelog.domain.core import limits
from fatelog.domain.rulesets.fate_common.pieces import Aspect, Sheet
from fatelog.domain.rulesets.fate_common.state import FateGame
from fatelog.domain.shared.corrections import mends_a_typo
from fatelog.projections.editor.controls import TextBox
from fatelog.projections.editor.drafts import Editing, Group, Part, Way, Ways, typed, way

FateEditing = Editing[Any, Sheet]
USES_ADVANCE = "This uses an advance."
_EXTREME = "This is an extreme consequence, which no advance rewrites until its slot opens again."
_PLACES = 5
_NEW = "aspect.new."


def open_aspects(state: FateGame, sheet: Sheet) -> list[Aspect]:
    """Those whose order gives them their places. One that the GM keeps secret has none."""
    return [each for each in state.own_aspects(sheet.id) if not each.secret]


def aspects_group(editing: FateEditing, named_places: Sequence[str], next_place: str | None = None) -> Group:
    """The named places must be filled in order. `next_place` only says what usually follows them."""
    if not editing.sheet.pc:
        named_places, next_place = (), None
    return Group("Aspects", tuple(_parts(editing, named_places, next_place)))


def _parts(editing: FateEditing, named: Sequence[str], next_place: str | None) -> Iterator[Part]:
    held = open_aspects(editing.state, editing.sheet)
    keys = [f"aspect.{each.id}" for each in held]
    begun = [n for n in range(limits.SHEET_THINGS) if f"{_NEW}{n}" in editing.draft]
    # A blank place follows the last that was written in, except on a new player character's full sheet.
    last, usual = max(len(held), *(n + 1 for n in begun), 0), _PLACES if editing.sheet.pc else 2
    places = max(usual, last if editing.new and last == _PLACES else last + 1)
    keys += [f"{_NEW}{n}" for n in range(places) if n >= len(held) or n in begun]
    labels = [*named, next_place] if next_place else named
    boxes = [
        TextBox(
            key=key,
            label=labels[n] if n < len(labels) else f"Aspect {n + 1}",
            value=held[n].name if n < len(held) else "",
            hint=_EXTREME if n < len(held) and held[n].slot else "",
        )
        for n, key in enumerate(keys)
    ]
    texts = [editing.value(box) for box in boxes]
    for n, box in enumerate(boxes):
        # An aspect's place is its order on the sheet, so a gap would make the trouble the high concept.
        gap = next((named[at] for at in range(min(n + 1, len(named))) if not texts[at]), None)
        if gap and any(texts[n:]) and (texts[n] or n < len(named)):
            fault = f"Write the {gap.lower()} too, since it comes first on the sheet."
            yield editing.cell(box, partial(_refused, fault))
        elif n < len(held):
            yield editing.cell(box, partial(_rewrite, editing, held[n]))
        else:
            slips = next_place if n > len(named) and not any(texts[len(named) : n]) else None
            note = f'"{slips}" is blank, so this aspect takes that place.' if slips else ""
            yield editing.cell(box, partial(_add, editing, note))
    for each in editing.state.own_aspects(editing.character):
        if each.secret:
            box = TextBox(key=f"aspect.{each.id}", label="Hidden aspect", value=each.name)
            yield editing.cell(box, partial(_rewrite, editing, each))


def _refused(fault: str, text: str) -> Ways:
    return fault


def _add(editing: FateEditing, note: str, text: str) -> Ways:
    return [Way((typed("AddAspect", actor=editing.actor, name=text),), note)]


def _rewrite(editing: FateEditing, aspect: Aspect, text: str) -> Ways:
    if not text:
        return [
            way("EraseAspect", actor=editing.actor, aspect=aspect.id),
            way("RemoveAspect", aspect=aspect.id),
        ]
    rename = way("Rename", thing=aspect.id, name=text)
    sheet = editing.sheet
    settled = sheet.pc and (sheet.seasoned or sheet.id in editing.state.rolled)
    if aspect.slot and not mends_a_typo(aspect.name, text):
        note = "This rewords an extreme consequence, and uses no advance."
        return [Way(rename.commands, note)] if editing.gm else f"{_EXTREME} The GM can reword it."
    if not settled or mends_a_typo(aspect.name, text):
        return [rename]
    advance = Way((typed("AdvanceAspect", actor=editing.actor, aspect=aspect.id, name=text),), USES_ADVANCE)
    # A player who has no fitting advance thus asks the GM.
    return [advance, rename] if editing.gm else [advance]
