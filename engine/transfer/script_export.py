"""A campaign as a script: what stands of it, with every die typed in."""

from collections import deque
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import AnyGame, Command, NotAllowed, limits
from fatelog.domain.core.seat import EVERYONE, GM, identities
from fatelog.domain.language.binding import spell
from fatelog.domain.language.words import in_quotes
from fatelog.domain.shared.cuts import CutTo
from fatelog.domain.shared.story import StartScene, StartSession
from fatelog.domain.table.disputes import Dispute
from fatelog.domain.table.free_roll import DiceRolled
from fatelog.domain.table.notebook import GiveHandout
from fatelog.domain.table.posts import Post
from fatelog.domain.table.seats import SeatPlayer
from fatelog.domain.table.sharing import ConfideThing, RevealEntry
from fatelog.domain.table.talk import Whisper
from fatelog.projections.reports.timeline import balance, beats

from ..commands import rules_line
from ..shelf.reading import script_lines
from ..view import CampaignView
from .progress import Progress, counted, unwatched
from .script_writer import ScriptWriter

_FOR_SOME = (GiveHandout, RevealEntry, ConfideThing)


class Script(Struct, frozen=True):
    text: str
    warnings: tuple[str, ...]
    """Each way in which it would not play back as the log has it."""


def as_script(view: CampaignView, progress: Progress = unwatched) -> Script:
    log, viewer = view.log, view.viewer
    steps = list(log.steps())
    if not viewer.gm and any(audience != EVERYONE for step in steps for audience in _audiences(step)):
        message = "A script must hold every move, and some of this campaign's are the GM's secrets."
        raise NotAllowed("gm_only", message, "Export a .jsonl archive, or make a report.")
    struck = log.struck(2, log.head)
    talk = deque(
        step
        for entry in log.entries(2, log.head)
        if not (entry.moves and entry.number in struck)  # Prepared words go with their `bring`.
        for step in entry.steps
        if step.events
        and all(isinstance(event, Post | DiceRolled) for event, _ in step.events)
        and viewer.hears(step.audience)
    )
    writer = _Writer(view, {step.parsed.label for step in (*steps, *talk) if step.parsed.label})
    for beat in counted(beats(view.opening, steps, GM), len(steps), progress):
        while talk and entry_of(talk[0].number) < beat.entry:
            writer.talk(talk.popleft(), beat.before)
        writer.move(beat.step, beat.before)
    for step in talk:
        writer.talk(step, view.game)
    return writer.finished()


def _audiences(step: Step) -> list[str]:
    return [step.audience, *(audience for _, audience in step.events)]


def _is_addressed(command: Command[Any]) -> bool:
    return isinstance(command, Whisper) or (isinstance(command, _FOR_SOME) and bool(command.to))


def _readdressed(command: Command[Any], readers: tuple[str, ...]) -> Command[Any] | None:
    """The command as the GM would send it to these players. None if all whom it was for have left."""
    if not _is_addressed(command):
        return command
    if not readers:
        return None
    return (
        replace(command, player=readers[0]) if isinstance(command, Whisper) else replace(command, to=readers)
    )


class _Line(Struct):
    text: str
    label: str | None = None
    author: str = ""

    def __str__(self) -> str:
        return (
            self.text
            + (f" @{self.label}" if self.label else "")
            + (f"  # {self.author}" if self.author else "")
        )


