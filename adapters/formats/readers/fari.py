"""Reading Fari's characters and backups. A block's meaning is not stored, so it is guessed from labels."""

import re
from collections.abc import Iterator

from fatelog.engine.api import FatelogError, Malformed, limits
from fatelog.projections.spreadsheets.sheet_rows import Cell, Row, SheetFile, excerpt, key_of

from .documents import Node
from .fate_sheet import GAME, FateSheet, has_word, meaning
from .renaming import Renaming

_SECTIONS = {
    "aspects": "aspe[ckt]|аспект",
    "stunts": "stunt|talent|facanha|proeza|prouesse|трюк",
    "consequences": "[ck]onse[qgc]u|последств",
    "stress": "stress|estres|стресс",
    "skills": "skill|approach|fertigkeit|method|abilit|approcc|pericia|abordage|habilidad|estilo|competence|"
    "approche|beceri|навык|подход",
    "conditions": "condi[tzc]|zustand",
}
_COUNTERS = {
    "refresh": "refresh|recarga|erholung|recupero|restauration",
    "fate points": "fate|fato|destin|судьб",
}
_SLOT = re.compile(r"\w+ ?(#|n[o°º]\.?)? ?\d+:?|stunts?|stunt name|name", re.IGNORECASE)
_RANK = re.compile(r"(?:[^\W\d]+ ?\(?)?([-+]\d)\)?(?: [^\W\d]+)? ?(?::(.*))?", re.DOTALL)
_DECOR = ("infotext", "separator")


def recognises(node: Node) -> bool:
    flat = node.has("stressTracks") and node.has("aspects")
    return (
        flat or node.has("fariType") or node.has("pages") or (node.has("characters") and node.has("scenes"))
    )


def read_characters(found: list[Node], rename: Renaming) -> SheetFile:
    rows, remarks, refusal = [], [], None
    for top in found:
        if (kind := top["fariType"].text) not in ("", "character", "full"):
            raise Malformed(
                "no_characters", f"This is Fari's export of a {excerpt(kind)}, not of a character."
            )
        for node in top["characters"].each() if top.has("characters") else [top]:
            if row := _character(node, rename):
                rows.append(row)
            else:
                refusal = _other_game(node)
                remarks.append(Cell("Left out", refusal.message))
        if others := len(top["scenes"].each()) + len(top["indexCardCollections"].each()):
            remarks.append(Cell("Left out", f"The backup's scenes and card collections, {others} in all."))
    if refusal and not rows:
        raise refusal
    return SheetFile(tuple(rows), tuple(remarks), GAME)


def _other_game(node: Node) -> FatelogError:
    name = excerpt(node["name"].prose) or "This"
    message = f"{name} is a sheet of another game: it has no section of aspects, and no fate points."
    return Malformed("other_game", message, 'If it is Fate in other words, map them: "Facetas=aspects".')


def _character(node: Node, rename: Renaming) -> Row | None:
    sheet = FateSheet(node["name"].prose, node.path, rename)
    # The shape tells the layout. The `version` field can be wrong.
    if node.has("pages"):
        sections = [(_label(each), each["blocks"].each()) for each in _sections(node["pages"])]
        blocks = [(label, block) for label, own in sections for block in own]
        roles = {_role(label, rename) for label, _ in sections}
        points = any(_counter(label, block, rename) == "fate points" for label, block in blocks)
        if "aspects" not in roles and not points:
            return None
        for label, block in blocks:
            _block(sheet, label, block)
    elif node.has("aspects"):
        _read_flat_layout(sheet, node)
    else:
        return None
    return sheet.row()


def _sections(pages: Node) -> Iterator[Node]:
    for page in pages.each():
        if isinstance(page["sections"].value, dict):
            yield from (section for side in page["sections"].each() for section in side.each())
        else:
            yield from page["sections"].each()
        for row in page["rows"].each():
            yield from (section for column in row["columns"].each() for section in column["sections"].each())


def _label(node: Node) -> str:
    return excerpt(node["label"].prose, limits.NAME)


def _kind(block: Node) -> str:
    return key_of(block["type"].text)


def _role(section: str, rename: Renaming) -> str | None:
    return meaning(rename(section), _SECTIONS)


