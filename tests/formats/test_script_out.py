import pytest

import fatelog
from fatelog.domain.rulesets.fate_common.sheets import stunts
from fatelog.engine.api.transfer import script_of
from simulation.director import Director
from simulation.gambler import RULE_SETS
from support.games import FIGHT, GATE
from support.transfer import SCRIPTS, bring, fresh, notes, played, played_back


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_a_recorded_game_plays_back_to_the_same_state(script):
    played_back(played(script))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_random_game_with_undos_and_rulings_plays_back_to_the_same_state(rules):
    director = Director(rules, seed=1)
    for _ in range(200):
        director.world.play(director.action())
    played_back(director.world.clients[0])


def test_only_what_stands_is_written_and_an_import_becomes_its_lines():
    campaign = played(f'rules accelerated\n{FIGHT}overrule @bogus because "no" dropping\ngive Jun 7\nundo')
    bring(campaign, "name,quick,hair\nAda,5,red")
    text, copy = played_back(campaign)
    assert "invoke" not in text and "give" not in text and "overrule" not in text
    assert 'pc Ada quick 5 anyway "as on the imported sheet"' in text
    assert notes(copy) == ["Ada, hair: red"] and notes(copy.as_spectator()) == []


def test_a_line_that_names_an_entry_gets_a_label_for_it():
    campaign = played(
        "rules fae\npc Ada\npc Bo\ngive Ada 1\nundo\n"
        "Ada: overcome with quick vs 1\nBo: overcome with quick vs 1\nresolve roll 6"
    )
    assert "resolve roll @e6" in played_back(campaign)[0]


def test_twins_that_no_name_tells_apart_are_named_by_their_new_ids():
    campaign = played(
        "rules fae\npc Ada\ngive Ada 1\nundo\n" + "Ada: overcome with quick vs 0 dice ++++\nresolve\n" * 2
    )
    *_, younger = campaign._view().game.aspects
    campaign.send(f'remove "{younger}"')
    assert younger not in played_back(campaign)[0]


def test_the_autopilots_dice_are_loaded_and_count_as_typed():
    text, copy = played_back(
        played(f"rules accelerated\n{GATE}house npc_autopilot true\nMira: attack Oni with quick")
    )
    assert "\nload dice " in text
    assert [throw.source for entry in copy.log() for throw in entry.dice] == ["typed", "typed"]


def test_talk_free_rolls_seats_and_open_disputes_come_along():
    campaign = played(f'rules accelerated\n{GATE}/r 4dF+1d6\nnote "psst" hidden @note\nreveal @note')
    campaign.as_player("Ana").send('say "Hello"')
    campaign.as_player("Ana").send('dispute 5 "unfair"')
    text, copy = played_back(campaign)
    assert 'Mira: say "Hello"  # Ana' in text
    totals = [
        [e["total"] for x in c.log() for e in x.events if e["type"] == "DiceRolled"] for c in (campaign, copy)
    ]
    assert totals[0] == totals[1] != []
    assert any("psst" in entry.text for entry in copy.as_spectator().log())
    assert copy.show()["seats"] == campaign.show()["seats"]
    assert copy.show()["disputes"][0]["reason"] == "Ana: unfair"


def test_house_rules_need_no_file_at_playback(tmp_path):
    (file := tmp_path / "ours.toml").write_text(
        'extends = "condensed"\ntitle = "Nós \\\\ \\"us\\""\nrefresh = 5\n[slots]\nsevere = false\n', "utf-8"
    )
    campaign = fresh(file)
    campaign.send("pc Ada")
    file.unlink()
    assert played_back(campaign)[1].show("Ada")["refresh"] == 5


def test_a_player_gets_a_script_only_if_no_move_is_secret():
    campaign = played(f'rules accelerated\n{GATE}note "the butler" hidden\n/gmroll 1d20')
    text = script_of(campaign.as_player("Ana")).text
    assert "pc Mira" in text and "butler" not in text and "gmroll" not in text
    campaign.send('situation "Trapdoor" hidden')
    with pytest.raises(fatelog.NotAllowed):
        script_of(campaign.as_player("Ana"))


def test_a_step_that_todays_rules_decide_otherwise_is_flagged(monkeypatch):
    campaign = played("rules fae\npc Ada\nAda: stunt Lunge")
    monkeypatch.setattr(stunts, "price", lambda state, character: 1)
    [warning] = script_of(campaign).warnings
    assert warning.startswith("Entry 3 ")


@pytest.mark.parametrize(
    ("lines", "code", "place"),
    [
        ("load dice ++0\n/r 4dF", "dice_count", "line 3"),
        ("load dice ++00 3\n/r 4dF", "dice_count", "line 3"),
        ("load dice 7\n/r 1d6", "dice_faces", "line 3"),
        ("load dice many\n/r 1d6", "not_dice", "line 2"),
        ("load dice 3", "incomplete", "line 2"),
    ],
)
def test_loaded_dice_must_fit_the_next_line_exactly(lines, code, place):
    with pytest.raises(fatelog.FatelogError) as caught:
        played(f"rules fae\n{lines}")
    assert (caught.value.code, caught.value.place) == (code, place)


def test_only_the_gms_script_loads_dice():
    campaign = played(f"rules accelerated\n{GATE}")
    with pytest.raises(fatelog.NotAllowed):
        campaign.as_player("Ana").run("load dice ++++\n/r 4dF")
    with pytest.raises(fatelog.Refused, match="Only a script"):
        campaign.do("load dice ++++")
