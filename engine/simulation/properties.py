"""Properties of history, each checked over random legal play of one rule set."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from random import Random

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.campaign.decider import decide
from fatelog.domain.campaign.step import Step, evolve
from fatelog.domain.core import AnyGame
from fatelog.domain.core.field_types import Number
from fatelog.domain.core.fields import sheet_fields
from fatelog.domain.core.seat import GM, ONLOOKER
from fatelog.domain.language.binding import bind, spell
from fatelog.domain.language.scope import Scope

from .. import api
from ..api import Campaign, Entry
from ..storage.repository import CampaignRepository
from .director import Director
from .gambler import HISTORY, Gambler, Games
from .readable import all_that_is_readable
from .world import TRACEABLE, Action, World

_ENTRIES = 90
_RULINGS = 9


class Trial(Struct, frozen=True):
    """A rule set, and what its random games are made from."""

    rules: str
    games: Games
    seed: int
    world: type[World] = World

    def without_rewinds(self) -> tuple[Campaign, Random]:
        """A campaign, and the source of chance that made it."""
        chance = Random(f"{self.rules} {self.seed}")
        gambler = Gambler(self.games, chance)
        campaign = api.open(":memory:", seed=self.seed).start("g", self.rules)
        gambler.faithful = min(gambler.faithful, _ENTRIES // 2)
        while campaign.head < _ENTRIES:
            request = gambler.request(campaign) if chance.random() < 0.95 else f"note {gambler.text()} hidden"
            if not (isinstance(request, str) and HISTORY.match(request)):
                with suppress(api.FatelogError):
                    campaign.send(request)
        return campaign, chance

    def with_rewinds(self) -> World:
        director = Director(self.rules, self.games, self.seed, self.world)
        for _ in range(250):
            if (action := director.action()).kind == "send":
                director.world.play(action)
        director.world.play(Action("send", "note word0x hidden"))
        return director.world


def _games(campaign: Campaign, at: int | None = None) -> tuple[AnyGame, AnyGame]:
    return campaign._view(at).game, campaign.as_spectator()._view(at).game


def a_fold_from_zero_equals_the_live_game_and_each_snapshot(trial: Trial) -> int:
    """Gives the number of snapshots that it compared."""
    world, compared = trial.with_rewinds(), 0
    repository = world.clients[0]._repository
    events = [each for entry in world.clients[0]._view().log.story() for each in entry.events]
    for viewer, live in zip((GM, ONLOOKER), _games(world.clients[0]), strict=True):
        assert evolve(repository.states.opening, events, viewer) == live, "the events give another game"
        # A short game may have earned no snapshot, so one is made of its end.
        (last, _) = repository.snapshots.rows(1, live, live)
        assert repository.snapshots.decode(last) == live, "the state does not come back from JSON as it was"
        for snapshot in world.recorder.select_events(repository.snapshots.stream(viewer.gm)):
            then = world.replayed[snapshot.originator_version][not viewer.gm]
            assert repository.snapshots.decode(snapshot) == then, "a snapshot differs from the game"
            compared += 1
    return compared


def each_undo_returns_exactly_the_game_before(trial: Trial) -> None:
    campaign, _ = trial.without_rewinds()
    moves = [entry.number for entry in campaign.log(1) if entry.changes_game]
    before = {number: _games(campaign, number - 1) for number in moves}
    for number in reversed(moves):
        campaign.send("undo")
        assert _games(campaign) == before[number], f"undoing entry {number} leaves a trace"


def _line(step: Step) -> str:
    return spell(step.parsed.command, waiver=step.parsed.waiver)


def _rulings(campaign: Campaign, chance: Random) -> Iterator[tuple[Entry, str, Step, str]]:
    """Makes rulings of each kind, one at a time, and gives each with its kind, its target and its new line."""
    steps, wanted = list(campaign._view().log.steps()), _RULINGS
    for _ in range(500):
        target, line = chance.choice(steps), _line(chance.choice(steps))
        kind = ("strike", "replace", "insert")[wanted % 3]
        verb = "insert after" if kind == "insert" else "overrule"
        try:
            entry = campaign.send(
                f"{verb} {target.number} because test dropping" + f" with {line}" * (kind != "strike")
            )
        except api.Refused as error:
            assert error.code != "rules_changed", (
                "deciding a step again, with nothing changed, gave other events"
            )
            continue
        assert entry.difference and entry.difference.rejudged == (), (
            "deciding a step again, with nothing changed, gave other events"
        )
        yield entry, kind, target, line
        if not (wanted := wanted - 1):
            return
    raise AssertionError("too few rulings could be made")


def an_overrule_then_an_undo_changes_nothing(trial: Trial) -> None:
    campaign, chance = trial.without_rewinds()
    before, log = _games(campaign), list(campaign.log())
    for entry, *_ in _rulings(campaign, chance):
        campaign.send("undo")
        assert _games(campaign) == before, f"undoing `{entry.line}` leaves another game"
        assert list(campaign.log(0, len(log))) == log, f"undoing `{entry.line}` leaves another log"


def an_overrule_ends_where_the_corrected_script_does_with_the_same_dice(trial: Trial) -> None:
    campaign, chance = trial.without_rewinds()
    original = list(campaign._view().log.steps())
    for entry, kind, target, line in _rulings(campaign, chance):
        script = [(step.number, _line(step)) for step in original]
        at = next(index for index, (number, _) in enumerate(script) if number == target.number)
        script[at : at + 1] = {
            "strike": [],
            "replace": [(target.number, line)],
            "insert": [script[at], (f"{entry.number}.1", line)],
        }[kind]
        dropped = {each.step for each in entry.difference.dropped} if entry.difference else set()
        replayed = {step.number: step for step in campaign._view().log.steps()}
        _require_dice_kept(original, replayed)
        corrected = [each for each in script if each[0] not in dropped]
        afresh = _play_afresh(campaign._repository, corrected, replayed)
        assert campaign._view().game == afresh, f"`{entry.line}` ends in another game"
        campaign.send("undo")


def _require_dice_kept(original: Iterable[Step], replayed: Mapping[str, Step]) -> None:
    for step in original:
        old = {(t.character, t.purpose, t.sides): t.faces for t in reversed(step.throws)}
        for throw in replayed[step.number].throws if step.number in replayed else ():
            kept = old.pop((throw.character, throw.purpose, throw.sides), ())
            assert throw.faces[: len(kept)] == kept[: len(throw.faces)], "a replay rolled again"


def _play_afresh(
    repository: CampaignRepository, script: Iterable[tuple[str, str]], replayed: Mapping[str, Step]
) -> AnyGame:
    """Play lines under the step numbers that they had, so that ids and references need no translating."""
    faces: deque[int] = deque()
    game = repository.states.opening
    for number, line in script:
        faces.extend(face for throw in replayed[number].throws for face in throw.faces)
        parsed = repository.grammar.parse(line)
        parsed = replace(parsed, command=bind(parsed.command, Scope(repository.rules, game), GM))
        _, game = decide(
            repository.rules, game, parsed, number=number, origin=0, by=GM, roller=lambda _: faces.popleft()
        )
        assert not faces, f"`{line}` rolls fewer dice than it did"
    return game


def an_export_then_an_import_gives_the_same_projections_and_head(trial: Trial) -> None:
    campaign = trial.with_rewinds().clients[0]
    copy = api.open(":memory:").restore(campaign.export())
    assert copy.verify() == campaign.verify(), "the copy has another head"
    for one, other in ((copy, campaign), (copy.as_spectator(), campaign.as_spectator())):
        assert all_that_is_readable(one) == all_that_is_readable(other), "the copy reads otherwise"


def _hide_a_sheet(campaign: Campaign, rating: int) -> None:
    """In a game that has hidden sheets, make one whose numbers depend on `rating`."""
    try:
        campaign.send("npc Lurker hidden")
    except api.FatelogError:
        return
    view = campaign._view()
    sheet = next(each for each in view.game.characters.values() if each.name == "Lurker")
    for at in sheet_fields(view.log.rules.fields, view.game, sheet):
        if isinstance(at.type, Number) and not at.field.public and at.type.least < at.type.most:
            with suppress(api.Refused):
                campaign.send(f"adjust Lurker {at.path} {at.type.least + (rating > 1)} because secret")
            return


def changing_a_secret_changes_nothing_that_a_player_can_read(
    trial: Trial, hide: Callable[[Campaign, int], None] = _hide_a_sheet
) -> None:
    world = trial.with_rewinds()

    def replayed(rating: int, disguise: bytes) -> tuple[bytes, bytes]:
        campaign = world.store().start(f"sim {rating}", trial.rules)
        for action, _ in world.sent:
            world.dice.seed(action.dice)
            text = TRACEABLE.sub(
                lambda found: disguise + found[0] if found[0] in world.secrets else found[0],
                msgspec.json.encode(action.request),
            )
            campaign.as_player(action.player).send(msgspec.json.decode(text))
        hide(campaign, rating)
        campaign.send("seat Zed")
        campaign._repository.name = "sim"
        return all_that_is_readable(campaign), all_that_is_readable(campaign.as_player("Zed"))

    (gm, player), (other_gm, other_player) = replayed(1, b""), replayed(4, b"other")
    assert gm != other_gm, "the game has no secret to change"
    assert player == other_player, "a player can tell two secrets apart"


PROPERTIES: tuple[Callable[[Trial], object], ...] = (
    a_fold_from_zero_equals_the_live_game_and_each_snapshot,
    each_undo_returns_exactly_the_game_before,
    an_overrule_then_an_undo_changes_nothing,
    an_overrule_ends_where_the_corrected_script_does_with_the_same_dice,
    an_export_then_an_import_gives_the_same_projections_and_head,
    changing_a_secret_changes_nothing_that_a_player_can_read,
)
