"""A game session on one page, as one viewer knows it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.core import AnyGame, Seat, listing
from fatelog.domain.core.seat import EVERYONE
from fatelog.domain.shared.cast import CharacterRetired
from fatelog.domain.shared.countdowns.events import TimerTicked
from fatelog.domain.shared.story import ScenarioEnded, SessionStarted

from ..core.highlights import Highlight
from ..core.narrator import Moment
from ..core.plugin import RuleSetPlugin
from ..core.story import StoryStep
from ..log.sentences import narrate, sentence_of

_IN_EVERY_GAME = {
    TimerTicked: Highlight("outcomes", lambda event, now: now.after.timers[event.timer].done),
    CharacterRetired: Highlight("outcomes", lambda event, now: now.before.characters[event.character].pc),
    ScenarioEnded: Highlight("outcomes"),
}
# What keeps the text to a page. The data is whole.
_SCENES, _NAMES, _OUTCOMES, _LINES = 12, 12, 24, 8


class RecapLine(Struct, frozen=True):
    text: str
    entry: int | None = None
    hidden: bool = False
    step: str | None = None
    """Its own number, if a ruling inserted it. `entry` is then only its place in the story."""


class RecapScene(Struct, frozen=True):
    title: str | None
    """None for what happened between scenes."""
    cast: tuple[str, ...]
    outcomes: tuple[RecapLine, ...]


class Recap(Struct, frozen=True, kw_only=True):
    session: int
    """0 for a campaign that has begun no game session."""
    running: bool
    scenes: tuple[RecapScene, ...]
    harm: tuple[RecapLine, ...]
    compels: tuple[RecapLine, ...]
    advancement: tuple[RecapLine, ...]
    notebook: tuple[RecapLine, ...]
    """The pages and handouts that it wrote."""
    still_open: tuple[RecapLine, ...]

    def lines(self) -> list[str]:
        title = f"Game session {self.session}" if self.session else "The campaign"
        lines = [f"{title}, so far" if self.running else title]
        shown = self.scenes[-_SCENES:]
        if earlier := self.scenes[:-_SCENES]:
            lines += ["", f"It began with {_few([scene.title for scene in earlier if scene.title])}."]
        for scene in shown:
            heading = f'Scene: "{scene.title}"' if scene.title else "Between scenes"
            lines += ["", f"{heading}, with {_few(list(scene.cast))}" if scene.cast else heading]
            lines += _listed(scene.outcomes, min(_LINES, _OUTCOMES // len(shown)))
        sections = {"Harm": self.harm, "Compels": self.compels, "Advancement": self.advancement}
        sections |= {"Notebook": self.notebook, "Still open": self.still_open}
        for heading, told in sections.items():
            lines += ["", heading, *_listed(told, _LINES)] if told else []
        return lines if len(lines) > 1 else [*lines, "Nothing of note happened."]


def _few(names: list[str]) -> str:
    return listing(
        names if len(names) <= _NAMES else [*names[: _NAMES - 1], f"{len(names) - _NAMES + 1} more"]
    )


def _listed(told: tuple[RecapLine, ...], most: int) -> list[str]:
    """A long list keeps its end, which says how things turned out."""
    lines = [
        f"{each.step or each.entry or '':>5}  {each.text}{' (hidden)' if each.hidden else ''}"
        for each in told
    ]
    return (
        lines
        if len(lines) <= most + 1
        else [f"{'':>5}  ({len(lines) - most} more before these)", *lines[-most:]]
    )


class Gathered:
    """The scenes and highlights of a stretch of the standing story."""

    def __init__(self, plugin: RuleSetPlugin[Any], story: Iterable[StoryStep], viewer: Seat) -> None:
        self._plugin = plugin
        self._viewer = viewer
        self._highlights = _IN_EVERY_GAME | plugin.highlights.events
        self._scenes: dict[tuple[int, str | None], tuple[dict[str, str], list[RecapLine]]] = {}
        self.sections: dict[str, list[RecapLine]] = defaultdict(list)
        for beat in story:
            self._follow(beat)

    def scenes(self) -> tuple[RecapScene, ...]:
        return tuple(
            RecapScene(title, tuple(cast.values()), tuple(outcomes))
            for (_, title), (cast, outcomes) in self._scenes.items()
        )

    def _scene(self, game: AnyGame) -> tuple[dict[str, str], list[RecapLine]]:
        """Its cast by id, and its outcomes. A scene that is cut back to is told once."""
        return self._scenes.setdefault((game.scenes, game.scene), ({}, []))

    def _follow(self, beat: StoryStep) -> None:
        game = beat.before
        for event, audience in beat.step.events:
            if not self._viewer.hears(audience):
                continue
            now = Moment(self._plugin.rules, game, game := event.evolve(game), beat.step.by.player)
            # A rule set may extend an event that it shares with others.
            highlight = next(filter(None, map(self._highlights.get, type(event).__mro__)), None)
            if highlight and highlight.when(event, now) and (text := self._told(highlight, event, now, beat)):
                section = highlight.section
                lines = self._scene(now.before)[1] if section == "outcomes" else self.sections[section]
                inserted = None if entry_of(beat.step.number) == beat.entry else beat.step.number
                lines.append(RecapLine(text, beat.entry, audience != EVERYONE, inserted))
        # A scene left running from the last game session counts only if play goes on in it.
        if game.scene is not None and not any(
            isinstance(event, SessionStarted) for event, _ in beat.step.events
        ):
            self._scene(game)[0].update((each.id, each.name) for each in game.cast())

    def _told(self, highlight: Highlight, event: Any, now: Moment[Any], beat: StoryStep) -> str | None:
        if highlight.whole_step:
            return " ".join(narrate(self._plugin, beat.before, beat.step, self._viewer)[0])
        return highlight.tell(event, now) if highlight.tell else sentence_of(self._plugin, event, now)


def unsettled(plugin: RuleSetPlugin[Any], game: AnyGame, players_game: AnyGame) -> list[RecapLine]:
    """What the game carries on with. A GM who reads it aloud must know which of it the players have not heard."""
    public = set(_unsettled(plugin, players_game))
    return [RecapLine(text, hidden=text not in public) for text in _unsettled(plugin, game)]


def _unsettled(plugin: RuleSetPlugin[Any], game: AnyGame) -> Iterator[str]:
    yield from plugin.highlights.unsettled(game)
    for timer in game.timers.values():
        if not timer.done:
            yield f'"{timer.name}" is at {timer.ticks} of {timer.segments}.'
    for parked in game.parked:
        yield f'The scene "{parked.title}" is parked.'
    if game.scene is not None:
        yield f'The scene "{game.scene}" has not ended.'
