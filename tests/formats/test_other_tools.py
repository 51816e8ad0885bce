import json
from pathlib import Path

import pytest

import fatelog
from support.transfer import bring, fresh, notes, sheets

FILES = Path(__file__).with_name("files")
FARI = json.loads((FILES / "vesna.fari.json").read_text("utf-8"))
SECTIONS = FARI["pages"][0]["rows"][0]["columns"][0]["sections"]
ACTOR = json.loads((FILES / "vesna.foundry.json").read_text("utf-8"))


def vesna(content, rules="condensed", **options):
    bring(campaign := fresh(rules), content, "vesna.json", **options)
    return sheets(campaign)["Vesna"]


def rated(sheet):
    return {trait: rating for trait, rating in sheet["traits"].items() if rating}


def fari(*sections, name="Vesna"):
    return {
        "name": name,
        "pages": [{"sections": [{"label": label, "blocks": blocks} for label, blocks in sections]}],
    }


def block(kind, label, value, **meta):
    return {"type": kind, "label": label, "value": value, "meta": meta}


@pytest.mark.parametrize("content", [FARI, ACTOR], ids=["Fari", "Foundry"])
def test_a_played_sheet_comes_in_as_it_stands(content):
    bring(campaign := fresh(), content)
    sheet = campaign.show("Vesna")
    assert rated(sheet) == {"shoot": 4, "rapport": 3}
    assert sheet["aspects"] == ["Smuggler & Poet", "Wanted in Zoë's Port"]
    assert (sheet["fate_points"], sheet["refresh"]) == (1, 4)
    assert sheet["tracks"]["physical"]["marked"] == [1, 2]
    assert sheet["consequences"] == {"mild": "Sprained Wrist", "moderate": None, "severe": None}
    assert any(note.endswith("Owes Oni 40 crowns.") for note in notes(campaign))


def test_a_fari_stunt_is_named_by_its_label_unless_that_is_a_placeholder():
    assert [(each["name"], each["text"]) for each in vesna(FARI)["stunts"]] == [
        ("Quick Draw", "+2 to Shoot when surprised."),
        ("Silver Tongue", "Use Rapport to lie."),
    ]


def flat(box):
    def entries(*pairs):
        return [{"name": name, "value": value} for name, value in pairs]

    return {
        "name": "Vesna",
        "aspects": entries(("High Concept", "Smuggler &amp; Poet"), ("Trouble", "Wanted in Zoë's Port")),
        "skills": entries(("Shoot", "4"), ("Rapport", "+3"), ("Lore", "")),
        "stunts": entries(
            ("Stunt #1", "Quick Draw: +2 to Shoot when surprised."), ("Silver Tongue", "Use Rapport to lie.")
        ),
        "stressTracks": entries(("Physical", [box(True), box(True), box(False)])),
        "consequences": entries(("Mild", "Sprained Wrist")),
        "refresh": 4,
        "fatePoints": 1,
    }


