"""What must balance after every entry: no number moves except by an event that gives the amount."""

from collections import Counter

from fatelog.domain.rulesets.fate_common.pieces import GM
from fatelog.domain.shared.offstage import recall

_SIGNS = {
    "FatePointGained": ("fate_points", 1),
    "FatePointSpent": ("fate_points", -1),
    "FatePointLost": ("fate_points", -1),
    "XPAwarded": ("earned", 1),
    "StartingXPLost": ("earned", -1),
    "XPSpent": ("spent", 1),
    "XPRefunded": ("spent", -1),
}


def check_books(repository, before, entry, after):
    moved = Counter()
    for event, _ in entry.events:
        name = type(event).__name__
        if name in _SIGNS:
            account, sign = _SIGNS[name]
            moved[getattr(event, "holder", None) or event.character, account] += sign * event.amount
        elif name == "XPCorrected":
            moved.update({(event.character, "earned"): event.earned, (event.character, "spent"): event.spent})
    opening = _balances(before)
    for retiree in before.retired:
        opening |= _balances(recall(before, retiree.id)) if retiree.id in after.characters else {}
    for account, balance in _balances(after).items():
        assert balance == opening.get(account, 0) + moved[account], f"the books do not balance: {account}"
        assert balance >= 0, f"{account} is overdrawn"
    if repository.started.mechanics == "pool":
        for character in after.characters.values():
            view = repository.plugin.character(after, character)
            assert all(0 <= bar.current <= bar.max for bar in (view.hp, view.mp, view.sp)), "a bar overflows"


def _balances(game):
    balances = {
        (character.id, account): getattr(character, account)
        for character in game.characters.values()
        for account in ("fate_points", "earned", "spent")
        if hasattr(character, account)
    }
    if getattr(game, "gm_points", None) is not None:
        balances[GM, "fate_points"] = game.gm_points
    return balances
