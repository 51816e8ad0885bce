"""Hits, and absorbing them with stress and consequences."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from fatelog.domain.core import Command, Event, Owed, Play, Refused, listing, plural
from fatelog.domain.language.arguments import Entry, Name, Positive, Who
from fatelog.domain.rulesets.fate_common.arguments import Harm, OwnAspect, SlotName
from fatelog.domain.rulesets.fate_common.scene.conflicts import require_standing
from fatelog.domain.rulesets.fate_common.sheets import consequences
from fatelog.domain.rulesets.fate_common.sheets.consequences import (
    TOPIC,
    TakenOut,
    free_slots,
    take_consequence,
)

from ..arguments import SlotsTaken
from ..settings import ConditionBox
from ..slots import first_of
from ..state import Hit, StandardGame


class HitDealt(Event[StandardGame], frozen=True):
    """A character was hit, and must absorb the shifts or fall."""

    hit: Hit

    def evolve(self, state: StandardGame) -> StandardGame:
        return replace(state, hits=(*state.hits, self.hit))


class HitAbsorbed(Event[StandardGame], frozen=True):
    """A character took a hit and stayed in the action."""

    hit: Hit

    def evolve(self, state: StandardGame) -> StandardGame:
        settled = (self.hit.id, self.hit.character)  # one roll may hit several characters
        return replace(state, hits=tuple(each for each in state.hits if (each.id, each.character) != settled))


class HitCancelled(HitAbsorbed, frozen=True):
    """The GM took back a hit that was still to be absorbed."""


class StressBoxMarked(Event[StandardGame], frozen=True):
    """A character marked boxes of a track, to cover a hit or by hand. Boxes count from 1."""

    character: str
    track: str
    boxes: tuple[int, ...]

    def evolve(self, state: StandardGame) -> StandardGame:
        marked = state.characters[self.character].marked
        boxes = tuple(sorted((*marked.get(self.track, ()), *self.boxes)))
        return state.change(self.character, marked={**marked, self.track: boxes})


class DealHit(Command[StandardGame], frozen=True):
    """Deal a hit that has no attacker, such as a trap's or a fall's."""

    syntax = "hit {character} {shifts} [{harm}]"
    topic = TOPIC
    character: Who
    shifts: Positive
    harm: Harm | None = None

    def decide(self, play: Play[StandardGame]) -> None:
        require_standing(play.state, self.character)
        harm = self.harm or play.state.settings.usual_harm
        play.emit(HitDealt(Hit(play.step, self.character, self.shifts, harm)))


class AnsweringHit(Command[StandardGame], frozen=True, kw_only=True):
    topic = TOPIC
    actor: Who
    roll: Entry | None = None

    def hit(self, play: Play[StandardGame]) -> Hit:
        for hit in play.state.hits_on(self.actor):
            if self.roll in (None, hit.id):
                play.pin(roll=hit.id)
                return hit
        which = f" from entry {self.roll}" if self.roll else ""
        raise Refused("no_hit", f"{play.state.name(self.actor)} has no hit to absorb{which}.")

    @classmethod
    def offered(cls, state: StandardGame, actor: str | None) -> bool:
        return any(actor in (None, hit.character) for hit in state.hits)


class Absorb(AnsweringHit, frozen=True, kw_only=True):
    """Take the consequences or conditions named, such as `mild "Winded"` or `hurt`, and cover the rest of a hit
    with stress. If nothing could cover it, the character is taken out."""

    syntax = "absorb {consequences} [replacing {replacing}] [roll {roll}]"
    consequences: Annotated[dict[str, str], SlotsTaken()] = {}
    replacing: OwnAspect | None = None

    def decide(self, play: Play[StandardGame]) -> None:
        before, hit = play.state, self.hit(play)
        ways = list(ways_to_absorb(before, hit))
        if not ways:
            play.emit(TakenOut(self.actor))
            return
        consequences.require_extreme(before, self.actor, list(self.consequences), self.replacing)
        left = hit.shifts
        for slot, name in self.consequences.items():
            left -= fill_slot(play, self.actor, slot, name, hit.harm, hit.attacker, self.replacing)
        if not absorb_with_stress(play, hit, left):
            message = f"{before.name(self.actor)}'s stress cannot cover {plural(left, 'shift')}."
            roll = None if hit == before.hits_on(self.actor)[0] else hit.id  # a line means the oldest hit
            remedies = [replace(way, roll=roll) for way in (*ways, Fall(actor=self.actor))]
            lines = listing((f"{{{index}}}" for index in range(len(remedies))), "or")
            raise Refused("uncovered", message, f"Try {lines}.", *remedies)


class Fall(AnsweringHit, frozen=True, kw_only=True):
    """Be taken out by a hit rather than absorb it."""

    syntax = "fall [roll {roll}]"

    def decide(self, play: Play[StandardGame]) -> None:
        self.hit(play)
        play.emit(TakenOut(self.actor))


class TakeConsequence(Command[StandardGame], frozen=True):
    """Take a consequence or a condition that answers no hit, such as the cost of a success."""

    syntax = "consequence {slot} [{name}] [replacing {replacing}]"
    topic = TOPIC
    actor: Who
    slot: SlotName
    name: Name | None = None
    replacing: OwnAspect | None = None

    def decide(self, play: Play[StandardGame]) -> None:
        if hits := play.state.hits_on(self.actor):
            message = f"{play.state.name(self.actor)} has a hit to absorb."
            hint = f'Take it against the hit: `absorb {self.slot} "..."`.'
            raise Refused("owes", message, hint, *ways_to_absorb(play.state, hits[0]))
        consequences.require_extreme(play.state, self.actor, [self.slot], self.replacing)
        slot = play.state.slots_of(self.actor).get(self.slot)
        fill_slot(play, self.actor, self.slot, self.name, slot.harm if slot else None, None, self.replacing)


def usual_name(state: StandardGame, character: str, slot: str) -> str:
    """What fills a slot when nobody names it: a condition's own name, or a placeholder to be renamed."""
    is_condition = isinstance(state.slots_of(character).get(slot), ConditionBox)
    name = state.slot_name(slot)
    return name.title() if is_condition else consequences.plain_name(name)


