"""The fields of a sheet, and the events by which the GM corrects them."""

from typing import Any

from msgspec.structs import replace

from fatelog.domain.core import Event, Play, folded, limits
from fatelog.domain.core.field_types import ListOf, Number
from fatelog.domain.core.fields import Edit, Field, Fields, SheetField, always, is_pc

from ..advancement.purchases import follower_price
from ..settings import MOST_RATING
from ..state import Edge
from .creation import SetTrait
from .sheet import INCAPACITATED, Holding, Sheet, Talent

EdgeField = Field[Edge, Sheet]


class XPCorrected(Event[Edge], frozen=True):
    """The GM added these amounts to a character's XP earned and XP spent."""

    character: str
    earned: int
    spent: int
    reason: str

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        return state.change(sheet.id, earned=sheet.earned + self.earned, spent=sheet.spent + self.spent)


class SheetCorrected(Event[Edge], frozen=True):
    """The GM corrected a number on a sheet. `field` is its path in the character's view."""

    version = 2
    character: str
    field: str
    was: int
    now: int
    reason: str
    price: int | None = None
    """A follower's new list price, if it is their Cap that was corrected."""

    @classmethod
    def upcast(cls, version: int, fields: dict[str, Any]) -> dict[str, Any]:
        """Version 1 stored no price, and every one was then the Cap squared."""
        return fields | {"price": fields["now"] ** 2} if fields["field"].startswith("holdings.") else fields

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        group, _, key = self.field.partition(".")
        if group in ("attributes", "skills"):
            return state.change(sheet.id, ratings={**sheet.ratings, key: self.now})
        if group == "holdings":
            id = next(each.id for each in sheet.holdings if _cap_path(each.name) == self.field)
            return state.change_holding(sheet.id, id, cap=self.now, price=self.price)
        if group == "days_left":
            return state.change(sheet.id, days_used=state.downtime.days - self.now)
        return state.change(sheet.id, **{group: self.now})


class FlawsCorrected(Event[Edge], frozen=True):
    """The GM said what on a sheet is flawed: these traits, and the talents and assets with these ids."""

    character: str
    traits: tuple[str, ...]
    things: tuple[str, ...]
    reason: str

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        talents = tuple(replace(each, flawed=each.id in self.things) for each in sheet.talents)
        holdings = tuple(
            replace(each, flaw=each.flaw or "unchosen")
            if each.id in self.things
            else replace(each, flaw=None, flaw_text="")
            for each in sheet.holdings
        )
        state = state.forget_flaws(*(each.id for each in holdings if not each.flaw))
        return state.change(sheet.id, flaws=self.traits, talents=talents, holdings=holdings)


def _cap_path(follower: str) -> str:
    return f"holdings.{folded(follower)}.cap"


def _write(play: Play[Edge], edit: Edit[Edge, Sheet]) -> None:
    event = SheetCorrected(edit.sheet.id, folded(edit.path), edit.value, edit.new, edit.reason)
    play.emit(event, hidden=edit.sheet.hidden and not edit.field.public)


def _write_cap(play: Play[Edge], edit: Edit[Edge, Sheet]) -> None:
    price = follower_price(play.state.settings.advancement, edit.new)
    play.emit(SheetCorrected(edit.sheet.id, folded(edit.path), edit.value, edit.new, edit.reason, price))


def _write_earned(play: Play[Edge], edit: Edit[Edge, Sheet]) -> None:
    play.emit(XPCorrected(edit.sheet.id, edit.new - edit.value, 0, edit.reason))


def _write_spent(play: Play[Edge], edit: Edit[Edge, Sheet]) -> None:
    play.emit(XPCorrected(edit.sheet.id, 0, edit.new - edit.value, edit.reason))


def _flawable(sheet: Sheet) -> dict[str, str]:
    """The id of each talent and asset, by its name."""
    owned: tuple[Talent | Holding, ...] = (*sheet.talents, *(h for h in sheet.holdings if h.kind == "asset"))
    return {folded(each.name): each.id for each in owned}


