"""Answers to the lines that store nothing."""

import json
import re
from typing import Any

from msgspec import Struct

from fatelog.domain.core import CheckFailed, NotAllowed, Refused, Unknown, folded
from fatelog.domain.core.dice import Roller, Unrolled, middle_face, never_rolls
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.kinds import Value, value_of
from fatelog.domain.language.words import Words, split
from fatelog.domain.table import questions
from fatelog.domain.table.looking import Show, ShowLog
from fatelog.domain.table.lookups import Lookup
from fatelog.domain.table.shelf import ShowShelf
from fatelog.domain.table.state import TableCommand
from fatelog.projections.core import help, subjects
from fatelog.projections.core.debts import Debt
from fatelog.projections.core.odds import Odds
from fatelog.projections.core.panels import Panel
from fatelog.projections.log.difference import Difference
from fatelog.projections.log.entry import Entry
from fatelog.projections.log.entry_text import entry_lines
from fatelog.projections.log.why import Cause

from ..context import CommandContext
from ..inquiry.glossaries import with_the_rule
from ..lookup.answers import look_up
from ..lookup.why import why
from ..shelf import reading as shelf
from ..view import CampaignView
from . import looking
from .handler import handle, parse


class Answer(Struct, frozen=True):
    """The reply to a question, in words, and for some questions as data too."""

    text: str
    preview: Difference | None = None
    odds: Odds | None = None
    why: tuple[Cause, ...] | None = None
    line: str | None = None
    """The question, in the strict language."""
    panels: tuple[Panel, ...] | None = None
    owed: tuple[Debt, ...] | None = None
    """With `panels`, what `show` found."""
    entries: tuple[Entry, ...] | None = None


def answer(view: CampaignView, question: questions.Question, roller: Roller) -> Answer:
    grammar = view.log.grammar
    match question:
        case questions.Help(verb=verb):
            return Answer(_help(view, verb) if verb else help.overview(grammar))
        case questions.Preview(line=line):
            found = preview(view, parse(grammar, line))
            lines = [*found.lines(), *(debt.text for debt in found.owed if debt.blocking)]
            return Answer("\n".join(lines) or "Nothing would change.", preview=found)
        case questions.AskOdds(line=line):
            chances = odds(view, grammar.parse(line))
            return Answer(_odds_text(chances), odds=chances)
        case questions.Why(subject_and_path=text):
            return _why(view, Words(*split(text)))
        case ShowShelf(name=name):
            return Answer("\n".join(shelf.prep_view(view, name).listing()) if name else shelf.overview(view))
        case Lookup():
            return Answer(look_up(view, question))
        case Show() | ShowLog():
            return _look(view, question)
        case questions.Expect(check=check):
            _expect(view, Words(*split(check)))
        case questions.Refuse(line=line):
            _refuse(view, line, roller)
        case questions.LoadDice():
            raise Refused("scripts_only", "Only a script can load dice.", "Type them with the roll's `dice`.")
        case questions.Rules(name=name):
            _require_rules(view.log.started.rules, name)
    return Answer("")


def _help(view: CampaignView, subject: str) -> str:
    return with_the_rule(view, subject, lambda: help.explain(view.log.grammar, subject), help.WIDTH)


def _renumbered(view: CampaignView, subject: str | None) -> str | None:
    """`show Thug 2` is of Thug2, if there is one."""
    found = re.match(r"(\w+) ([0-9]+)\b", subject or "")
    if found and view.scope.exactly(name := found[1] + found[2], view.scope.things("character")):
        return name + found.string[found.end() :]
    return subject


def _look(view: CampaignView, question: Show | ShowLog) -> Answer:
    if isinstance(question, Show):
        seen = looking.show(view, _renumbered(view, question.subject))
        return Answer(seen.text, panels=seen.panels, owed=seen.owed)
    entries = tuple(view.entries(max(1, view.log.head - question.count + 1), view.log.head))
    return Answer("\n".join(text for each in entries for text, _ in entry_lines(each)), entries=entries)


def preview(view: CampaignView, lines: list[ParsedLine]) -> Difference:
    context = CommandContext(view.log, view.viewer, never_rolls, judge=view.viewer)
    try:
        decision = handle(context, lines)
    except Unrolled:
        return Difference(unseen_from=str(context.number))
    return view.preview(decision)


def odds(view: CampaignView, parsed: ParsedLine) -> Odds:
    """Worked out on the viewer's own game, so that they can use nothing that the viewer may not see."""
    if not isinstance(parsed.command, TableCommand):
        # Odds are wanted before asking the GM for a bonus, too.
        context = CommandContext(view.log, view.viewer, middle_face, judge=view.viewer, allowed=True)
        trial = handle(context, [parsed])
        if found := view.plugin.odds(view.game, trial.game, trial.steps[0].parsed.command):
            return found
    raise Refused("no_odds", "That line has no odds.", "Ask about a roll under the rules, before it is made.")


def _odds_text(found: Odds) -> str:
    lines = [found.text]
    for case in found.cases:
        chances = ", ".join(f"{each.label} {each.percent:g}%" for each in case.chances)
        lines.append(f"{case.label}: {chances}" if case.label else chances)
    return "\n".join(filter(None, [*lines, found.advice]))


def _why(view: CampaignView, words: Words) -> Answer:
    subject = subjects.read(view.plugin, view.scope, words)
    path = subjects.read_path(words)
    subjects.require_end(words)
    found = tuple(why(view, subject, path))
    lines = [f"{cause.step:>5}  {cause.now}  {cause.text}" for cause in found]
    return Answer("\n".join(lines) or "No entry has given it a value.", why=found)


def _expect(view: CampaignView, words: Words) -> None:
    wants_gone = words.words[-1].key == "gone"
    try:
        subject = subjects.read(view.plugin, view.scope, words)
    except Unknown as error:
        if wants_gone and words.at == len(words.words) - 1:
            return
        raise CheckFailed("expect", error.message, error.hint) from None
    name = words.raw(0)
    if wants_gone and words.at == len(words.words) - 1:
        raise CheckFailed("expect", f"Expected {name} to be gone, but it is in play.")
    path = subjects.read_path(words)
    wanted = value_of(Value().read(words))
    subjects.require_end(words)
    try:
        found = subjects.follow(view.show(subject), path)
    except Unknown as error:
        raise CheckFailed("expect", f"{name}: {error.message}", error.hint) from None
    if found != wanted or isinstance(found, bool) != isinstance(wanted, bool):
        raise CheckFailed(
            "expect", f"Expected {name} {'.'.join(path)} to be {_json(wanted)}, but it is {_json(found)}."
        )


def _refuse(view: CampaignView, line: str, roller: Roller) -> None:
    lines = parse(view.log.grammar, line)
    if not view.viewer.gm:
        raise NotAllowed("gm_only", "Only the GM may use `refuse`.", "Try `preview`.")
    try:
        handle(CommandContext(view.log, view.viewer, roller), lines)
    except Refused:
        return
    raise CheckFailed("refuse", f"Expected a refusal, but the rules allow `{line}`.")


def _require_rules(playing: str, name: str) -> None:
    stem = folded(name).replace("\\", "/").rpartition("/")[2].removesuffix(".toml")
    if stem != folded(playing):
        raise Refused("other_rules", f"This campaign plays {playing}, not {name}.", "Start another campaign.")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
