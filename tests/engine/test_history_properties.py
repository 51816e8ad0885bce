"""Properties of history, over random legal play of every rule set."""

import random
from collections import deque
from contextlib import suppress

import msgspec
import pytest
from msgspec.structs import replace

import fatelog
from fatelog.domain.campaign.decider import decide
from fatelog.domain.campaign.step import evolve
from fatelog.domain.core.seat import GM, ONLOOKER
from fatelog.domain.language.binding import bind, spell
from fatelog.domain.language.scope import Scope
from simulation.director import Director
from simulation.gambler import HISTORY, RULE_SETS, Gambler
from simulation.world import TRACEABLE, Action
from support.viewer import all_that_is_readable

pytestmark = [pytest.mark.parametrize("seed", range(2)), pytest.mark.parametrize("rules", RULE_SETS)]


def games(campaign):
    return campaign._view().game, campaign.as_spectator()._view().game


def played(rules, seed, entries=90):
    """A campaign of legal play with no rewinds, and the source of chance that made it."""
    chance = random.Random(f"{rules} {seed}")
    gambler, campaign = Gambler(rules, chance), fatelog.open(":memory:", seed=seed).start("g", rules)
    gambler.faithful = min(gambler.faithful, entries // 2)
    while campaign.head < entries:
        request = gambler.request(campaign) if chance.random() < 0.95 else f"note {gambler.text()} hidden"
        if not (isinstance(request, str) and HISTORY.match(request)):
            with suppress(fatelog.FatelogError):
                campaign.send(request)
    return campaign, chance


def with_rewinds(rules, seed):
    director = Director(rules, seed)
    for _ in range(250):
        if (action := director.action()).kind == "send":
            director.world.play(action)
    director.world.play(Action("send", "note word0x hidden"))
    return director.world


def test_a_fold_from_zero_equals_the_live_game_and_each_snapshot(rules, seed, monkeypatch):
    monkeypatch.setattr("fatelog.engine.storage.states.SNAPSHOT_EVERY", 25)
    world = with_rewinds(rules, seed)
    repository = world.clients[0]._repository
    for viewer, live in zip((GM, ONLOOKER), games(world.clients[0]), strict=True):
        events = [each for entry in world.clients[0]._view().log.story() for each in entry.events]
        assert evolve(repository.states.opening, events, viewer) == live
        snapshots = world.recorder.select_events(repository.snapshots.stream(viewer.gm))
        assert snapshots
        for snapshot in snapshots:
            assert (
                repository.snapshots.decode(snapshot)
                == world.replayed[snapshot.originator_version][not viewer.gm]
            )


def test_each_undo_returns_exactly_the_game_before(rules, seed):
    campaign, _ = played(rules, seed)
    moves = [entry.number for entry in campaign.log(1) if entry.changes_game]
    before = {number: games_at(campaign, number - 1) for number in moves}
    for number in reversed(moves):
        campaign.send("undo")
        assert games(campaign) == before[number]


def games_at(campaign, number):
    return campaign._view(number).game, campaign.as_spectator()._view(number).game


def rulings(campaign, chance, wanted=9):
    """Makes rulings of each kind, one at a time, and gives each with its target and its new line."""
    steps = list(campaign._view().log.steps())
    for _ in range(500):
        target, other = chance.choice(steps), chance.choice(steps)
        line = spell(other.parsed.command, waiver=other.parsed.waiver)
        kind = ("strike", "replace", "insert")[wanted % 3]
        verb = "insert after" if kind == "insert" else "overrule"
        try:
            entry = campaign.send(
                f"{verb} {target.number} because test dropping" + f" with {line}" * (kind != "strike")
            )
        except fatelog.Refused:
            continue
        assert entry.difference.rejudged == (), (
            "deciding a step again, with nothing changed, gave other events"
        )
        yield entry, kind, target, line
        if not (wanted := wanted - 1):
            return
    raise AssertionError("too few rulings could be made")


def test_an_overrule_then_an_undo_changes_nothing(rules, seed):
    campaign, chance = played(rules, seed)
    before, log = games(campaign), list(campaign.log())
    for _ in rulings(campaign, chance):
        campaign.send("undo")
        assert games(campaign) == before
        assert list(campaign.log(0, len(log))) == log


def test_an_overrule_ends_where_the_corrected_script_does_with_the_same_dice(rules, seed):
    campaign, chance = played(rules, seed)
    original = list(campaign._view().log.steps())
    for entry, kind, target, line in rulings(campaign, chance):
        script = [(step.number, spell(step.parsed.command, waiver=step.parsed.waiver)) for step in original]
        at = next(index for index, (number, _) in enumerate(script) if number == target.number)
        script[at : at + 1] = {
            "strike": [],
            "replace": [(target.number, line)],
            "insert": [script[at], (f"{entry.number}.1", line)],
        }[kind]
        dropped = {each.step for each in entry.difference.dropped}
        replayed = {step.number: step for step in campaign._view().log.steps()}
        require_dice_kept(original, replayed)
        corrected = [each for each in script if each[0] not in dropped]
        assert campaign._view().game == play_afresh(campaign._repository, corrected, replayed)
        campaign.send("undo")


def require_dice_kept(original, replayed):
    for step in original:
        old = {(t.character, t.purpose, t.sides): t.faces for t in reversed(step.throws)}
        for throw in replayed[step.number].throws if step.number in replayed else ():
            kept = old.pop((throw.character, throw.purpose, throw.sides), ())
            assert throw.faces[: len(kept)] == kept[: len(throw.faces)]


def play_afresh(repository, script, replayed):
    """Play lines under the step numbers that they had, so that ids and references need no translating."""
    faces = deque()
    game = repository.states.opening
    for number, line in script:
        faces.extend(face for throw in replayed[number].throws for face in throw.faces)
        order = repository.grammar.parse(line)
        order = replace(order, command=bind(order.command, Scope(repository.rules, game), GM))
        _, game = decide(
            repository.rules, game, order, number=number, origin=0, by=GM, roller=lambda _: faces.popleft()
        )
        assert not faces
    return game


def test_an_export_then_an_import_gives_the_same_projections_and_head(rules, seed):
    campaign = with_rewinds(rules, seed).clients[0]
    copy = fatelog.open(":memory:").restore(campaign.export())
    assert copy.verify() == campaign.verify()
    assert all_that_is_readable(copy) == all_that_is_readable(campaign)
    assert all_that_is_readable(copy.as_spectator()) == all_that_is_readable(campaign.as_spectator())


def test_changing_a_secret_changes_nothing_that_a_player_can_read(rules, seed):
    world = with_rewinds(rules, seed)
    assert world.secrets

    def replayed(rating, disguise):
        campaign = world.store().start(f"sim {rating}", rules)
        for action, _ in world.sent:
            world.dice.seed(action.dice)
            text = TRACEABLE.sub(
                lambda f: disguise + f[0] if f[0] in world.secrets else f[0],
                msgspec.json.encode(action.request),
            )
            campaign.as_player(action.player).send(msgspec.json.decode(text))
        trait = campaign._view().scope.things("trait")[0].id
        campaign.send(f"npc Lurker {trait} {rating} hidden")
        campaign.send(
            f"overrule {campaign.head} because stronger with npc Lurker {trait} {rating + 1} hidden"
        )
        campaign.send("seat Zed")
        campaign._repository.name = "sim"
        return all_that_is_readable(campaign), all_that_is_readable(campaign.as_player("Zed"))

    (gm, player), (other_gm, other_player) = replayed(1, b""), replayed(4, b"other")
    assert gm != other_gm
    assert player == other_player
