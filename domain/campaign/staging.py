"""Playing prepared lines. They become ordinary steps, in which nothing tells of the shelf."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from ..core import AnyGame, Command, FatelogError, Malformed, Refused, Thing, folded, limits
from ..core.dice import faces_of
from ..language.binding import bind, spell
from ..language.grammar import Grammar, ParsedLine
from ..language.scope import Scope
from ..language.syntax import verb_of
from ..table.state import TableCommand
from .aggregate import CampaignAggregate, Request
from .entry import EntryDraft
from .step import Step
from .vocabulary import vocabulary

_WORDS = ("say", "note")
"""The verbs that can be prepared although they are no moves."""
_INSTEAD = {
    "bring": "`copy prep` puts one prep's lines into another.",
    **dict.fromkeys(("description", "notes"), "Prepare it as a `note`, or write it once they are in play."),
    **dict.fromkeys(("page", "handout"), "Write a hidden `page`, and `reveal` it when the time comes."),
}
_UNUSED_NAME = "\0"


def preparable(grammar: Grammar, line: str) -> ParsedLine:
    """The line, parsed, if it is of a kind that can wait on the shelf."""
    parsed = grammar.parse(line)
    verb = " ".join(verb_of(type(parsed.command)))
    if isinstance(parsed.command, TableCommand) and verb not in _WORDS:
        message = f"The shelf holds moves in the game, `say` and `note`, but not `{verb}`."
        raise Refused("not_preparable", message, _INSTEAD.get(verb, ""))
    if parsed.label:
        message = "A prepared line can be played many times, so it takes no label."
        raise Malformed("bad_label", message, "Label the `bring` instead.")
    return parsed


class Stage:
    """One bringing-on of a prep: the steps so far, and the campaign after them.

    A line that makes a character, or names one that the prep made, is played for each copy. Any other is
    played once.
    """

    def __init__(
        self,
        campaign: CampaignAggregate,
        request: Request,
        count: int | None = None,
        entry: int | None = None,
    ) -> None:
        """`request` is the `bring` itself. Its waiver covers each line that needs one. The steps are numbered
        within `entry`, by default the next."""
        self._entry = entry or campaign.head + 1
        self.campaign = campaign
        self.steps: list[Step] = []
        self._request = request
        self._numbered = count is not None
        self._copies: list[dict[str, str]] = [{} for _ in range(count or 1)]
        """For each copy, the ids of its characters by the folded names that the prep has for them."""

    def play(self, line: str) -> None:
        parsed = preparable(vocabulary(self.campaign.rules).grammar, line)
        if self._makes_a_character(parsed):
            self._make(parsed)
            return
        for command in _together([self._bind(parsed.command, copy) for copy in self._copies]):
            self._step(command, parsed.waiver)

    def _bind(self, command: Command[Any], copy: dict[str, str]) -> Command[Any]:
        return bind(command, _CopyScope(self.campaign, copy), self._request.by)

    def _makes_a_character(self, parsed: ParsedLine) -> bool:
        """Found out by trying it under a free name, so that any rule set's verbs will do."""
        if isinstance(parsed.command, TableCommand) or not getattr(parsed.command, "name", None):
            return False
        trial = replace(parsed, command=replace(parsed.command, name=_UNUSED_NAME), waiver="a trial")
        try:
            trial = replace(trial, command=self._bind(trial.command, self._copies[0]))
            _, game = self.campaign.step(replace(self._request, parsed=trial, roller=average), "0")
        except FatelogError:
            return False
        return len(game.characters) > len(self.campaign.game.characters)

    def _make(self, parsed: ParsedLine) -> None:
        command: Any = parsed.command
        stem, count = command.name, getattr(command, "count", None)
        written = [stem] if count is None else [f"{stem}{number}" for number in range(1, count + 1)]
        single = command if count is None else replace(command, count=None)
        names = _free_names(self.campaign.game, stem, numbered=self._numbered or count is not None)
        for copy in self._copies:
            for name in written:
                before = self.campaign.game.characters
                self._step(self._bind(replace(single, name=next(names)), copy), parsed.waiver)
                copy[folded(name)] = next(id for id in self.campaign.game.characters if id not in before)

    def _step(self, command: Command[Any], waiver: str | None) -> None:
        campaign, request = self.campaign, self._request
        limits.within(len(self.steps) + 1, limits.BROUGHT, "steps in one `bring`")
        parsed = ParsedLine("", command, waiver or request.parsed.waiver)
        step, game = campaign.step(replace(request, parsed=parsed), f"{self._entry}.{len(self.steps) + 1}")
        waiver = parsed.waiver if step.waived() else None
        line = spell(command, Scope(campaign.rules, campaign.game), waiver)
        self.steps.append(step := replace(step, parsed=replace(step.parsed, line=line, waiver=waiver)))
        table = EntryDraft(campaign.position, True, (step,)).evolve_table(campaign.table)
        self.campaign = replace(campaign, game=game, table=table)


