import pytest

from support.games import GATE
from support.table import Table


@pytest.fixture
def gate():
    return Table("accelerated", GATE)
