"""One roll against several, and rolling to learn an aspect."""

import pytest

import fatelog
from support.table import Table
from support.transfer import played_back


@pytest.fixture
def pack(crypt):
    crypt.play('npc Rat\nRolf: aspect "Wide Swing"')
    return crypt


def test_a_split_roll_is_shared_out_before_anybody_defends(pack):
    pack.play("house npc_autopilot true\nRolf: attack Ghoul,Rat with fight dice ++00")
    (debt,) = pack.campaign.owed()
    assert debt.lines[0].startswith("Rolf: assign Ghoul 3 Rat 2")
    assert pack.refusal("resolve").code == "unassigned"
    assert pack.refusal("Rolf: assign Ghoul 3 Rat 3").code == "wrong_total"
    assert pack.refusal("Rolf: assign Ines 5").code == "not_a_target"
    pack.send("assign Rat 5", by="Bo")
    assert [(each["target"], each["faces"]) for each in pack.show("roll", "against")] == [("Rat", 5)]


def test_a_late_invoke_goes_to_the_first_share_unless_it_is_assigned(pack):
    pack.play("""
        Rolf: attack Ghoul,Rat with fight dice +000
        Rolf: assign Ghoul 2 Rat 2
        Ghoul: defend with fight dice 0000
        Rat: defend with fight dice 0000
        Rolf: invoke Wide
        expect roll against.0.faces 4
        refuse Rolf: assign Ghoul 1 Rat 5
        Rolf: assign Ghoul 3 Rat 3
        resolve
        Ghoul: absorb
        expect Ghoul tracks.physical.marked [1]
        expect Rat hit 3
    """)


def test_a_split_roll_with_nothing_to_share_simply_fails(pack):
    pack.send("attack Ghoul,Rat with fight dice ---0", by="Bo")
    assert pack.events("resolve", by="Bo") == ["RollResolved"]
    assert pack.show("roll", "outcome") == "fail"


def test_a_split_advantage_puts_an_aspect_on_each_who_fails(pack):
    pack.play("""
        Rolf: advantage Tripped on Ghoul,Rat with physique dice 0000
        Rolf: assign Ghoul 1 Rat 3
        Ghoul: defend with athletics dice 0000
        Rat: defend with athletics dice 0000
        resolve
    """)
    tripped = [
        (a["owner"], a["free_invokes"]) for a in pack.show("table", "aspects") if a["name"] == "Tripped"
    ]
    assert tripped == [("Rat", 2)]


def test_a_zone_attack_catches_friend_and_foe_with_the_whole_total(pack):
    pack.play("""
        zones Nave Vault
        extra Ring of Ines
        place Ghoul Nave
        place Rat Vault
        refuse Rolf: attack Ghoul,Rat with shoot
        Rolf: attack zone Nave with shoot dice ++++
        Ines: defend with athletics dice 0000
        Ghoul: defend with athletics dice 0000
        resolve
    """)
    assert [pack.show(name, "hit") for name in ("Ines", "Ghoul", "Rat", "Ring", "Rolf")] == [2, 3, 0, 0, 0]


def test_somebody_who_shields_another_from_one_roll_takes_one_hit_of_both(pack):
    pack.play("""
        zones Nave Vault
        place Ghoul Vault
        place Rat Vault
        Ghoul: attack zone Nave with shoot dice +++0
        Rolf: defend with athletics dice 0000
        Rolf: defend for Ines with athletics dice +000
        resolve
        expect Rolf hit 3
        Rolf: absorb
        expect Rolf hit 0
    """)


@pytest.fixture
def secret(crypt):
    crypt.play('Ghoul: aspect "Fears Bells" hidden')
    return crypt


def test_a_player_rolls_to_discover_and_learns_nothing_until_the_gm_picks(secret):
    secret.send("discover on Ghoul with lore dice ++00", by="Ana")
    secret.play("Ghoul: defend with will dice 0000\nresolve")
    assert "Bells" not in repr([*secret.seen_by("Ana").owed(), *secret.seen_by("Ana").log()])
    secret.refusal("disclose", by="Ana", kind=fatelog.NotAllowed)
    (debt,) = secret.campaign.owed()
    secret.send(debt.lines[1])
    assert secret.show('aspect "Fears Bells"', "holders", by="Ana") == ["Ines", "Ines"]
    assert secret.campaign.owed() == ()


@pytest.mark.parametrize(
    ("answer", "aspect", "kind"), [("disclose", "Boost", "boost"), ("disclose new Lame", "Lame", "character")]
)
def test_the_gm_may_invent_an_aspect_or_have_none_to_give(secret, answer, aspect, kind):
    secret.play(f"Ines: discover on Ghoul with lore vs 2 dice 0000\nresolve\n{answer}")
    assert (secret.show(f"aspect {aspect}", "kind"), secret.show(f"aspect {aspect}", "holders")) == (
        kind,
        ["Ines"],
    )


@pytest.mark.parametrize(("rules", "owed"), [("accelerated", 0), ("fae", 1)])
def test_only_some_books_let_a_tie_discover(rules, owed):
    table = Table(rules, "pc Ada quick 2\nAda: discover with quick vs 2 dice 0000\nresolve")
    assert len(table.campaign.owed()) == owed


@pytest.mark.parametrize(("dice", "hidden"), [("0000", False), ("----", True)])
def test_a_correct_guess_reveals_the_aspect_only_if_it_succeeds_and_makes_no_twin(secret, dice, hidden):
    secret.send(f'advantage "fears bells" on Ghoul with lore dice {dice}', by="Ana")
    secret.play("Ghoul: defend with will dice +000\nresolve")
    found = [
        each["hidden"] for each in secret.show("table", "aspects") if each["name"].lower() == "fears bells"
    ]
    assert found == [hidden]


@pytest.mark.parametrize("dice", ["++++", "---0", "----"])
@pytest.mark.parametrize("where", ["on Ghoul", "vs Ghoul"])
def test_a_players_guess_plays_back_from_a_script(secret, where, dice):
    secret.send(f'advantage "Fears Bells" {where} with lore dice {dice}', by="Ana")
    secret.play("Ghoul: defend with will dice 0000\nresolve")
    played_back(secret.campaign)


@pytest.mark.parametrize("line", ['aspect "Cursed"', 'rename Reckless "Cursed"'])
def test_so_does_a_players_unwitting_twin_of_a_secret(crypt, line):
    crypt.send('Ines: aspect "Cursed" hidden')
    assert crypt.refusal('Ines: aspect "Cursed"').code == "name_taken"
    crypt.send(line, by="Ana")
    played_back(crypt.campaign)


def test_the_gm_can_type_a_players_guess_without_giving_it_away(secret):
    secret.send('Ines: advantage "Fears Bells" on Ghoul with lore dice ++00 guessing')
    assert 'tries for "Fears Bells" on Ghoul' in list(secret.seen_by("Ana").log())[-1].text
    secret.play("Ghoul: defend with will dice 0000\nresolve")
    assert secret.show("Ghoul", "aspects", by="Ana") == ["Fears Bells"]
