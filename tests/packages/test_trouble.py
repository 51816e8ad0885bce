"""A package that is missing, broken or in another's way says so, and takes nothing else down."""

import subprocess
import sys

import pytest

import fatelog
from fatelog.engine.api import access, backups
from fatelog.engine.registry import registry
from support.packages import lay_out_example, script
from support.server import Threaded, problem

NO_SENTENCE = (
    'def sentence(self, moment: Moment[Wreck]) -> str:\n        return f"The tide',
    'def x(self):\n        f"',
)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("from fatelog import rules", "import nothing_here"), "No module named 'nothing_here'"),
        (("class Diver(", "class Diver(("), "SyntaxError"),
        (("from fatelog import rules", "raise SystemExit(7)"), "SystemExit"),
        (("LOW_TIDE = ", "OTHER = "), "has no attribute 'LOW_TIDE'"),
        (("LOW_TIDE = rules.RuleSet", "LOW_TIDE = dict"), "neither a `RuleSet` nor an `Extension`"),
        (NO_SENTENCE, "TideMoved has no `sentence`"),
        (("Freed", "SceneEnded"), "Two commands or events are called SceneEnded"),
        (("give up {cost}", "undo {cost}"), "already has the verb `undo`"),
        (("give up {cost}", "give up {price}"), "GetLoose differ on `cost`"),
        (('cost: Literal["breath", "haul"]', "cost: str"), "a kind of argument"),
        (("    level: int\n\n    def evolve", "    step: int\n\n    def evolve"), "a field called step"),
        (("def tide(state: Wreck) -> Tide", "def tide(state)"), "returning a Struct"),
        (('views={"tide"', 'views={"table"'), "already has things or views of these names: table"),
        (('rules.Field("haul"', 'rules.Field("loot"'), "no attribute for these fields: loot"),
        (("le=20)] = 6", "le=20)]"), "high_tide"),
        (("snagged: bool = False", "snagged: bool"), "snagged"),
        (('"lungs", "eyes"', '"Big Lungs", "eyes"'), "one word, in lower case"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_package_is_refused_with_its_name_and_the_cause(site, change, cause):
    site.install_variant(change)
    store = fatelog.open(":memory:")
    with pytest.raises(fatelog.Refused, match='"variant" in the package variant-game') as refused:
        store.start("game", "variant")
    assert (refused.value.code, store.campaigns()) == ("broken_rules", [])
    assert cause in refused.value.message


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        ("extends='more', verbs=()", "extends itself"),
        ("extends='nothing', verbs=()", '"nothing", which is not installed'),
        ("extends='omens', verbs=(), state=Doom", "already has these names: doom"),
        ("extends='omens', verbs=(Again,)", "already has the verb `foresee`"),
        ("extends='pool', verbs=(Retire2,)", "already has the verb `retire`"),
    ],
)
def test_an_extension_cannot_change_what_is_there(example, declared, cause):
    source = f"""
from fatelog import rules
from fatelog_low_tide.omens import Doom, ReadOmen
class Again(ReadOmen, frozen=True): pass
class Retire2(ReadOmen, frozen=True): syntax = "retire {{omen}} [dice {{dice}}]"
X = rules.Extension(title="More", {declared})
"""
    example.install("more", {"more": "more:X"}, more=source)
    with pytest.raises(fatelog.Refused, match=cause):
        fatelog.open(":memory:").start("game", "more")


def test_the_other_games_are_still_listed_served_and_played(example, run):
    example.install("bad", {"bad": "bad:X", "edge": "bad:X"}, bad="1 / 0")
    (
        example.install("spoilt", {}),
        (example.folder / "spoilt-1.0.dist-info/entry_points.txt").write_bytes(b"\xff"),
    )
    listed = run("rules")
    assert "low-tide     Low Tide" in listed
    assert "ZeroDivisionError" in listed and "That name is fatelog's own" in listed
    with fatelog.open(":memory:") as store, Threaded(store) as server:
        assert store.start("own", "edge").send("pc Kes")
        names = [each["name"] for each in server.host().read("/api/rules")]
        assert "low-tide" in names and "bad" not in names
        assert "low-tide.Command" in server.client().read("/openapi.json")["components"]["schemas"]


