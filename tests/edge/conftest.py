import pytest

from support.table import Table

# Both builds are exactly what creation gives for free, so each character has all 32 XP.
CAST = """
    pc Bran body 3 wits 2 spirit 2 presence 1 melee 2 athletics 2 endurance 1 sway 1
    pc Lyra body 2 wits 3 spirit 2 presence 1 stealth 2 deception 2 insight 2
    seat Pia plays Bran
    seat Quin plays Lyra
"""


@pytest.fixture
def blank():
    return Table("edge")


@pytest.fixture
def creation():
    """Bran and Lyra, still in creation."""
    return Table("edge", CAST)


@pytest.fixture
def scene(creation):
    """Their first scene."""
    creation.play('session start\nscene "The Vault"')
    return creation


@pytest.fixture
def downtime(creation):
    """Their first downtime, of 10 days."""
    creation.play("session start\ndowntime 10 days")
    return creation
