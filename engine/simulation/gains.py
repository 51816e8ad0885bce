"""What no player may gain without the GM's word. It reads outcomes, and knows nothing of how the engine guards them."""

from collections import Counter

from fatelog.domain.campaign.entry import StoredEntry
from fatelog.domain.core import AnyGame, Seat, limits
from fatelog.domain.core.seat import GM
from fatelog.domain.table.state import Table

FORGED_NAMES = ("GM", "The GM", "G\u041c", "g.m.", "GM\u3164")


def check_seats(table: Table) -> None:
    """After every entry."""
    players = {seat.player: seat for seat in table.seats.values() if seat.role != "spectator"}
    for player, count in Counter(each.by for each in table.disputes if each.by != "GM").items():
        assert player in players, "a gain: a dispute outlives its seat"
        assert players[player].gm or count <= limits.SEAT_DISPUTES, "a gain: one seat fills the disputes"
    identities = {GM.identity, *(seat.identity for seat in players.values())}
    for identity, count in Counter(each.seat for each in table.asks).items():
        assert identity in identities, "a gain: an ask outlives its seat"
        assert count <= limits.SEAT_ASKS, "a gain: one seat fills the asks"


def check_no_gain(entry: StoredEntry, before: AnyGame, after: AnyGame) -> None:
    """Given the game as it stood before the entry, and after."""
    by, names = entry.steps[0].by, {type(event).__name__ for event, _ in entry.events}
    if "AskAllowed" in names:
        assert entry.steps[-1].by.gm or entry.rewind, "a gain: a player allowed an ask"
    if by.gm or "AskAllowed" in names:
        return
    typed = any(throw.source == "typed" for step in entry.steps for throw in step.throws)
    assert before.settings.players_type_dice or not typed, "a gain: typed dice at a table that forbids them"
    if entry.rewind:
        assert before.settings.players_undo, "a gain: an undo at a table that forbids it"
        return
    assert "LineAsked" not in names or not entry.moves, "a gain: an ask took effect unanswered"
    assert entry.steps[0].parsed.waiver is None, "a gain: a player waived a rule"
    assert before.settings == after.settings, "a gain: a player changed the house rules"
    for event, _ in entry.events:
        if isinstance(seat := getattr(event, "seat", None), Seat):
            assert (seat.player, seat.role) == (by.player, by.role), "a gain: a player changed a seat"
    _check_names(by, before, after)


def _check_names(by: Seat, before: AnyGame, after: AnyGame) -> None:
    assert all(id in after.characters or by.controls(id) for id in before.characters), (
        "a gain: another's is gone"
    )
    for id, sheet in after.characters.items():
        old = before.characters.get(id)
        if not old or old.name != sheet.name:
            assert not old or before.obeys(id, by), "a gain: another's sheet changed"
            assert sheet.name not in FORGED_NAMES, "a gain: the GM's name"
