"""Actors of FateX, Foundry's other Fate system, in which every part of a sheet is an item."""

import operator
from collections.abc import Iterator

from fatelog.engine.api import limits

from . import vocabulary
from .documents import Node
from .fate_sheet import FateSheet

MACHINERY = {
    **dict.fromkeys(("collapsed", "disabled", "parentID", "type", "labelType"), ""),
    "description": "rule texts of skills and tracks",
}
_COMPARISONS = dict(
    zip("012345", (operator.eq, operator.ne, operator.gt, operator.lt, operator.ge, operator.le), strict=True)
)
_CORE_LABELS, _CUSTOM_LABELS = ("", "0"), "2"
_STATUS, _BOXES = ("", "0"), ("1",)


def recognises(node: Node) -> bool:
    return node["type"].text == "character" and node.either("system", "data").has("fatepoints")


def read(sheet: FateSheet, node: Node) -> Node:
    """Fill in the sheet, and give the node that holds the fate points."""
    system, sheet.slots = node.either("system", "data"), []
    items = [(item, item["type"].text, item.either("system", "data")) for item in node["items"].each()]
    ranks = {item["name"].text: data["rank"].whole for item, kind, data in items if kind == "skill"}
    for item, kind, data in items:
        name = item["name"].text
        if kind == "aspect":
            sheet.aspect(data["label"].prose or name, data["value"].prose, item.path)
        elif kind == "skill":
            sheet.skill(name, data["rank"].text, item.path)
        elif kind == "stunt":
            sheet.stunt(name, item.path, {"text": _description(data)})
        elif kind == "extra":
            sheet.extra(name, item.path).described(_description(data))
        elif kind == "stress":
            _stress(sheet, item, data, ranks)
        elif kind == "consequence":
            _consequence(sheet, item, data, ranks)
        else:
            sheet.remark(kind, ": ".join(filter(None, (name, _description(data)))))
    sheet.remark("Biography", system["biography"]["value"].prose)
    return system["fatepoints"]


def _description(data: Node) -> str:
    return "\n".join(dict.fromkeys(filter(None, (data["shortDescription"].prose, data["description"].prose))))


def _rules(item: Node, kinds: tuple[str, ...], ranks: dict[str, int]) -> Iterator[tuple[bool, int]]:
    """An item's rules of one kind, such as two more boxes at Physique +3: whether each is met, and what it gives."""
    for rule in item["flags"]["fatex"]["skillReferences"].each():
        if rule["type"].text in kinds:
            skill, compare = rule["skill"].text, _COMPARISONS.get(rule["operator"].text, operator.ge)
            yield skill in ranks and compare(ranks[skill], rule["condition"].whole), rule["argument"].whole


def _enabled(item: Node, ranks: dict[str, int]) -> bool:
    met = [each for each, _ in _rules(item, _STATUS, ranks)]
    needs_all = item["flags"]["fatex"]["skillReferenceSettings"]["conjunction"].text == "1"
    return all(met) if needs_all or not met else any(met)


def _ticks(bits: int, count: int) -> list[bool]:
    """A bit for each box. One that is set past the track's end lengthens it, so that no mark is lost."""
    count = max(count, max(bits, 0).bit_length())
    limits.within(count, limits.LIST, "boxes in a track")
    return [bool(max(bits, 0) >> box & 1) for box in range(count)]


def _stress(sheet: FateSheet, item: Node, data: Node, ranks: dict[str, int]) -> None:
    size = data["size"].whole if data.has("size") else 2
    ticks = _ticks(data["value"].whole, size + sum(more for met, more in _rules(item, _BOXES, ranks) if met))
    style = data["labelType"].text
    custom = dict(enumerate(data["customLabel"].text.split(), 1)) if style == _CUSTOM_LABELS else {}
    if not all(map(str.isdecimal, custom.values())):
        sheet.remark(f"Labels of {item['name'].text}", " ".join(custom.values()))
    boxes = [(str(n) if style in _CORE_LABELS else custom.get(n, "1"), t) for n, t in enumerate(ticks, 1)]
    if any(ticks) or _enabled(item, ranks):
        sheet.stress(item["name"].text, boxes, item.path)


def _consequence(sheet: FateSheet, item: Node, data: Node, ranks: dict[str, int]) -> None:
    label, text, shifts = data["label"].prose or item["name"].text, data["value"].prose, data["icon"].text
    if data["type"].text == "1":
        ticks = _ticks(data["boxValues"].whole or data["active"].ticked, max(data["boxAmount"].whole, 1))
        sheet.lasting(label, [("", tick) for tick in ticks], item.path)
        sheet.remark(label, text)
        sheet.remark(f"Shifts that {label} absorbs", shifts)
    elif text or _enabled(item, ranks):
        sheet.consequence(label, text, item.path, vocabulary.SHIFTS.get(shifts))
