"""A ruling costs by its own reach, however far an earlier one reached."""

from functools import partial
from pathlib import Path

from eventsourcing.persistence import StoredEvent
from games import grown
from measuring import in_turns, milliseconds, report, timed

import fatelog


def shallow_after_deep(folder: Path, entries: int) -> None:
    plain, ruled = (grown(folder / f"ruling-{name}.sqlite", entries) for name in ("plain", "deep"))
    with fatelog.open(ruled) as store:
        store.load("bench").send("insert after 5 because forgotten mending with npc Latecomer")
    stored = {}

    def shallow(path: Path | str) -> float:
        """From a cold store. The undo leaves the next round the same to do."""
        with fatelog.open(path) as store:
            campaign = store.load("bench")
            line = f"insert after {entries - 2} because forgotten mending with npc Bystander"
            seconds = timed(partial(campaign.send, line))
            stored[path] = sum(len(row.state) for row in _last_rows(campaign))
            campaign.send("undo")
        return seconds

    alone, after = in_turns(7, partial(shallow, plain), partial(shallow, ruled))
    title = f"A ruling 2 steps back, after one of {entries:,} steps and after none"
    report(f"{title}: time", milliseconds(after, alone), after / alone, most=2)
    report(
        f"{title}: bytes", f"{stored[ruled]:,} and {stored[plain]:,}", stored[ruled] / stored[plain], most=2
    )


def _last_rows(campaign: fatelog.Campaign) -> list[StoredEvent]:
    rows = next(campaign._repository.entries.rows(campaign.head, campaign.head))
    return [*rows.log, *rows.events]
