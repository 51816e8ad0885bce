"""What no player may gain without the GM's word. It reads outcomes, and knows nothing of how the engine guards them."""

from collections import Counter

from fatelog.domain.core import limits
from fatelog.domain.core.seat import GM

from .hostile import FORGED_NAMES

_EARNED = {"AdvanceTaken", "RatingsChosen", "RatingTrained"}
"""Events with which the rules themselves price a change of rating."""


def check_seats(table):
    """After every entry."""
    players = {seat.player: seat for seat in table.seats.values() if seat.role != "spectator"}
    for player, count in Counter(each.by for each in table.disputes if each.by != "GM").items():
        assert player in players, "a gain: a dispute outlives its seat"
        assert players[player].gm or count <= limits.SEAT_DISPUTES, "a gain: one seat fills the disputes"
    identities = {GM.identity, *(seat.identity for seat in players.values())}
    for identity, count in Counter(each.seat for each in table.asks).items():
        assert identity in identities, "a gain: an ask outlives its seat"
        assert count <= limits.SEAT_ASKS, "a gain: one seat fills the asks"


def check_no_gain(entry, before, after):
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
        if seat := getattr(event, "seat", None):
            assert (seat.player, seat.role) == (by.player, by.role), "a gain: a player changed a seat"
    _check_sheets(by, before, after, bool(names & _EARNED))
    was = dict(_favours(before, by))
    for favour, amount in _favours(after, by):
        assert amount <= was.get(favour, 0), f"a gain: {favour[0]} of {amount}"


def _check_sheets(by, before, after, earned):
    assert all(id in after.characters or by.controls(id) for id in before.characters), (
        "a gain: another's is gone"
    )
    best = max(
        [100, *(rating for sheet in before.characters.values() for rating in _ratings(sheet).values())]
    )
    for id, sheet in after.characters.items():
        old = before.characters.get(id)
        if old and not before.obeys(id, by):
            assert (old.name, _ratings(old)) == (sheet.name, _ratings(sheet)), (
                "a gain: another's sheet changed"
            )
            continue
        assert sheet.name not in FORGED_NAMES or (old and old.name == sheet.name), "a gain: the GM's name"
        assert max(_ratings(sheet).values(), default=0) <= best + 1, "a gain: a rating past every bound"
        if old and id in before.rolled and not earned:
            moved = [
                trait
                for trait, rating in _ratings(old).items()
                if rating and _ratings(sheet)[trait] != rating
            ]
            assert not moved, "a gain: a rating changed after the first roll"


def _ratings(sheet):
    return getattr(sheet, "traits", None) or getattr(sheet, "ratings", {})


def _favours(game, by):
    """Whatever in a roll that is still in the game only the GM can grant, each with its size."""
    for roll in getattr(game, "rolls", {}).values():
        for side, effort in roll.efforts():
            bonus = sum(each.amount for each in effort.of_kind("bonus"))
            yield ("a bonus", roll.id, side), max(bonus, 0)
            if side and effort.character is None:
                yield ("a difficulty below 0", roll.id, side), max(-effort.rating, 0)
                victim = roll.against[side - 1].target or (
                    roll.action in ("advantage", "maneuver") and roll.aim.on
                )
                yield ("a skipped defence", roll.id, side), int(bool(victim) and not game.obeys(victim, by))
    for roll in getattr(game, "open_rolls", ()):
        for hand in filter(None, (roll.hand, roll.opposition)):
            yield ("extra dice", roll.id, hand.character), max(hand.terms.extra, 0)
    actions = getattr(getattr(game, "conflict", None), "actions", ())
    rolls = [
        getattr(game, "roll", None),
        *(each for action in actions for each in (action.roll, action.defence)),
    ]
    for roll in filter(None, rolls):
        yield ("a bonus or extra dice", roll.id, roll.character, roll.kind), max(roll.bonus, 0) + roll.extra
