"""The nginx configuration that docs/hosting.md gives, with only its ports and files changed."""

import json
import re
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest

import fatelog
from support.games import GATE
from support.postgres import free_port
from support.programs import listening, program
from support.server import HOST_TOKEN, PATIENCE, Threaded

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


def configuration(folder, port, upstream):
    (snippet,) = re.findall(r"```nginx\n(.*?)```", HOSTING.read_text("utf-8"), re.DOTALL)
    for documented, here in (
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("/etc/ssl/", f"{folder}/"),
        ("http://127.0.0.1:8000", upstream),
    ):
        assert documented in snippet
        snippet = snippet.replace(documented, here)
    scratch = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
    )
    alone = f"daemon off; master_process off; pid {folder}/pid;"
    return f"{alone} events {{}} http {{ access_log off; {scratch} {snippet} }}"


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """Gives clients of the campaign that go through nginx, over TLS."""
    nginx, folder, port = program("nginx"), tmp_path_factory.mktemp("nginx"), free_port()
    key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout fate.key"
    certificate = "-x509 -out fate.pem -subj /CN=fate -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), "req", *key.split(), *certificate.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=folder / "fate.pem")
    address = f"https://127.0.0.1:{port}"
    with fatelog.open(":memory:") as store, Threaded(store, url=address) as server:
        store.start("la porte, été", "accelerated").run(GATE)
        (folder / "nginx.conf").write_text(configuration(folder, port, server.address))

        def client(token):
            return httpx.Client(
                base_url=f"{address}/api/campaigns/la porte, été",
                headers={"Authorization": f"Bearer {token}"},
                verify=trust,
                timeout=PATIENCE,
                trust_env=False,
            )

        with (
            listening([nginx, "-e", "stderr", "-c", folder / "nginx.conf"], port),
            client(HOST_TOKEN) as host,
        ):
            yield lambda player: client(host.post("/invites", json={"player": player}).json()["token"])


def test_each_entry_comes_through_as_it_is_made(proxied):
    with proxied("GM") as gm, proxied("Ana") as ana:
        head = ana.get("/table").json()["head"]
        with ana.stream("GET", "/events", params={"after": head}, timeout=10) as stream:
            heard = (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
            for line in ("say one", "say two"):
                gm.post("/commands", json={"line": line})
                assert next(heard)["line"] == line


def test_a_browsers_cookie_is_secure_and_plays(proxied):
    with proxied("Ana") as ana:
        assert all("Secure" in each for each in ana.post("/session").headers.get_list("set-cookie"))
        del ana.headers["Authorization"]
        page = {"X-Fatelog": "1", "Origin": f"https://{ana.base_url.netloc.decode()}"}
        assert ana.post("/commands", json={"line": "say hello"}, headers=page).json()["author"] == "Ana"


def test_a_large_import_reaches_fatelog(proxied):
    with proxied("GM") as gm:
        sheet = (Path(__file__).parents[1] / "formats" / "files" / "vesna.fari.json").read_bytes()
        reply = gm.post("/imports", params={"filename": "vesna.json"}, content=sheet + b" " * 2**21)
    assert reply.is_success, reply.text
