"""The browser's modules, apart from any page."""

import json
import subprocess
from pathlib import Path

from support.programs import program

ROOT = Path(__file__).parents[2]


def test_their_unit_tests_pass():
    files = sorted((ROOT / "tests/web/unit").glob("*.test.js"))
    assert files
    run = subprocess.run([program("node", "nodejs"), "--test", *files], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def test_each_one_is_typed_unless_it_is_listed_as_older_than_the_checks():
    includes = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    older = {each.removeprefix("!**/static/") for each in includes if each.endswith(".js")}
    untyped = {
        f"{path.parent.name}/{path.name}"
        for path in ROOT.glob("adapters/web/static/*/*.js")
        if not path.read_text("utf-8").startswith("// @ts-check\n")
    }
    assert untyped == older
