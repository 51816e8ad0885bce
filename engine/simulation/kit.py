"""The simulator and the properties of history, as a rule set's author runs them."""

from collections.abc import Sequence

from .. import api
from ..registry import is_packaged, registry
from ..rule_files import resolve
from . import director
from .gambler import Games, lines_played
from .packaged import PackagedWorld, rehearsal
from .properties import PROPERTIES, Trial
from .world import World


def simulate(
    rules: str, scripts: Sequence[str], *, games: int = 5, commands: int = 250, seed: int = 0
) -> set[str]:
    """Play random games, with undos, rulings, restarts and a hostile player, and check each entry.

    `scripts` are the texts of some played games, which lead the play into situations that chance would miss.
    A failure is an `AssertionError` with a short script. It gives the names of the rule set's own commands and
    events that no game reached.
    """
    recorded = _recorded(rules, scripts)
    unreached = _own_types(resolve(rules).mechanics) - _rehearse(rules, recorded)
    for each in range(seed, seed + games):
        unreached -= director.simulate(rules, recorded, each, commands, _world(rules))
    return unreached


def check_history(rules: str, scripts: Sequence[str], *, seed: int = 0) -> None:
    """Check that replay, undo, rulings, export and secrecy hold over random play, or raise `AssertionError`."""
    trial = Trial(rules, _recorded(rules, scripts), seed, _world(rules))
    for check in PROPERTIES:
        try:
            check(trial)
        except Exception as error:
            promise = check.__name__.replace("_", " ")
            raise AssertionError(f"{rules}, seed {seed}: it is not so that {promise}: {error}") from error
    _rehearse(rules, trial.games)


def _world(rules: str) -> type[World]:
    return PackagedWorld if is_packaged(resolve(rules).mechanics) else World


def _rehearse(rules: str, games: Games) -> set[str]:
    """Random play follows only a part of a script, and may never come to its secrets."""
    reached: set[str] = set()
    for number, script in enumerate(games, 1):
        world = _world(rules)(rules)
        reached |= director.play(rules, f"script {number}", world, rehearsal(world, script))
    return reached


def _own_types(mechanics: str) -> set[str]:
    if is_packaged(mechanics):
        declared = registry.packages.load(mechanics).declared
        return {each.__name__ for each in (*declared.verbs, *declared.events)}
    rules = registry.plugin(mechanics).rules
    return {each.__name__ for each in (*rules.commands, *rules.events)}


def _recorded(rules: str, scripts: Sequence[str]) -> Games:
    if not __debug__:
        raise RuntimeError("Python's -O takes out the assertions that these checks are made of.")
    if isinstance(scripts, str) or not scripts or not all(isinstance(each, str) for each in scripts):
        raise TypeError("`scripts` is a list of one or more scripts, each as its text.")
    for script in scripts:
        with api.open(":memory:", seed=0) as store:
            store.start("script", rules).run(script)
    return [lines_played(script) for script in scripts]
