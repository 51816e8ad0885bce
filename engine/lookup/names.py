"""The name behind a character's id, for a program that reads events."""

from fatelog.domain.core import Unknown

from ..story.places import moves
from ..view import CampaignView


def name_of(view: CampaignView, id: str) -> str:
    game = view.game
    if found := game.characters.get(id) or next((each for each in game.retired if each.id == id), None):
        return found.name
    # The game keeps only the latest to retire, so an earlier one has to be looked for in the story.
    for move in moves(view.log, view.viewer):
        if id in move.before.characters and id not in move.after.characters:
            found = move.before.characters[id]
    if not found:
        raise Unknown("unknown_character", f'No character has had the id "{id}".')
    return found.name
