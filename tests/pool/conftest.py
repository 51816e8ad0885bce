import pytest

from support.table import Table

# No stat that they fight with reaches a milestone, so every pool is 4 dice and every difficulty is 1.
CAST = """
    pc Ann endurance 16 resistance 2 willpower 1 strength 1 agility 1
    pc Bo endurance 16 resistance 2
    npc Orc endurance 16 resistance 2
    seat Pia plays Ann
"""


@pytest.fixture
def table():
    """Ann, Bo and Orc, each with 100 HP."""
    return Table("pool", CAST)


@pytest.fixture
def fight(table):
    """Their first round, at its intents. The order is Ann, Orc, Bo."""
    table.play("""
        conflict Ann Bo vs Orc
        Ann: initiative dice +000
        Orc: initiative dice 0000
        Bo: initiative dice -000
    """)
    return table


@pytest.fixture
def exchange(fight):
    """Plays a round up to its damage, in which Orc attacks Ann, or the other way about."""

    def play(margin, attacker="Orc", defender="Ann", damage="1d100"):
        if fight.show("conflict", "phase") == "damage":
            fight.play("round end\nroll all")
        fight.play(f"""
            {attacker}: intend attack {defender} damage {damage}
            {defender}: intend wait
            Bo: intend wait
            {attacker}: act bonus {margin} dice 0000
            {defender}: defend dice 0000
            resolve
        """)
        return fight

    return play
