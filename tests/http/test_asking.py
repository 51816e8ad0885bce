from support.server import problem

TRICK = {"type": "Attack", "target": "Oni", "trait": "forceful", "difficulty": 1}


def test_a_refused_command_is_asked_and_allowed_with_what_the_replies_offer(ana, gm):
    refusal = ana.post("/commands", json={"command": TRICK})
    assert problem(refusal) == (403, "needs_word")
    asked = ana.post("/commands", json={"command": refusal.json()["remedies"][-1]["command"]}).json()
    withdraw = {"type": "Unask", "entry": str(asked["number"])}
    assert [(debt["blocking"], debt["commands"]) for debt in asked["owed"]] == [(False, [withdraw])]

    (debt,) = gm.get("/owed").json()
    entry = gm.post("/commands", json={"command": debt["commands"][0]}).json()
    assert [event["type"] for event in entry["events"]][-2:] == ["RollMade", "AskAllowed"]
    assert (entry["author"], entry["line"]) == ("Ana", "Mira: attack Oni with forceful vs 1")


def test_an_ask_that_the_game_has_left_behind_is_a_conflict(ana, gm):
    ana.play("ask hit Oni 1")
    gm.play("retire Oni")
    assert problem(gm.post("/commands", json={"line": "allow"})) == (409, "stale_ask")
