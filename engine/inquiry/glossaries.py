"""Reading the `glossary.toml` that each family of games keeps beside its projections.

A `glossary.py` next to it may give `figures(settings)`, which its texts can quote as they can any setting, and
`terms(settings)`, for what the settings themselves list, such as skills.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from fatelog.domain.core import Malformed
from fatelog.domain.core.game import Settings
from fatelog.projections.core.glossary import Term, explained, named, worded

from ..view import CampaignView
from ..wording import folder_of, read_words

CONTENTS = "rules"
"""The term that lists the others."""


class Page(Struct, frozen=True, forbid_unknown_fields=True):
    terms: Mapping[str, Term] = {}
    traits: Mapping[str, Term] = {}
    """What each covers, for a game whose settings have it."""
    sights: Mapping[str, str] = {}
    """By what `show` takes, the words of a question that it answers."""
    odds: Mapping[str, str] = {}
    """By a line that {who} could play against {other}, the words of a question that its odds answer."""


@cache
def _page(folder: str) -> Page:
    return read_words(folder, "glossary.toml", Page)


def _folders(settings: Settings) -> list[str]:
    """From the shared one down to the game's own."""
    return list(dict.fromkeys(filter(None, map(folder_of, type(settings).__mro__[::-1]))))


def pages(settings: Settings) -> list[Page]:
    return [_page(folder) for folder in _folders(settings)]


def glossary(settings: Settings) -> dict[str, Term]:
    figures: dict[str, Any] = asdict(settings)
    listed: dict[str, Term] = {}
    for folder in _folders(settings)[1:]:
        if find_spec(name := f"fatelog.projections.{folder.replace('/', '.')}.glossary"):
            module = import_module(name)
            figures |= module.figures(settings)
            listed |= module.terms(settings)
    written: dict[str, Term] = {}
    covers = {name: term.text for name, term in listed.items() if term.tasks}
    for page in pages(settings):
        written |= {name: _joined(written.get(name, Term()), term) for name, term in page.terms.items()}
        for name in page.traits.keys() & listed.keys():
            covers[name] = page.traits[name].text or covers.get(name, "")
            listed[name] = _joined(page.traits[name], listed[name], " ")
    figures["covers"] = "".join(f"\n{name.title()}: {covers[name]}" for name in listed if name in covers)
    explained_here = (
        name for name, term in written.items() if name != CONTENTS and worded(term.text, figures)
    )
    figures["term_list"] = ", ".join(sorted(explained_here, key=str.lower))
    found = {name: replace(term, text=worded(term.text, figures)) for name, term in written.items()}
    if not figures["term_list"]:
        del found[CONTENTS]
    return {name: term for name, term in (listed | found).items() if term.text}


def with_the_rule(
    view: CampaignView, subject: str, of_a_verb: Callable[[], str], width: int | None = None
) -> str:
    """What `help` says of a subject: the rule if it is a term, and how to play it if it is a verb."""
    terms = glossary(view.game.settings)
    rule = explained(terms, named(terms, subject), width)
    try:
        return f"{rule}\n\n{of_a_verb()}".lstrip()
    except Malformed:
        if not rule:
            raise
        return rule


def _joined(first: Term, second: Term, gap: str = "\n") -> Term:
    return Term(
        f"{first.text.strip()}{gap}{second.text}".strip(),
        f"{first.words}; {second.words}",
        f"{first.hints}; {second.hints}",
        "; ".join(filter(None, (first.tasks, second.tasks))),
    )
