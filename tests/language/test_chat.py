"""Lines typed in a chat: no word is lost, nothing is published by surprise, and no reply shows the grammar."""

import re
from uuid import uuid4

import pytest

import fatelog
from fatelog.engine.api import chat

GRAMMAR = re.compile(r"[`\[\]{}|]|\.\.\.|\b(?!NPC|GM|HP|MP|SP|XP|DV)[A-Z]{2,}\b|\b[a-z]+_[a-z]+\b|\broll \d")
GAMES = ["accelerated", "condensed", "fatekit", "edge", "pool"]


@pytest.fixture
def store():
    with fatelog.open(":memory:", seed=1) as store:
        yield store


@pytest.fixture
def gm(store):
    campaign = store.start("gate", "condensed")
    campaign.run("pc Tom fight 3\nseat Ana plays Tom\nseat Ben\nscene Gate\nnpc Brask fight 3")
    return campaign


def play(campaign, typed, *, sure=False):
    return chat.play(campaign, typed, str(uuid4()), lambda _: sure)


def ways(campaign, typed):
    head = campaign.head
    with pytest.raises(fatelog.FatelogError) as refused:
        play(campaign, typed)
    assert campaign.head == head
    return {each.label: each.line for each in chat.plainly(campaign, refused.value, typed).ways}


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("say hello @Ana", '"hello @Ana"'),
        ("say @Ana hello", '"@Ana hello"'),
        ('say "hello there" @zed', '"hello there @zed"'),
        ("say room #4", '"room #4"'),
        ('say "a # b"', '"a # b"'),
        ("whisper Ana the code is # 42", '"the code is # 42"'),
        ("whisper to Ana the code is # 42", '"the code is # 42"'),
        ('whisper Ana "ask" @Ben', '"ask @Ben"'),
        ("say anyway bye", '"anyway bye"'),
        ("say (aside) *grins* that", '"(aside) *grins* that"'),
        ("say @Ana are you there", '"@Ana are you there"'),
        ("whisper to @Ana 🙂 #4 please", '"🙂 #4 please"'),
        ('Brask: say "Halt" he growls', 'Brask: ""Halt" he growls"'),
        ("*counts # 3*", "counts # 3"),
        ("note call @Ana hidden", "call @Ana"),
        ("dispute #3 wrong @Ana", 'entry 3: "wrong @Ana"'),
        ("scene Room #4", '"Room #4"'),
        ("npc Guard #2 fight 1", "Guard #2 has Fight +1"),
        ("4dF+2 # for luck", "(for luck)"),
        ("aspect Trapdoor Under the Rug, keep it hidden", 'hidden aspect "Trapdoor Under the Rug"'),
        ("aspect Pit Trap, but keep it secret from the players", 'hidden aspect "Pit Trap"'),
        ("aspect Loose Board, which is hidden", 'hidden aspect "Loose Board"'),
    ],
)
def test_the_words_that_were_meant_are_all_kept(gm, typed, told):
    assert told in play(gm, typed).text


def test_elsewhere_comments_labels_and_options_keep_their_meaning(gm):
    said = gm.send("say hello @ana # a comment")
    assert (said.text, said.label) == ('GM: "hello"', "ana")
    assert 'hidden aspect "Trapdoor"' in gm.send("situation Hidden Trapdoor").text
    assert not gm.send("note public").hidden


def test_a_line_that_is_delivered_twice_is_played_once(gm):
    first, second = (chat.play(gm, "say room # 4 @Ana", "key", lambda _: False) for _ in range(2))
    assert first.number == second.number == gm.head


@pytest.mark.parametrize(
    ("typed", "way"),
    [
        ("note Venn is the killer", "Only me"),
        ('page Killer "It is Venn"', "Only me"),
        ('Brask: notes "works for Venn"', "Only me"),
        ("situation Secret Venn Door", "Only me"),
        ('countdown "Venn\'s secret plan" 4', "Only me"),
        ("situation Hidden Venn", '"Hidden Venn", hidden'),
        ("secretly, Venn is the killer", "Note it, for only me"),
        ("say secretly, Venn is the killer", "Only me, as a note"),
        ("npc Venn stealth 4 in secret", "Keep on my shelf, and tell nobody"),
        ("npc Venn stealth 4 hidden", "Keep on my shelf, and tell nobody"),
        ("mob Venn 3 fight 1 hidden", "Keep on my shelf, and tell nobody"),
    ],
)
def test_what_may_be_a_secret_waits_for_a_choice_that_keeps_it_one(gm, typed, way):
    assert "Venn" in play(gm, ways(gm, typed)[way], sure=True).line
    assert "Venn" not in str(list(gm.as_spectator().log()))