def _flaws_type(at: SheetField[Edge, Sheet]) -> ListOf:
    return ListOf(str, (*at.state.settings.traits, *_flawable(at.sheet)), normalise=lambda n: folded(str(n)))


def _write_flaws(play: Play[Edge], edit: Edit[Edge, Sheet]) -> None:
    names, ids = dict.fromkeys(edit.new), _flawable(edit.sheet)
    traits = tuple(name for name in names if name in play.state.settings.traits)
    things = tuple(ids[name] for name in names if name not in traits)
    play.emit(FlawsCorrected(edit.sheet.id, traits, things, edit.reason))


def _skills(at: SheetField[Edge, Sheet]) -> tuple[str, ...]:
    settings = at.state.settings
    own = () if at.sheet.pc else (trait for trait in at.sheet.ratings if trait not in settings.traits)
    return (*settings.all_skills, *own)


def _follower_caps(at: SheetField[Edge, Sheet]) -> dict[str, int]:
    return {each.name: each.cap for each in at.sheet.holdings if each.cap}


_COUNT = Number(0, limits.NUMBER - 1)
ATTRIBUTES = EdgeField(
    "attributes.*",
    "*",
    Number(0, MOST_RATING),
    bounded=lambda at: Number(at.state.settings.least_attribute if at.sheet.pc else 0, MOST_RATING),
    listed=lambda state: state.settings.attributes,
    key_kind="trait",
    alias="*",
    read=lambda at: at.sheet.rating(at.key),
    write=_write,
    command=SetTrait,
    headings=(),
)
SKILLS = replace(
    ATTRIBUTES, path="skills.*", listed=lambda state: state.settings.all_skills, keys=_skills, bounded=None
)
FIELDS: Fields = (
    ATTRIBUTES,
    SKILLS,
    EdgeField(
        "boons",
        "Boons",
        Number(),
        bounded=lambda at: Number(0, at.state.caps(at.sheet).boons),
        has=is_pc,
        write=_write,
        headline=always,
        exported=always,
    ),
    EdgeField(
        "xp.available",
        "XP to spend",
        _COUNT,
        bounded=lambda at: replace(_COUNT, least=-at.sheet.spent),
        has=is_pc,
        read=lambda at: at.sheet.available,
        write=_write_earned,
        headline=always,
        headings=(),
    ),
    EdgeField(
        "xp.earned",
        "XP earned",
        _COUNT,
        has=is_pc,
        read=lambda at: at.sheet.earned,
        write=_write_earned,
        headline=always,
        headings=("xp earned", "xp", "total xp"),
        exported=always,
    ),
    EdgeField(
        "xp.spent",
        "XP spent",
        _COUNT,
        has=is_pc,
        read=lambda at: at.sheet.spent,
        write=_write_spent,
        exported=always,
    ),
    EdgeField(
        "fatigue",
        "Fatigue",
        Number(nullable=True),
        bounded=lambda at: Number(0, at.state.fatigue_track(at.sheet) - 1),
        read=lambda at: at.sheet.fatigue if at.sheet.known else None,
        write=_write,
    ),
    EdgeField("harm", "Harm", Number(0, INCAPACITATED), public=True, write=_write),
    # The view lists only the flawed traits here. A flawed talent or asset is marked where it is listed.
    EdgeField(
        "flaws", "Flaws", ListOf(str), bounded=_flaws_type, has=is_pc, write=_write_flaws, reads_back=False
    ),
    EdgeField(
        "days_left",
        "Days left",
        _COUNT,
        has=lambda at: at.sheet.pc and at.state.downtime.running,
        read=lambda at: at.state.days_left(at.sheet) if at.sheet.pc else 0,
        write=_write,
        headings=(),
    ),
    EdgeField(
        "holdings.*.cap",
        "* Cap",
        Number(),
        bounded=lambda at: Number(1, at.state.settings.advancement.most_cap),
        keys=_follower_caps,
        read=lambda at: _follower_caps(at)[at.key],
        write=_write_cap,
        headings=(),
    ),
)
