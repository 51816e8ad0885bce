"""The scenes that the table has cut away from, and those who are in none."""

from collections.abc import Iterator

from fatelog.domain.core import AnyGame

from .panels import Item, Items, Panel, Pointer, filled


def parked_panels(state: AnyGame) -> Iterator[Panel]:
    scenes = tuple(
        Item(
            scene.title,
            note=", ".join(state.characters[id].name for id in scene.cast),
            thing=Pointer("parked_scene", scene.title),
        )
        for scene in state.parked
    )
    adrift = tuple(
        Item(state.characters[id].name, thing=Pointer("character", id))
        for id in state.elsewhere
        if not (state.in_scene(id) or state.waits(id) or state.characters[id].away)
    )
    if widgets := filled([Items("Parked scenes", scenes), Items("In no scene", adrift)]):
        yield Panel("table", "Elsewhere", widgets)
