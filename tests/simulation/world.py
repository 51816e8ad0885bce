"""The simulated table, with the checks that need to know fatelog's own games."""

from fatelog.engine.simulation import world

from .books import check_books
from .favours import check_no_favour


class World(world.World):
    def check_rules(self, entry, base, after):
        check_no_favour(entry, base, after)
        if entry.moves or entry.rewind:
            check_books(self.clients[0]._repository, base, entry, after)
