"""Help, from the commands' own descriptions."""

from textwrap import fill

from fatelog.domain.core import Malformed, nearest
from fatelog.domain.language.grammar import Grammar
from fatelog.domain.language.prose import Paragraphs
from fatelog.domain.language.syntax import Syntax, syntax_of

WIDTH = 78
_FIRST_STEPS = (
    "To begin, make a character with `pc`, set a `scene`, and `show` the table. "
    "`undo` takes back a mistake. `help VERB` explains one verb, and `help TOPIC` "
    "all those of a heading, as in `help notebook`. You can also ask what a term of the rules means."
)
_PARAGRAPHS = (
    "In TEXT, each quotation is a paragraph, and a / between two begins a new line: "
    '"Loot:" "- rope" / "- a key"'
)
WAIVER_WORDS = ("anyway", "waive", "waiver", "waivers")
WAIVERS = (
    'The GM may end a line with anyway "reason" to set aside a rule of procedure, such as a limit or whose '
    "turn it is. The log shows the rule and the reason. A refusal says when this is open to the GM. What is "
    "not there, such as a fate point that a character lacks, cannot be had this way: give it, or adjust the sheet."
)
_ASKING = "To ask in your own words, use `whisper GM TEXT` or `/ooc TEXT`."


def by_topic(grammar: Grammar) -> dict[str, list[Syntax]]:
    topics: dict[str, list[Syntax]] = {}
    for command in grammar.commands.values():
        topics.setdefault(command.topic, []).append(syntax_of(command))
    return topics


def overview(grammar: Grammar) -> str:
    lines = ['[NAME:] verb arguments [anyway "reason"] [@label]', ""]
    for topic, syntaxes in by_topic(grammar).items():
        verbs = ", ".join(dict.fromkeys("\u00a0".join(syntax.verb) for syntax in syntaxes))
        lines.append(fill(f"{topic}: {verbs}", WIDTH, subsequent_indent="    ").replace("\u00a0", " "))
    return "\n".join([*lines, "", fill(_FIRST_STEPS, WIDTH)])


def explain(grammar: Grammar, subject: str) -> str:
    """The forms of a verb, and then those under any heading of that name."""
    words = tuple(subject.lower().replace('"', " ").split())
    found = _of_verb(grammar, words)
    # `help scenes` finds "Scenes and sessions", but a verb is not buried under a heading that mentions it.
    for topic, syntaxes in by_topic(grammar).items():
        heading = tuple(topic.lower().split())
        if words == heading or (not found and " ".join(words) in topic.lower().split(" and ")):
            found += [each for each in syntaxes if each not in found]
    if not found and " ".join(words) in WAIVER_WORDS:
        return fill(WAIVERS, WIDTH)
    if not found:
        hint = nearest(" ".join(words), [*grammar.verbs(), *map(str.lower, by_topic(grammar))])
        raise Malformed(
            "unknown_verb", f'"{" ".join(words)}" is not a verb of these rules.', hint or "`help` lists them."
        )
    lines = [
        f"{s.usage}\n{fill(s.help, WIDTH, initial_indent='    ', subsequent_indent='    ')}" for s in found
    ]
    if any(isinstance(kind, Paragraphs) for each in found for kind in each.kinds.values()):
        lines += ["", fill(_PARAGRAPHS, WIDTH)]
    if any(each.verb == ("ask",) for each in found):
        lines += ["", _ASKING]
    return "\n".join(lines)


def _of_verb(grammar: Grammar, words: tuple[str, ...]) -> list[Syntax]:
    verbs = grammar.verbs_starting_with(words[0]) if words else []
    return [syntax_of(command) for verb, command in verbs if verb[: len(words)] == words]
