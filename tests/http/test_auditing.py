from hashlib import sha256


def test_each_seat_audits_what_it_can_see(gm, ana):
    gm.play('note "zebra" hidden')
    assert [(each["ok"], each["unchecked"]) for each in (gm.read("/audit"), ana.read("/audit"))] == [
        (True, 0),
        (True, 1),
    ]
    assert ana.read("/discretion", session=1)["hidden"] == 1
    assert not any("zebra" in ana.get(path).text for path in ("/audit", "/discretion", "/chain"))


def test_the_chain_leads_from_a_kept_hash_to_the_head(gm, ana):
    kept, last = gm.play("say one"), gm.play('note "two" hidden')
    page = ana.read("/chain", after=kept["number"])
    (link,) = page["links"]
    parts = (
        page["previous"],
        sha256(link["header"].encode()).hexdigest(),
        *link["commands"],
        *link["events"],
    )
    assert (page["previous"], sha256("\n".join(parts).encode()).hexdigest()) == (kept["hash"], last["hash"])
    assert ana.read("/chain", after=99) == {"head": last["number"], "previous": None, "links": []}
    assert len(ana.read("/chain", limit=2)["links"]) == 2
