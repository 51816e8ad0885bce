"""Lines that store nothing."""

from ..language.arguments import Json, Line, Name
from .state import TableCommand

TOPIC = "Questions"


class Question(TableCommand, frozen=True):
    players = True


class Help(Question, frozen=True):
    """List the verbs, or explain one, or a term of the rules."""

    syntax = "help [{verb}]"
    topic = TOPIC
    verb: Line | None = None


class Preview(Question, frozen=True):
    """Show what a line would change. It stores nothing and never rolls."""

    syntax = "preview {line}"
    topic = TOPIC
    line: Line


class AskOdds(Question, frozen=True):
    """The exact chance of each outcome of a roll, before it is made. For an invoke, whether to add or reroll."""

    syntax = "odds {line}"
    topic = TOPIC
    line: Line


class Why(Question, frozen=True):
    """The entries that made a value what it is: `why Mira fate_points`."""

    syntax = "why {subject_and_path}"
    topic = TOPIC
    subject_and_path: Line


class Expect(Question, frozen=True):
    """Check a view: `expect SUBJECT PATH VALUE`, or `expect aspect "Name" gone`."""

    syntax = "expect {check}"
    topic = "Scripts"
    check: Line


class Refuse(Question, frozen=True):
    """Check that a line is well formed and that the rules refuse it."""

    syntax = "refuse {line}"
    topic = "Scripts"
    line: Line


class LoadDice(Question, frozen=True):
    """In a script, give the faces of all the dice that the next line throws, where it has no `dice` of its own:
    `load dice ++-0 0+0- 5,2`. They count as typed."""

    syntax = "load dice {faces}"
    topic = "Scripts"
    players = False
    faces: Line


class Rules(Question, frozen=True):
    """As a script's first command, start the campaign with a rule set or a rule file. Later, check that it has
    those rules. With `extends`, the line stands in for a rule file, whose changes are a JSON object."""

    syntax = "rules {name} [extends {extends}] [with {changes}]"
    topic = "Scripts"
    name: Name
    extends: Name | None = None
    changes: Json | None = None
