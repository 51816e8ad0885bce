"""Talents, gear and assets on a roll."""

import pytest

import fatelog
from support.table import Table

SNEAK = "Lyra: check with wits+stealth"


@pytest.fixture
def vault(creation):
    creation.play("""
        Lyra: talent "Trackless Step"
        Lyra: equip Lockpicks
        Lyra: asset Den minor
        session start
        scene "The Vault"
    """)
    return creation


def test_a_roll_has_an_effect_only_when_it_claims_it_by_name(vault):
    vault.play(f"Lyra: effect Trackless dice 1 on stealth\nLyra: effect Lockpicks dice 2\n{SNEAK}")
    vault.play("expect roll pool 5\nresolve")
    entry = vault.send(f"{SNEAK} using Trackless,Lockpicks,Trackless", by="Quin")
    assert "Stealth 2 + Trackless Step 1 + Lockpicks 2 = 8 dice" in entry.text
    assert [each["label"] for each in vault.show("roll", "using")] == ["Trackless Step", "Lockpicks"]


def test_only_the_gm_writes_an_effect_and_only_its_owner_claims_it(vault):
    vault.refusal("effect Trackless dice 9", by="Quin", kind=fatelog.NotAllowed)
    assert vault.refusal("Bran: check with body using Lockpicks").code == "unknown_possession"


def test_a_follower_or_a_complication_is_not_claimed(creation):
    creation.play("Bran: follower Pip cap 2\nBran: complication Hunted\nrefuse Bran: effect Hunted dice 1")
    [remedy] = creation.refusal("Bran: check with body using Pip").remedies
    assert "assist Pip" in remedy.line


def test_in_play_a_player_cannot_help_themselves_to_listed_gear(vault):
    vault.play(f"""
        house gear.bow {{"name":"Longbow","effect":{{"dice":1}}}}
        {SNEAK}
        resolve
    """)
    for line in ("equip longbow", "rename Lockpicks Longbow"):
        vault.refusal(line, by="Quin", kind=fatelog.NotAllowed)
    vault.play("Lyra: equip Longbow\nexpect Lyra effects.Longbow.dice 1")


@pytest.mark.parametrize("options", ["", "on stealth uses 1", "erase", "dice 1 erase"])
def test_an_effect_that_says_nothing_is_refused(vault, options):
    vault.refusal(f"Lyra: effect Trackless {options}")


def test_a_talent_with_nothing_written_is_named_and_adds_nothing(vault):
    text = vault.send(f"{SNEAK} using Trackless").text
    assert "5 dice, using Trackless Step" in text
    assert "no effect written down" in text


def test_an_effect_holds_only_on_its_own_rolls_even_after_an_amendment(vault):
    vault.send("Lyra: effect Trackless dice 1 on stealth,athletics")
    refusal = vault.refusal("Lyra: check with wits+lore using Trackless")
    assert (refusal.message, refusal.waivable) == (
        "Trackless Step is for rolls with Stealth or Athletics.",
        True,
    )
    vault.play(f"""
        {SNEAK} using Trackless
        refuse Lyra: amend with wits+lore
        Lyra: amend with body+stealth
        expect roll pool 5
    """)


@pytest.mark.parametrize(
    ("steps", "options", "position", "pool"),
    [
        (1, "", "dominant", 5),
        (1, "position desperate", "controlled", 5),
        (2, "position dominant", "dominant", 5),
        (-2, "", "desperate", 5),
    ],
)
def test_an_effect_shifts_position_and_stops_at_either_end(vault, steps, options, position, pool):
    vault.play(f"Lyra: effect Trackless position {steps}\n{SNEAK} using Trackless {options}")
    assert (vault.show("roll", "position"), vault.show("roll", "pool")) == (position, pool)


RENEWALS = {
    "scene": "scene Next",
    "session": "session end\nsession start",
    "downtime": "downtime 1 day\ndowntime end",
    "arc": "scenario end",
}


@pytest.mark.parametrize("per", RENEWALS)
def test_limited_uses_come_back_with_their_period(vault, per):
    use = f"{SNEAK} using Trackless\nresolve"
    vault.play(f"Lyra: effect Trackless dice 1 uses 2 per {per}\n{use}\n{use}")
    if per != "scene":
        vault.send("scene Later")
    assert vault.refusal(f"{SNEAK} using Trackless").code == "effect_used_up"
    vault.play(f"{RENEWALS[per]}\n{use}")
    assert vault.show("Lyra", "uses_left") == {"Trackless Step": 1}


