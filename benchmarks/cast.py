"""What history costs in a campaign that has gathered ten times the entries and ten times the cast."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from games import OPENING, SCENE, grown
from measuring import cpu_timed, in_turns, milliseconds, report

import fatelog

_SCENES_AN_NPC = 7


def gathering() -> Iterator[str]:
    """The endless game, with a slip that is undone in each scene. Now and then come an NPC and a ruling."""
    yield from OPENING
    for scene in count():
        yield from (*SCENE, "give Jun 1", "undo")
        if scene % _SCENES_AN_NPC == 0:
            name = f"Guard{scene}"
            yield from (f"npc {name} quick 1 @n{scene}", f'{name}: aspect "Sworn to Gate {scene}"')
            yield from (
                f'{name}: aspect "Owes {scene} Coins"',
                f'{name}: stunt "Pike" +2 to attack with quick',
            )
            yield f"overrule @n{scene} because stronger with npc {name} quick 2"


def _grown(folder: Path, npcs: int) -> Path | str:
    return grown(
        folder / f"cast-{npcs}.sqlite", 1 + len(OPENING) + npcs * (_SCENES_AN_NPC * 33 + 5), gathering()
    )


ACTIONS: dict[str, Callable[[fatelog.Campaign], object]] = {
    "The latest 20 causes of `why`": lambda campaign: campaign.why("Mira", "fate_points", limit=20),
    "A preview": lambda campaign: campaign.preview("give Mira 1"),
    "A log page that holds undos": lambda campaign: list(campaign.log(campaign.head - 50)),
    "An undo": lambda campaign: campaign.send("undo"),
}


def _measured(campaign: fatelog.Campaign, action: Callable[[fatelog.Campaign], object]) -> float:
    campaign.run("\n".join([*SCENE, "give Jun 1", "undo"]))
    campaign.send("give Jun 1")
    return cpu_timed(partial(action, campaign))


def history(folder: Path, npcs: int) -> None:
    """Each is timed after another scene has been played, in a process that has the campaign open."""
    paths = _grown(folder, 10 * npcs), _grown(folder, npcs)
    with fatelog.open(paths[0]) as large, fatelog.open(paths[1]) as usual:
        campaigns = large.load("bench"), usual.load("bench")
        for name, action in ACTIONS.items():
            big, small = in_turns(15, *(partial(_measured, each, action) for each in campaigns))
            report(
                f"{name} with {10 * npcs} NPCs, against {npcs}", milliseconds(big, small), big / small, most=2
            )
        big, small = in_turns(5, *(partial(_undoing_a_scene, each) for each in campaigns))
        report(
            "An undo of a scene's start, which any sheet may show",
            milliseconds(big, small),
            big / small,
            most=2,
        )
    for title, path, rounds in (("changes often", "fate_points", 9), ("never changes", "name", 1)):
        big, small = in_turns(rounds, *(partial(_first_why, each, path) for each in paths))
        report(
            f"A process's first `why`, of a value that {title}", milliseconds(big, small), big / small, most=2
        )


def _undoing_a_scene(campaign: fatelog.Campaign) -> float:
    campaign.send("scene Elsewhere")
    return cpu_timed(partial(campaign.send, "undo"))


def _first_why(location: Path | str, path: str) -> float:
    with fatelog.open(location) as store:
        return cpu_timed(lambda: store.load("bench").why("Mira", path, limit=20))
