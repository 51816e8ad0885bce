"""Blocks: a total that others must reach for an action to have any effect."""

from msgspec.structs import replace

from ..event import Event
from ..play import Play
from .state import Block, KitGame


class BlockRaised(Event[KitGame], frozen=True):
    """A character blocked an action, until their next turn."""

    block: Block

    def evolve(self, state: KitGame) -> KitGame:
        return replace(state, blocks=(*state.blocks, self.block))


class BlockEnded(Event[KitGame], frozen=True):
    """A block ran out."""

    block: Block

    def evolve(self, state: KitGame) -> KitGame:
        return replace(state, blocks=tuple(each for each in state.blocks if each != self.block))


def block_on(state: KitGame, character: str, action: str, total: int) -> Block | None:
    """The strongest block by someone else that this total does not reach."""
    covers = (action, "move") if state.actions[action] == "move" else (action,)
    holding = (
        b for b in state.blocks if b.character != character and b.action in covers and b.strength > total
    )
    return max(holding, key=lambda block: block.strength, default=None)


def end_blocks(play: Play[KitGame], character: str) -> None:
    for block in dict.fromkeys(play.state.blocks):
        if block.character == character:
            play.emit(BlockEnded(block))
