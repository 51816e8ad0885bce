"""Each row is what has been played, with `;` between lines, then a line that it rules out, and the code."""

import pytest

import fatelog

FIGHT = "conflict Ines Rolf vs Ghoul"
SHOT = "Ines: attack Ghoul with shoot"
HURT = "Rolf: consequence mild Cut"
EXTREME = 'house slots.extreme {"shifts": 8, "extreme": true}; Rolf: consequence extreme Lost'
LUCK = "house pools.luck.start 1"

ROLLS = [
    ("Ines: overcome with lore", "resolve", "no_opposition"),
    ("Ines: overcome with lore vs Ghoul", "difficulty 2", "no_roll"),
    ("", "Ines: attack Ines with shoot", "own_target"),
    ("", "Ines: attack Ghoul with shoot type mental", "harm"),
    (SHOT, "Ghoul: stand", "no_defence"),
    (SHOT, "Ines: amend", "nothing_amended"),
    (SHOT, "invoke Doctor", "who_invokes"),
    (SHOT, "invoke Doctor against Ines", "no_difficulty"),
    (SHOT, "invoke Doctor for Ines against Ines", "for_and_against"),
    (f"{SHOT}; Rolf: attack Ines with fight; Ines: defend with fight", "Ines: invoke Doctor", "which_roll"),
]
HARM = [
    ("hit Rolf 2", HURT, "owes"),
    ("", "recover Rolf mild", "slot_empty"),
    (EXTREME, "recover Rolf extreme", "extreme"),
    (EXTREME, "Ines: treat Rolf extreme with academics", "extreme"),
    (
        f"{HURT}; Ines: treat Rolf mild with academics dice 0000; resolve",
        "Ines: treat Rolf mild with academics",
        "treated",
    ),
    ("", 'adjust Rolf consequences.mild 3 because "a slip"', "bad_consequence"),
]
SHEETS = [
    (LUCK, "Ines: stunt Lucky +1 from luck", "no_pool"),
    (LUCK, "give Ghoul 1 luck", "no_pool"),
    ("Ines: stunt Lucky +1", "Ines: stunt lucky +2", "name_taken"),
    ("session end", "Ghoul: advance swap fight notice", "not_a_pc"),
    ("session end", "Ines: advance swap athletics lore", "same_rating"),
    (f"{HURT}; session end", "Rolf: advance aspect Cut Scar", "not_own_aspect"),
]
POINTS = [
    ("", "give Ines 0", "nothing_given"),
    ("", "situation Edge boost invokes 2", "boost"),
    ("situation Edge boost", "compel Ines Edge", "boost"),
    ("compel Ines Doctor", "compel Ines Reckless", "compelled"),
    ("Ines: compel Ines Doctor", "Ines: resist", "self_compel"),
    ("compel Ines Doctor; compel Rolf Doctor", "withdraw", "which_compel"),
]
SIDES = [
    (FIGHT, "conflict Ines vs Rolf", "running"),
    (FIGHT, "contest Race Ines vs Rolf", "running"),
    (FIGHT, "conflict type physical", "same_type"),
    (FIGHT, "join Rolf with Ghoul", "on_a_side"),
    (FIGHT, "Ines: pass", "pass_to_whom"),
    ("", "leave Rolf", "no_conflict"),
    ("conflict Ines vs Ghoul", "leave Rolf", "not_in_conflict"),
    ("conflict Ines vs Ghoul", "Rolf: guard", "not_in_conflict"),
    ("conflict Ines vs Ghoul", "Ines: pass Rolf", "not_in_conflict"),
    ("", "exchange", "no_contest"),
    ("", "challenge end", "no_challenge"),
    ("challenge Seal lore", "challenge Dig physique", "running"),
    ("npc Bat wings 2", "challenge Fly wings", "unknown_trait"),
]
ZONES = [
    ("", "zones Nave Nave", "named_twice"),
    ("zones Nave Vault", "zones Vault Nave", "mapped"),
    ("zones Nave Vault", "border Nave Nave", "same_zone"),
    ("zones Nave Vault", "Ines: move Nave", "same_zone"),
    ("zones Nave Vault", "rename Nave vault", "name_taken"),
    ("zones Nave; zones Vault", "Ines: move Vault", "no_route"),
]


@pytest.mark.parametrize(("given", "line", "code"), [*ROLLS, *HARM, *SHEETS, *POINTS, *SIDES, *ZONES])
def test_a_line_against_the_rules_is_refused_by_name_and_stores_nothing(crypt, given, line, code):
    crypt.play(given.replace("; ", "\n"))
    assert crypt.refusal(line).code == code


def test_a_defending_player_cannot_resolve_the_attackers_roll(crypt):
    crypt.play("Ghoul: attack Ines with fight dice ----\nInes: defend with athletics dice ++++")
    assert "for Ghoul or the GM" in str(crypt.refusal("resolve", by="Ana", kind=fatelog.NotAllowed))
