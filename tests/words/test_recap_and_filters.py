import pytest

import fatelog
from simulation.evenings import group_for
from simulation.gambler import RULE_SETS

PLAYED = """
    adjust Jun quick +1 because practice
    Mira: aspect "Owes the Ferryman"
    session start
    scene Docks
    npc Oni forceful 3 hidden
    countdown Tide 2
    countdown Alarm 4 hidden
    tick Tide 2
    compel Mira "Owes the Ferryman"
    Mira: accept
    Jun: overcome with quick vs 4 dice ----
    resolve
    conflict Oni vs Mira
    Oni: attack Mira with forceful dice 0000 @swing
    Mira: defend with quick dice 0000
    resolve
    Mira: absorb moderate "Cracked Rib"
    conflict end
    cut to Tower with Jun
    say "Where is Mira?"
    handout Map "A cross marks it."
    cut to Docks
    scene end
    session end
    Jun: advance swap quick careful
    session start
"""


def texts(lines):
    return [each.text for each in lines]


def test_a_recap_tells_scenes_casts_outcomes_harm_compels_advancement_and_what_is_open(party):
    party.play(PLAYED)
    recap = party.campaign.recap()
    assert (recap.session, recap.running) == (1, False)
    assert [(each.title, each.cast) for each in recap.scenes] == [
        ("Docks", ("Mira", "Jun", "Oni")),
        ("Tower", ("Jun",)),
    ]
    tide, roll, fight = texts(recap.scenes[0].outcomes)
    assert (
        "Tide" in tide and roll.startswith("Jun tries") and "failure" in roll and "Oni against Mira" in fight
    )
    assert "Cracked Rib" in recap.harm[0].text and texts(recap.compels)[1] == "Mira accepts the compel."
    assert "Careful is now +1" in recap.advancement[0].text and texts(recap.notebook) == ["Map"]
    assert [(each.text, each.hidden) for each in recap.still_open] == [
        ('Mira has yet to recover from "Cracked Rib".', False),
        ("Mira has 1 advance to use.", False),
        ('"Alarm" is at 0 of 4.', True),
        ('The scene "Tower" is parked.', False),
    ]
    assert "Alarm" not in party.answer("recap 1", "Ana")


def test_a_recap_tells_what_stands_and_by_default_the_latest_session_with_play(party):
    assert party.answer("recap") == "The campaign, so far\nNothing of note happened."
    party.play(
        f"{PLAYED}    scene Later\n    overrule @swing because x dropping with Oni: attack Mira with forceful dice ----"
    )
    assert party.answer("recap").startswith('Game session 2, so far\n\nScene: "Later", with Mira')
    assert "Cracked Rib" not in party.answer("recap 1")
    with pytest.raises(fatelog.Unknown, match="There are 2"):
        party.answer("recap 3")


def test_a_recap_of_a_huge_session_keeps_to_a_page(party):
    rolls = "Jun: overcome with quick vs 9 dice 0000\nresolve\n" * 4
    party.play("session start\n" + "".join(f"scene S{n}\nnpc Rat{n}x count 20\n{rolls}" for n in range(20)))
    assert len(party.campaign.recap().scenes) == 20
    assert len(party.answer("recap").splitlines()) <= 70


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_rule_set_has_outcomes_and_harm_to_tell(rules):
    seat = group_for(rules, 2).campaign.as_player("Ana")
    recaps = [seat.recap(number) for number in (1, 2, 3)]
    assert [each.title for each in recaps[1].scenes if each.title] == ["Scene 2.1", "Scene 2.2", "Scene 2.3"]
    assert any(scene.outcomes for each in recaps for scene in each.scenes)
    harmed = [
        event for event in seat.events() if event["type"] in ("ConsequenceTaken", "HarmTaken", "WoundTaken")
    ]
    assert {int(event["step"]) for event in harmed} <= {line.entry for each in recaps for line in each.harm}


def test_the_log_is_filtered_by_game_session_scene_and_character(party):
    def lines(**only):
        return [entry.line for entry in party.campaign.log(**only)]

    party.play(f"{PLAYED}\nrename Oni Kiyo\nretire Kiyo")
    assert lines(scene="tower") == [
        "cut to Tower with Jun",
        'say "Where is Mira?"',
        'handout Map "A cross marks it."',
    ]
    assert lines(scene="Docks")[-3:] == ["conflict end", "cut to Docks", "scene end"]
    assert lines(session=2) == ["session start", "rename Oni Kiyo", "retire Kiyo"]
    assert lines(scene="Tower", character="mira") == ['say "Where is Mira?"']
    assert lines(character="Kiyo") == lines(character="Oni")
    assert lines(character="Oni", limit=2) == ["npc Oni forceful 3 hidden", "conflict Oni vs Mira"]
    assert lines(session=2, scene="Tower") == []
    for only in ({"scene": "Moon"}, {"character": "Zed"}, {"session": 3}, {"character": " "}):
        with pytest.raises(fatelog.Unknown):
            lines(**only)
