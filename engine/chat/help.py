"""Help in the words of the web table's forms, with no grammar."""

from collections.abc import Iterator

from fatelog.domain.core import Malformed, listing, nearest
from fatelog.domain.language.binding import for_players
from fatelog.domain.language.kinds import Flag, Ref
from fatelog.domain.language.lists import Pairs
from fatelog.domain.language.syntax import Clause, Syntax
from fatelog.projections.core.help import WAIVER_WORDS, WAIVERS, by_topic
from fatelog.projections.core.values import name_words

from ..inquiry.glossaries import with_the_rule
from ..view import CampaignView
from ..wording import wording_of

_OPENING = 'Say what you do in your own words. To learn more of anything below, ask as in "help whisper".'
_MOST_RATINGS = 40


def help_text(view: CampaignView, subject: str) -> str:
    topics = _topics(view)
    if not subject:
        lines = (f"{topic}: {', '.join(_labels(each))}." for topic, each in topics.items())
        return "\n\n".join([_OPENING, *lines])
    return with_the_rule(view, subject, lambda: _of_a_verb(view, topics, subject))


def _of_a_verb(view: CampaignView, topics: dict[str, list[Syntax]], subject: str) -> str:
    wanted = " ".join(subject.casefold().replace('"', " ").split())
    every = [each for syntaxes in topics.values() for each in syntaxes]
    if found := [each for each in every if wanted in _names(each)]:
        return "\n\n".join(explained(view, each) for each in found)
    for topic, syntaxes in topics.items():
        if wanted in (topic.casefold(), *topic.casefold().split(" and ")):
            return "\n".join(f"{_label(each)}: {_summary(each)}".rstrip(": ") for each in syntaxes)
    if wanted in WAIVER_WORDS:
        return WAIVERS
    hint = nearest(wanted, sorted({name for each in every for name in _names(each)}))
    raise Malformed("no_help", f'Nothing that you can do in these rules is called "{wanted}".', hint)


def explained(view: CampaignView, syntax: Syntax) -> str:
    """What a verb does, and what to say for it."""
    needed = [_part(syntax, each) for each in syntax.clauses if not each.optional]
    optional = [_part(syntax, each) for each in syntax.clauses if each.optional and not _is_bookkeeping(each)]
    lines = [f"{_label(syntax)}. {_summary(syntax)}".strip(), f'Begin with "{" ".join(syntax.verb)}".']
    lines += [f"It needs: {'; '.join(needed)}."] if needed else []
    lines += [f"It can take: {'; '.join(optional)}."] if optional else []
    return "\n".join([*lines, *_ratings(view, syntax)])


def _topics(view: CampaignView) -> dict[str, list[Syntax]]:
    found = {
        topic: [each for each in syntaxes if view.viewer.gm or for_players(each.command)]
        for topic, syntaxes in by_topic(view.log.grammar).items()
    }
    return {topic: syntaxes for topic, syntaxes in found.items() if syntaxes and topic != "Scripts"}


def _label(syntax: Syntax) -> str:
    return wording_of(syntax.command).label


def _summary(syntax: Syntax) -> str:
    return wording_of(syntax.command).summary


def _labels(syntaxes: list[Syntax]) -> list[str]:
    return list(dict.fromkeys(map(_label, syntaxes)))


def _names(syntax: Syntax) -> set[str]:
    verb = " ".join(syntax.verb)
    return {_label(syntax).casefold(), verb, verb.lstrip("/"), syntax.verb[0]}


def _is_bookkeeping(clause: Clause) -> bool:
    return clause.keyword in ("roll", "offer") and clause.slots[0].kind.control == "entry"


def _part(syntax: Syntax, clause: Clause) -> str:
    labels = wording_of(syntax.command).fields
    label = ", ".join(labels[slot.field] for slot in clause.slots)
    if clause.keyword is None or clause.keyword == label.casefold():
        return label
    is_flag = isinstance(clause.slots[0].kind, Flag)
    return f'{label} (say "{clause.keyword}")' if is_flag else f'{label} (after "{clause.keyword}")'


def _ratings(view: CampaignView, syntax: Syntax) -> Iterator[str]:
    keys = (kind.key for kind in syntax.kinds.values() if isinstance(kind, Pairs))
    if any(isinstance(key, Ref) and key.kind == "trait" for key in keys):
        traits = (name_words(each.name) for each in view.scope.things("trait") if each.owner is None)
        if names := list(dict.fromkeys(traits))[:_MOST_RATINGS]:
            yield f'Give each rating as a name and a number, as in "{names[0]} 2". These rules have {listing(names)}.'
