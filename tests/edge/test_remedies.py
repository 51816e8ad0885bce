"""A refusal carries the commands that deal with its cause."""


def lines(error):
    return [remedy.line for remedy in error.remedies]


def test_a_rule_of_downtime_offers_to_begin_one(scene):
    scene.play("downtime 1\nBran: asset Forge minor\ndowntime end")
    error = scene.refusal("upkeep Forge efficient", by="Pia")
    assert error.hint == "The GM begins one with `downtime 7 days`."
    [remedy] = error.remedies
    assert (remedy.complete, remedy.yours) == (True, False)
    scene.send(remedy.line)
    assert "UpkeepPaid" in scene.events("upkeep Forge efficient", by="Pia")


def test_a_second_roll_offers_to_resolve_the_first(scene):
    scene.send("check with body", by="Pia")
    [remedy] = scene.refusal("check with wits", by="Pia").remedies
    assert (remedy.command["type"], remedy.complete, remedy.yours) == ("Resolve", True, True)
    scene.send(remedy.line, by="Pia")
    assert "RollMade" in scene.events("check with wits", by="Pia")


def test_an_unopposed_roll_waits_for_the_opponent_to_choose_a_pool(scene):
    scene.send("check with body against Lyra", by="Pia")
    for line in ("resolve", "check with wits"):
        remedy = scene.refusal(line, by="Pia").remedies[0]
        assert (remedy.command["type"], remedy.complete, remedy.yours) == ("Oppose", False, False)


def test_a_running_downtime_offers_its_end_only_once_no_rush_is_left(downtime):
    assert lines(downtime.refusal("downtime 3")) == ["downtime end"]
    downtime.send("Bran: train melee rush")
    assert lines(downtime.refusal("downtime 3")) == lines(downtime.refusal("downtime end")) == ["Bran: push"]
    assert "RollMade" in downtime.events("Bran: push")


def test_the_gm_is_offered_exactly_the_story_beats_that_are_lacking(scene):
    scene.send("bank beats 1")
    assert lines(scene.refusal("spend beats 3")) == ["bank beats 2"]
    scene.play("bank beats 2\nspend beats 3")
