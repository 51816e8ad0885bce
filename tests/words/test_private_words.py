import pytest

import fatelog
from fatelog.engine.api.transfer import script_of
from simulation.gambler import RULE_SETS

EVERYBODY = {"GM", "Ana", "Bo", "Cy", "Eve"}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_whisper_is_for_its_sender_its_listener_and_the_gm(make_party, rules):
    party = make_party(rules)
    assert (
        party.send("/w Bo the key is under the mat", "Ana").text
        == 'Ana whispers to Bo: "the key is under the mat"'
    )
    assert party.who_reads("under the mat") == {"GM", "Ana", "Bo"}
    assert list(party.seen_by("Cy").log())[-1].text == "Ana does something in secret."


@pytest.mark.parametrize(
    ("line", "by", "readers"),
    [
        ('whisper Ana "quince"', "GM", {"Ana"}),
        ('whisper gm "quince"', "Ana", {"Ana"}),
        ('whisper JUN "quince"', "GM", {"Bo"}),
        ('handout Map "quince" to Ana, Jun', "GM", {"Ana", "Bo"}),
        ('handout Map "quince" for Ana', "GM", {"Ana"}),
        ('handout Map "quince"', "GM", EVERYBODY),
        ('page Map "quince" hidden', "Cy", {"Cy"}),
        ('notes "quince" hidden', "Ana", {"Ana"}),
    ],
)
def test_private_words_reach_whom_they_name(party, line, by, readers):
    entry = party.send(line, by)
    assert party.who_reads("quince") == {"GM", *readers}
    assert entry.hidden == (readers != EVERYBODY)


def test_a_secret_is_never_sent_on_a_guess(party):
    assert party.refusal("/w An hello").hint == "Did you mean Ana?"
    assert party.refusal('handout Map "x" to Ana,Dee').code == "unknown_player"
    assert party.send("/w Ana, Bo is lying").events[0]["to"] == ["Ana"]
    for line in ('handout Map "x" Ana', "handout Map treasure to Anna", 'note "x" hiden', 'page T "x" hiden'):
        party.refusal(line, kind=fatelog.FatelogError)
    assert party.refusal("/w Ana hello", "Ana").code == "own_seat"
    assert party.refusal("/w Ana hello", "Eve").code == "spectator"
    assert party.refusal('handout Map "x"', "Ana").code == "gm_only"


@pytest.mark.parametrize(
    "line",
    [
        "note quince hidden",
        "/gmroll 1d6 quince",
        "/w Cy quince",
        "page Map quince hidden",
        "handout M quince to Cy",
    ],
)
def test_a_secret_can_be_revealed_to_one_player_who_may_pass_it_on(party, line):
    first = party.send(line).number
    confided = party.send(f"reveal {first} to Ana")
    assert confided.hidden and party.who_reads("quince") - {"Cy"} == {"GM", "Ana"}
    assert "Cy" not in repr(list(party.seen_by("Ana").log())[-1].events)
    assert party.refusal(f"reveal {confided.number}", "Bo").code == "no_secret"
    party.send(f"reveal {confided.number}", "Ana")
    assert party.who_reads("quince") == EVERYBODY


@pytest.mark.parametrize("named", ["Quince", "@trap"])
def test_one_player_can_be_told_of_a_hidden_aspect_which_stays_hidden(party, named):
    party.play(f"situation Quince hidden @trap\nreveal {named} to Ana")
    assert party.who_reads("Quince") == {"GM", "Ana"}
    assert "trap" not in party.views_of("Ana")
    assert party.campaign.show("aspect", "Quince")["hidden"]


def test_a_sheet_is_revealed_to_all_or_none_but_its_aspects_to_one(party):
    party.play('npc Oni hidden\nOni: aspect "Fears Fire"')
    assert party.refusal("reveal Oni to Ana").code == "all_or_none"
    assert party.send('reveal "Fears Fire" to Ana').text == 'GM reveals to Ana that Oni has "Fears Fire".'


def test_undo_and_rulings_leave_private_words_alone(party):
    party.play(
        "scene Gate @gate\n/w Ana quince\nsituation Fog\nundo\noverrule @gate because x with scene Bridge"
    )
    assert party.who_reads("quince") == {"GM", "Ana"}


def test_a_renamed_seat_keeps_its_whispers_and_whoever_takes_its_old_name_gets_none(party):
    party.play("/w Ana quince\nseat Ana as Anna\nseat Ana")
    assert party.who_reads("quince") == {"GM", "Anna"}
    assert party.found("quince", "Anna")


def test_a_script_gives_private_words_to_the_same_players(party):
    party.send("/w GM apple", "Bo")
    party.play("""
        /w Jun birch
        handout Map "cedar" "- damson" / "- elm" to Ana,Cy
        page Tom fig under People hidden @tom
        reveal @tom to Ana
        /w Cy gorse
        Mira: description hazel
        Mira: /me ivy
        unseat Cy
    """)
    script = script_of(party.campaign)
    party.store.run("again", script.text)
    before = [party.who_reads(word) for word in ("apple", "birch", "cedar", "fig", "hazel", "ivy")]
    pages = [page.text for page in party.campaign.notebook()]
    party.campaign = party.store.load("again")
    assert [party.who_reads(word) for word in ("apple", "birch", "cedar", "fig", "hazel", "ivy")] == before
    assert [page.text for page in party.campaign.notebook()] == pages
    assert "# GM: /w Cy gorse" in script.text and not script.warnings
