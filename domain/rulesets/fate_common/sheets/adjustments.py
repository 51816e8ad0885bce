"""The GM's corrections to a sheet."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from msgspec.structs import replace

from fatelog.domain.core import Event, Play, Refused, limits, listing, nearest
from fatelog.domain.language.kinds import value_of
from fatelog.domain.shared.cast import adjusted

from ..economy.points import follow_refresh, pool_points, shift
from ..pieces import Aspect, Sheet, Status
from ..state import F, FateGame
from .aspects import AspectCreated, AspectRemoved, AspectRenamed
from .consequences import Conceded, TakenOut, due_for

Correction = Callable[[str], None]
"""Corrects one field, given the value as typed."""


class SheetAdjusted(Event[FateGame], frozen=True):
    """The GM corrected a field of a character's view. Where the field has events of its own, they follow."""

    character: str
    field: str
    value: Any
    reason: str

    def evolve(self, state: FateGame) -> FateGame:
        sheet = state.characters[self.character]
        match self.field.split(".", 1):
            case ["refresh" | "status" as field]:
                return state.change(sheet.id, **{field: self.value})
            case ["members"]:
                return state.put(replace(sheet, members=self.value, size=max(sheet.size or 0, self.value)))
            case ["traits" | "pools" as field, key]:
                return state.change(sheet.id, **{field: {**getattr(sheet, field), key: self.value}})
            case ["tracks", path]:
                track, part = path.split(".")
                value = tuple(self.value) if part == "marked" else self.value
                return state.change(sheet.id, **{part: {**getattr(sheet, part), track: value}})
        return state


class Adjuster:
    """The fields of one sheet that can be corrected. A rule set extends `fields`."""

    def __init__(self, play: Play[Any], character: str, reason: str) -> None:
        self.play = play
        self.sheet: Sheet = play.state.characters[character]
        self.reason = reason
        self.field = ""

    def adjust(self, field: str, value: str) -> None:
        fields = self.fields()
        self.field = field if field in fields else f"traits.{field}"
        if self.field in fields:
            fields[self.field](value)
        elif field.startswith("traits.") and field != "traits." and not self.sheet.pc:
            self.field = field
            self.record(self.number(0, value, -limits.NUMBER))
        else:
            raise Refused(
                "unknown_field", f'{self.sheet.name} has no field "{field}".', nearest(field, fields)
            )

    def fields(self) -> dict[str, Correction]:
        state: FateGame = self.play.state
        sheet = self.sheet
        fields: dict[str, Correction] = {"status": self._status}
        if sheet.pc:
            fields |= {"fate_points": self._fate_points, "refresh": self._refresh}
            for pool in state.settings.pools:
                fields[f"pools.{pool}"] = self.counter(pool_points(state, sheet.id, pool))
        if sheet.size is not None:
            fields["members"] = self._members
        for trait in (*state.settings.trait_names(), *sheet.traits):
            fields[f"traits.{trait}"] = self.counter(sheet.rating(trait), -limits.NUMBER)
        return fields | {f"consequences.{slot}": self._consequence for slot in state.slots_of(sheet.id)}

    def counter(self, now: int, least: int = 0, most: int = limits.NUMBER) -> Correction:
        return lambda value: self.record(self.number(now, value, least, most))

    def number(self, now: int, value: str, least: int = 0, most: int = limits.NUMBER) -> int:
        number = adjusted(now, value, self.field)
        if not least <= number <= most:
            raise Refused("out_of_range", f"{self.field} would be {number:,}, outside {least:,} to {most:,}.")
        return number

    def record(self, value: Any, *, public: bool = False) -> None:
        event = SheetAdjusted(self.sheet.id, self.field, value, self.reason)
        self.play.emit(event, hidden=self.sheet.hidden and not public)

    def _fate_points(self, value: str) -> None:
        self.record(points := self.number(self.sheet.fate_points, value))
        shift(self.play, self.sheet.id, points - self.sheet.fate_points, "adjustment")

    def _refresh(self, value: str) -> None:
        self.record(refresh := self.number(self.sheet.refresh, value))
        follow_refresh(self.play, self.sheet.id, refresh - self.sheet.refresh)

    def _members(self, value: str) -> None:
        self.record(members := self.number(self.sheet.members, value, 0, 100), public=True)
        if not members:
            self.play.emit(TakenOut(self.sheet.id))

    def _status(self, value: str) -> None:
        status = value_of(value)
        if status not in get_args(Status):
            raise Refused("bad_status", f"A status is {listing(get_args(Status), 'or')}.")
        self.record(status, public=True)
        if status != "active":
            self.play.emit(TakenOut(self.sheet.id) if status == "taken_out" else Conceded(self.sheet.id))

    def _consequence(self, value: str) -> None:
        name, slot = value_of(value), self.field.partition(".")[2]
        if name is not None and not (isinstance(name, str) and 0 < len(name.strip()) <= limits.NAME):
            raise Refused("bad_consequence", "A slot holds a name, or `null` for none.")
        self.record(name, public=True)
        if held := self.play.state.consequences(self.sheet.id).get(slot):
            self.play.emit(AspectRenamed(held.id, name) if name else AspectRemoved(held.id))
        elif name and (own := self._extreme_aspect(slot, name)):
            due = due_for(self.play.state, self.play.state.settings.slots[slot])
            self.play.emit(AspectCreated(replace(own, slot=slot, due=due)))
        elif name:
            id = self.play.new_id(slot)
            aspect = Aspect(id=id, name=name, kind="consequence", owner=self.sheet.id, slot=slot)
            self.play.emit(AspectCreated(aspect))

    def _extreme_aspect(self, slot: str, name: str) -> Aspect | None:
        """An extreme consequence is one of the character's aspects, so naming one of them puts it in the slot."""
        state: FateGame = self.play.state
        own = state.own_aspects(self.sheet.id) if state.slots_of(self.sheet.id)[slot].extreme else []
        return next((each for each in own if each.name == name and not each.hidden), None)


def adjusting(adjuster: type[Adjuster]) -> Callable[[Play[F], str, str, str, str], None]:
    return lambda play, character, field, value, reason: adjuster(play, character, reason).adjust(
        field, value
    )


def common_fields(state: FateGame) -> Iterable[str]:
    yield from ("fate_points", "refresh", "status", "members")
    yield from (f"traits.{trait}" for trait in state.settings.trait_names())
    yield from (f"pools.{pool}" for pool in state.settings.pools)
    yield from (f"consequences.{slot}" for slot in state.settings.slots)
