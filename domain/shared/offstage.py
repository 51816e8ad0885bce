"""Putting a scene or a character away, and taking it up again. Events call these as they evolve a game.

Each fold puts away what it knows, so the players' game never holds a parked scene's secrets.
"""

from msgspec.structs import replace

from ..core import limits
from ..core.game import G, ParkedScene, Retiree
from ..core.stash import Stash, removed_from, taken_from


def park(state: G) -> G:
    """The game with its running scene parked, and none running."""
    assert state.scene is not None
    pcs = (id for id, each in state.characters.items() if each.pc and state.in_scene(id))
    cast, rest = (*pcs, *state.npcs_in_scene), state.set_aside()
    stash = taken_from(state, rest)
    engaged = tuple(filter(state.engaged, state.characters))
    scene = ParkedScene(state.scene, state.scenes, cast, engaged, stash, _mentioned(state, stash))
    latest = max(state.scenes, state.latest_scene)
    return replace(rest, parked=(*state.parked, scene), latest_scene=latest).between_scenes()


def resume(state: G, scene: ParkedScene) -> G:
    """The game with a parked scene running again. No other may be running."""
    state = _put_back(state, scene.stash, scene.mentions)
    return replace(
        state,
        scene=scene.title,
        scenes=scene.number,
        latest_scene=max(state.scenes, state.latest_scene),
        parked=tuple(each for each in state.parked if each.number != scene.number),
        npcs_in_scene=tuple(id for id in scene.cast if not state.characters[id].pc),
        elsewhere=tuple(id for id, each in state.characters.items() if each.pc and id not in scene.cast),
    )


def bring_on(state: G, character: str) -> G:
    """The game with a character in the running scene, and out of each parked one that can spare them."""
    parked = (each if character in each.engaged else each.without(character) for each in state.parked)
    joins = not (state.characters[character].pc or character in state.npcs_in_scene)
    return replace(
        state,
        parked=tuple(parked),
        npcs_in_scene=(*state.npcs_in_scene, character) if joins else state.npcs_in_scene,
        elsewhere=tuple(id for id in state.elsewhere if id != character),
    )


def retire(state: G, character: str) -> G:
    """The game without a character, who is remembered as they would be once the scene was over."""
    sheet, rested = state.characters[character], state.set_aside().cleared()
    stash = removed_from(rested, rested.without(character))
    retired = [*state.retired, Retiree(character, sheet.name, sheet.pc, stash, _mentioned(state, stash))]
    if len(retired) > limits.RETIRED:
        # The oldest numbered copy, such as Guard3, is forgotten first, and a player character last.
        retired.remove(min(retired, key=lambda each: (each.pc, not each.name[-1:].isdigit())))
    return replace(state.without(character), retired=tuple(retired))


def recall(state: G, character: str) -> G:
    """The game with a retired character back in the campaign."""
    retiree = next(each for each in state.retired if each.id == character)
    state = replace(state, retired=tuple(each for each in state.retired if each.id != character))
    return _put_back(state, retiree.stash, retiree.mentions).change(character, away=False)


def _mentioned(state: G, stash: Stash) -> dict[str, bool]:
    words = stash.words()
    return {id: each.pc for id, each in state.characters.items() if id in words}


def _put_back(state: G, stash: Stash, mentions: dict[str, bool]) -> G:
    """Whoever has retired meanwhile retires again, as a blank sheet, so that nothing put back refers to them."""
    state = stash.put_back(state)
    for id, pc in mentions.items():
        if id not in state.characters:
            state = state.put(state.sheet_type()(id=id, name="", pc=pc)).without(id)
    return state.taken_up()
