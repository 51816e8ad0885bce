"""A word that has become a keyword since a release is still a name in the lines that the release accepted."""

import gzip
import json

import pytest

from compatibility.record import RELEASES
from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.domain.language.binding import spell
from fatelog.domain.language.syntax import syntax_of, verb_of
from fatelog.engine.registry import registry
from support.table import Table


def grammar(mechanics):
    return vocabulary(registry.plugin(mechanics).rules).grammar


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_every_new_keyword_that_could_hide_a_name_is_declared(release):
    promised = json.loads(gzip.decompress((release / "surface.json.gz").read_bytes()))["mechanics"]
    undeclared = {}
    for mechanics, then in promised.items():
        commands = grammar(mechanics).commands
        new_verbs = [verb_of(each) for name, each in commands.items() if name not in then["verbs"]]
        for name, old in then["verbs"].items():
            syntax = syntax_of(commands[name])
            if {clause.slots[0].kind.control for clause in syntax.positional} - {"number", "entry"}:
                longer = {verb[-1] for verb in new_verbs if verb[:-1] == syntax.verb}
                if words := {*syntax.options, *longer} - {*old["options"], *commands[name].late_keywords}:
                    undeclared[mechanics, name] = words
    assert undeclared == {}


@pytest.mark.parametrize(
    ("mechanics", "line", "field", "value"),
    [
        ("fate", "Al: attack Zone with fight", "target", "Zone"),
        ("fate", "Al: attack Using vs 2 with fight", "target", "Using"),
        ("fate", "Al: attack Scale with fight", "target", "Scale"),
        ("fate", "Al: attack Weapon with weapon", "target", "Weapon"),
        ("fate", "Al: advantage Using on Oni with lore", "name", "Using"),
        ("fate", "Al: advantage Guessing with lore", "name", "Guessing"),
        ("fate", "Al: treat Scale mild with lore", "patient", "Scale"),
        ("fate", "Al: stunt Refresh +2 to attack", "name", "Refresh"),
        ("fate", "Al: advance stunt Boxes +2", "name", "Boxes"),
        ("fate", "contest Race Al vs Harm", "sides", (("Al",), ("Harm",))),
        ("fate", "contest Race Harm Al vs Oni", "sides", (("Harm", "Al"), ("Oni",))),
        ("fate", "contest Race Al vs Oni Harm Bo", "sides", (("Al",), ("Oni", "Harm", "Bo"))),
        ("fatekit", "remove Thing", "aspect", "Thing"),
        ("fatekit", "Al: gear For stunts bonus", "name", "For"),
        ("edge", "Al: follower Days cap 2", "name", "Days"),
        ("pool", "npc Ox cost 2", "traits", {"cost": 2}),
        ("pool", "Al: intend attack Roll with axes", "target", "Roll"),
    ],
)
def test_a_bare_name_keeps_its_meaning(mechanics, line, field, value):
    command = grammar(mechanics).parse(line).command
    assert getattr(command, field) == value
    assert grammar(mechanics).parse(spell(command)).command == command


def test_such_a_name_is_quoted_beside_a_new_option():
    line = 'Al: attack "Zone" with fight weapon 2'
    assert spell(grammar("fate").parse(line).command) == line


@pytest.mark.parametrize("trait", ["weapon", "armor", "armour", "scale"])
def test_an_npcs_own_trait_is_rolled_and_adjusted_before_a_rating_of_that_name(trait):
    table = Table("condensed", f"npc Ox {trait} 2\nnpc Elk\nadjust Ox {trait} +1 because drill")
    table.play(f"Ox: overcome with {trait} vs 0 dice 0000\nadjust Elk {trait} 4 because drill")
    rating = trait.replace("armour", "armor")
    assert table.show("roll", "total") == 3
    assert (table.show("Ox", rating), table.show("Elk", rating)) == (0, 4)
    table.send(f"Ox: {trait} 1")
    assert (table.show("Ox", rating), table.show("Ox", f"traits.{trait}")) == (1, 3)


def test_a_character_called_thing_is_still_a_subject():
    table = Table("fatekit", "npc Thing claws 3")
    assert table.campaign.do("why Thing traits.claws").why[-1].after == 3


def test_a_character_called_awards_is_still_a_subject():
    assert Table("edge", "npc Awards").campaign.show("Awards")["name"] == "Awards"
