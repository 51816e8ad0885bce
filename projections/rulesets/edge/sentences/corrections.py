"""Sentences for corrections to a sheet."""

from fatelog.domain.rulesets.edge.characters import corrections
from fatelog.domain.rulesets.edge.state import Edge
from fatelog.projections.core.narrator import Moment, Narrator

tells = Narrator()


@tells
def _bond_erased(event: corrections.BondErased, moment: Moment[Edge]) -> str:
    one, other = map(moment.name, event.between)
    return f"The bond between {one} and {other} is erased."


@tells
def _bond_reworded(event: corrections.BondReworded, moment: Moment[Edge]) -> str:
    one, other = map(moment.name, event.between)
    return f'The bond between {one} and {other} now reads: "{event.history}"'


@tells
def _complication_erased(event: corrections.ComplicationErased, moment: Moment[Edge]) -> str:
    name = moment.name(event.complication, "complication")
    return f'{moment.name(event.character)} erases the complication "{name}".'