class _CopyScope(Scope):
    """A scope in which the prep's names for its characters mean one copy of them."""

    def __init__(self, campaign: CampaignAggregate, copy: dict[str, str]) -> None:
        super().__init__(campaign.rules, campaign.game)
        self._copy = copy

    def exactly(self, name: str, among: list[Thing]) -> list[Thing]:
        key, copy = folded(name), self._copy
        begun = [id for each, id in copy.items() if each.startswith(key)]
        return (
            [thing for thing in among if thing.id == copy.get(key)]
            or super().exactly(name, among)
            or [thing for thing in among if [thing.id] == begun]
        )


def _free_names(game: AnyGame, stem: str, numbered: bool) -> Iterator[str]:
    """Guard, or if that is numbered or taken, Guard5, Guard6 and so on from the last in play."""
    joint = " " if stem[-1].isdigit() else ""
    pattern = re.compile(f"{re.escape(folded(stem))}(?:{joint}([0-9]{{1,9}}))?")
    fits = (pattern.fullmatch(folded(each.name)) for each in game.characters.values())
    last = max((int(fit[1] or 1) for fit in fits if fit), default=0)
    if not (numbered or last):
        yield stem
    while True:
        last += 1
        yield f"{stem}{joint}{last}"


def _together(commands: list[Command[Any]]) -> list[Command[Any]]:
    """One command for all the copies if they differ only in lists, as in `conflict Guard vs Tam`."""
    columns = {name: [getattr(each, name) for each in commands] for name in asdict(commands[0])}
    differing = {name: values for name, values in columns.items() if any(v != values[0] for v in values)}
    if not all(isinstance(values[0], tuple) for values in differing.values()):
        return commands
    return [replace(commands[0], **{name: _joined(values) for name, values in differing.items()})]


def _joined(lists: Iterable[tuple[Any, ...]]) -> tuple[Any, ...]:
    places = list(zip(*lists, strict=True))
    if isinstance(places[0][0], tuple):
        return tuple(map(_joined, places))
    return tuple(dict.fromkeys(each for place in places for each in place))


def average(sides: int) -> int:
    """A roller for trials, which must use up no real dice."""
    faces = faces_of(sides)
    return faces[len(faces) // 2]


class Rehearsal(Struct, frozen=True):
    """What a prep would do, with average dice and without the lines that would be refused."""

    in_a_lull: bool
    before: AnyGame
    after: AnyGame
    steps: tuple[Step, ...]
    faults: dict[int, FatelogError]
    """By the line's number, from 1."""


def rehearse(
    campaign: CampaignAggregate, request: Request, lines: tuple[str, ...], entry: int | None = None
) -> Rehearsal:
    """Try a prep now. If that fails, try it in a lull too, since a fight that is running is no fault of the prep."""
    now = _rehearse(campaign, request, lines, entry)
    if not now.faults:
        return now
    later = _rehearse(replace(campaign, game=lull(campaign.game)), request, lines, entry)
    return replace(later, in_a_lull=True) if len(later.faults) < len(now.faults) else now


def lull(game: AnyGame) -> AnyGame:
    """The game as if no scene were running or parked."""
    return replace(game.set_aside(), parked=()).between_scenes()


def _rehearse(
    campaign: CampaignAggregate, request: Request, lines: tuple[str, ...], entry: int | None
) -> Rehearsal:
    unwaived = replace(request, roller=average, parsed=replace(request.parsed, waiver=None))
    stage, faults = Stage(campaign, unwaived, entry=entry), {}
    for number, line in enumerate(lines, 1):
        try:
            stage.play(line)
        except FatelogError as error:
            faults[number] = error
    return Rehearsal(False, campaign.game, stage.campaign.game, tuple(stage.steps), faults)
