import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

import httpx
import pytest

from fatelog.adapters.http import limits
from fatelog.engine.api import access
from support.server import Threaded, eventually, problem


def numbers(entries, count):
    return [entry["number"] for entry in islice(entries, count)]


def test_the_stream_is_the_log_and_then_each_entry_as_its_author_saw_it(ana, campaign):
    with ana.following() as entries:
        assert list(islice(entries, campaign.head)) == ana.read("/log")["entries"]
        reply = ana.play("attack Oni with forceful")
        assert next(entries) == reply


def test_an_event_is_one_line_of_data_under_its_entrys_number(ana):
    with ana.stream("GET", "/events?after=8") as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        lines = [line[:17] for line in islice(response.iter_lines(), 5)]
    assert lines == ["retry: 1000", "", "id: 9", 'data: {"number":9', ""]


def test_a_stream_resumes_and_the_header_outranks_the_query(ana):
    with ana.following("/events?after=3") as entries:
        assert numbers(entries, 2) == [4, 5]
    with ana.following("/events?after=3", **{"Last-Event-ID": "6"}) as entries:
        assert numbers(entries, 2) == [7, 8]


def test_a_place_that_the_log_does_not_have_is_refused(ana):
    assert problem(ana.get("/events", headers={"Last-Event-ID": "10"})) == (409, "stale")
    assert problem(ana.get("/events", headers={"Last-Event-ID": "ten"})) == (400, "bad_header")


def test_listeners_who_join_while_others_write_get_no_gap_and_no_repeat(campaign, gm, ana, elsewhere):
    last = campaign.head + 180

    def listen(after):
        with ana.following(f"/events?after={after}") as entries:
            return numbers(entries, last - after) == list(range(after + 1, last + 1))

    with ThreadPoolExecutor(12) as pool:
        writers = [
            pool.submit(lambda send: [send("note x") for _ in range(60)], s)
            for s in (gm.play, elsewhere.send)
        ]
        listeners = []
        for turn in range(60):
            number = campaign.send("note y").number
            listeners += [pool.submit(listen, number if turn % 20 else 0)] if turn % 10 == 0 else []
        assert [len(each.result()) for each in writers] == [60, 60]
        assert [each.result() for each in listeners] == [True] * 6


def test_the_stream_alone_tells_what_is_struck(ana, campaign):
    struck = set()
    with ana.following("/events?after=9") as entries:
        for line in ("give Mira 1 @one", "give Jun 1", "undo", "redo", "overrule @one because slip", "undo"):
            campaign.send(line)
            entry = next(entries)
            struck = (struck - set(entry["restores"])) | set(entry["strikes"])
            assert struck == {each.number for each in campaign.log() if each.struck}
    assert struck


def test_each_listener_gets_their_own_view_as_their_seat_now_stands(server, campaign, gm, ana):
    deputy = server.seat(campaign, "Deputy", role="gm")
    with ExitStack() as stack:
        streams = [stack.enter_context(each.following("/events?after=10")) for each in (gm, ana, deputy)]
        campaign.send("note ambush hidden")
        assert ["ambush" in str(next(each)) for each in streams] == [True, False, True]
        campaign.run("seat Deputy\nnote poison hidden")
        assert ["poison" in str(list(islice(each, 2))) for each in streams] == [True, False, False]


@pytest.mark.parametrize("end", [lambda c: access.revoke(c, "Ana"), lambda c: c.send("unseat Ana")])
def test_a_stream_closes_when_its_token_or_seat_goes_even_in_another_process(ana, gm, elsewhere, end):
    with ana.following("/events?after=8") as hers, gm.following("/events?after=9") as his:
        next(hers)
        end(elsewhere)
        assert list(hers) == []
        elsewhere.send("note x")
        assert next(his)["number"] == 10


def test_a_revoked_token_is_sent_nothing_that_came_after(ana, campaign):
    with ana.following("/events?after=8") as hers:
        next(hers)
        access.revoke(campaign, "Ana")
        campaign.send("note x")
        assert list(hers) == []


def test_a_quiet_stream_is_kept_alive(ana, monkeypatch):
    monkeypatch.setattr(limits, "KEEP_ALIVE_SECONDS", 0.01)
    with ana.stream("GET", "/events?after=9") as response:
        assert list(islice(response.iter_lines(), 2, 6)) == [": keep-alive", ""] * 2


def test_a_token_has_only_so_many_streams_and_closing_one_frees_it(ana, gm):
    def opens(client):
        with client.stream("GET", "/events") as response:
            return response.is_success

    with ExitStack() as stack:
        for _ in range(limits.STREAMS):
            stack.enter_context(ana.following())
        assert problem(ana.get("/events")) == (429, "too_many_streams")
        assert opens(gm)
    eventually(lambda: opens(ana))


def test_a_reader_who_has_stopped_is_cut_off_and_holds_nobody_up(store, campaign, monkeypatch):
    with Threaded(store) as server:
        # Small buffers, or the kernel would take megabytes before the server noticed.
        server.server.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        ana, gm = server.seat(campaign, "Ana"), server.seat(campaign)
        monkeypatch.setattr(limits, "STALL_SECONDS", 0.5)
        with ana.following() as stalled, gm.following("/events?after=9") as keen:
            for _ in range(60):
                assert gm.play(f"note {'x' * 8000}")["number"] == next(keen)["number"]
            eventually(lambda: len(server.server.server_state.connections) == 2)  # the GM's
            with pytest.raises(httpx.TransportError):
                list(stalled)
        monkeypatch.undo()
        with ana.following("/events?after=9") as resumed:
            assert numbers(resumed, 60) == list(range(10, 70))
