"""The parts of a row that the Fate rule sets share."""

import re
from collections.abc import Iterator
from typing import Any

from ....domain.errors import nearest
from ....domain.fate.common.aspects import AddAspect
from ....domain.fate.common.characters import CreateMob, CreateNpc, CreatePc
from ....domain.fate.common.pieces import Sheet, Stunt
from ....domain.fate.common.points import pool_points
from ....domain.fate.common.settings import Ladder
from ....domain.fate.common.state import FateGame
from ....domain.fate.common.stunts import TakeStunt
from ....domain.text import folded
from ...scribe import Scribe
from ...transcript import Cell, Listed, Values, excerpt, given, key_of, numbered, rated

FATE = "Fate"
_NAMED_ASPECTS = ("high concept", "concept", "trouble", "relationship", "(?:other|free) aspect(?: ?#?[0-9])?")
_POINTS = ("fate points", "fate point", "fp")
_STUNT_DETAILS = ("bonus", "actions", "traits", "text", "cost", "pool", "once")
_TITLED = re.compile(r"(.{1,80}?)(?::| [-–—]) (.+)")


def headings(state: FateGame) -> Iterator[str]:
    yield from state.settings.trait_names()
    yield from ("high concept", "trouble", "aspect", "aspects", "aspect 1", "stunt", "stunts", "stunt 1")
    yield from ("refresh", "fate points", "slots", "mob", "status", *state.settings.slots)


def describe(state: FateGame, sheet: Sheet) -> Values:
    listed = state.settings.trait_names()
    row = rated(listed, dict.fromkeys(listed if sheet.pc and state.settings.array else (), 0) | sheet.traits)
    if sheet.pc:
        row |= {"refresh": sheet.refresh, "fate points": sheet.fate_points}
        row |= {f"{pool} points": pool_points(state, sheet.id, pool) for pool in state.settings.pools}
    if sheet.size is not None:
        row |= {"mob": sheet.size, "members": sheet.members} | given({"member stress": sheet.member_stress})
    aspects = state.own_aspects(sheet.id)
    row |= numbered("aspect", ((a.name, {"hidden": "yes" if a.secret else None}) for a in aspects))
    row |= numbered("stunt", map(_stunt_details, state.stunts_of(sheet.id)))
    if sheet.slots is not None:
        row["slots"] = ", ".join(sheet.slots) or "none"
    row |= {f"{slot} consequence": aspect.name for slot, aspect in state.consequences(sheet.id).items()}
    row |= given({"unused advances": "; ".join(" or ".join(choice) for choice in sheet.advances)})
    return row | given({"status": None if sheet.status == "active" else sheet.status})


def _stunt_details(stunt: Stunt) -> tuple[str, Values]:
    details = given(
        {
            "bonus": stunt.bonus,
            "actions": ", ".join(stunt.actions),
            "traits": ", ".join(stunt.traits),
            "text": stunt.text,
            "cost": stunt.cost,
            "pool": stunt.pool,
            "once": stunt.once,
            "trapping": stunt.trapping,
            "consequence": "yes" * stunt.consequence,
        }
    )
    # With no details, a name such as "Wrath: Unbound" would be read as a name and a text.
    return stunt.name, details or ({} if _split(stunt.name)[1] is None else {"cost": 0})


