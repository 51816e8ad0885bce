"""Fari's scenes. Each index card becomes an NPC, a countdown or an aspect, by what is on it."""

from msgspec.structs import replace

from fatelog.engine.api import limits
from fatelog.engine.api.text import folded
from fatelog.projections.spreadsheets.sheet_rows import (
    Cell,
    DrawnAspect,
    DrawnScene,
    DrawnTrack,
    Row,
    excerpt,
    one_line,
    unused_name,
)

from . import vocabulary
from .documents import Node
from .fari_blocks import MACHINERY, as_note, boxes_of, kind_of, label_of, read_block, read_text
from .fate_sheet import Boxes, FateSheet, drawn, swept
from .renaming import Renaming

_NPC = r"npc|bad guy|mook|enemy|pnj|png|nsc|gegner"
_INVOKES = r"invo[kcq]|freie eins|вызов"
_OLD_TYPES = {"1": "boost", "2": "npc", "3": "npc"}


def recognises(node: Node) -> bool:
    return node.has("indexCards") or (node.has("aspects") and node.has("gm"))


def read(node: Node, rename: Renaming, notices: list[str]) -> list[DrawnScene]:
    """The scene, or nothing for one that is blank."""
    scene = _Scene(rename)
    for side in ("public", "private"):
        for card in node["indexCards"][side].each():
            scene.card(card, hidden=side == "private")
    for card in node["aspects"].each():  # version 1
        scene.card(card, hidden=card["isPrivate"].ticked)
    title = one_line(node["name"].prose)
    if len(title) > limits.NAME - 10:
        scene.remarks.append(Cell("Title", title))
    remarks, left_out = swept(node, MACHINERY | dict.fromkeys(("gm", "players", "sort"), "seats"))
    notices += left_out
    parts = (scene.aspects, scene.countdowns, scene.cast, scene.remarks + remarks)
    if not (title or any(parts)):
        notices.append("Blank scenes are left out.")
        return []
    title = excerpt(title, limits.NAME - 10) or "Untitled scene"
    return [DrawnScene(title, tuple(parts[0]), tuple(parts[1]), tuple(parts[2]), tuple(parts[3]))]


class _Scene:
    def __init__(self, rename: Renaming) -> None:
        self._rename = rename
        self._names: set[str] = set()
        self._cards = 0
        self.aspects: list[DrawnAspect] = []
        self.countdowns: list[DrawnTrack] = []
        self.cast: list[Row] = []
        self.remarks: list[Cell] = []

    def card(self, card: Node, hidden: bool) -> None:
        self._cards += 1
        limits.within(self._cards, limits.LIST, "cards in a scene")
        title = one_line(card["title"].prose)
        label = card["titleLabel"].prose or _OLD_TYPES.get(card["type"].text, "")
        blocks = card["blocks"].each()
        tracks = [(label_of(each), boxes_of(each)) for each in blocks if kind_of(each) == "slottracker"]
        tracks += [(each["name"].prose, boxes_of(each)) for each in card["tracks"].each()]
        others = [each for each in blocks if kind_of(each) != "slottracker"]
        stressed = any(vocabulary.has_word(n, vocabulary.STRESS) or vocabulary.harm(n) for n, _ in tracks)
        rated = any(kind_of(each) == "skill" for each in blocks)
        if title and (rated or stressed or vocabulary.has_word(label, _NPC)):
            self._npc(card, title, tracks, others, hidden)
        else:
            self._aspect(title, tracks, others, hidden)
        if content := card["content"].prose:
            self.remarks.append(Cell(title, content))
        for sub in card["subCards"].each():
            self.card(sub, hidden)

    def _npc(
        self, card: Node, title: str, tracks: list[tuple[str, Boxes]], blocks: list[Node], hidden: bool
    ) -> None:
        self._names.add(folded(name := unused_name(excerpt(title, limits.NAME - 10), self._names)))
        sheet = FateSheet(name, card.path, self._rename)
        sheet.slots = []
        sheet.put("kind", "npc", card.path)
        sheet.put("hidden", "yes" if hidden else "", card.path)
        if name != title:
            sheet.remark("Card", title)
        for label, boxes in tracks:
            sheet.stress(label, boxes, card.path)
        for block in blocks:
            label = label_of(block)
            role = vocabulary.meaning(label, vocabulary.SECTIONS)
            if vocabulary.meaning(label, vocabulary.SEVERITIES):
                role = "consequences"
            elif vocabulary.meaning(label, vocabulary.ASPECTS):
                role = "aspects"
            if role == "skills" and kind_of(block) == "text":
                sheet.put("skills", block["value"].prose, block.path)
            else:
                read_block(sheet, name, role, block, None)
        for slot in card["consequences"].each():
            read_text(sheet, "consequences", slot["name"].prose, slot["value"])
        self.cast.append(sheet.row())

    def _aspect(self, title: str, tracks: list[tuple[str, Boxes]], blocks: list[Node], hidden: bool) -> None:
        """A card with nothing but a clock is that clock. Free invokes are boxes that get ticked as they are used."""
        invokes, clocks = 0, 0
        for label, boxes in tracks:
            if title and vocabulary.has_word(label, _INVOKES):
                invokes += sum(not ticked for _, ticked in boxes)
            else:
                name = ": ".join(filter(None, (title, label))) if len(tracks) > 1 else title or label
                self.countdowns.append(replace(drawn(name or "Countdown", boxes, ""), hidden=hidden))
                clocks += 1
                if label and label not in name:
                    self.remarks.append(Cell(name, label))
        if title and (invokes or not clocks):
            self.aspects.append(DrawnAspect(title, invokes, hidden))
        for block in blocks:
            label, text = as_note(label_of(block), block)
            if text:
                self.remarks.append(Cell(", ".join(filter(None, (title, label))) or "Card", text))
