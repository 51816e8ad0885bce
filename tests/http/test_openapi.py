import json
import os
import re
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import jsonschema_rs
import pytest
import schemathesis

from fatelog.adapters.http.context import PLAYER_HEADER, USER_HEADER
from fatelog.adapters.http.routes.reading import collection
from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.engine.api import access
from fatelog.engine.registry import registry
from fatelog.projections.core import subjects
from support.server import HOST_TOKEN, environment

SCENARIOS = sorted((Path(__file__).parents[1] / "scenarios").glob("*.fate"))
EXAMPLES = os.environ.get("FUZZ_EXAMPLES", "12")
"""For each operation."""
CAMPAIGN = "/api/campaigns/{name}"


@pytest.fixture(scope="module")
def document(server):
    return server.client().read("/openapi.json")


@pytest.fixture(scope="module")
def validators(document):
    return {
        path.removeprefix(CAMPAIGN): jsonschema_rs.Draft202012Validator(
            {**reply["application/json"]["schema"], "components": document["components"]}
        )
        for path, methods in document["paths"].items()
        if "get" in methods
        and "schema" in (reply := methods["get"]["responses"]["200"]["content"]).get("application/json", {})
    }


def test_the_document_is_valid_openapi_with_no_loose_reference(document):
    schemathesis.openapi.from_dict(document).validate()
    for kind, name in re.findall(r'"#/components/(\w+)/([^"]+)"', json.dumps(document)):
        assert name in document["components"][kind]
    assert not [name for name in document["components"]["schemas"] if "fatelog" in name], (
        "Two classes share a name."
    )


@pytest.mark.parametrize("mechanics", registry.mechanics)
def test_it_has_every_command_event_and_view_of_a_rule_set(document, mechanics):
    plugin, schemas = registry.plugin(mechanics), document["components"]["schemas"]
    known = vocabulary(plugin.rules)
    for union, names in (("Command", known.grammar.commands), ("Event", known.events)):
        mappings = (
            schemas[f"{owner}.{union}"]["discriminator"]["mapping"] for owner in ("shared", mechanics)
        )
        replaced = {"TickCountdown"} if mechanics == "edge" else set()  # by its own `tick`
        assert {name for mapping in mappings for name in mapping} - replaced == set(names)
    for word in subjects.words_of(plugin):
        assert f"/{mechanics}.view." in json.dumps(document["paths"][f"{CAMPAIGN}/{word}"])


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_what_a_played_game_answers_fits_the_document(server, store, validators, scenario):
    store.run(scenario.stem, scenario.read_text("utf-8"), folder=scenario.parent)
    campaign = store.load(scenario.stem)
    plugin, things = campaign._repository.plugin, campaign._view().scope.things
    for client in (server.seat(campaign), server.seat(campaign, "Onlooker")):
        validators["/log"].validate(client.read("/log", limit=1000))
        validators["/commands"].validate(client.read("/commands"))
        for word in ("panels", "owed", *subjects.words_of(plugin)):
            for at in (campaign.head // 2, campaign.head):
                validators[f"/{word}"].validate(client.read(f"/{word}", at=at))
        for kind in ("character", *plugin.named_views):
            for thing in things(kind)[:3]:
                if (reply := client.get(f"/{collection(kind)}/{thing.id}")).status_code != 404:
                    validators[f"/{collection(kind)}/{{thing}}"].validate(reply.json())


def test_the_document_can_tell_a_wrong_event(gm, validators):
    page = gm.read("/log")
    assert validators["/log"].is_valid(page)
    page["entries"][1]["events"][0]["name"] = 3
    assert not validators["/log"].is_valid(page)


def test_the_docs_page_loads_nothing_and_its_links_lead_somewhere(server, document):
    page = server.client().get("/docs").text
    assert not re.search(r"<script|<link|src=|https?://", page)
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r' id="([^"]+)"', page))
    assert all(path in page for path in document["paths"])


@pytest.mark.parametrize("who", ["GM", "host"])
def test_schemathesis_finds_no_server_error_and_no_mismatch(server, document, campaign, tmp_path, who):
    token = HOST_TOKEN if who == "host" else access.invite(campaign, who)[1]
    document = deepcopy(document)
    for operation in (each for methods in document["paths"].values() for each in methods.values()):
        # Anybody but a relay is turned away at the door with these headers, and little else would be tried.
        operation["parameters"] = [
            each for each in operation["parameters"] if each["name"] not in (PLAYER_HEADER, USER_HEADER)
        ]
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\nname = "{campaign.name}"\nthing = "Mira"\n')
    hosts = r"^/api/(campaigns|archives|rules|session)$|/invites"
    done = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", "openapi.json", "--url", server.address),
            *("--header", f"Authorization: Bearer {token}"),
            # The rules refuse much that is well formed.
            *("--exclude-checks", "positive_data_acceptance"),
            # A stream never ends.
            *(
                ("--include-path-regex", hosts)
                if who == "host"
                else ("--exclude-path-regex", f"{hosts}|/events")
            ),
            *("--phases", "fuzzing", "--max-examples", EXAMPLES, "--seed", "1", "--no-color"),
            *("--generation-database", "none", "--suppress-health-check", "all"),
        ],
        cwd=tmp_path,
        env=environment(tmp_path),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
