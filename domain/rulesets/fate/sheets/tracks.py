"""Tracks that one sheet has, and marking or clearing any track by hand."""

from typing import Annotated

from fatelog.domain.core import Command, Event, Play, Refused, Suggestion, folded, limits, plural
from fatelog.domain.core.trust import Ruled
from fatelog.domain.language.arguments import Who
from fatelog.domain.language.kinds import Prose, Ref
from fatelog.domain.rulesets.fate_common.arguments import Few, Harm, Headcount
from fatelog.domain.rulesets.fate_common.pieces import OwnTrack, Sheet
from fatelog.domain.rulesets.fate_common.settings import name_faults
from fatelog.domain.rulesets.fate_common.sheets.consequences import TOPIC
from fatelog.domain.rulesets.fate_common.state import without_keys

from ..harm.recovery import Recover
from ..harm.stress import StressBoxMarked, TakeConsequence
from ..slots import first_of
from ..state import StandardGame

MOST_TRACKS = 20


class TrackWritten(Event[StandardGame], frozen=True):
    """A sheet gained a track of its own, or had one rewritten."""

    character: str
    track: str
    boxes: int
    terms: OwnTrack

    def evolve(self, state: StandardGame) -> StandardGame:
        sheet = state.characters[self.character]
        return state.change(
            sheet.id,
            tracks=sheet.tracks | {self.track: self.terms},
            boxes=sheet.boxes | {self.track: self.boxes},
        )


class TrackRemoved(Event[StandardGame], frozen=True):
    """A sheet lost a track of its own, and the marks on it."""

    character: str
    track: str

    def evolve(self, state: StandardGame) -> StandardGame:
        sheet = state.characters[self.character]
        parts = {
            part: without_keys(getattr(sheet, part), self.track) for part in ("tracks", "boxes", "marked")
        }
        return state.change(sheet.id, **parts)


class TrackResized(Event[StandardGame], frozen=True):
    """Apart from what stunts add, a track has a `fixed` length, or else the rules' own and `added` more."""

    character: str
    track: str
    fixed: int | None
    added: int = 0

    def evolve(self, state: StandardGame) -> StandardGame:
        sheet = state.characters[self.character]
        boxes = without_keys(sheet.boxes, self.track) | (
            {} if self.fixed is None else {self.track: self.fixed}
        )
        added = without_keys(sheet.added_boxes, self.track) | ({self.track: self.added} if self.added else {})
        return state.change(sheet.id, boxes=boxes, added_boxes=added)


class BoxesCleared(Event[StandardGame], frozen=True):
    """Marked boxes of a track were cleared before their time."""

    character: str
    track: str
    boxes: tuple[int, ...]

    def evolve(self, state: StandardGame) -> StandardGame:
        marked = state.characters[self.character].marked
        left = tuple(box for box in marked[self.track] if box not in self.boxes)
        return state.change(self.character, marked={**marked, self.track: left})


class WriteTrack(Command[StandardGame], frozen=True):
    """Give one sheet a track, such as corruption or a ship's hull. A scene's end leaves a `lasting` one marked,
    and one that `takes` a kind of harm absorbs those hits. With 0 boxes, the track goes."""

    syntax = "track {name} {boxes} [takes {harm}] [lasting]"
    topic = TOPIC
    on_stage = False
    actor: Who
    name: Annotated[str, Prose(40, "a track's name")]
    boxes: Ruled[Few]
    harm: Harm | None = None
    lasting: bool = False

    def decide(self, play: Play[StandardGame]) -> None:
        state, sheet, name = play.state, play.state.characters[self.actor], folded(self.name)
        if sheet.size is not None or sheet.is_obstacle:
            raise Refused("no_tracks", f"{sheet.name} is a {sheet.role or 'mob'}, and has no tracks.")
        if any(name_faults("tracks", [name])):
            raise Refused(
                "bad_name", "A track's name begins with a letter or a digit, and has no dots or quotes."
            )
        is_new = name not in sheet.tracks and name not in state.settings.tracks
        play.permit(is_new and not self.harm, "Only the GM changes a track, or gives one that absorbs hits.")
        if not self.boxes:
            if name not in sheet.tracks:
                raise Refused("no_track", f'{sheet.name} has no track of their own called "{name}".')
            play.emit_on(sheet, TrackRemoved(sheet.id, name))
            return
        if (last := max(sheet.marked.get(name, ()), default=0)) > self.boxes + state.bought_boxes(
            sheet, name
        ):
            message = f"{sheet.name} has box {last} of {name} marked."
            raise Refused("marked", message, "Use {0} first.", ClearBoxes(sheet.id, name))
        limits.within(len({*sheet.tracks, name}), MOST_TRACKS, "tracks of a sheet's own")
        play.emit_on(sheet, TrackWritten(sheet.id, name, self.boxes, OwnTrack(self.lasting, self.harm)))


class ChangingBoxes(Command[StandardGame], frozen=True):
    topic = TOPIC
    on_stage = False
    character: Who
    track: Annotated[str, Ref("track", of="character")]
    count: Ruled[Headcount] | None = None

    def is_condition(self, state: StandardGame) -> bool:
        tracks = state.tracks_of(state.characters[self.character])
        return self.track in state.settings.condition_boxes() and self.track not in tracks

    def sheet(self, state: StandardGame) -> Sheet:
        sheet = state.characters[self.character]
        if self.track not in state.tracks_of(sheet):
            write = Suggestion("WriteTrack", actor=sheet.id, name=self.track)
            raise Refused(
                "no_track", f"{sheet.name} has no {self.track} track.", "Give them one first.", write
            )
        return sheet


class MarkBoxes(ChangingBoxes, frozen=True):
    """Mark a track's lowest free box, or that many of them, or mark a condition. A player may mark their own."""

    syntax = "mark {character} {track} [{count}]"
    players = True

    def decide(self, play: Play[StandardGame]) -> None:
        state, name = play.state, play.state.name(self.character)
        play.permit(state.obeys(self.character, play.by), f"{name}'s tracks are not yours to mark.")
        if self.is_condition(state):
            for _ in range(self.count or 1):
                TakeConsequence(self.character, self.track).decide(play)
            return
        sheet, count = self.sheet(state), self.count or 1
        free = state.free_boxes(sheet, self.track)
        if len(free) < count:
            message = f"{name}'s {self.track} track has {plural(len(free), 'free box', 'free boxes')}."
            ways = [MarkBoxes(sheet.id, self.track, len(free))] if free else []
            raise Refused("track_full", message, "Try {0}." if free else "", *ways)
        play.emit_on(sheet, StressBoxMarked(sheet.id, self.track, tuple(free[:count])))


class ClearBoxes(ChangingBoxes, frozen=True):
    """Clear a track or a condition, or only that many of its highest marked boxes."""

    syntax = "clear {character} {track} [{count}]"

    def decide(self, play: Play[StandardGame]) -> None:
        if self.is_condition(play.state):
            held = [
                slot
                for slot in play.state.consequences(self.character)
                if self.track in (slot, first_of(slot))
            ]
            for slot in held[-(self.count or len(held)) :] or [self.track]:
                Recover(self.character, slot).decide(play)
            return
        sheet = self.sheet(play.state)
        if not (marked := sheet.marked.get(self.track, ())):
            raise Refused("nothing_marked", f"{sheet.name} has no {self.track} box marked.")
        play.emit_on(sheet, BoxesCleared(sheet.id, self.track, marked[-(self.count or len(marked)) :]))

    @classmethod
    def offered(cls, state: StandardGame, actor: str | None) -> bool:
        return any(any(sheet.marked.values()) for sheet in state.characters.values())
