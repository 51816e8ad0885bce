"""Deciding stored steps again, and saying how they differ."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import asdict, replace

from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame, FatelogError, NotAllowed, StorageError
from fatelog.domain.core.dice import RecordedDice, Unrolled, faces_of
from fatelog.domain.core.errata import Errata, Erratum
from fatelog.domain.core.seat import EVERYONE, GM
from fatelog.domain.language.binding import spell
from fatelog.domain.language.grammar import Grammar, ParsedLine
from fatelog.domain.language.scope import Scope
from fatelog.projections.log.retelling import retell

from ..context import CommandContext
from ..storage.log import CampaignLog
from .comparing import Allowance, needed
from .findings import UNFIT, Fault
from .secrets import rests_on_secrets

LIFTED = "it was played before this rule"
Outcome = tuple[Sequence[Step], AnyGame]
Playing = Callable[[CommandContext, AnyGame, ParsedLine, str | None], Outcome]
"""Decides a line on a game. The last argument is a waiver to add to it, whoever sent it."""
_Attempt = Callable[[CommandContext, ParsedLine, str | None], Outcome]
_USUAL_LINE = 200
_parsed = lru_cache(maxsize=512)(Grammar.parse)
"""A table types the same short lines again and again."""


class _Differs(Fault):
    """`refusal` is why today's rules gave nothing."""

    def __init__(
        self, text: str, again: Sequence[Step] = (), refusal: Exception | None = None, detail: str = ""
    ) -> None:
        super().__init__(text, again, detail)
        self.refusal = refusal


