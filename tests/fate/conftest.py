import pytest

from support.games import GATE
from support.table import Table

# Every difficulty in these tests is met with typed blank dice, so a total is a rating.
CRYPT = """
    pc Ines academics 4 athletics 3 lore 3 empathy 2 notice 2 will 2 shoot 1 rapport 1 provoke 1 fight 1
    Ines: aspect "Doctor"
    Ines: aspect "Reckless"
    pc Rolf physique 4 fight 3 athletics 3 will 2 notice 2 provoke 2 lore 1 shoot 1 stealth 1 academics 1
    npc Ghoul fight 2 shoot 2 provoke 2 athletics 2 notice 3
    seat Ana plays Ines
    seat Bo plays Rolf
    session start
    scene "The Crypt"
"""


@pytest.fixture
def gate():
    """House Accelerated: Mira (Ana's), Jun (Bo's) and Oni, in a scene."""
    return Table("accelerated", GATE)


@pytest.fixture
def fight(gate):
    gate.play("conflict Mira Jun vs Oni")
    return gate


@pytest.fixture
def crypt():
    """Condensed: Ines (Ana's), Rolf (Bo's) and Ghoul, in a scene."""
    return Table("condensed", CRYPT)