def _counter(section: str, block: Node, rename: Renaming) -> str | None:
    """Which Fate number a counter holds, by its labels. Other games' sheets have a main counter too."""
    if _kind(block) not in ("pointcounter", "numeric"):
        return None
    label = rename(_label(block))
    found = meaning(label, {"both": r"fate.*refresh|refresh.*fate", **_COUNTERS})
    if not found and (not label or block["meta"]["isMainPointCounter"].value is True):
        found = meaning(rename(section), _COUNTERS)
    return "fate points" if found == "both" else found


def _block(sheet: FateSheet, section: str, block: Node) -> None:
    kind, label, value = _kind(block), _label(block), block["value"]
    role = _role(section, sheet.rename)
    if kind in _DECOR:
        return
    if kind == "slottracker":
        boxes = [(box["label"].prose, box["checked"].value is True) for box in value.each()]
        if role in ("stress", "consequences") and _is_stress(label, block, role, boxes, sheet.rename):
            sheet.stress(label, boxes, block.path)
        else:
            sheet.boxes(label or section, [ticked for _, ticked in boxes])
    elif counter := _counter(section, block, sheet.rename):
        sheet.once(counter, value.prose, block.path)
        sheet.once("refresh", block["meta"]["max"].text if counter != "refresh" else "", block.path)
    elif kind == "skill" or (role == "skills" and kind in ("numeric", "text")):
        _skill(sheet, label, value, kind)
    elif kind == "text":
        _text(sheet, role, label or section, value)
    elif kind != "image" or not value.text.startswith("data:"):
        sheet.remark(
            label or section,
            " ".join(Node(str(each)).text for each in value.value)
            if isinstance(value.value, list)
            else value.prose,
        )
    else:
        sheet.remark(label or section, "a picture, which is left out")


def _is_stress(label: str, block: Node, role: str, boxes: list[tuple[str, bool]], rename: Renaming) -> bool:
    """Whether a block of boxes is a stress track, and not a clock or a condition filed beside one."""
    if block["meta"]["asClock"].value is True:
        return False
    return _role(label, rename) == "stress" or (role == "stress" and len(boxes) > 1)


def _skill(sheet: FateSheet, label: str, value: Node, kind: str) -> None:
    if not (rank := _RANK.fullmatch(label)):
        sheet.skill(label, value.prose, value.path)
        return
    # A block for each rank, with the skills' names typed after its label, or as its text.
    for name in re.split(r"[,;/\n]", f"{rank[2] or ''},{value.prose if kind == 'text' else ''}"):
        if name.strip():
            sheet.skill(name.strip(), rank[1], value.path)


def _text(sheet: FateSheet, role: str | None, label: str, value: Node) -> None:
    text = value.prose
    if not text:
        return
    if role == "aspects":
        # A block for one aspect may go on to explain it.
        lines = text.splitlines()
        count = len(lines) if has_word(label, r"aspects\b") else 1
        for aspect in lines[:count]:
            sheet.aspect(label, aspect, value.path)
        sheet.remark(label, " ".join(lines[count:]))
    elif role == "stunts" and (_SLOT.fullmatch(label) or _role(label, sheet.rename) == "stunts"):
        first, _, rest = text.partition("\n")
        titled = rest and len(first) <= 60
        sheet.stunt(first.rstrip(":") if titled else text, value.path, {"text": rest} if titled else {})
    elif role == "stunts":
        sheet.stunt(label.rstrip(":"), value.path, {"text": text})
    elif role in ("consequences", "stress"):
        sheet.consequence(label, text, value.path)
    else:
        sheet.remark(label, text)


def _read_flat_layout(sheet: FateSheet, node: Node) -> None:
    """Read Fari's versions 1 and 2, which have a list for each part of the sheet."""
    for role in ("aspects", "stunts", "consequences"):
        for entry in node[role].each():
            _text(sheet, role, excerpt(entry["name"].prose, limits.NAME) or role, entry["value"])
    for entry in node["skills"].each():
        sheet.skill(entry["name"].prose, entry["value"].prose, entry.path)
    for track in node["stressTracks"].each():
        boxes = [
            (box["label"].prose, box["checked"].value is True)
            if isinstance(box.value, dict)
            else (str(number), box.value is True)
            for number, box in enumerate(track["value"].each(), 1)
        ]
        sheet.stress(track["name"].prose, boxes, track.path)
    sheet.once("refresh", node["refresh"].text, node["refresh"].path)
    sheet.once("fate points", node["fatePoints"].text, node["fatePoints"].path)
    sheet.remark("Notes", node["notes"].prose)
