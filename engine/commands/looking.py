"""Answers to `show` and `log`."""

from msgspec import Struct

from fatelog.domain.core import Unknown, folded
from fatelog.domain.language.words import Words, split
from fatelog.projections.core import looking, subjects
from fatelog.projections.core.debts import Debt
from fatelog.projections.core.panel_text import as_text
from fatelog.projections.core.panels import Panel
from fatelog.projections.core.subjects import CHARACTER, TABLE, Subject

from ..view import CampaignView


class Sight(Struct, frozen=True):
    """Panels and debts, or where there are none, a remark."""

    panels: tuple[Panel, ...] = ()
    owed: tuple[Debt, ...] = ()
    remark: str = ""

    @property
    def text(self) -> str:
        parts = (*map(as_text, self.panels), self.remark, "\n".join(debt.text for debt in self.owed))
        return "\n\n".join(filter(None, parts))


def show(view: CampaignView, text: str | None) -> Sight:
    if text is None:
        panels = view.panels()
        return Sight(tuple(panels), view.owed(), "" if panels else "Nothing is in play yet.")
    scope, key = view.scope, folded(text)
    a_view = key in subjects.words_of(view.plugin)
    if not a_view and (named := scope.exactly(text, scope.things(CHARACTER))):
        return _of(view, Subject(CHARACTER, named[0].id))
    if key == looking.OWED:
        return Sight(owed=view.owed(), remark="" if view.owed() else "The table is not waiting for anybody.")
    if not a_view and (panels := looking.under(text, view.panels())):
        return Sight(tuple(panels))
    words = Words(*split(text))
    subject = subjects.read(view.plugin, scope, words)
    if words.peek() is None:
        return _of(view, subject)
    heading = " ".join(word.text for word in words.words[words.at :])
    if panels := looking.under(heading, _of(view, subject).panels):
        return Sight(tuple(panels))
    raise Unknown(
        "unknown_heading", f'{words.raw(0)} has nothing under "{heading}".', f"Try `show {words.raw(0)}`."
    )


def _of(view: CampaignView, subject: Subject) -> Sight:
    if subject.kind == CHARACTER:
        return Sight((view.sheet(subject.id or ""),))
    panels = view.panels()
    found = (
        looking.about(subject.id, panels) if subject.id else [p for p in panels if p.subject == subject.kind]
    )
    if found:
        return Sight(tuple(found), view.owed() if subject.kind == TABLE else ())
    if (data := view.show(subject)) is None:
        return Sight(remark=f"There has been no {subject.kind} yet.")
    return Sight(remark="\n".join(looking.worded(data)) or f"The {subject.kind} is empty.")
