"""The pages and their files, without a browser."""

import pytest

import fatelog
from support.server import Threaded


@pytest.fixture(scope="module")
def stranger():
    with fatelog.open(":memory:") as store, Threaded(store) as server:
        store.start("real", "pool")
        yield server.client()


@pytest.mark.parametrize(
    "path", ["/", "/host", "/join/real", "/table/real", "/screen/real", "/static/pages/table.js"]
)
def test_a_page_needs_no_token_and_may_load_nothing_from_elsewhere(stranger, path):
    response = stranger.get(path)
    assert response.status_code == 200
    policy = dict(each.split(" ", 1) for each in response.headers["content-security-policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert policy.pop("img-src") == "'self' blob:"  # A portrait is fetched with the seat's token.
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}


@pytest.mark.parametrize("page", ["join", "table", "screen"])
def test_a_page_is_the_same_whether_or_not_its_campaign_exists(stranger, page):
    assert stranger.get(f"/{page}/real").content == stranger.get(f"/{page}/<b>imagined").content


def test_an_unchanged_file_is_not_sent_again(stranger):
    tag = stranger.get("/static/ui/base.css").headers["etag"]
    again = stranger.get("/static/ui/base.css", headers={"If-None-Match": tag})
    assert (again.status_code, again.content) == (304, b"")
    assert stranger.get("/static/log/log.css", headers={"If-None-Match": tag}).status_code == 200


@pytest.mark.parametrize("name", ["ui/missing.js", "table.html", "..%2Froutes.py", "ui/..%2F..%2Froutes.py"])
def test_only_the_static_folders_own_files_are_served(stranger, name):
    assert stranger.get(f"/static/{name}").status_code == 404
