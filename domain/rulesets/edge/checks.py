"""Conditions that many commands share."""

from fatelog.domain.core import Play, Refused, folded, limits

from .characters.sheet import Sheet
from .state import Edge


def player_character(state: Edge, id: str) -> Sheet:
    sheet = state.characters[id]
    if not sheet.pc:
        raise Refused("not_a_pc", f"{sheet.name} is an NPC, and this rule is for player characters.")
    return sheet


def pc_or_none(state: Edge, id: str | None) -> Sheet | None:
    """The sheet with this id if it is a player character's, or else None."""
    sheet = state.characters.get(id or "")
    return sheet if sheet and sheet.pc else None


def owner(state: Edge, actor: str, thing: str) -> Sheet:
    """The actor's sheet, if the thing is theirs. After a ruling, a replay may find that it is not."""
    sheet = state.owner_of(thing)
    if sheet.id != actor:
        raise Refused("not_theirs", f"That is {sheet.name}'s, not {state.characters[actor].name}'s.")
    return sheet


def claim_name(play: Play[Edge], sheet: Sheet, name: str, claimant: str | None = None) -> None:
    """Refuse a name that something else on the sheet has. `claimant` is the thing being renamed."""
    if sheet.hidden and not play.by.gm:
        return
    things = (*sheet.talents, *sheet.holdings, *sheet.gear, *sheet.complications, *sheet.pending)
    if claimant is None:
        limits.within(len(things) + 1, limits.LIST, "things on a sheet")
    for thing in things:
        if folded(thing.name) == folded(name) and getattr(thing, "id", "") != claimant:
            raise Refused("name_taken", f"{sheet.name} already has {thing.name}.", "Choose another name.")
