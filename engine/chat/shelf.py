"""The GM's shelf in words."""

from fatelog.projections.core.command_words import line_worded

from ..shelf.reading import prep_view, shelf_of
from ..view import CampaignView

_HOW = 'To put one into play, say "bring" and its name.'


def shelf_text(view: CampaignView, name: str | None) -> str:
    if name:
        prep = prep_view(view, name)
        lines = [prep.name]
        for each in prep.lines:
            lines.append(f"{each.number}. {each.text}")
            lines += [f"This would be refused: {each.fault}"] if each.fault else []
        return "\n".join([*lines, f"The players will read: {' '.join(prep.sentences) or 'nothing.'}"])
    preps = shelf_of(view).preps.values()
    lines = [
        f"{each.name}: {line_worded(each.lines[0], view.scope)}{' …' * (len(each.lines) > 1)}"
        for each in preps
    ]
    return "\n".join([*lines, _HOW]) if lines else "The shelf is empty."
