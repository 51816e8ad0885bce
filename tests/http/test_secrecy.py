"""Changing a secret changes no byte that a player's token can fetch, hashes aside."""

import re
from itertools import islice

import pytest

import fatelog
from fatelog.adapters.http import app
from support.games import GATE
from support.server import Threaded

SECRETS = """
npc Shade quick {number} clever 1 hidden
Shade: aspect "{word} in the Walls"
Oni: aspect "Fears {word}" hidden
situation "{word} Trap" invokes {number} hidden @{word}
note "The key is {word}" hidden
/gmroll 4dF+{number} {word}
situation "{word} Pit" hidden @pit
overrule @pit because slip with situation "{word} Well" hidden
note "Never mind {word}" hidden
situation "{word} Net" hidden
undo
Mira: attack Oni with forceful dice 0000
"""
WORDS = ("Basilisk", "Mandrake")


def requests(head):
    """A player who has guessed both words tries each wherever a name can go."""
    names = [
        "Mira",
        "Oni",
        "Shade",
        *WORDS,
        *(f"Fears {word}" for word in WORDS),
        *(f"{word}x" for word in WORDS),
    ]
    for at in (*range(9, head + 1), *(f"@{word}" for word in WORDS), "@pit"):
        for path in ("/log", "/table", "/roll", "/panels", "/owed", "/characters/Shade", "/characters/Oni"):
            yield "GET", path, {"params": {"at": at}}
    for number in range(9, head + 1):
        yield "GET", "/desk/entry", {"params": {"ref": number}}
        yield "GET", "/desk/page", {"params": {"entry": number}}
    for name in names:
        yield "GET", f"/characters/{name}", {}
        yield "GET", f"/aspects/{name}", {}
        yield "GET", "/panels", {"params": {"character": name}}
        for path in ("aspects", "traits.quick"):
            yield "GET", "/why", {"params": {"subject": name, "path": path}}
        for line in (f'invoke "{name}"', f'attack "{name}" with quick', f'expect aspect "{name}" gone'):
            yield "GET", "/complete", {"params": {"line": line[: line.index('"') + 2]}}
            for path in ("/preview", "/odds", "/commands"):
                yield "POST", path, {"json": {"line": line}}
    for route in app.DESCRIBED:
        if (
            route.needs in ("seat", "gm")
            and "{" not in (path := route.path.partition("}")[2])
            and path != "/events"
        ):
            yield route.method, path, {}


def all_that_is_fetched(word, number, player):
    with fatelog.open(":memory:", seed=1) as store, Threaded(store, rate=0) as server:
        campaign = store.start("gate", "accelerated")
        campaign.run(GATE)
        client = server.seat(campaign, player)
        with client.stream("GET", "/events") as live:
            lines, fetched = live.iter_lines(), []
            fetched += islice(lines, 2 + 3 * campaign.head)
            for line in SECRETS.format(word=word, number=number).strip().splitlines():
                campaign.send(line)
                fetched += islice(lines, 3)
        for method, path, more in requests(campaign.head):
            reply = client.request(method, path, **more)
            headers = [pair for pair in reply.headers.multi_items() if pair[0] not in ("date", "set-cookie")]
            fetched.append(f"{path} {more} {reply.status_code} {headers} {reply.text}")
    by_chance = rf"[0-9a-f]{{32,64}}|token_id\W+\w+|\d{{4}}-\d\d-\d\dT[\d:]+Z|:{server.port}\b"
    return [re.sub(by_chance, "", each) for each in fetched]


@pytest.mark.parametrize(("player", "same"), [("Ana", True), ("GM", False)])
def test_two_campaigns_that_differ_only_in_secrets_look_the_same_to_a_player(player, same):
    one, other = (all_that_is_fetched(word, number, player) for number, word in enumerate(WORDS, 1))
    assert sum(" 200 " in each for each in one) > 80
    if same:
        assert one == other
    else:
        assert sum(this != that for this, that in zip(one, other, strict=True)) > 50
