"""Another tool's scene, as the lines that set it up."""

from typing import Any

from fatelog.domain.core import FatelogError
from fatelog.domain.rulesets.fate_common.sheets.aspects import AddSituation
from fatelog.domain.shared.countdowns.verbs import StartCountdown, TickCountdown
from fatelog.domain.shared.story import StartScene
from fatelog.projections.spreadsheets.row_importer import Plan
from fatelog.projections.spreadsheets.sheet_rows import Cell, DrawnScene


def set_scene(work: Plan[Any], scene: DrawnScene) -> None:
    work.play(StartScene(scene.title), scene.title)
    for aspect in scene.aspects:
        situation = AddSituation(name=aspect.name, invokes=aspect.invokes or None, hidden=aspect.hidden)
        try:
            work.play(situation, scene.title)
        except FatelogError as error:
            work.keep(scene.title, Cell("Aspect", aspect.name), error.message)
    for clock in scene.countdowns:
        try:
            work.play(StartCountdown(clock.name, len(clock.worths), hidden=clock.hidden), scene.title)
            if clock.marked:
                work.play(TickCountdown(clock.name, len(clock.marked)), scene.title)
        except FatelogError as error:
            work.keep(scene.title, clock.as_note(), error.message)
