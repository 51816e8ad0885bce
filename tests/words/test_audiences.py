import fatelog
from fatelog.domain.core.seat import GM, GM_ONLY, ONLOOKER, Seat, with_gm


def read_by(campaign, player):
    return " ".join(entry.text for entry in campaign.as_player(player).log())


def test_an_audience_of_several_seats_holds_those_and_the_gm():
    ana, bo, both = Seat("Ana", "player"), Seat("Bo", "player", key="seat:7"), Seat("Ana,Bo", "player")
    audience = with_gm(ana, bo, GM)
    assert [seat.hears(audience) for seat in (ana, bo, GM, both, ONLOOKER)] == [
        True,
        True,
        True,
        False,
        False,
    ]
    assert with_gm(GM) == GM_ONLY


def test_a_renamed_seat_keeps_its_secrets_and_its_old_name_opens_none():
    ana = Seat("Ana", "player")
    assert ana.renamed("Anna").renamed("Annie").hears("player:ana")
    assert not Seat("Ana", "player", key="seat:9").hears(with_gm(ana))


def test_a_changed_seat_keeps_its_secrets_and_a_newcomer_of_the_same_name_gets_none():
    campaign = fatelog.open(":memory:").start("gate", "accelerated")
    campaign.run("pc Mira\nseat Ana")
    campaign.as_player("Ana").send('note "I took the ring" hidden')
    campaign.send("seat ana plays Mira")
    assert "ring" in read_by(campaign, "Ana")
    campaign.run("unseat Ana\nseat Ana")
    assert "ring" not in read_by(campaign, "Ana")
