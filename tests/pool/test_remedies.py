"""A refusal carries the commands that deal with its cause."""


def lines(error):
    return [remedy.line for remedy in error.remedies]


def test_a_character_who_is_taken_out_can_be_revived(table):
    table.send("hit Ann 100")
    error = table.refusal("spend 1 hp", by="Pia")
    assert error.hint == "The GM revives them with `heal Ann 1`."
    [remedy] = error.remedies
    assert not remedy.yours
    assert "CharacterRevived" in table.events(remedy.line)


def test_a_command_out_of_its_step_offers_the_rolls_that_are_owed(fight):
    fight.play("Ann: intend attack Orc\nOrc: intend wait\nBo: intend wait")
    error = fight.refusal("resolve")
    assert lines(error) == ["Ann: act", "Orc: defend"]
    for line in lines(error):
        fight.send(line)
    assert lines(fight.refusal("round end")) == ["resolve"]


def test_only_a_wait_is_a_complete_intent(fight):
    remedies = fight.refusal("intend again", by="Pia").remedies
    assert [(each.line, each.complete) for each in remedies] == [
        ("Ann: intend attack", False),
        ("Ann: intend check", False),
        ("Ann: intend wait", True),
    ]


def test_the_end_of_a_conflict_is_offered_only_once_its_rolls_are_settled(exchange):
    fight = exchange(1)
    assert lines(fight.refusal("time 1 hour")) == ["Orc: damage"]
    fight.send("Orc: damage dice 1")
    assert lines(fight.refusal("time 1 hour")) == ["round end", "conflict end"]
