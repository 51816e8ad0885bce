"""The GM's `adjust`."""

from collections.abc import Iterator

from msgspec.structs import replace

from fatelog.domain.core import Event, Play, Refused, folded, nearest
from fatelog.domain.core.limits import NUMBER
from fatelog.domain.language.kinds import value_of
from fatelog.domain.shared.cast import adjusted

from ..settings import MOST_RATING
from ..state import Edge
from .sheet import INCAPACITATED, Holding, Sheet, Talent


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

    character: str
    field: str
    was: int
    now: int
    reason: str

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        group, _, key = self.field.partition(".")
        if group in ("attributes", "skills"):
            return state.change(sheet.id, ratings={**sheet.ratings, key: self.now})
        if group == "holdings":
            id = next(each.id for each in sheet.holdings if _cap_path(each.name) == self.field)
            return state.change_holding(sheet.id, id, cap=self.now, price=self.now**2)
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


def numbers(state: Edge, sheet: Sheet) -> Iterator[tuple[str, int, range]]:
    """Each number that can be corrected: its path, its value and what it may be."""
    settings = state.settings
    for trait in dict.fromkeys((*settings.traits, *(() if sheet.pc else sheet.ratings))):
        group = "attributes" if trait in settings.attributes else "skills"
        yield f"{group}.{trait}", sheet.rating(trait), range(MOST_RATING + 1)
    yield "fatigue", sheet.fatigue, range(state.fatigue_track(sheet))
    yield "harm", sheet.harm, range(INCAPACITATED + 1)
    if not sheet.pc:
        return
    yield "boons", sheet.boons, range(state.caps(sheet).boons + 1)
    yield "xp.earned", sheet.earned, range(NUMBER)
    yield "xp.spent", sheet.spent, range(NUMBER)
    yield "xp.available", sheet.available, range(-sheet.spent, NUMBER)
    if state.downtime.running:
        yield "days_left", state.days_left(sheet), range(NUMBER)
    for holding in sheet.holdings:
        if holding.cap:
            yield _cap_path(holding.name), holding.cap, range(1, settings.advancement.most_cap + 1)


def adjust(play: Play[Edge], character: str, field: str, value: str, reason: str) -> None:
    sheet = play.state.characters[character]
    if field == "flaws" and sheet.pc:
        play.emit(_flaws(play.state, sheet, value_of(value), reason))
        return
    known = {path: (was, allowed) for path, was, allowed in numbers(play.state, sheet)}
    field = next((path for path in (field, f"attributes.{field}", f"skills.{field}") if path in known), field)
    if field not in known:
        hint = "Tier follows xp.earned." if field in ("tier", "standing") else nearest(field, known)
        raise Refused("unknown_field", f'{sheet.name} has no number "{field}" to adjust.', hint)
    was, allowed = known[field]
    if (now := adjusted(was, value, field)) not in allowed:
        raise Refused(
            "out_of_range", f"{field} would be {now:,}, and runs from {allowed[0]:,} to {allowed[-1]:,}."
        )
    if field == "xp.spent":
        play.emit(XPCorrected(character, 0, now - was, reason))
    elif field.startswith("xp."):
        play.emit(XPCorrected(character, now - was, 0, reason))
    else:
        play.emit(SheetCorrected(character, field, was, now, reason), hidden=sheet.hidden and field != "harm")


def _flaws(state: Edge, sheet: Sheet, names: object, reason: str) -> FlawsCorrected:
    assets = (each for each in sheet.holdings if each.kind == "asset")
    owned: tuple[Talent | Holding, ...] = (*sheet.talents, *assets)
    ids, traits = {folded(each.name): each.id for each in owned}, state.settings.traits
    if not isinstance(names, list) or any(folded(str(name)) not in (*traits, *ids) for name in names):
        message = f"flaws is a list of {sheet.name}'s attributes, skills, talents and assets."
        raise Refused("not_a_list", message, 'Give `["athletics"]`, or `[]` for none.')
    keys = dict.fromkeys(folded(str(name)) for name in names)
    things = tuple(ids[key] for key in keys if key not in traits)
    return FlawsCorrected(sheet.id, tuple(key for key in keys if key in traits), things, reason)