class Reading:
    """One row. Making this takes its cells, apart from the stray ratings, which `create` takes last."""

    def __init__(self, scribe: Scribe[Any], *stunt_details: str) -> None:
        state: FateGame = scribe.game
        self.scribe = scribe
        self.settings = state.settings
        self.traits = scribe.traits(self.settings.trait_names())
        named = [cell for pattern in _NAMED_ASPECTS for _, cell in scribe.take_all(pattern)]
        self.aspects = [*(Listed(cell, {}) for cell in named), *scribe.things("aspect", "hidden")]
        self.stunts = scribe.things("stunt", *_STUNT_DETAILS, *stunt_details)
        self.numbers = {
            "refresh": scribe.take("refresh"),
            "fate_points": scribe.take(*_POINTS),
            **{f"pools.{pool}": scribe.take(f"{pool} points", pool) for pool in self.settings.pools},
        }
        slots = "|".join(re.escape(key_of(slot)) for slot in self.settings.slots)
        self.consequences = scribe.take_all(f"(.+) consequence|({slots})")
        self.status = scribe.take("status")
        npc = ("mob", "members", "member stress", "slots")
        self.npc = {key: cell for key in npc if not scribe.pc and (cell := scribe.take(key))}

    def create(self) -> None:
        scribe, ladder, listed = self.scribe, self.settings.ladder, self.settings.trait_names()
        strays = scribe.stray_ratings(range(ladder.lowest, ladder.lowest + len(ladder.names)))
        ratings = {trait: _rating(cell, ladder) for trait, cell in (strays | self.traits).items()}
        for trait in ratings:
            if trait not in listed and (scribe.pc or trait in strays):
                close = nearest(trait, listed)
                hint = close if close.startswith("Did") else ""
                scribe.notice(
                    f'"{trait}" is no trait of these rules, so it is kept under its own name. {hint}'
                )
        if scribe.pc and self.settings.array:
            # A 0 is what an unnamed trait has anyway, and naming it would use up a place in the array.
            ratings = {trait: rating for trait, rating in ratings.items() if rating or trait not in listed}
        if scribe.pc:
            scribe.create(CreatePc(scribe.name, ratings), explained=("unknown_trait",))
        elif mob := self.npc.pop("mob", None):
            stress = cell.number() if (cell := self.npc.pop("member stress", None)) else 0
            scribe.create(CreateMob(scribe.name, mob.number(), ratings, stress, scribe.hidden))
            if (members := self.npc.pop("members", None)) and members.number() != mob.number():
                scribe.adjust("members", members.number(), members)
        else:
            slots = tuple(cell.words()) if (cell := self.npc.pop("slots", None)) else None
            scribe.create(CreateNpc(name=scribe.name, traits=ratings, slots=slots, hidden=scribe.hidden))
        scribe.keep_all(self.npc.values())
        for aspect in self.aspects:
            scribe.write(AddAspect(scribe.name, aspect.name.text, aspect.flag("hidden")), aspect.name)

    def terms(self, stunt: Listed) -> dict[str, Any]:
        """The arguments of `stunt`."""
        name, text = (stunt.name.text, stunt.text("text")) if stunt.details else _split(stunt.name.text)
        return {
            "actor": self.scribe.name,
            "name": name,
            "bonus": stunt.number("bonus") or 0,
            "actions": stunt.words("actions"),
            "traits": stunt.words("traits"),
            "text": text,
            "cost": stunt.number("cost") or 0,
            "pool": stunt.text("pool"),
            "once": stunt.text("once"),
        }

    def take_stunt(self, stunt: Listed, command: TakeStunt) -> None:
        """A stunt whose terms these rules cannot hold is still a stunt, with its text."""
        terms = [cell for key, cell in stunt.details.items() if key != "text"]
        if not (terms and self.scribe.write(command, *terms)):
            plain = TakeStunt(actor=command.actor, name=command.name, text=command.text)
            self.scribe.write(plain, *(cell for cell in stunt.cells if cell not in terms))

    def finish(self) -> None:
        """What follows from the stunts: refresh, fate points and any further slots."""
        scribe = self.scribe
        for field, cell in self.numbers.items():
            if cell and cell.number() != self._present(field):
                scribe.adjust(field, cell.number(), cell)
        self._consequences()
        if self.status:
            word = key_of(self.status.text).replace(" ", "_")
            if word != scribe.game.characters[scribe.id].status:
                scribe.adjust("status", word, self.status)

    def _present(self, field: str) -> int:
        state, id = self.scribe.game, self.scribe.id
        pool = field.partition(".")[2]
        return pool_points(state, id, pool) if pool else int(getattr(state.characters[id], field))

    def _consequences(self) -> None:
        scribe = self.scribe
        state: FateGame = scribe.game
        slots = state.slots_of(scribe.id)
        for fit, cell in self.consequences:
            named = [slot for slot in slots if key_of(slot) == (fit[1] or fit[2])]
            # A second mild consequence goes into any other slot of that weight.
            alike = [each for slot in named for each in slots if slots[each].shifts == slots[slot].shifts]
            filled = scribe.game.consequences(scribe.id)
            if free := next((each for each in (*named, *alike) if each not in filled), None):
                scribe.adjust(f"consequences.{free}", cell.text, cell)
            else:
                scribe.keep(cell, "No such slot is free.")


def _rating(cell: Cell, ladder: Ladder) -> int:
    rungs = [folded(name) for name in ladder.names]
    return ladder.lowest + rungs.index(folded(cell.text)) if folded(cell.text) in rungs else cell.number()


def _split(stunt: str) -> tuple[str, str | None]:
    """The name and the text of a stunt that was written all in one."""
    if titled := _TITLED.fullmatch(stunt):
        return titled[1], titled[2]
    return (stunt, None) if len(stunt) <= 60 else (excerpt(stunt), stunt)