class _Writer:
    def __init__(self, view: CampaignView, labels: set[str]) -> None:
        self.view = view
        log = view.log
        self.lines = [
            _Line(f"# What stood at entry {log.head}, whose hash is {log.hash}."),
            _Line(rules_line.write(log.started)),
        ]
        self.warnings: list[str] = []
        self._numbers: dict[str, int] = {"1": 1}
        self._by_step: dict[str, _Line] = {}
        self._reserved, self._unused = labels, set(labels)
        self._steps = ScriptWriter(view.plugin.rules, self._label, self._numbers)

    def move(self, step: Step, game: AnyGame) -> None:
        if isinstance(step.parsed.command, StartScene | StartSession | CutTo):
            self.lines.append(_Line(""))
        lines, faithful = self._steps.lines(step, game)
        if not faithful:
            self.warnings.append(f"Entry {step.number} does not play back as the log has it: `{lines[-1]}`.")
            self.lines.append(_Line(f"# This is not decided as entry {step.number} was."))
        self._add(step, lines)

    def talk(self, step: Step, game: AnyGame) -> None:
        """Talk is never struck, though the character who spoke may have been."""
        readers = self._readers(step)
        if command := _readdressed(step.parsed.command, readers):
            again = replace(step, parsed=replace(step.parsed, command=command))
            lines, faithful = self._steps.lines(again, game)
            if faithful:
                self._seat(readers if _is_addressed(command) else ())
                self._add(step, lines)
                return
        self.lines.append(_Line(f"# {step.by.player}: {step.parsed.line}"))

    def _readers(self, step: Step) -> tuple[str, ...]:
        """Those still seated who share a step's secret, by their present names. Its author is last."""
        seats = [each for each in self.view.log.table.seats.values() if not each.gm]
        sharing = [each for each in seats if each.identity in identities(step.events[0][1])]
        return tuple(each.player for each in sorted(sharing, key=lambda s: s.identity == step.by.identity))

    def _seat(self, players: tuple[str, ...]) -> None:
        """Seat these players now. Their characters follow at the script's end."""
        for player in players:
            if (key := f"seat {player}") not in self._numbers:
                self._numbers[key] = len(self._numbers) + 1
                self.lines.append(_Line(spell(SeatPlayer(player))))

    def _add(self, step: Step, lines: list[str]) -> None:
        # Two seats may each have had a hidden label of one name.
        label = step.parsed.label if step.parsed.label in self._unused else None
        self._unused.discard(label or "")
        self.lines += map(_Line, lines[:-1])
        self.lines.append(_Line(lines[-1], label, "" if step.by == GM else step.by.player))
        self._by_step[step.number] = self.lines[-1]
        self._numbers[step.number] = len(self._numbers) + 1

    def _label(self, step: str) -> str:
        line = self._by_step.get(step) or _Line("")
        if line.label is None:
            line.label = f"e{step}"
            while line.label in self._reserved:
                line.label += "_"
        return line.label

    def finished(self) -> Script:
        self.lines += [
            _Line(""),
            *map(_Line, self._table()),
            *map(_Line, script_lines(self.view)),
            *map(_Line, self._checks()),
        ]
        lines = list(map(str, self.lines))
        text = "\n".join(lines).rstrip() + "\n"
        if len(text.encode()) > limits.SCRIPT_BYTES or max(map(len, lines)) > limits.LINE:
            self.warnings.append(
                "The script, or one of its lines, is too long to play. Export a .jsonl archive."
            )
        return Script(text, tuple(self.warnings))

    def _table(self) -> list[str]:
        view, lines = self.view, []
        for seat in view.log.table.seats.values():
            plays = tuple(each for each in seat.plays if each in view.game.characters)
            lines.append(spell(SeatPlayer(seat.player, plays, seat.gm, seat.role == "spectator"), view.scope))
        # An ask may have gone stale, and would then stop the script.
        lines += [f"# {view.log.table.asker(ask).player} asks: {ask.line}" for ask in view.log.table.asks]
        reasons: dict[str, list[str]] = {}
        for dispute in view.log.table.disputes:
            if dispute.entry in self._by_step:
                reason = dispute.reason or "for a reason that is secret"
                told = reason if dispute.by == GM.player else f"{dispute.by}: {reason}"
                reasons.setdefault(dispute.entry, []).append(told)
        return lines + [
            spell(Dispute(f"@{self._label(step)}", " / ".join(told)[: limits.TEXT]))
            for step, told in reasons.items()
        ]

    def _checks(self) -> list[str]:
        plugin, game = self.view.plugin, self.view.game
        return [
            f"expect {in_quotes(each.name)} {plugin.currency[1]} {balance(plugin, game, each.id)}"
            for each in game.characters.values()
            if each.pc
        ]