def test_two_packages_with_one_name_stop_new_campaigns_and_not_old_ones(example, run):
    run("new", "old", "--rules", "low-tide")
    example.install("rival", {"low-tide": "rival:X"}, rival="1 / 0")
    assert "fatelog-low-tide and rival each have" in run("new", "new", "--rules", "low-tide", status=1)
    run("do", "pc Isa")


def test_what_a_package_prints_stays_off_standard_output(site, capsys):
    site.install_variant(("from fatelog import rules", "from fatelog import rules; print('hello')"))
    fatelog.open(":memory:").start("game", "variant")
    assert capsys.readouterr() == ("", "hello\n")


def test_playing_one_of_fatelogs_own_games_never_looks_for_packages():
    program = """
import sys, fatelog.adapters.cli.playing, fatelog
fatelog.open(":memory:").start("game", "accelerated").send("pc Mira")
print([name for name in sys.modules if name.endswith(("packages.installed", "packaged", "simulation", "mcp"))])
"""
    assert subprocess.run([sys.executable, "-P", "-c", program], capture_output=True).stdout.strip() == b"[]"


def test_snapshots_that_other_code_made_are_left_unread(site, monkeypatch, path):
    monkeypatch.setattr("fatelog.engine.storage.states.SNAPSHOT_EVERY", 5)
    site.install_variant()
    with fatelog.open(path) as store:
        store.run("wreck", script("wreck").replace("low-tide", "variant"))
    site.uninstall()
    site.install_variant((".haul + self.found", ".haul + self.found * 10"))
    with fatelog.open(path) as store:
        assert store.load("wreck").show("Isa")["haul"] == 40
        assert store.verify("wreck").unchecked is None


@pytest.fixture
def orphan(example, path):
    """A store with a campaign whose package has been uninstalled. It gives its archive, and a player's token."""
    with fatelog.open(path) as store:
        store.start("plain", "accelerated")
        store.run("wreck", script("wreck"))
        kept = b"".join(store.load("wreck").export()), access.invite(store.load("wreck"), "Ana")[1]
    example.uninstall()
    return kept


@pytest.mark.parametrize(
    "command", [("show",), ("do", "undo"), ("export", "a.csv"), ("export", "a.jsonl", "--as", "Ana")]
)
def test_without_the_package_opening_its_campaign_names_what_to_install(orphan, run, command):
    assert "`pip install fatelog-low-tide`" in run(*command, status=1)


def test_without_the_package_its_campaign_lists_verifies_and_exports(orphan, run, example, tmp_path):
    assert "low-tide, " in run("list")
    verified = run("verify")
    assert "Verified" in verified and "not checked" in verified
    run("export", "wreck.jsonl")
    assert (tmp_path / "wreck.jsonl").read_bytes() == orphan[0]
    run("verify", "wreck.jsonl")
    assert "pip install fatelog-low-tide" in run("import", "wreck.jsonl", "--name", "copy", status=1)
    example.install_example()
    run("import", "wreck.jsonl", "--name", "copy")


def test_without_the_package_an_altered_entry_is_still_found(orphan, run, path):
    path.write_bytes(path.read_bytes().replace(b'"found":4', b'"found":5'))
    assert "altered" in run("verify", status=1)


def test_without_the_package_a_store_is_still_backed_up_restored_and_rescued(orphan, path, tmp_path):
    with fatelog.open(path) as store:
        backup = backups.back_up(store, tmp_path / "backup.sqlite")
    assert len(backups.restore(str(path), backup, None, lambda changes: None).changes) == 2
    with backups.rescue(str(path)) as rescued:
        assert b"".join(rescued.export("wreck")) == orphan[0]


def test_a_server_says_what_to_install_and_takes_the_package_up_once_it_is_there(orphan, path, example):
    with fatelog.open(path) as store, Threaded(store) as server:
        ana = server.client(orphan[1], "wreck")
        assert problem(refused := ana.attempt("say hello")) == (422, "missing_rules")
        assert "fatelog-low-tide" in refused.json()["detail"]
        lay_out_example(example.folder)
        ana.play("say hello")


def test_a_campaign_cannot_put_a_command_of_its_own_into_the_advice():
    with pytest.raises(fatelog.Refused) as refused:
        registry.plugin("x; echo hello:game")
    assert "echo" not in str(refused.value)
