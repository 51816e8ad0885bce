"""The keys of a Fate rule file, beyond the common ones. The rule files themselves explain each one."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from ..fate_common.settings import Basics, Rating, Section, Small, Word, Words, missing, name_faults


class Growth(Section, frozen=True, kw_only=True):
    rating: Rating
    boxes: Small


class Track(Section, frozen=True, kw_only=True):
    boxes: Small
    valued: bool = False
    takes: Words = ()
    trait: Word | None = None
    grows: Annotated[tuple[Growth, ...], Meta(max_length=20)] = ()


class Weapon(Section, frozen=True, kw_only=True):
    """A trait that can attack."""

    harm: Word
    defences: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=100)]
    reach: Small | None = None


class FateSettings(Basics, frozen=True, kw_only=True):
    traits: Annotated[tuple[Word, ...], Meta(min_length=1, max_length=100)]
    traits_are: Word
    success_at_cost: bool
    initiative: Annotated[dict[Word, Word], Meta(max_length=20)] = {}
    treatment: Annotated[dict[Word, Word], Meta(max_length=20)] = {}
    tracks: Annotated[dict[Word, Track], Meta(max_length=20)] = {}
    attacks: Annotated[dict[Word, Weapon], Meta(max_length=100)] = {}

    def trait_names(self) -> tuple[str, ...]:
        return self.traits

    def trait_heading(self) -> str:
        return self.traits_are.capitalize()

    def harms(self) -> tuple[str, ...]:
        return tuple(self._harms_of_tracks()) or ("physical", "mental")

    def recovers_untreated(self) -> bool:
        return not self.treatment

    def track_for(self, harm: str) -> str | None:
        return next((name for name, track in self.tracks.items() if harm in (track.takes or (name,))), None)

    def _harms_of_tracks(self) -> list[str]:
        return [harm for name, track in self.tracks.items() for harm in track.takes or (name,)]

    def faults(self) -> Iterator[str]:
        yield from name_faults("traits", self.traits)
        yield from name_faults("tracks", self.tracks)
        yield from name_faults("tracks.*.takes", self._harms_of_tracks())
        yield from super().faults()
        for name, track in self.tracks.items():
            yield from missing(f"tracks.{name}.trait", [track.trait], self.traits, "trait")
            if track.grows and not track.trait:
                yield f"`tracks.{name}.grows` needs a `trait` to follow."
        yield from missing("attacks", self.attacks, self.traits, "trait")
        for name, attack in self.attacks.items():
            yield from missing(f"attacks.{name}.defences", attack.defences, self.traits, "trait")
            yield from missing(f"attacks.{name}.harm", [attack.harm], self.harms(), "kind of harm")
        ordered = self.initiative if self.turn_order == "by_skill" else {}
        for key, table in (("treatment", self.treatment), ("initiative", ordered)):
            yield from missing(key, table, self.harms(), "kind of harm")
            yield from missing(key, table.values(), self.traits, "trait")
        if self.turn_order == "by_skill" and not self.initiative:
            yield '`turn_order` is "by_skill", but `initiative` names no trait.'
