"""Taking a seat, and the link that opens it at the web table."""

import os
import unicodedata
from contextlib import suppress
from itertools import count

import discord
from msgspec import Struct

from fatelog.engine.api import Campaign, Malformed, Refused, Stale, Unknown, access, stores
from fatelog.engine.api.records import AdapterRecords, records
from fatelog.engine.api.text import clean, folded, passes_for, passes_for_the_gm

from ...http.links import invited
from ..messages.message import Message
from ..messages.text import safe
from ..users import user_key
from .visit import Visit

_TRIES = 5


class _Link(Struct, frozen=True):
    token: str
    """Its id, which revokes it and opens nothing."""


def join(visit: Visit, name: str) -> list[Message]:
    """Always a new seat. Anybody can take any nickname, so a name never opens a seat that exists."""
    with visit.tables.changing:
        if visit.seated:
            return [Message(f"You already have a seat here, as **{safe(visit.seated.seat.player, 400)}**.")]
        player = _new_seat(visit, name)
        visit.whole.set_user(player, user_key(visit.user))
    lines = [
        f"You are seated as **{safe(player, 400)}**.",
        "Make a character with `/f`, or ask the GM for one. `/fatelog help` shows how.",
    ]
    if folded(player) != folded(name.strip()) and not passes_for_the_gm(name):
        lines.append(
            f"If **{safe(name, 400)}** is your seat, the GM can give it to you with `/fatelog seat`."
        )
    return [Message("\n".join(lines))]


def _new_seat(visit: Visit, name: str) -> str:
    gm = visit.whole
    for _ in range(_TRIES):
        head = gm.head
        command = {"type": "SeatPlayer", "player": _free_name(gm, name.strip())}
        with suppress(Stale):  # Another front end may have just seated somebody under that name.
            entry = gm.send(command, key=visit.key, last_seen=head)
            return str(entry.events[0]["seat"]["player"])
    raise Stale("busy", "The table is busy. Try again.")


def _free_name(gm: Campaign, name: str) -> str:
    """People choose their own names here, so none may pass for another seat's or for the GM's."""
    name = clean(" ".join(unicodedata.normalize("NFKC", name).replace(":", " ").split()))
    name = name if name and not passes_for_the_gm(name) else "Player"
    seats = [seat["player"] for seat in gm.show()["seats"]]
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(
        each for each in names if folded(each) not in map(folded, seats) and not passes_for(each, seats)
    )


def give_seat(visit: Visit, user: int, name: str, player: str, character: str) -> list[Message]:
    """The GM gives a user a seat that exists, a character, or both."""
    gm, key = visit.as_gm(), user_key(user)
    if not (player or character):
        raise Malformed("nothing_to_give", "Name a player's seat, a character, or both.")
    with visit.tables.changing:
        held = next((each for each, their in gm.users().items() if their == key), None)
        if player:
            player = gm.as_player(player).seat.player
            _hand_over(visit, held, player, key)
        elif not (player := held or ""):
            player = _new_seat(visit, name)
            gm.set_user(player, key)
        if character:
            command = {"type": "GainCharacters", "player": player, "characters": [character]}
            gm.send(command, key=f"{visit.key} character")
    return [Message(f"<@{user}> has the seat of **{safe(player, 400)}**.")]


def _hand_over(visit: Visit, held: str | None, player: str, key: str) -> None:
    gm = visit.whole
    if held == player:
        return
    if held == "GM":
        raise Refused(
            "gm_needed", "That would leave the table with no GM. Give the GM's seat to somebody first."
        )
    if before := gm.users().get(player):
        _revoke_link(visit, before)
    if held:
        _revoke_link(visit, key)
        gm.set_user(held, None)
    gm.set_user(player, key)


def link(visit: Visit) -> list[Message]:
    player, key = visit.campaign.seat.player, user_key(visit.user)
    address = os.environ.get("FATELOG_URL", "").rstrip("/") or stores.served_address(visit.tables.store)
    if not address:
        raise Refused(
            "not_served",
            "This campaign is played only in Discord so far. For links to a web table, "
            "whoever runs the bot must also run `fatelog serve` on the same computer.",
        )
    with visit.tables.changing:
        _revoke_link(visit, key)
        made, kept = invited(address, visit.whole, player), _links(visit, key)
        kept.put(0, _Link(made.id), replacing=kept.get(0))
    about = (
        "Whoever has this link has your seat, so keep it to yourself. Any that you got here before has ended."
    )
    return [Message(about, [discord.Embed(description=made.url)])]


def _revoke_link(visit: Visit, user: str) -> None:
    """A user has one link at a time, so that nobody can use up the campaign's tokens."""
    if earlier := _links(visit, user).get(0):
        with suppress(Unknown):
            access.revoke(visit.whole, earlier.token)


def _links(visit: Visit, user: str) -> AdapterRecords[_Link]:
    return records(
        visit.tables.store, f"discord:link:{visit.table.campaign}:{stores.hashed_key(user)}", _Link
    )