@pytest.mark.parametrize("text", ["Venn keeps a secret", "the key is hidden", "secret door in the cellar"])
def test_a_word_of_secrecy_in_a_notes_own_sentence_stays_in_it(gm, text):
    assert ways(gm, f"note {text}")["Only me"] == f'note "{text}" hidden'


@pytest.mark.parametrize("text", ["secret: Venn lies", "Venn lies (secret)", "Venn lies, keep it secret"])
def test_one_that_is_set_off_hides_the_note(gm, text):
    assert play(gm, f"note {text}").line == 'note "Venn lies" hidden'


def test_a_note_is_not_called_the_gms_own_where_another_gm_reads_it(gm):
    gm.send("seat Cy gm")
    assert list(ways(gm, "note Venn did it")) == ["Only the GMs", "The whole table"]


def test_an_option_with_a_capital_may_be_a_part_of_the_name(gm):
    assert list(ways(gm, "situation Lasting Damage").values()) == [
        "situation Damage lasting",
        'situation "Lasting Damage" lasting',
        'situation "Lasting Damage"',
    ]


def test_nobody_is_asked_about_a_line_that_would_be_refused(gm):
    with pytest.raises(fatelog.NotAllowed):
        play(gm.as_player("Ana"), "npc Spy fight 1 hidden")


def test_a_player_is_warned_that_the_table_reads_an_ask(gm):
    ana = gm.as_player("Ana")
    entry = play(ana, ways(ana, "ask situation Trap hidden")["Whisper it to the GM"], sure=True)
    assert (entry.audience, "Trap" in entry.text) == (("GM", "Ana"), True)


def test_the_shelf_is_told_in_words_and_only_to_a_gm(gm):
    play(gm, "prep Spy with npc Spy fight 2 hidden")
    for typed in ("shelf", "shelf Spy"):
        assert 'New NPC "Spy", Fight 2, hidden' in play(gm, typed).text
        with pytest.raises(fatelog.Refused):
            play(gm.as_player("Ana"), typed)
    assert "Spy enters" in play(gm, "bring Spy").text


def test_a_whisper_to_the_gm_needs_no_warning(gm):
    assert play(gm.as_player("Ana"), "whisper GM I stole it").audience == ("GM", "Ana")


def test_several_ratings_can_be_given_in_one_sentence(gm):
    assert play(gm, "Tom has fight 4 will 2").line == "Tom: correct fight 4 will 2"


def test_a_pool_character_is_told_what_gives_hp_and_can_be_given_it(store):
    gm = store.start("pit", "pool")
    assert "Endurance" in play(gm, "help pc").text
    assert "needs a rating in endurance or resistance" in play(gm, "pc Kira strength 3").text
    assert "needs a rating" not in play(gm, "npc Orc endurance 1").text
    assert play(gm, "Kira has agility 4 endurance 3").line == "Kira: correct agility 4 endurance 3"


@pytest.mark.parametrize("rules", GAMES)
def test_no_help_and_no_refusal_of_a_bare_verb_shows_the_grammar(store, rules):
    gm = store.start("gate", rules)
    gm.run("pc Tom\nseat Ana plays Tom\nsession start\nscene Gate")
    verbs = sorted({each.verb for each in gm.commands().commands})
    shown = [play(gm, "help").text, *(play(gm, f"help {verb}").text for verb in verbs)]
    for seat in (gm, gm.as_player("Ana")):
        for typed in verbs:
            if error := chat.refusal_of(seat, typed):
                plain = chat.plainly(seat, error, typed)
                shown += [plain.text, *(each.label for each in plain.ways)]
    assert len(shown) > 2 * len(verbs)
    assert [each for each in shown if GRAMMAR.search(each)] == []
