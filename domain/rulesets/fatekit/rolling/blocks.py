"""Blocks: a total that others must reach for an action to have any effect."""

from msgspec.structs import replace

from fatelog.domain.core import Event, Play

from ..state import Block, KitGame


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


def end_blocks(play: Play[KitGame], character: str) -> None:
    for block in dict.fromkeys(play.state.blocks):
        if block.character == character:
            play.emit(BlockEnded(block))
