"""Keeps what this release wrote and promised: cd tests && python -m compatibility.record"""

import gzip
import json
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import fatelog
from fatelog.engine.commands import script
from simulation.director import Director
from simulation.gambler import ROOT

from .surface import surface

RELEASES = Path(__file__).with_name("releases")
RULE_SETS = ("accelerated", "condensed", "fatekit", "edge", "pool")


def sheets(campaign):
    """Every view, as the GM and as a spectator see it."""
    plugin = campaign._repository.plugin
    return {
        who: {
            **{word: seat.show(word) for word in ("table", *plugin.views, *plugin.ledgers)},
            **{f"character {name}": seat.show("character", name) for name in seat.show()["characters"]},
            "struck": [entry.number for entry in seat.log() if entry.struck],
        }
        for who, seat in (("gm", campaign), ("spectator", campaign.as_spectator()))
    }


def record(folder, rules, scratch):
    """The recorded games, which reach every event, and a simulated one with rewinds and secrets."""
    with fatelog.open(scratch, seed=1) as store:
        for path in sorted([*ROOT.glob("examples/*.fate"), *ROOT.glob("tests/scenarios/*-tour.fate")]):
            text = path.read_text("utf-8")
            if script.rules_of(text)[1].name == rules:
                store.run(path.stem, text)
        director = Director(rules, 0)
        for _ in range(400):
            director.world.play(director.action())
        archive = b"".join(director.world.clients[0].export())
        store.restore(archive.splitlines())
        campaigns = [store.load(each.name) for each in store.campaigns()]
        kept = {each.name: {"head": each.verify().head, "sheets": sheets(each)} for each in campaigns}
    files = {"sqlite": scratch.read_bytes(), "jsonl": archive, "json": json.dumps(kept).encode()}
    for extension, data in files.items():
        (folder / f"{rules}.{extension}.gz").write_bytes(gzip.compress(data, mtime=0))


def main():
    folder = RELEASES / version("fatelog")
    folder.mkdir(parents=True)  # a release's record is never rewritten
    (folder / "surface.json.gz").write_bytes(gzip.compress(json.dumps(surface()).encode(), mtime=0))
    with TemporaryDirectory() as scratch:
        for rules in RULE_SETS:
            record(folder, rules, Path(scratch) / f"{rules}.sqlite")


if __name__ == "__main__":
    main()
