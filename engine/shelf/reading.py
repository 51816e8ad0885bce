"""Reading the shelf, which only a GM may do."""

from collections.abc import Iterable, Iterator

from fatelog.domain.campaign.staging import Rehearsal, average, lull, rehearse
from fatelog.domain.core import Thing, plural
from fatelog.domain.core.seat import ONLOOKER
from fatelog.domain.language.binding import not_allowed
from fatelog.domain.language.grammar import ParsedLine
from fatelog.domain.language.scope import Scope
from fatelog.domain.language.words import in_quotes
from fatelog.domain.table.shelf import KIND, Bring, Prep, Shelf
from fatelog.projections.core.command_words import line_worded
from fatelog.projections.core.shelf import PreparedLine, PrepView, new_panels
from fatelog.projections.log.sentences import narrate

from ..context import CommandContext
from ..view import CampaignView


def shelf_of(view: CampaignView) -> Shelf:
    if not view.viewer.gm:
        raise not_allowed(view.viewer, "shelf")
    return view.log.shelf()


def rehearsal(view: CampaignView, prep: Prep) -> Rehearsal:
    context = CommandContext(view.log, view.viewer, average)
    return rehearse(context.campaign(), context.request(ParsedLine("", Bring(prep.name))), prep.lines)


def prep_view(view: CampaignView, name: str) -> PrepView:
    prep = shelf_of(view).find(name)
    trial = rehearsal(view, prep)
    faults = {number: error.message for number, error in trial.faults.items()}
    lines = tuple(
        PreparedLine(n, line, faults.get(n), line_worded(line, view.scope))
        for n, line in enumerate(prep.lines, 1)
    )
    game, sentences = view.log.game(ONLOOKER), []
    game = lull(game) if trial.in_a_lull else game
    for step in trial.steps:
        told, game = narrate(view.plugin, game, step, ONLOOKER)
        sentences += told
    return PrepView(prep.name, lines, tuple(sentences), new_panels(view.plugin, trial.before, trial.after))


def overview(view: CampaignView) -> str:
    preps = shelf_of(view).preps.values()
    width = max((len(each.name) for each in preps), default=0)
    lines = (
        f"{each.name:<{width}}  {plural(len(each.lines), 'line')}: {each.lines[0][:60]}" for each in preps
    )
    return "\n".join(lines) or "The shelf is empty. `prep NAME with LINE` puts something there."


class ShelfScope(Scope):
    """A seat's scope for menus and completions. A GM's also has what is on the shelf."""

    def __init__(self, view: CampaignView) -> None:
        super().__init__(view.log.rules, view.game)
        self._view = view

    def _gather(self, kind: str) -> Iterable[Thing]:
        if kind == KIND and self._view.viewer.gm:
            return [
                Thing(each.name, each.name, hidden=True) for each in self._view.log.shelf().preps.values()
            ]
        return super()._gather(kind)


def script_lines(view: CampaignView) -> Iterator[str]:
    """The lines that would fill another campaign's shelf as this seat knows this one's."""
    for prep in view.log.shelf().preps.values() if view.viewer.gm else ():
        waiver = ' anyway "as it was prepared"' if rehearsal(view, prep).faults else ""
        yield from (f"prep {in_quotes(prep.name)}{waiver} with {line}" for line in prep.lines)
