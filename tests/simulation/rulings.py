"""Ordinary rulings on the first of three game sessions, and what mending makes of the other two.

For the figures in docs/history.md: cd tests && python -m simulation.rulings --rulings 160
"""

import argparse
import re
from collections import Counter
from statistics import median

import msgspec

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.campaign.vocabulary import vocabulary
from fatelog.engine.history.replay import is_landmark
from simulation.evenings import group_for
from simulation.gambler import RULE_SETS
from support.transfer import played_back

KINDS = ("strike", "skill", "insert", "rating")
_BOUGHT = ("Invoke", "Reroll", "IntendAttack")


class Result(msgspec.Struct):
    line: str
    later: int
    """Steps of the second and third game sessions."""
    dropped: int
    lapsed: int
    supplied: int


def candidate(group, steps, kind):
    """A ruling of this kind, which the rules may yet refuse."""
    pick = group.random.choice
    rated = re.compile(rf"\b({'|'.join(group.traits)})\b( \d+)?")
    if kind == "insert":
        return f"insert after {pick(steps).number} because forgot mending with {pick(group.insertions())}"
    if kind == "strike":
        bought = [step for step in steps if type(step.parsed.command).__name__ in _BOUGHT]
        return bought and f"overrule {pick(bought).number} because unfair mending"
    fits = [
        step
        for step in steps
        if rated.search(step.parsed.line)
        and (step.parsed.line.startswith("npc") if kind == "rating" else " with " in step.parsed.line)
    ]
    step = pick(fits)
    found = pick(list(rated.finditer(step.parsed.line)))
    if kind == "rating":
        rating = int(found[2])
        change = f"{found[1]} {max(0, rating + pick([-1, 1]) * max(1, rating // 3))}"
    else:
        change = pick([each for each in group.traits if each != found[1]])
    line = step.parsed.line[: found.start()] + change + step.parsed.line[found.end() :]
    return f"overrule {step.number} because mistaken mending with {line}"


def rulings(rules, seed, count, check=True):
    """Make rulings on one generated game, each undone before the next."""
    group = group_for(rules, seed)
    campaign = group.campaign
    steps = list(campaign._view().log.steps())
    second = next(int(event["step"]) for event in campaign.events() if event["session"] == 2)
    first = [step for step in steps if entry_of(step.number) < second]
    later = {step.number for step in steps[len(first) :]}
    made = 0
    for attempt in range(50 * count):
        line = candidate(group, first, KINDS[made % len(KINDS) if attempt % 20 < 19 else 1])
        if not line or not (ruling := group.attempt(line)):
            continue
        standing = {step.number for step in campaign._view().log.steps()}
        assert all(step.number in standing for step in steps if is_landmark(step)), f"{line} loses a scene"
        found = ruling.difference
        assert found.rejudged == (), f"{line} decides {found.rejudged} otherwise with nothing changed"
        if check:
            played_back(campaign)
            for seat in (campaign, campaign.as_player("Ana")):
                require_events_agree(seat)
        lost = (sum(each.step in later for each in gone) for gone in (found.dropped, found.lapsed))
        yield Result(f"{rules}, seed {seed}: {line}", len(later), *lost, len(found.supplied))
        campaign.send("undo")
        if (made := made + 1) == count:
            return
    raise AssertionError("too few rulings could be made")


def require_events_agree(seat):
    view = seat._view()
    kinds = vocabulary(view.log.rules).events

    def evolve(game, event):
        return msgspec.convert(event, kinds[event["type"]]).evolve(game)

    assert seat.project(view.opening, evolve) == view.game, "folding the events gives another game"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", default=RULE_SETS)
    parser.add_argument("--rulings", type=int, default=100, help="For each rule set, 20 to a game.")
    parser.add_argument(
        "--unchecked", action="store_true", help="Leave out the script and the events, for speed."
    )
    options = parser.parse_args()
    print("| Rules | Rulings | Later steps | Mended | Median lost | Most dropped | Most dropped or lapsed |")
    print("|---" * 7 + "|")
    for rules in options.rules:
        games = range(-(-options.rulings // 20))
        found = [each for seed in games for each in rulings(rules, seed, 20, not options.unchecked)]
        most = Counter({each.line: each.dropped / each.later for each in found}).most_common(1)[0]
        print(
            f"| `{rules}` | {len(found):,} | {median(each.later for each in found):.0f} "
            f"| {sum(bool(each.supplied or each.lapsed or each.dropped) for each in found) / len(found):.0%} "
            f"| {median(each.dropped + each.lapsed for each in found):g} | {most[1]:.1%} "
            f"| {max((each.dropped + each.lapsed) / each.later for each in found):.1%} |",
            flush=True,
        )
        if most[1] > 0.05:
            print(f"Over 5%: {most[0]}")


if __name__ == "__main__":
    main()