def test_a_rule_file_gives_effects_by_name_and_a_sheet_overrides_them(tmp_path):
    (rules := tmp_path / "ours.toml").write_text(
        'extends = "edge"\n[talents.backstab.effect]\ndice = 2\non = ["melee"]\n'
        '[gear]\npicks = { name = "Lockpicks", effect = { dice = 1 } }\n'
    )
    Table(rules).play("""
        pc Vex template rogue
        expect Vex effects.Backstab.dice 2
        expect Vex effects.Lockpicks.dice 1
        Vex: effect Backstab dice 3
        house talents.backstab.effect.dice 1
        expect Vex effects.Backstab.dice 3
        Vex: effect Backstab erase
        Vex: check with body+melee using Backstab,Lockpicks
        expect roll pool 4
        refuse house talents.backstab.effect.on ["stabbing"]
    """)


def test_the_odds_count_a_claim_and_show_what_was_left_unclaimed(vault):
    vault.send("Lyra: effect Trackless dice 2 on stealth")
    plain, claimed, extra = (
        vault.campaign.do(f"odds {SNEAK} {options}").odds for options in ("", "using Trackless", "extra 2")
    )
    assert "Trackless Step 2" in claimed.text
    assert claimed.cases[0].chances == extra.cases[0].chances != plain.cases[0].chances
    assert (plain.cases[1].label, plain.cases[1].chances) == ("Using Trackless Step", extra.cases[0].chances)


def test_a_failing_roll_is_offered_what_it_forgot_but_no_limited_use(vault):
    vault.play(f"""
        Lyra: effect Lockpicks dice 1
        Lyra: effect Trackless dice 1 uses 1
        {SNEAK} dice 7,7,2,2,2
    """)
    [debt] = vault.campaign.owed()
    assert [line.partition(" roll")[0] for line in debt.lines[1:]] == ["Lyra: amend using Lockpicks"]
    assert vault.refusal("amend using Trackless", by="Quin").code == "claimed_late"
    vault.play(f"{debt.lines[1]} dice 8\nexpect roll outcome clean\nrefuse Lyra: amend using Lockpicks")


def test_a_late_claim_shifts_position_unless_that_reroll_is_made(vault):
    vault.play(f"""
        Lyra: effect Trackless position 1
        {SNEAK} dice 7,7,2,3,4
        Lyra: amend using Trackless dice 9
        expect roll dice [7,7,9,3,4]
        resolve
        {SNEAK} position desperate dice 7,7,2,3,4,2
        refuse Lyra: amend using Trackless
    """)


def test_an_asset_costs_one_boon_a_scene_and_shows_its_status(vault):
    vault.play(f"Lyra: effect Den dice 1\nrefuse {SNEAK} using Den\ngive Lyra 2\nstrain Den")
    assert "Den is strained." in vault.send("Lyra: activate Den").text
    assert "Den (strained) 1" in vault.send(f"{SNEAK} vs 1 using Den dice 7,7,7,7,7,7").text
    vault.play(f"resolve\nexpect Lyra boons 1\nscene Next\n{SNEAK} using Den\nexpect Lyra boons 0")


def test_a_collapsed_asset_cannot_be_used_even_if_it_was_in_play(vault):
    vault.play("give Lyra 3\nLyra: activate Den\nstrain Den\nstrain Den")
    assert {vault.refusal(line).code for line in ("Lyra: activate Den", f"{SNEAK} using Den")} == {"lost"}


def test_a_hidden_npcs_gear_adds_its_dice_and_keeps_its_secret(vault):
    vault.play("""
        npc Shade guile 2 hidden
        Shade: equip Nightglass
        Shade: effect Nightglass dice 2 uses 1 when Moonless
        Shade: check with guile using Nightglass
        Shade: amend with guile extra 1
        expect roll pool 5
    """)
    seen = b"".join(vault.seen_by("Pia").export())
    assert b"Nightglass" not in seen
    assert b"Moonless" not in seen


def test_a_ruling_on_an_effect_reaches_the_rolls_that_claimed_it(vault):
    vault.play(f"Lyra: effect Lockpicks dice 2 @picks\n{SNEAK} using Lockpicks dice 7,7,2,2,2,2,8\nresolve")
    vault.send('overrule @picks because "a misreading" with Lyra: effect Lockpicks dice 1')
    assert (vault.show("roll", "pool"), vault.show("roll", "outcome")) == (6, "partial")
