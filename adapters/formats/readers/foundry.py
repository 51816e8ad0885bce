"""Actors of Foundry's "Fate Core Official" system, read from the format's description alone."""

from fatelog.engine.api import Malformed
from fatelog.projections.spreadsheets.sheet_rows import Cell, Row, SheetFile, excerpt

from .documents import Node
from .fate_sheet import GAME, FateSheet
from .renaming import Renaming

_CHARACTERS = ("fate-core-official", "ModularFate")
_ACTIONS = {"overcome": "overcome", "caa": "advantage", "attack": "attack", "defend": "defend"}
_SEVERITIES = {"2": "mild", "4": "moderate", "6": "severe", "8": "extreme"}


def recognises(node: Node) -> bool:
    return node.has("type") and (node.has("system") or node.has("data"))


def read_characters(found: list[Node], rename: Renaming) -> SheetFile:
    others = [node for node in found if node["type"].text not in _CHARACTERS]
    if len(others) == len(found):
        code = "no_characters" if found[0]["type"].text in ("Thing", "Extra") else "other_game"
        raise Malformed(code, _not_a_character(found[0]))
    rows = tuple(_character(node, rename) for node in found if node["type"].text in _CHARACTERS)
    return SheetFile(rows, tuple(Cell("Left out", _not_a_character(node)) for node in others), GAME)


def _not_a_character(node: Node) -> str:
    name, kind = excerpt(node["name"].text) or "This", excerpt(node["type"].text)
    if kind in ("Thing", "Extra"):
        return f"{name} is a Foundry {kind}, not a character."
    return f'{name} is a sheet of another game: its type is "{kind}", not Fate Core Official\'s.'


def _system(node: Node) -> Node:
    return node["system"] if node.has("system") else node["data"]


def _character(node: Node, rename: Renaming) -> Row:
    sheet, system = FateSheet(node["name"].text, node.path, rename), _system(node)
    details = system["details"]
    for heading, key in (("fate points", "current"), ("refresh", "refresh")):
        sheet.once(heading, details["fatePoints"][key].text, details["fatePoints"][key].path)
    if (boosts := details["fatePoints"]["boosts"].text) != "0":
        sheet.remark("Boosts", boosts)
    # The keys of these four may be in base64, so only each entry's own name is read.
    for aspect in system["aspects"].each():
        sheet.aspect(aspect["name"].text, aspect["value"].prose, aspect.path)
        sheet.remark(f"Notes on {aspect['name'].text}", aspect["notes"].prose)
    for skill in system["skills"].each():
        sheet.skill(skill["name"].text, skill["rank"].text, skill.path)
    for stunt in system["stunts"].each():
        _stunt(sheet, stunt)
    for track in system["tracks"].each():
        if track["enabled"].value is not False:
            _track(sheet, track)
    for key in ("pronouns", "description", "biography", "notes"):
        sheet.remark(key.capitalize(), details[key]["value"].prose)
    # An active extra's aspects, skills, stunts and tracks are on the actor as well.
    for item in node["items"].each():
        about = _system(item)["description"]
        text = (about["value"] if isinstance(about.value, dict) else about).prose
        sheet.remark("Extra", ": ".join(filter(None, (item["name"].text, text))))
    return sheet.row()


def _stunt(sheet: FateSheet, stunt: Node) -> None:
    name, details = stunt["name"].text, {"text": stunt["description"].prose}
    if (bonus := stunt["bonus"].text) not in ("", "0"):
        skill = stunt["linked_skill"].text
        details["bonus"] = bonus
        details["actions"] = ", ".join(ours for key, ours in _ACTIONS.items() if stunt[key].value is True)
        details["traits"] = "" if skill in ("None", "Special") else sheet.rename(skill)
    sheet.stunt(name, stunt.path, details)
    sheet.boxes(name, _ticks(stunt))


def _ticks(entry: Node) -> list[bool]:
    """Whether each box is ticked. The file's `boxes` count is no use: it leaves out those from skills."""
    return [box.value is True for box in entry["box_values"].each()]


def _track(sheet: FateSheet, track: Node) -> None:
    name, aspect, ticks = track["name"].text, track["aspect"], _ticks(track)
    written = aspect["name"].prose if isinstance(aspect.value, dict) else ""
    if not ticks:
        sheet.consequence(_SEVERITIES.get(track["harm_can_absorb"].text, name), written, track.path)
    elif isinstance(aspect.value, dict) or track["recovery_type"].text not in ("", "Fleeting"):
        sheet.boxes(name, ticks)
        sheet.remark(name, written)
    else:
        rising = track["label"].text == "escalating"
        sheet.stress(name, [(str(n if rising else 1), tick) for n, tick in enumerate(ticks, 1)], track.path)
    sheet.remark(f"Notes on {name}", track["notes"].prose)
