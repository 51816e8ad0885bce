"""Questions that look something up in the campaign's past."""

from ..language.arguments import Line, Name, Positive
from ..language.prose import ChatText
from .questions import TOPIC, Question


class Lookup(Question, frozen=True):
    topic = TOPIC


class Search(Lookup, frozen=True):
    """Find words, or their beginnings, in the sheets, the notebook and the log, whatever the case or accents."""

    syntax = "search {words}"
    words: Line


class AskRecap(Lookup, frozen=True):
    """Tell a game session on one page. By default, the latest in which anything has happened."""

    syntax = "recap [{session}]"
    session: Positive | None = None


class ReadNotebook(Lookup, frozen=True):
    """List the notebook, or read the pages or the section with this title."""

    syntax = "notebook [{title}]"
    title: ChatText | None = None


class ReadPage(Lookup, frozen=True):
    """Read a page or a handout."""

    syntax = "page {title}"
    title: Name


class ReadRevisions(Lookup, frozen=True):
    """Read every revision of a page, oldest first."""

    syntax = "revisions {title}"
    title: ChatText
