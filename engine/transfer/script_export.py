"""A campaign as a script: what stands of it, with every die typed in."""

from collections import deque

from msgspec import Struct

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.campaign.step import Step
from fatelog.domain.core import AnyGame, NotAllowed, limits
from fatelog.domain.core.seat import EVERYONE, GM
from fatelog.domain.language.binding import spell
from fatelog.domain.language.words import in_quotes
from fatelog.domain.shared.story import StartScene, StartSession
from fatelog.domain.table.disputes import Dispute
from fatelog.domain.table.free_roll import FreeRoll
from fatelog.domain.table.seats import SeatPlayer
from fatelog.domain.table.talk import Note, RevealEntry, Say
from fatelog.projections.reports.timeline import balance, beats

from ..commands import rules_line
from ..view import CampaignView
from .progress import Progress, counted, unwatched
from .script_writer import ScriptWriter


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
    talk = deque(
        step
        for entry in log.entries(2, log.head)
        for step in entry.steps
        if isinstance(step.parsed.command, Say | Note | FreeRoll | RevealEntry)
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
        if isinstance(step.parsed.command, StartScene | StartSession):
            self.lines.append(_Line(""))
        lines, faithful = self._steps.lines(step, game)
        if not faithful:
            self.warnings.append(f"Entry {step.number} does not play back as the log has it: `{lines[-1]}`.")
            self.lines.append(_Line(f"# This is not decided as entry {step.number} was."))
        self._add(step, lines)

    def talk(self, step: Step, game: AnyGame) -> None:
        """Talk is never struck, though the character who spoke may have been."""
        lines, faithful = self._steps.lines(step, game)
        if faithful:
            self._add(step, lines)
        else:
            self.lines.append(_Line(f"# {step.by.player}: {step.parsed.line}"))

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
        self.lines += [_Line(""), *map(_Line, self._table()), *map(_Line, self._checks())]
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
