"""Whatever `show` has, `why` explains or refuses."""

import pytest

import fatelog
from fatelog.projections.core.subjects import words_of
from simulation.gambler import RULE_SETS
from support.table import Table

EVENING = 'seat Ana\nsession start\nscene "The Gate"\nscene end\nscene "The Yard"\ndispute 4 unfair\nseat Bo'


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_field_of_every_view_gets_an_answer_or_a_refusal(rules):
    campaign = Table(rules, EVENING).campaign
    for seat in (campaign, campaign.as_player("Ana"), campaign.as_spectator()):
        for subject in words_of(campaign._repository.plugin):
            for key, value in (seat.show(subject) or {}).items():
                try:
                    causes = seat.why(subject, key)
                except fatelog.Refused as refusal:
                    assert refusal.code == "no_causes"
                    assert subject in campaign._repository.plugin.ledgers or key in ("head", "rules")
                else:
                    assert not causes or causes[-1].after == value


def test_the_tables_scene_seats_and_disputes_have_their_causes():
    campaign = Table("accelerated", EVENING).campaign

    def why(path):
        return [(cause.step, cause.after) for cause in campaign.why("table", path)]

    assert why("scene") == [("4", "The Gate"), ("5", None), ("6", "The Yard")]
    assert why("seats.1.player") == [("8", "Bo")]
    assert why("open_disputes") == [("7", 1)]
    assert "The Yard" in campaign.do("why table scene").text


@pytest.mark.parametrize(("subject", "path"), [("Tam", "fate_points"), ("table", "seats")])
def test_pages_of_causes_join_up(subject, path, monkeypatch):
    monkeypatch.setattr("fatelog.engine.story.rows._FIRST_STRETCH", 2)
    played = "".join(f"give Tam 1\nseat P{number}\n" for number in range(7))
    campaign = Table("core", f"pc Tam\n{played}insert after 5 because forgot with give Tam 2").campaign
    paged = campaign.why(subject, path, limit=3)
    while page := campaign.why(subject, path, limit=3, before=paged[0].step):
        paged = page + paged
    assert len(paged) > 6 and paged == campaign.why(subject, path)
    with pytest.raises(fatelog.Unknown, match="not among"):
        campaign.why(subject, path, limit=3, before="1")


def test_a_value_that_the_game_began_with_has_no_cause():
    assert Table("core", "pc Tam").campaign.why("table", "session") == []
