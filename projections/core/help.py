"""Help, from the commands' own descriptions."""

from textwrap import fill

from fatelog.domain.core import Malformed, nearest
from fatelog.domain.language.grammar import Grammar
from fatelog.domain.language.syntax import Syntax, syntax_of


def by_topic(grammar: Grammar) -> dict[str, list[Syntax]]:
    topics: dict[str, list[Syntax]] = {}
    for command in grammar.commands.values():
        topics.setdefault(command.topic, []).append(syntax_of(command))
    return topics


def overview(grammar: Grammar) -> str:
    lines = ['[NAME:] verb arguments [anyway "reason"] [@label]', ""]
    for topic, syntaxes in by_topic(grammar).items():
        verbs = ", ".join(dict.fromkeys("\u00a0".join(syntax.verb) for syntax in syntaxes))
        lines.append(fill(f"{topic}: {verbs}", 78, subsequent_indent="    ").replace("\u00a0", " "))
    return "\n".join([*lines, "", "`help VERB` explains one."])


def explain(grammar: Grammar, verb: str) -> str:
    words = tuple(verb.lower().split())
    found = [
        syntax_of(command)
        for each, command in grammar.verbs_starting_with(words[0])
        if each[: len(words)] == words
    ]
    if not found:
        raise Malformed(
            "unknown_verb", f'"{verb}" is not a verb of these rules.', nearest(verb, grammar.verbs())
        )
    return "\n".join(
        f"{s.usage}\n{fill(s.help, 78, initial_indent='    ', subsequent_indent='    ')}" for s in found
    )