LAYOUTS = {
    "1": flat(lambda ticked: ticked),
    "2": flat(lambda ticked: {"checked": ticked, "label": "1"}),
    "3, saying 1": {"version": 1, "name": "Vesna", "pages": [{"sections": SECTIONS}]},
    "4": {"name": "Vesna", "pages": [{"sections": {"left": SECTIONS[:3], "right": SECTIONS[3:]}}]},
    "a backup": {"fariType": "full", "characters": [FARI], "scenes": []},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_fari_layout_gives_the_same_character(layout):
    assert vesna(LAYOUTS[layout]) == vesna(FARI)


def test_a_translated_sheet_is_understood_and_its_skills_can_be_mapped():
    content = fari(
        ("Aspetti", [block("Text", "Concetto", "Ladra")]),
        ("ABILITA'", [block("Skill", "Atletica", "3"), block("Skill", "Furtività", "4")]),
        ("Stress", [block("SlotTracker", "Fisico", [{"label": "1", "checked": True}, {"label": "1"}])]),
        ("Consequências", [block("Text", "Grave", "Rotta")]),
        ("Punti Fato", [block("PointCounter", "Punti Fato", "2", max="3")]),
    )
    sheet = vesna(content, mapping=["Atletica=athletics"])
    assert rated(sheet) == {"athletics": 3, "burglary": 4}
    assert (sheet["aspects"], sheet["fate_points"], sheet["consequences"]["severe"]) == (
        ["Ladra"],
        2,
        "Rotta",
    )
    assert sheet["tracks"]["physical"] == {"boxes": 3, "marked": [1], "valued": False}


def test_a_block_for_a_rank_is_no_skill_though_it_may_name_some():
    ranks = [block("Skill", "+4 Skills:", "4"), block("Skill", "+3 Skills: Fight, Lore", "3")]
    content = fari(("Aspects", []), ("Skills", [*ranks, block("Text", "Fair (+2)", "Will")]))
    assert rated(vesna(content)) == {"fight": 3, "lore": 3, "will": 2}


def test_repeated_labels_are_kept_as_notes_and_conditions_and_clocks_are_lasting_tracks():
    content = fari(
        ("Aspects", []),
        ("Skills", [block("Skill", "Drive", "1")]),
        ("Ship", [block("Skill", "DRIVE", "4")]),
        ("Stress", [block("SlotTracker", "Angry", [{"label": "x", "checked": True}])]),
        ("Stress", [block("SlotTracker", "Doom", [{"checked": True}, {}], asClock=True)]),
        ("Consequences", [block("Text", "Mild", "Cut"), block("Text", "Mild", "Bruised")]),
    )
    bring(campaign := fresh(), content)
    assert rated(campaign.show("Vesna")) == {"drive": 1}
    sheet = campaign.show("Vesna")
    assert {name: sheet["tracks"][name]["marked"] for name in sheet["lasting_tracks"]} == {
        "angry": [1],
        "doom": [1],
    }
    assert sorted(notes(campaign)) == [
        "Vesna, another DRIVE: 4",
        "Vesna, mild consequence: Bruised",
    ]


def test_a_sheet_with_no_name_takes_the_one_given_or_else_the_files():
    campaign = fresh()
    bring(campaign, FARI | {"name": ""}, "Old Tom.fari.json")
    bring(campaign, FARI | {"name": ""}, name="Ada")
    assert list(sheets(campaign)) == ["Old Tom", "Ada"]


OTHER_GAME = fari(
    ("Combat", [block("PointCounter", "Hit points", "9", isMainPointCounter=True)]), name="Grog"
)


def test_a_backup_brings_its_fate_characters_and_says_what_it_leaves():
    backup = {"fariType": "full", "characters": [FARI, OTHER_GAME, FARI | {"name": "Bo"}], "scenes": [{}]}
    result = bring(campaign := fresh(), backup)
    assert list(sheets(campaign)) == ["Vesna", "Bo"]
    assert [note.split(" is ")[0] for note in notes(campaign)[-1:]] == ["Left out: Grog"]
    assert "scenes" in result.notices[-1]


def test_a_foundry_stunt_keeps_its_bonus_and_an_extras_is_on_the_extra_alone():
    bring(campaign := fresh(), ACTOR)
    assert [(s["name"], s["bonus"], s["actions"], s["traits"]) for s in campaign.show("Vesna")["stunts"]] == [
        ("Quick Draw", 2, ["advantage", "attack"], ["shoot"])
    ]
    rifle = campaign.show("Rifle")
    assert (rifle["role"], rifle["owner"], [s["name"] for s in rifle["stunts"]]) == (
        "extra",
        "Vesna",
        ["Scope"],
    )


def test_a_stunt_whose_terms_the_rules_lack_is_kept_with_its_text():
    bring(campaign := fresh("fatekit"), ACTOR)
    assert campaign.show("Vesna")["stunts"][0]["text"] == "When surprised."
    assert "Vesna, stunt 1 bonus: 2" in notes(campaign)


def test_the_high_concept_comes_first_in_whatever_order_the_file_has_it():
    aspects = dict(reversed(ACTOR["system"]["aspects"].items()))
    assert vesna(ACTOR | {"system": ACTOR["system"] | {"aspects": aspects}}) == vesna(ACTOR)


def test_a_foundry_track_is_as_long_as_its_list_of_boxes():
    assert vesna(ACTOR)["tracks"]["physical"]["boxes"] == 4


def test_older_foundry_actors_and_packs_are_read():
    old = {"name": "Vesna", "type": "ModularFate", "data": ACTOR["system"]}
    blank = {
        "name": "Bo",
        "type": "ModularFate",
        "data": {"details": {"fatePoints": {"current": ""}}, "skills": None},
    }
    pack = "\n".join(map(json.dumps, [old, {"name": "Crate", "type": "Thing", "data": {}}, blank]))
    bring(campaign := fresh(), pack)
    assert sheets(campaign)["Vesna"] == vesna(ACTOR | {"items": []})
    assert campaign.show("Bo")["fate_points"] == 3
    assert "Left out: Crate is a Foundry Thing, not a character." in notes(campaign)


@pytest.mark.parametrize(
    ("rules", "content", "code", "place"),
    [
        ("condensed", OTHER_GAME, "other_game", ""),
        ("condensed", ACTOR | {"type": "character"}, "other_game", ""),
        ("edge", FARI, "other_game", ""),
        ("pool", ACTOR, "other_game", ""),
        ("condensed", {"fariType": "scene"}, "no_characters", ""),
        ("condensed", {"name": "left-pad"}, "unknown_format", ""),
        ("condensed", '{"name":\n"Ada",,}', "bad_json", "line 2, column 7"),
        ("condensed", '```json\n{"name": "Ada"}\n```', "bad_json", "line 1, column 1"),
        ("condensed", fari(("Aspects", 7)), "bad_shape", "pages[0].sections[0].blocks"),
    ],
)
def test_what_is_no_fate_character_is_refused_with_the_reason(rules, content, code, place):
    with pytest.raises(fatelog.Malformed) as caught:
        bring(fresh(rules), content)
    assert caught.value.code == code and caught.value.place.endswith(place)


def test_half_a_character_in_a_list_is_kept_as_a_replacement_mark():
    document = fari(
        ("Aspects", [block("Text", "Trouble", "Poor")]), ("Other", [block("DicePool", "Luck", ["\ud800"])])
    )
    bring(campaign := fresh(), json.dumps(document), "vesna.json")
    assert any("\ufffd" in note for note in notes(campaign))
