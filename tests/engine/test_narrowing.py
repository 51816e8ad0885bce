"""An undo or a preview leaves out only the sheets and things that read the same."""

from contextlib import suppress
from random import Random

import pytest

import fatelog
from fatelog.domain.language.scope import Scope
from fatelog.engine.simulation.gambler import Gambler
from fatelog.projections.core.subjects import CHARACTER, Subject, view
from fatelog.projections.log.narrowing import untouched
from simulation.gambler import recorded_games
from support.games import GATE
from support.table import Table


def readings(plugin, game):
    """All that a difference compares, by id."""
    found = {
        thing.id: [view(plugin, game, Subject(kind, thing.id))]
        for kind in (CHARACTER, *plugin.named_views)
        for thing in Scope(plugin.rules, game).things(kind)
    }
    for id, sheet in game.characters.items():
        panel = plugin.sheet(game, sheet)
        found[id] += panel.title, panel.subtitle, panel.widgets
    return found


def spared_in_play(rules, seed, entries):
    """Checks each game against the last few, for the GM and the players, and counts what was left out."""
    gambler = Gambler(recorded_games(rules), Random(f"{rules} {seed}"))
    campaign = fatelog.open(":memory:", seed=seed).start("g", rules)
    seats, earlier, spared = (campaign, campaign.as_spectator()), ([], []), 0
    while campaign.head < entries:
        with suppress(fatelog.FatelogError):
            line = campaign.send(gambler.request(campaign)).line
            for seat, games in zip(seats, earlier, strict=True):
                game = seat._view().game
                read = readings(campaign._repository.plugin, game)
                for other, then in games[-3:]:
                    same = untouched(other, game) | untouched(game, other)
                    assert [id for id in same if then.get(id) != read.get(id)] == [], line
                    spared += len(same)
                games.append((game, read))
    return spared


@pytest.mark.parametrize("rules", ["core", "fatekit", "edge", "pool"])
def test_what_is_left_out_reads_the_same_in_both_games(rules):
    assert spared_in_play(rules, 1, 200) > 200


def test_a_new_name_reaches_the_things_that_show_it_and_no_bystander():
    table = Table("accelerated", GATE + 'Mira: aspect "Swift"\nnpc Ox\nrename Mira Myra')
    before, after = table.campaign._view(table.campaign.head - 1).game, table.campaign._view().game
    assert {after.characters[id].name for id in untouched(before, after)} == {"Jun", "Oni", "Ox"}
    changes = table.send("undo").difference.changes
    assert fatelog.Change('aspect "Swift"', "owner", "Myra", "Mira") in changes
