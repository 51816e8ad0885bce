"""The main path in Firefox and WebKitGTK, on plain HTTP under a host name."""

import pytest
from web.other_browsers import firefox, webkit

# Selenium warns of an argument that it passes itself.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(params=[firefox, webkit])
def ana(request, tmp_path):
    with request.param(tmp_path) as visitor:
        yield visitor


def test_a_player_joins_makes_a_character_and_fights(room, ana):
    table = room.game("condensed", "seat Ana")
    ana.visit(room.link("Ana"))
    assert ana.run("return [isSecureContext, crypto.subtle ?? null]") == [False, None]

    ana.tap("Make my character")
    ana.fill("Name", "Mira")
    ana.fill("High concept", "Sword for Hire")
    ana.tap("Fight")
    ana.tap("Create")
    ana.sees("Mira has the aspect")
    assert (table.show("Mira", "aspects"), table.show("Mira", "traits.fight")) == (["Sword for Hire"], 4)

    table.play("session start\nscene Yard\nnpc Foe athletics 1 slots none\nconflict Mira vs Foe")
    ana.tap("Attack Foe with Fight")
    ana.sees("Mira attacks Foe")
    table.send("Foe: defend with athletics dice ++00")
    ana.sees("ahead by 1")
    ana.tap('Invoke "Sword for Hire"')
    ana.sees("ahead by 3")
    assert table.show("Mira", "fate_points") == 2

    room.server.stop()
    table.send('say "Are you still there?"')
    room.restart()
    ana.sees("Are you still there?")
    assert ana.failures == []