class StepCheck:
    """Checks the steps of one entry, and gathers what had to be excused."""

    def __init__(self, log: CampaignLog, errata: Errata, partial: bool) -> None:
        """`log` ends just before the entry. `errata` are those since it was played. A `partial` log lacks secrets."""
        self.log = log
        self.errata = errata
        self.partial = partial
        self.excused: list[Erratum] = []
        self.unchecked = False

    def typed(self, steps: Sequence[Step], typed: Step, game: AnyGame, play: Playing) -> AnyGame:
        """Check that the line of `typed`, played on `game`, gives these steps. Gives the game after them."""
        return self._first_that_follows(steps, typed, game, play, self._readings(typed, game))

    def stored(self, step: Step, game: AnyGame, play: Playing) -> AnyGame:
        """The same for a step whose line was read earlier, or was never typed."""
        return self._first_that_follows((step,), step, game, play, iter([step.parsed]))

    def excuses_refusal(self, game: AnyGame, step: Step) -> bool:
        """Whether a secret, or the rules of the entry's day, may have refused a step that is accepted here."""
        if self.partial and rests_on_secrets(game, (step,), None):
            self.unchecked = True
            return True
        found = [each for each in self._errata_of(game, step.parsed) if each.lifts]
        self.excused += found
        return bool(found)

    def _first_that_follows(
        self, steps: Sequence[Step], typed: Step, game: AnyGame, play: Playing, lines: Iterator[ParsedLine]
    ) -> AnyGame:
        _require_real_dice(steps)
        failures = []
        try:
            for line in lines:
                for played_on, errata in self._games(game, typed.parsed):
                    try:
                        return self._follows(steps, typed, game, _on(play, played_on), line, errata)
                    except _Differs as failure:
                        failures.append(failure)
        except FatelogError as error:
            failures.append(_Differs(f"`{typed.parsed.line}` cannot be read: {error.message}", (), error))
        first = failures[0]
        if not (self.partial and rests_on_secrets(game, (*steps, *first.again), first.refusal)):
            raise first
        self.unchecked = True
        return _after(game, steps)

    def _readings(self, step: Step, game: AnyGame) -> Iterator[ParsedLine]:
        grammar, stored = self.log.grammar, step.parsed
        try:
            line = (
                _parsed(grammar, stored.line)
                if len(stored.line) <= _USUAL_LINE
                else grammar.parse(stored.line)
            )
        except FatelogError as error:
            if not (lifting := self._lifting(game, stored, error)):
                raise
            self.excused.append(lifting)
            yield stored
            return
        yield line
        # A button sends ids, and the line is written from them. Two things may be written alike.
        with suppress(FatelogError, *UNFIT):
            written = asdict(grammar.parse(spell(stored.command, Scope(self.log.rules, game))).command)
            alike = [name for name, value in asdict(line.command).items() if value == written[name]]
            ids = {name: getattr(stored.command, name) for name in alike}
            yield replace(line, command=replace(line.command, **ids))

    def _games(self, game: AnyGame, line: ParsedLine) -> Iterator[tuple[AnyGame, list[Erratum]]]:
        """The game, and then each that stands in for older rules, with the errata that it stands for."""
        found: list[tuple[AnyGame, list[Erratum]]] = [(game, [])]
        yield found[0]
        for erratum in self._errata_of(game, line):
            for base, errata in list(found):
                with suppress(*UNFIT):
                    for each in erratum.as_played(base, line.command) if erratum.as_played else ():
                        found.append((each, [*errata, erratum]))
                        yield found[-1]

    def _follows(
        self,
        steps: Sequence[Step],
        typed: Step,
        game: AnyGame,
        play: _Attempt,
        line: ParsedLine,
        errata: list[Erratum],
    ) -> AnyGame:
        used = list(errata)
        outcome = self._play(steps, typed, game, play, line, used)
        if outcome is not None and not used and tuple(outcome[0]) == tuple(steps):
            return outcome[1]
        if outcome is not None:
            used += self._compare(steps, outcome[0], game)
        self.excused += (each for each in used if not each.quiet)
        return _after(game, steps)

    def _play(
        self,
        steps: Sequence[Step],
        typed: Step,
        game: AnyGame,
        play: _Attempt,
        line: ParsedLine,
        lifted: list[Erratum],
    ) -> Outcome | None:
        """A refusal that is newer than the entry is set aside if it can be. If not, there is no outcome to give."""
        allowed, waiver = False, None
        while True:
            dice = RecordedDice(throw for step in steps for throw in step.throws)
            try:
                return play(CommandContext(self.log, typed.by, dice, allowed=allowed), line, waiver)
            except StorageError:
                raise
            except FatelogError as error:
                if not (lifting := self._lifting(game, typed.parsed, error)):
                    raise _Differs(f"`{line.line}` is refused: {error.message}", (), error) from None
                lifted.append(lifting)
                if isinstance(error, NotAllowed) and not allowed:
                    allowed = True
                elif error.waivable and waiver is None:
                    waiver = LIFTED
                else:
                    return None
            except Unrolled as error:
                raise _Differs(f"`{line.line}` needs dice that the log does not hold.", (), error) from None
            except UNFIT as error:
                raise _Differs(f"`{line.line}` does not fit the game before it.", (), error) from None

    def _lifting(self, game: AnyGame, line: ParsedLine, error: FatelogError) -> Erratum | None:
        found = (each for each in self._errata_of(game, line) if error.code in each.refuses.split())
        return next(found, None)

    def _errata_of(self, game: AnyGame, line: ParsedLine) -> list[Erratum]:
        found = []
        for erratum in self.errata:
            with suppress(*UNFIT):  # A forged command may name what is not there.
                found += [erratum] if erratum.concerns(game, line.command) else []
        return found

    def _compare(self, steps: Sequence[Step], again: Sequence[Step], game: AnyGame) -> list[Erratum]:
        """The errata that account for every difference."""
        line, used = steps[0].parsed.line, []
        if [(s.number, s.origin, s.by) for s in steps] != [(s.number, s.origin, s.by) for s in again]:
            raise _Differs(f"Its steps are not those that `{line}` makes.", again)
        for old, new in zip(steps, again, strict=True):
            errata = self._errata_of(game, old.parsed)
            allowance = Allowance(errata, bool(self.errata))
            if not allowance.same(old.parsed, replace(new.parsed, waiver=_own_waiver(old, new))):
                raise _Differs(f"`{line}` does not mean the command that is stored with it.", again)
            if not allowance.same(old.throws, new.throws):
                raise _Differs(f"Its dice are not those that `{line}` throws.", again)
            heard = [each for each in new.events if not self.partial or each[1] in (EVERYONE, old.audience)]
            if (found := needed(errata, bool(self.errata), old.events, heard)) is None:
                text = f"What it records does not follow from `{old.parsed.line}`."
                raise _Differs(text, again, detail=self._told_apart(game, old, new))
            if not allowance.same(replace(old, parsed=new.parsed, throws=(), events=()), _bare(new)):
                raise _Differs(f"`{line}` is not shown to those who should see it.", again)
            used += found
            game = _after(game, (old,))
        return used

    def _told_apart(self, game: AnyGame, old: Step, new: Step) -> str:
        with suppress(*UNFIT):
            was, due = (retell(self.log.plugin, game, (each,), GM)[each.number].text for each in (old, new))
            if was != due:
                return f"The log has: {was or 'Nothing.'} The rules give: {due or 'Nothing.'}"
        return ""


def _on(play: Playing, game: AnyGame) -> _Attempt:
    return lambda context, line, waiver: play(context, game, line, waiver)


def waived(line: ParsedLine, waiver: str | None) -> ParsedLine:
    return line if waiver is None else replace(line, waiver=waiver)


def _own_waiver(old: Step, new: Step) -> str | None:
    return None if old.parsed.waiver is None and new.parsed.waiver == LIFTED else new.parsed.waiver


def _bare(step: Step) -> Step:
    return replace(step, throws=(), events=())


def _after(game: AnyGame, steps: Sequence[Step]) -> AnyGame:
    return evolve(game, (each for step in steps for each in step.events), GM)


def _require_real_dice(steps: Sequence[Step]) -> None:
    for throw in (each for step in steps for each in step.throws):
        if not all(face in faces_of(throw.sides) for face in throw.faces):
            raise Fault("One of its dice shows a face that it does not have.")
