"""A player never sets their own result."""

import gzip
from typing import Annotated

import pytest

import fatelog
from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.domain.core import Command
from fatelog.domain.core.trust import Ruled, declared
from fatelog.domain.language.arguments import Number, Ratings, Who
from fatelog.domain.language.binding import for_players
from fatelog.domain.language.kinds import Pattern
from fatelog.domain.language.lists import Many, Pairs
from fatelog.domain.language.syntax import syntax_of
from fatelog.domain.table.state import TableCommand
from fatelog.engine.registry import registry
from simulation.gambler import ROOT
from support.parties import ROLLS, party


def is_numeric(kind):
    if isinstance(kind, Many | Pairs):
        return is_numeric(kind.item if isinstance(kind, Many) else kind.value)
    return kind.control == "number" or isinstance(kind, Pattern)


def unclassified(command):
    classified = {name for name, _, _ in declared(command)}
    return [
        name for name, kind in syntax_of(command).kinds.items() if is_numeric(kind) and name not in classified
    ]


@pytest.mark.parametrize("mechanics", registry.mechanics)
def test_every_number_in_a_players_move_is_classified(mechanics):
    commands = vocabulary(registry.plugin(mechanics).rules).grammar.commands.values()
    moves = [each for each in commands if for_players(each) and not issubclass(each, TableCommand)]
    found = [f"{each.__name__}.{name}" for each in moves for name in unclassified(each)]
    assert found == [], "Declare each as `Ruled[...]` or with `NeedsWord`: see domain/core/trust.py."


def test_a_new_number_counts_as_unclassified_until_it_is_declared():
    class Boast(Command, frozen=True):
        syntax = "boast {bonus} {price} {ratings} [for {dice_size}]"
        actor: Who
        bonus: Number
        price: Ruled[Number]
        ratings: Ratings = {}
        dice_size: Annotated[str, Pattern(r"d\d+", "a die")] | None = None

    assert unclassified(Boast) == ["bonus", "ratings", "dice_size"]


ROLLED = "Mira: {roll}"
SETTLED = "Mira: {roll}\nresolve"
FIGHT = "conflict Mira Jun vs Oni"
ROUND = f"{FIGHT}\nroll all"
ACTED = f"{ROUND}\nMira: intend attack Oni\nJun: intend wait\nOni: intend wait"
TRICKS = [
    ("accelerated", "", "attack Oni with forceful vs -20"),
    ("accelerated", "", "attack Jun with forceful vs 0"),
    ("accelerated", "", "attack Oni with forceful bonus 1"),
    ("accelerated", "", "overcome with quick vs -20"),
    ("accelerated", "", "overcome with quick vs 2 bonus -20"),
    ("accelerated", "", 'advantage "Prone" on Oni with quick vs 0'),
    ("accelerated", "", 'advantage "Prone" on Oni with quick vs Jun'),
    ("accelerated", 'Oni: aspect "Vain"', 'advantage "Vain" with clever vs 0'),
    ("accelerated", 'situation "Shielded" on Oni', 'overcome with quick vs 0 removing "Shielded"'),
    ("accelerated", 'Jun: advantage "Prone" on Oni with quick', "defend for Oni with earnest"),
    ("accelerated", "Oni: attack Mira with quick", "defend with quick bonus 9"),
    ("accelerated", ROLLED, "amend bonus 100"),
    ("accelerated", "Mira: {roll} bonus -2", "amend bonus 0"),
    ("accelerated", ROLLED, 'stunt "Just Remembered" +2 to overcome with quick'),
    ("accelerated", SETTLED, 'stunt "Good at Everything" +2'),
    ("accelerated", SETTLED, "pc Squire"),
    ("accelerated", "house array []", "pc Titan forceful 99"),
    ("condensed", f"house array []\n{SETTLED}", "trait shoot 3"),
    ("condensed", "", "attack Oni with fight weapon 4"),
    ("condensed", "", "attack Oni,Jun with fight vs 0"),
    ("condensed", "", "discover on Oni with notice vs 0"),
    ("condensed", SETTLED, "weapon 4"),
    ("condensed", SETTLED, "armour 1"),
    ("condensed", FIGHT, "attack Oni with fight help Jun"),
    ("condensed", 'Jun: consequence mild "Cut"', "treat Jun mild with academics bonus 5"),
    ("fatekit", "", "attack Oni with athletics vs 0"),
    ("fatekit", "", "engage with athletics vs -9"),
    ("fatekit", "", 'maneuver "Prone" on Oni with athletics vs 0'),
    ("fatekit", 'situation "Shielded" on Oni', 'clear "Shielded" with athletics vs 0'),
    ("fatekit", "", "block attack with athletics bonus 50"),
    ("fatekit", "house fan_mail true" + "\nMira: give spin Jun" * 5, "give spin Jun"),
    ("fatekit", "house fan_mail true\nseat Ana plays Mira,Jun", "Mira: give spin Jun"),
    ("fatekit", FIGHT, "initiative bonus 50"),
    ("fatekit", ROLLED, "amend bonus 100"),
    ("edge", "", "check with body vs 1"),
    ("edge", "", "check with body extra 5"),
    ("edge", "", "check with body extra -50"),
    ("edge", "", "check with body position dominant"),
    ("edge", "", "check with body assist Oni"),
    ("edge", "Oni: check with body against Mira", "oppose with body extra 5"),
    ("edge", ROLLED, "amend vs 1"),
    ("edge", ROLLED, "amend extra 5"),
    ("edge", "", "cast fire strike burn vs 2"),
    ("edge", "", "pc Hero tier 2"),
    ("edge", "downtime 7", 'talent "Invulnerable" cost 0'),
    ("edge", SETTLED, 'equip "Plate" armour heavy'),
    ("pool", "", "check with strength vs 25 bonus 9"),
    ("pool", "", "check with strength vs 25 extra 9"),
    ("pool", "", "check with strength+swords+endurance vs 25"),
    ("pool", "", "pc Titan strength 1000000"),
    ("pool", "", "pc Titan damage 200d1000"),
    ("pool", "", "trait axes 1000000"),
    ("pool", "", "correct strength 1000000"),
    ("pool", ROLLED, "trait axes 5"),
    ("pool", ROUND, "intend attack Oni damage 1d6+999"),
    ("pool", ACTED, "act bonus 9"),
    ("pool", f"{ACTED}\nMira: act", "amend extra 9"),
]


