"""What no player's move may do, whatever its verb: fill the table, or borrow somebody's name."""

import re
from collections import Counter
from typing import Any

from ..core import AnyGame, NotAllowed, RuleSet, Seat, limits
from ..core.lookalikes import passes_for, passes_for_the_gm
from ..table.state import Past, Table

_MADE_IN = re.compile(r"[a-z_]+:([0-9]{1,9})\b")
"""An id holds the entry that made its thing, unless it is a word of the rules."""


def require_fair(
    rules: RuleSet[Any], table: Table, past: Past, by: Seat, before: AnyGame, after: AnyGame
) -> None:
    """Given the game on either side of a player's move. The GM's word lifts each of these."""
    own = [id for id in by.plays if id in after.characters]
    for character in after.characters.values():
        old = before.characters.get(character.id)
        if old is None:
            _require_room(own, before)
        if old is None or old.name != character.name:
            _require_own_name(character.id, table, by, after)
    _require_room_for_things(rules, past, by, before, after)


def _require_room(own: list[str], game: AnyGame) -> None:
    if len(own) >= limits.SEAT_CHARACTERS:
        raise _past_limit(f"{limits.SEAT_CHARACTERS} characters for one seat")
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


def _require_room_for_things(
    rules: RuleSet[Any], past: Past, by: Seat, before: AnyGame, after: AnyGame
) -> None:
    """On a player's sheets everything counts. Elsewhere, only what they put there, so nobody is crowded out."""
    for kind, gather in rules.things.items():
        # Fields have no owner, and are slow to list.
        things = [each for each in gather(after) if not each.hidden] if kind != "field" else []
        if len(things) <= limits.SEAT_THINGS:
            continue
        old = {each.id for each in gather(before)}
        made = (each for each in things if each.id not in old and each.id not in after.characters)
        for new in (each for each in made if each.owner or _MADE_IN.match(each.id)):
            beside = [each.id for each in things if each.owner == new.owner and each.id in old]
            if new.owner in after.characters and after.obeys(new.owner, by):
                if len(beside) >= limits.SHEET_THINGS:
                    raise _past_limit(f"{limits.SHEET_THINGS} things of one kind on a player's sheet")
            elif len(beside) >= limits.SEAT_THINGS and _made_by(by, beside, past) >= limits.SEAT_THINGS:
                raise _past_limit(f"{limits.SEAT_THINGS} things of one kind that a seat has put in one place")


def _made_by(seat: Seat, ids: list[str], past: Past) -> int:
    entries = Counter(int(found[1]) for id in ids if (found := _MADE_IN.match(id)))
    return sum(count for entry, count in entries.items() if past.author_of(entry).identity == seat.identity)


def _past_limit(what: str) -> NotAllowed:
    return NotAllowed("seat_limit", f"The limit is {what}.")
