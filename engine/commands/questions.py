"""Answers to the lines that store nothing."""

import json
from typing import Any

from msgspec import Struct

from fatelog.domain.campaign.decider import decide
from fatelog.domain.core import CheckFailed, NotAllowed, Refused, Unknown, folded
from fatelog.domain.core.dice import Roller, faces_of
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.kinds import Value, value_of
from fatelog.domain.language.words import Words, split
from fatelog.domain.table import questions
from fatelog.domain.table.state import TableCommand
from fatelog.projections.core import help, subjects
from fatelog.projections.core.odds import Odds
from fatelog.projections.log.difference import Difference
from fatelog.projections.log.why import Cause

from ..context import CommandContext, Unrolled, never_rolls
from ..view import CampaignView
from .handler import judge, parse


class Answer(Struct, frozen=True):
    """The reply to a question, in words, and for some questions as data too."""

    text: str
    preview: Difference | None = None
    odds: Odds | None = None
    why: tuple[Cause, ...] | None = None


def answer(reader: CampaignView, question: questions.Question, roller: Roller) -> Answer:
    grammar = reader.repository.vocabulary.grammar
    match question:
        case questions.Help(verb=verb):
            return Answer(help.explain(grammar, verb) if verb else help.overview(grammar))
        case questions.Preview(line=line):
            found = preview(reader, parse(grammar, line))
            lines = [*found.lines(), *(debt.text for debt in found.owed if debt.blocking)]
            return Answer("\n".join(lines) or "Nothing would change.", preview=found)
        case questions.AskOdds(line=line):
            chances = odds(reader, grammar.parse(line))
            return Answer(_odds_text(chances), odds=chances)
        case questions.Why(subject_and_path=text):
            return _why(reader, Words(*split(text)))
        case questions.Expect(check=check):
            _expect(reader, Words(*split(check)))
        case questions.Refuse(line=line):
            _refuse(reader, line, roller)
        case questions.LoadDice():
            raise Refused("scripts_only", "Only a script can load dice.", "Type them with the roll's `dice`.")
        case questions.Rules(name=name):
            _require_rules(reader.repository.started.rules, name)
    return Answer("")


def preview(reader: CampaignView, orders: list[ParsedLine]) -> Difference:
    context = CommandContext(reader.repository, reader.checkpoint, reader.viewer, never_rolls)
    # Trying a move on the whole game would let a player probe its secrets, and leave no trace of it.
    if not reader.viewer.gm:
        context.game = context.seen
    try:
        decision = judge(context, orders)
    except Unrolled:
        return Difference(unseen_from=str(context.number))
    return reader.difference(decision, decision.unseen_from)


def odds(reader: CampaignView, order: ParsedLine) -> Odds:
    """Worked out on the viewer's own game, so that they can use nothing that the viewer may not see."""
    repository, viewer = reader.repository, reader.viewer
    found = None
    if not isinstance(order.command, TableCommand):
        context = CommandContext(repository, reader.checkpoint, viewer, _middling)
        step, after = decide(
            repository.rules,
            reader.game,
            context.bound(order),
            number=str(context.number),
            origin=context.number,
            by=viewer,
            roller=_middling,
        )
        found = repository.plugin.odds(reader.game, after, step.parsed.command)
    if found is None:
        raise Refused(
            "no_odds", "That line has no odds.", "Ask about a roll under the rules, before it is made."
        )
    return found


def _middling(sides: int) -> int:
    faces = faces_of(sides)
    return faces[len(faces) // 2]


def _odds_text(found: Odds) -> str:
    lines = [found.text]
    for case in found.cases:
        chances = ", ".join(f"{each.outcome} {each.percent:g}%" for each in case.chances)
        lines.append(f"{case.label}: {chances}" if case.label else chances)
    return "\n".join(filter(None, [*lines, found.advice]))


def _why(reader: CampaignView, words: Words) -> Answer:
    subject = subjects.read(reader.plugin, reader.scope, words)
    path = subjects.read_path(words)
    subjects.require_end(words)
    found = tuple(reader.why(subject, path))
    lines = [f"{cause.step:>5}  {_json(cause.after)}  {cause.text}" for cause in found]
    return Answer("\n".join(lines) or "No entry has given it a value.", why=found)


def _expect(reader: CampaignView, words: Words) -> None:
    wants_gone = words.words[-1].key == "gone"
    try:
        subject = subjects.read(reader.plugin, reader.scope, words)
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
        found = subjects.follow(reader.view(subject), path)
    except Unknown as error:
        raise CheckFailed("expect", f"{name}: {error.message}", error.hint) from None
    if found != wanted or isinstance(found, bool) != isinstance(wanted, bool):
        raise CheckFailed(
            "expect", f"Expected {name} {'.'.join(path)} to be {_json(wanted)}, but it is {_json(found)}."
        )


def _refuse(reader: CampaignView, line: str, roller: Roller) -> None:
    orders = parse(reader.repository.vocabulary.grammar, line)
    if not reader.viewer.gm:
        raise NotAllowed("gm_only", "Only the GM may use `refuse`.", "Try `preview`.")
    try:
        judge(CommandContext(reader.repository, reader.checkpoint, reader.viewer, roller), orders)
    except Refused:
        return
    raise CheckFailed("refuse", f"Expected a refusal, but the rules allow `{line}`.")


def _require_rules(playing: str, name: str) -> None:
    stem = folded(name).replace("\\", "/").rpartition("/")[2].removesuffix(".toml")
    if stem != folded(playing):
        raise Refused("other_rules", f"This campaign plays {playing}, not {name}.", "Start another campaign.")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