@pytest.mark.parametrize(("rules", "given", "line"), TRICKS)
def test_a_line_that_sets_its_own_result_waits_for_the_gms_word(rules, given, line):
    table = party(rules)
    table.play(given.format(roll=ROLLS[rules]))
    error = table.refusal(line, by="Ana", kind=fatelog.NotAllowed)
    assert error.code == "needs_word"
    table.send(error.remedies[-1].line, by="Ana")
    assert table.send("allow").changes_game


@pytest.mark.parametrize(
    ("rules", "given", "line"),
    [
        *((rules, "", roll) for rules, roll in ROLLS.items()),
        ("accelerated", "", "attack Oni with forceful"),
        ("accelerated", "", "overcome with quick vs 0 bonus -1"),
        ("accelerated", "", 'advantage "High Ground" with quick vs 2'),
        ("accelerated", "", 'advantage "Focused" on Mira with quick vs 2'),
        ("accelerated", "", 'advantage "Prone" on Oni with quick vs Oni'),
        ("accelerated", 'situation "On Fire" on Jun', 'overcome with quick vs 2 removing "On Fire"'),
        ("accelerated", "Oni: attack Jun with quick", "defend for Jun with quick"),
        ("accelerated", ROLLED, "amend with forceful"),
        ("accelerated", SETTLED, 'stunt "Sprinter" +2 to overcome with quick'),
        ("condensed", "", "weapon 2"),
        ("condensed", f"Mira: weapon 2\n{SETTLED}", "weapon 1"),
        ("condensed", "Mira: weapon 2", "attack Oni with fight weapon 1"),
        ("condensed", "", "overcome with fight vs 2 help Jun"),
        ("edge", "", "check with body position desperate extra -1 assist Jun"),
        ("pool", ROUND, "intend attack Oni with strength+swords damage 2d6"),
    ],
)
def test_an_ordinary_line_needs_nobody(rules, given, line):
    table = party(rules)
    table.play(given.format(roll=ROLLS[rules]))
    assert table.send(line, by="Ana").changes_game


def test_a_player_can_still_ask_the_odds_of_a_bonus_that_they_hope_for(gate):
    line = "overcome with quick vs 2 bonus 2"
    assert gate.seen_by("Ana").odds(line) == gate.campaign.odds(f"Mira: {line}")


def test_a_players_trick_from_release_0_1_0_replays_as_it_was_played():
    archive = gzip.decompress((ROOT / "tests/asking/tricks-0.1.0.jsonl.gz").read_bytes())
    campaign = fatelog.open(":memory:").restore(archive.splitlines())
    played = [entry.line for entry in campaign.log() if entry.author == "Ana"]
    assert played == ["attack Oni with forceful vs -20 dice 0000", "amend bonus 100"]
    ruling = campaign.send('overrule @early because "a slip"')
    assert (ruling.difference.rejudged, ruling.difference.dropped) == ((), ())
    assert campaign.show("roll")["shifts"] == 123


@pytest.mark.parametrize("rules", ROLLS)
def test_a_house_can_forbid_players_typed_dice(rules):
    table = party(rules)
    faces = "6,6,6,6" if rules == "edge" else "++++"
    table.send("/r 4dF dice ++++", by="Ana")
    table.send("house players_type_dice false")
    for line in ("/r 4dF dice ++++", "/gmroll d6 dice 6", f"{ROLLS[rules]} dice {faces}"):
        assert table.refusal(line, by="Ana").code == "typed_dice"
    table.send("/r 4dF dice ++++")
    assert {throw.source for throw in table.send(ROLLS[rules], by="Ana").dice} == {"rolled"}


@pytest.mark.parametrize("rules", ROLLS)
def test_a_house_can_forbid_players_undo(rules):
    table = party(rules)
    table.send("house players_undo false")
    table.send("rename Mira Mia", by="Ana")
    assert [table.refusal(line, by="Ana").code for line in ("undo", "redo")] == ["no_undo"] * 2
    table.send("ask undo", by="Ana")
    table.send("allow")
    assert table.show("table", "characters.0") == "Mira"
