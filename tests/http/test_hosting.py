"""What the host's page asks of the server."""

import socket
from urllib.parse import unquote

import pytest

from fatelog.adapters.http.addresses import addresses_like, on_a_home_network
from fatelog.adapters.http.attachments import disposition
from support.server import problem


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.1.1", "localhost", "[::1]", "table.localhost"])
def test_a_loopback_address_is_said_to_be_local(host):
    assert addresses_like(f"http://{host}:8000").local_only


def test_a_chosen_address_stands_alone_and_the_machines_name_comes_after_its_numbers(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Laptop")
    chosen, named = addresses_like("https://fate.example.org"), addresses_like("http://Laptop:8000")
    assert (chosen.addresses, chosen.local_only) == (("https://fate.example.org",), False)
    assert (named.addresses[-1], named.local_only) == ("http://Laptop:8000", False)
    numbers = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "10.0.0.7", "192.168.1.20"]
    assert on_a_home_network(numbers) == ["192.168.1.20", "10.0.0.7", "172.17.0.1"]


@pytest.mark.parametrize(
    ("name", "saved"),
    [("Ночь", "Ночь - report.md"), ('../a"b\\c: d', "a b c d - report.md"), ("...", "report.md")],
)
def test_a_download_is_named_after_its_campaign_as_far_as_a_file_system_allows(name, saved):
    header = disposition(name, "report", extension="md")["Content-Disposition"]
    assert header.isascii()
    assert header.count('"') == 2
    assert unquote(header.partition("UTF-8''")[2]) == saved


@pytest.mark.parametrize("name", ["Ana", " ANA ", "gm"])
def test_a_new_seat_may_not_take_a_name_that_has_one(gm, name):
    assert problem(gm.post("/invites", json={"player": name, "new": True})) == (422, "seat_taken")


def test_only_the_host_reaches_backups_and_archives(server, campaign, gm):
    stranger = server.client(gm.token)
    chosen = {"file": "any", "campaign": campaign.name}
    for response in (
        gm.post("/backups"),
        gm.get("/archive"),
        stranger.get("/api/backups"),
        stranger.post("/api/restores", json=chosen),
    ):
        assert problem(response) == (401, "host_only")


def test_a_restore_takes_only_a_listed_file_and_keeps_what_it_replaces(server, campaign, gm, location):
    host, head = server.host(), campaign.head
    made = server.host(campaign.name).post("/backups").json()
    gm.play("say later")
    for file in (str(location), f"../{location.name}"):
        refused = host.post("/api/restores", json={"file": file, "campaign": campaign.name})
        assert problem(refused)[1] == "unknown_backup"
    assert (
        host.post("/api/restores", json={"file": made["file"], "campaign": campaign.name}).status_code == 204
    )
    kept = [each for backup in host.read("/api/backups") for each in backup["campaigns"]]
    assert [each["entries"] for each in kept if each["id"] == campaign.id] == [head + 1, head]


def test_a_link_too_long_for_a_qr_code_is_refused(gm):
    assert problem(gm.post("/qr", json={"url": "x" * 4000})) == (413, "too_large")
