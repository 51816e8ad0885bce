"""What no player's move may do, whatever its verb: fill the table, or borrow somebody's name."""

from collections import Counter
from typing import Any

from ..core import AnyGame, NotAllowed, RuleSet, Seat, limits
from ..core.lookalikes import passes_for, passes_for_the_gm
from ..table.state import Table


def require_fair(rules: RuleSet[Any], table: Table, by: Seat, before: AnyGame, after: AnyGame) -> None:
    """Given the game on either side of a player's move. The GM's word lifts each of these."""
    own = [id for id in by.plays if id in after.characters]
    for character in after.characters.values():
        old = before.characters.get(character.id)
        if old is None:
            _require_room(own, before)
        if old is None or old.name != character.name:
            _require_own_name(character.id, table, by, after)
    _require_room_on_sheets(rules, own, before, after)


def _require_room(own: list[str], game: AnyGame) -> None:
    if len(own) >= limits.SEAT_CHARACTERS:
        raise _past_limit(f"The limit is {limits.SEAT_CHARACTERS} characters for one seat.")
    # A newcomer brings fresh points and a pair of hands to the character who is already playing.
    if any(id in game.rolled for id in own):
        raise NotAllowed(
            "needs_word", "Once a player's character has rolled, a further one is the GM's to grant."
        )


def _require_own_name(id: str, table: Table, by: Seat, game: AnyGame) -> None:
    name = game.characters[id].name
    others = [seat.player for seat in table.seats.values() if seat.identity != by.identity]
    others += [
        each.name for each in game.characters.values() if each.id != id and not game.obeys(each.id, by)
    ]
    if mistaken := "the GM" if passes_for_the_gm(name) else passes_for(name, others):
        raise NotAllowed(
            "borrowed_name", f'"{name}" could be mistaken for {mistaken}.', "Choose another name."
        )


def _require_room_on_sheets(rules: RuleSet[Any], own: list[str], before: AnyGame, after: AnyGame) -> None:
    for kind, gather in rules.things.items():
        if kind == "field":  # These have no owner, and are slow to list.
            continue
        held = Counter(thing.owner for thing in gather(after) if thing.owner in own and not thing.hidden)
        for owner, count in held.items():
            if count > limits.SHEET_THINGS and count > sum(
                thing.owner == owner and not thing.hidden for thing in gather(before)
            ):
                raise _past_limit(
                    f"The limit is {limits.SHEET_THINGS} things of one kind on a player's sheet."
                )


def _past_limit(message: str) -> NotAllowed:
    return NotAllowed("seat_limit", message)
