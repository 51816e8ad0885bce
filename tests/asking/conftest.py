import pytest

from support.parties import party


@pytest.fixture
def gate():
    return party("accelerated")
