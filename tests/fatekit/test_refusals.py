"""Each row is what has been played, with `;` between lines, then a line that it rules out, and the code."""

import pytest

BUYING = "Ada: acquire Car stunts range,range,range with resources dice ----"

RULED_OUT = [
    ("conflict Ada vs Thug", "Ada: pass", "no_order"),
    ("", "give gm 1", "unlimited"),
    ("", "Ada: stunt Throw trapping knives", "no_skill"),
    ("", "Ada: block defend with guns", "not_an_action"),
    ("", "Ada: block hit with guns", "not_an_action"),
    ("", "Ada: block contest with guns", "not_an_action"),
    ("", "Ada: attack Thug with guns area", "no_area"),
    ("", "Ada: attack Thug with guns burn", "no_area"),
    ("Ada: attack Thug with guns; Thug: concede flees", "Thug: concede kneels", "offered"),
    ("Thug: gear Gun stunts range", "Thug: gear gun stunts burn", "name_taken"),
    ("Thug: gear Gun stunts range", 'adjust Thug gear.Gun.burned 3 because "a slip"', "not_a_flag"),
    ("npc Spy resources 2 hidden", "Spy: acquire Car stunts range with resources", "hidden_sheet"),
    (BUYING, "Ada: consequence extreme Ruined replacing Owes", "no_slot"),
    ("zones Island", "Ada: sprint Island with athletics", "no_route"),
    ("", "Bo: push Thug,Thug to Yard with might", "named_twice"),
    ("place Thug Yard", "Bo: push Thug to Shed with might", "out_of_range"),
    ("", "Bo: barrier Gate Shed raise with might", "no_border"),
    ("", "Bo: barrier Gate Yard lower with might", "no_barrier"),
]


@pytest.mark.parametrize(("given", "line", "code"), RULED_OUT)
def test_a_line_against_the_rules_is_refused_by_name_and_stores_nothing(yard, given, line, code):
    yard.play(given.replace("; ", "\n"))
    assert yard.refusal(line).code == code
