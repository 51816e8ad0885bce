"""The state of a game of Fate's Edge."""

from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.core.game import CountdownWords, Game

from .characters.sheet import Holding, Sheet, Status
from .rolling.hand import Roll
from .settings import EdgeSettings, Tier


class Lapse(Struct, frozen=True):
    """A holding that worsened for want of upkeep."""

    character: str
    holding: str
    status: Status


class Downtime(Struct, frozen=True):
    number: int
    days: int
    running: bool = True
    lapses: tuple[Lapse, ...] = ()


class Edge(Game[Sheet, EdgeSettings], frozen=True, kw_only=True):
    countdown_words = CountdownWords(countdown="timer", box="segment", boxes="segments", done="full")

    story_beats: int = 0
    open_rolls: tuple[Roll, ...] = ()
    latest_roll: Roll | None = None
    hidden_flaws: dict[str, str] = {}
    """Each secret flaw's text, by its asset's id. It is not on the sheet, which players can see."""
    downtime: Downtime = Downtime(0, 0, running=False)
    """The latest downtime, running or ended."""

    @property
    def scene_period(self) -> int:
        """A number for this scene. The time between two scenes has one of its own."""
        return 2 * self.scenes + (self.scene is None)

    @property
    def pcs(self) -> list[Sheet]:
        return [each for each in self.characters.values() if each.pc]

    @property
    def present(self) -> list[Sheet]:
        return [each for each in self.pcs if not each.away]

    def tier(self, sheet: Sheet) -> int:
        return self.settings.tier_at(sheet.earned)

    def caps(self, sheet: Sheet) -> Tier:
        """The tier whose limits apply to a character. NPCs earn no XP, and take the highest."""
        return self.settings.ladder[self.tier(sheet) - 1 if sheet.pc else -1]

    def fatigue_track(self, sheet: Sheet) -> int:
        return max(1, sheet.rating(self.settings.fatigue.track) + sum(each.fatigue for each in sheet.talents))

    def days_left(self, sheet: Sheet) -> int:
        return max(0, self.downtime.days - sheet.days_used) if self.downtime.running else 0

    def owner_of(self, id: str) -> Sheet:
        """The character who has this talent, holding, piece of gear or complication."""
        return next(
            sheet
            for sheet in self.characters.values()
            for things in (sheet.talents, sheet.holdings, sheet.gear, sheet.complications)
            if any(each.id == id for each in things)
        )

    def change_holding(self, character: str, holding: str, /, **fields: Any) -> Self:
        held = self.characters[character].holdings
        changed = tuple(replace(each, **fields) if each.id == holding else each for each in held)
        return self.change(character, holdings=changed)

    def forget_flaws(self, *holdings: str) -> Self:
        kept = {id: text for id, text in self.hidden_flaws.items() if id not in holdings}
        return replace(self, hidden_flaws=kept)

    def owes_upkeep(self, holding: Holding) -> bool:
        return self.downtime.running and not holding.lost and holding.kept_through < self.downtime.number

    def open_roll(self, id: str) -> Roll:
        return next(each for each in self.open_rolls if each.id == id)

    def change_roll(self, id: str, /, **fields: Any) -> Self:
        """Change an open roll's fields. Giving it an outcome closes it."""
        roll = replace(self.open_roll(id), **fields)
        rolls = (roll if each.id == id else each for each in self.open_rolls)
        latest = roll if self.latest_roll and self.latest_roll.id == id else self.latest_roll
        return replace(self, open_rolls=tuple(each for each in rolls if not each.outcome), latest_roll=latest)

    def without(self, character: str) -> Self:
        state = super().without(character).forget_flaws(*(h.id for h in self.characters[character].holdings))
        for sheet in state.pcs:
            if sheet.bond_with(character):
                state = state.change(sheet.id, bonds=tuple(b for b in sheet.bonds if b.ally != character))
        return state
