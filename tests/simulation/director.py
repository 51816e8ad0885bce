"""The simulator, given the recorded games and the checks of fatelog's own rule sets."""

from fatelog.engine.simulation import director

from .gambler import recorded_games
from .world import World


class Director(director.Director):
    def __init__(self, rules, seed, world=World):
        super().__init__(rules, recorded_games(rules), seed, world)


def simulate(rules, seed, commands, world=World):
    return director.simulate(rules, recorded_games(rules), seed, commands, world)
