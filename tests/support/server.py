"""A real server on loopback, in a thread or in a process of its own, and clients of it."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Lock, Thread
from urllib.parse import quote

import httpx

from fatelog.adapters.http.server import Server
from fatelog.adapters.http.state import Options
from fatelog.engine.api import access

FATELOG = str(Path(sys.executable).with_name("fatelog"))
HOST_TOKEN = "the-token-of-the-host-in-tests"
PATIENCE = 30
"""Seconds. Only a failing test waits this long."""


class Client(httpx.Client):
    """The API from one token. Paths are relative to its campaign."""

    def __init__(self, base_url, token=None, **headers):
        bearer = {"Authorization": f"Bearer {token}"} if token else {}
        # No TLS is spoken here, and loading the certificates would take longer than most tests.
        super().__init__(
            base_url=base_url, headers=bearer | headers, timeout=PATIENCE, trust_env=False, verify=False
        )
        self.token = token

    def attempt(self, line, key=None, **more):
        return self.post(
            "/commands", json={"line": line, **more}, headers={"Idempotency-Key": key} if key else {}
        )

    def play(self, line, key=None):
        return _json(self.attempt(line, key))

    def read(self, path, **query):
        return _json(self.get(path, params=query))

    @contextmanager
    def following(self, path="/events", **headers):
        """The entries of an open stream."""
        with self.stream("GET", path, headers=headers) as response:
            assert response.status_code == 200, response.read()
            yield (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))


def _json(response):
    assert response.is_success, response.text
    return response.json()


def problem(response):
    """The status and code of a failure, which must have the documented form."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    found = response.json()
    assert found.keys() == {"status", "title", "code", "detail", "hint", "waivable", "remedies"}
    assert found["status"] == response.status_code
    return found["status"], found["code"]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class _Served:
    address: str

    def __init__(self):
        self._clients = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        self.stop()

    def client(self, token=None, campaign=None, **headers):
        path = "" if campaign is None else f"/api/campaigns/{quote(campaign, safe='')}"
        self._clients.append(Client(self.address + path, token, **headers))
        return self._clients[-1]

    def seat(self, campaign, player="GM", plays=None, role=None):
        """A client with a new token."""
        return self.client(access.invite(campaign, player, plays, role)[1], campaign.name)

    def host(self, campaign=None):
        return self.client(HOST_TOKEN, campaign)


class Threaded(_Served):
    # Each new Litestar app tries to import its optional plugins, and two threads trying at once can fail.
    _building = Lock()

    def __init__(self, store, **options):
        super().__init__()
        with self._building:
            self.server = Server(store, Options(**{"port": 0, "host_token": HOST_TOKEN, **options}))
        self.port = self.server.socket.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        self._thread = Thread(target=self.server.run, daemon=True)
        self._thread.start()

    def stop(self):
        self.server.should_exit = True
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()


class Spawned(_Served):
    """`fatelog serve`. Its state folder is `home`."""

    def __init__(self, location, home, *arguments, host_token=HOST_TOKEN, program=FATELOG):
        super().__init__()
        self.process = subprocess.Popen(
            [program, "serve", "--store", str(location), "--port", "0", *arguments],
            env=environment(home, **({"FATELOG_HOST_TOKEN": host_token} if host_token else {})),
            stdout=subprocess.PIPE,
            text=True,
        )
        self.printed = [self.process.stdout.readline() for _ in range(2)]
        self.address = self.printed[0].split()[2]

    def stop(self):
        self.process.terminate()
        self.process.stdout.close()
        return self.process.wait(PATIENCE)


def environment(home, **more):
    """For a child process that must touch nothing of the user's, and go through no proxy."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("FATELOG_", "XDG_")) and not name.lower().endswith("_proxy")
    }
    return kept | {"HOME": str(home), **more}
