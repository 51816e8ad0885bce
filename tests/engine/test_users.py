"""A seat can carry the id that its player has elsewhere."""

import pytest

import fatelog
from support.games import GATE


@pytest.fixture
def gm(tmp_path):
    with fatelog.open(tmp_path / "store") as store:
        campaign = store.start("gate", "accelerated")
        campaign.run(GATE)
        campaign.set_user("Ana", "chat:1")
        campaign.set_user("GM", "chat:0")
        yield campaign


def test_another_process_finds_the_seat_under_its_new_name(gm, tmp_path):
    gm.send("seat Ana as Anna")
    with fatelog.open(tmp_path / "store") as other:
        assert [other.load("gate").as_user(id).seat.player for id in ("chat:0", "chat:1")] == ["GM", "Anna"]


def test_a_newcomer_with_a_leavers_name_does_not_get_their_user(gm):
    gm.run("unseat Ana\nseat Ana")
    with pytest.raises(fatelog.Unknown):
        gm.as_user("chat:1")
    gm.set_user("Bo", "chat:1")
    assert gm.users() == {"GM": "chat:0", "Bo": "chat:1"}


def test_a_user_has_one_seat_until_it_is_taken_from_them(gm):
    with pytest.raises(fatelog.Refused, match="as Ana"):
        gm.set_user("Bo", "chat:1")
    gm.set_user("Ana", None)
    assert gm.users() == {"GM": "chat:0"}


def test_ids_are_for_the_gm_to_set_and_see_and_reach_no_archive(gm):
    assert gm.as_user("chat:1").users() == {"Ana": "chat:1"}
    assert gm.as_spectator().users() == {}
    assert b"chat:" not in b"".join(gm.export())
    with pytest.raises(fatelog.NotAllowed):
        gm.as_user("chat:1").set_user("Bo", "chat:2")


@pytest.mark.parametrize("user", ["", " ", 8035, "a\nb", "\ud800", "x" * 201])
def test_an_id_is_short_printable_text(gm, user):
    for call in (lambda: gm.set_user("Bo", user), lambda: gm.as_user(user)):
        with pytest.raises(fatelog.Malformed):
            call()
