"""What a packaged game is given unasked, shown on Low Tide."""

import tomllib
from fractions import Fraction
from itertools import product

import pytest

import fatelog
from fatelog.engine.api import editing
from support.packages import script
from support.server import Threaded


@pytest.fixture
def store(example):
    with fatelog.open(":memory:", seed=1) as store:
        yield store


@pytest.fixture
def game(store):
    store.run(
        "wreck", 'rules low-tide\npc Isa lungs 2 eyes 1\nseat Ana plays Isa\nsession start\nscene "Wreck"'
    )
    return store.load("wreck")


def refusal(seat, line):
    with pytest.raises(fatelog.Refused) as refused:
        seat.send(line)
    return refused.value.code


def test_a_ruling_mends_the_play_that_followed(store):
    ruling = next(each for each in store.run("wreck", script("wreck")).entries if each.difference)
    assert len(ruling.difference.lapsed + ruling.difference.dropped) == 1


def test_its_verbs_are_understood_as_people_type_them(game):
    assert game.as_player("Ana").send("i dive with my Lungs").line == "Isa: dive with lungs"


def test_its_odds_are_those_of_its_dice(game):
    (case,) = game.odds("Isa: dive with eyes depth 4").cases
    finds = sum(max(faces) > 4 for faces in product(range(1, 7), repeat=2))
    assert (case.chances[0].label, case.chances[0].exactly) == ("A find", Fraction(finds, 36))


def test_a_new_character_keeps_to_the_ratings_and_to_the_games_own_rule(game):
    assert refusal(game, "pc Big lungs 4") == "out_of_range"
    assert refusal(game, "pc Big lungs 2 eyes 2") == "illegal_sheet"
    assert refusal(game, "pc Isa") == "name_taken"
    game.send('pc Big lungs 2 eyes 2 anyway "a veteran"')
    assert game.show("Big")["traits"] == {"lungs": 2, "eyes": 2, "hands": 0}


def test_a_player_changes_ratings_only_until_their_first_roll(game):
    ana = game.as_player("Ana")
    assert refusal(ana, "rate hands 1") == "illegal_sheet"
    ana.send("rate eyes 0")
    ana.send("dive with lungs dice 6,6,6")
    assert refusal(ana, "rate hands 1") == "not_allowed"


def test_the_sheet_editor_makes_a_character_of_it(game):
    draft = {"name": "Oto", "traits.hands": 2, "traits.eyes": 2}
    made, first, second = editing.form(game.as_player("Ana"), draft, "sheet", None, "pc").verdicts
    assert made.outcome == first.outcome != second.outcome
    assert "add up to 3" in " ".join(second.notes)


def test_a_hidden_sheet_is_the_gms_until_it_is_revealed(game):
    game.run("npc Eel hands 3 hidden\nEel: dive with hands depth 5 dice 6,1,1,1")
    ana = game.as_player("Ana")
    assert (ana.show("Eel")["traits"], ana.show("Eel")["haul"]) == ({}, 0)
    assert not any("[6]" in entry.text for entry in ana.log())
    game.send("reveal Eel")
    assert ana.show("Eel") == game.show("Eel")
    assert ana.show("Eel")["haul"] == 5


def test_the_log_and_the_recap_speak_in_its_words(game):
    assert game.send("adjust Isa lungs 1 because cough").text == 'The GM sets Isa\'s Lungs to 1: "cough"'
    game.send("Isa: dive with lungs dice 6,1")
    assert "brings up salvage worth 3" in game.do("recap").text


def test_a_parked_scene_keeps_its_tide(game):
    game.run('Isa: dive with lungs dice 6,6,6\ncut to "Shore"\nexpect tide level 0\ncut to "Wreck"')
    assert game.show("tide")["level"] == 1


def test_an_added_verb_plays_through_the_game_beneath(store):
    store.run("omens", script("omens"))
    game = store.load("omens")
    game.send('Mira: foresee "Last Chance"')
    head = game.head
    assert refusal(game, 'Mira: foresee "One Too Many"') == refusal(game, "Mira: spend 1")
    assert game.head == head
    assert "foresee" not in store.start("plain", "accelerated").do("help").text


def test_extensions_stack(example):
    source = "from fatelog import rules\nX = rules.Extension(title='More', extends='omens', verbs=())"
    example.install("more", {"more": "more:X"}, more=source)
    assert fatelog.open(":memory:").run("more", script("omens").replace("rules omens", "rules more")).entries


@pytest.mark.parametrize(("rules", "key"), [("low-tide", "high_tide"), ("omens", "refresh")])
def test_a_rule_file_extends_it_and_a_script_carries_the_change(example, run, tmp_path, rules, key):
    assert tomllib.loads(run("rules", rules))["extends"] == rules
    (tmp_path / "ours.toml").write_text(f'extends = "{rules}"\n{key} = 2')
    run("new", "ours", "--rules", "ours.toml")
    run("export", "ours.fate")
    assert f'rules ours extends {rules} with {{"{key}": 2}}' in (tmp_path / "ours.fate").read_text()
    run("check", "ours.fate")


def test_its_sheets_go_out_to_a_spreadsheet_and_come_back(example, run, tmp_path):
    (tmp_path / "wreck.fate").write_text(script("wreck"))
    run("run", "wreck.fate")
    assert "Haul" in run("print", "Isa") and "Isa" in run("report")
    run("export", "one.csv")
    run("new", "again", "--rules", "low-tide")
    run("import", "one.csv")
    run("export", "two.csv")
    assert (tmp_path / "two.csv").read_text() == (tmp_path / "one.csv").read_text()
    assert "Isa,pc,4,3,2,1" in (tmp_path / "two.csv").read_text()


def test_http_offers_describes_and_plays_it(store, game):
    with Threaded(store) as server:
        assert {"name": "low-tide", "title": "Low Tide"} in server.host().read("/api/rules")
        schemas = server.client().read("/openapi.json")["components"]["schemas"]
        assert {"low-tide.command.Dive", "low-tide.view.Tide", "omens.event.OmenRead"} <= schemas.keys()
        owed = server.seat(game, "Ana").play("dive with eyes dice 1,1")["owed"]
        assert [each["lines"] for each in owed] == [["Isa: give up breath", "Isa: give up haul"]]
