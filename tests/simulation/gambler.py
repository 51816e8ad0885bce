"""What the simulator's gambler is given to play fatelog's own rule sets: the examples and the scenarios."""

from functools import cache
from pathlib import Path

from fatelog.engine.commands import script
from fatelog.engine.registry import registry
from fatelog.engine.simulation.gambler import lines_played

ROOT = Path(__file__).parents[2]
RULE_SETS = tuple(registry.rule_files)


@cache
def recorded_games(rules):
    """The lines of each example and scenario that plays these rules, or else the same mechanics."""
    games = {}
    for path in sorted([*ROOT.glob("examples/*.fate"), *ROOT.glob("tests/scenarios/*.fate")]):
        text = path.read_text("utf-8")
        games.setdefault(script.rules_of(text)[1].name, []).append(lines_played(text))
    folder = registry.rule_files[rules].parent
    kin = [name for name, path in registry.rule_files.items() if path.parent == folder]
    return games.get(rules, []) * 3 + [game for name in kin for game in games.get(name, [])]