def fill_slot(
    play: Play[StandardGame],
    victim: str,
    slot: str,
    name: str | None,
    harm: str | None,
    by: str | None,
    replacing: str | None,
) -> int:
    """Fill a slot, or if it is full a further one of its kind. Returns the shifts that it is worth."""
    state = play.state
    free = free_slots(state, victim, harm)
    if slot not in free:
        copies = (each for each in free if each not in state.settings.slot_table() and first_of(each) == slot)
        slot = next(copies, slot)
    return take_consequence(play, victim, slot, name or usual_name(state, victim, slot), harm, by, replacing)


def boxes_for(state: StandardGame, hit: Hit, shifts: int) -> list[int] | None:
    """The boxes that would cover this many shifts of a hit, or None if the track cannot."""
    if shifts <= 0:
        return []
    sheet = state.characters[hit.character]
    if (track := state.track_for(sheet, hit.harm)) is None:
        return None
    free = state.free_boxes(sheet, track)
    if state.tracks_of(sheet)[track].valued:
        return next(([box] for box in free if box >= shifts), None)
    return free[:shifts] if len(free) >= shifts else None


def absorb_with_stress(play: Play[StandardGame], hit: Hit, shifts: int) -> bool:
    """Settle a hit with stress alone, or with a mob's members, if that can be done."""
    sheet = play.state.characters[hit.character]
    boxes = [] if sheet.size is not None else boxes_for(play.state, hit, shifts)
    if boxes is None:
        return False
    if boxes and (track := play.state.track_for(sheet, hit.harm)):
        play.emit_on(sheet, StressBoxMarked(sheet.id, track, tuple(boxes)))
    play.emit(HitAbsorbed(hit))
    if sheet.size is not None:
        consequences.hit_mob(play, sheet.id, shifts)
    return True


def ways_to_absorb(state: StandardGame, hit: Hit) -> Iterator[Absorb]:
    """The `absorb` commands that cover a hit: stress alone, single slots, or else a minimal set of slots."""
    slots = free_slots(state, hit.character, hit.harm)

    def enough(names: list[str]) -> bool:
        return boxes_for(state, hit, hit.shifts - sum(slots[name].shifts for name in names)) is not None

    unhurt = state.characters[hit.character].size is not None or enough([])
    choices: list[list[str]] = [[]] if unhurt else []
    choices += [[name] for name in slots if enough([name])][: 3 - len(choices)]
    if all(any(slots[name].extreme for name in choice) for choice in choices) and enough(list(slots)):
        needed = list(slots)
        for name in reversed(slots):
            if enough(fewer := [each for each in needed if each != name]):
                needed = fewer
        choices = [needed, *(choice for choice in choices if choice != needed)]
    return (absorbing_with(state, hit, names) for names in choices)


def absorbing_with(state: StandardGame, hit: Hit, names: Sequence[str]) -> Absorb:
    """The `absorb` command that fills these free slots, under placeholder names."""
    slots = free_slots(state, hit.character, hit.harm)
    extreme = (slots[name] for name in names if slots[name].extreme)
    spare = [
        a.id for slot in extreme for a in consequences.forfeitable(state, hit.character, slot) if not a.hidden
    ]
    taken = {
        n: "" if isinstance(slots[n], ConditionBox) else usual_name(state, hit.character, n) for n in names
    }
    return Absorb(
        actor=hit.character, consequences=taken, replacing=spare[-1] if spare else None, roll=hit.id
    )


def hits_owed(state: StandardGame) -> Iterator[Owed]:
    for hit in state.hits:
        ways = (*ways_to_absorb(state, hit), Fall(actor=hit.character, roll=hit.id))
        yield Owed(hit.character, f"absorb {plural(hit.shifts, 'shift')}", ways)


def absorb_by_autopilot(play: Play[StandardGame]) -> None:
    for hit in play.state.hits:
        on_npc = hit in play.state.hits and not play.state.with_players(hit.character)
        if on_npc and not absorb_with_stress(play, hit, hit.shifts):
            play.emit(TakenOut(hit.character))
