import pytest

from support.table import Table

CAST = """
    pc Ada guns 3 athletics 2 alertness 2 medicine 2 engineering 2 resources 4 contacts 3
    Ada: aspect "Owes Everyone"
    pc Bo fighting 3 might 4 athletics 1 alertness 1
    Bo: aspect "Big"
    npc Thug guns 3 fighting 2 athletics 1 intimidation 2
    seat Ana plays Ada
    seat Ben plays Bo
"""


@pytest.fixture
def prep():
    """Ada (Ana's), Bo (Ben's) and Thug, before the first game session."""
    return Table("fatekit", CAST)


@pytest.fixture
def yard(prep):
    """The same, in a scene of five zones in a row. Everyone is in the first."""
    prep.play('session start\nscene "The Yard"\nzones Gate Yard Shed Loft Roof')
    return prep


@pytest.fixture
def fight(yard):
    """A conflict there. The order is Ada, Bo, Thug."""
    yard.play("conflict Ada Bo vs Thug type physical\nAda: initiative dice 0000\nBo: initiative dice 0000")
    return yard
