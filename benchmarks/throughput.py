"""Replay and durable commands, beside the alternatives."""

import cProfile
import pstats
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from games import commit, context_of, grown, lines
from measuring import in_turns, milliseconds, report, timed
from stock import StockCampaign, application, bare_sqlite

import fatelog
from fatelog.domain.core.seat import GM


def replay(folder: Path, entries: int) -> None:
    store = fatelog.open(grown(folder / "replay.sqlite", entries))
    campaign = store.load("bench")
    repository = campaign._repository
    events = [msgspec.to_builtins(record.data) for record in repository.entries.events(1, entries)]
    stock, aggregate = application(folder / "stock-replay.sqlite"), StockCampaign()
    for fields in events:
        aggregate.record(fields)
    stock.save(aggregate)

    def from_the_first_event() -> Any:
        return repository.states.replay(
            repository.states.opening, repository.entries.events(1, entries), gm=True
        )[0]

    assert from_the_first_event() == campaign._view().game
    ours, theirs = in_turns(
        7, partial(timed, from_the_first_event), lambda: timed(lambda: stock.repository.get(aggregate.id))
    )
    rates = f"{len(events) / ours:,.0f} and {len(events) / theirs:,.0f} events/s"
    report("Replay from storage, against the stock style", rates, theirs / ours, least=4)


def durable(folder: Path, rounds: int, each: int = 200) -> None:
    script = list(islice(lines(), rounds * each))
    scratch = fatelog.open(":memory:").start("bench", "accelerated")
    events = [scratch.send(line).events for line in script]
    plain, replying = (
        fatelog.open(folder / name).start("bench", "accelerated") for name in ("a.sqlite", "b.sqlite")
    )
    stock, aggregate = application(folder / "stock.sqlite"), StockCampaign()
    bare = bare_sqlite(folder / "bare.sqlite")

    def save_stock(index: int) -> None:
        for fields in events[index]:
            aggregate.record(fields)
        stock.save(aggregate)

    def save_bare(index: int) -> None:
        with bare:
            bare.executemany(
                "INSERT INTO events VALUES (?)", [(msgspec.json.encode(e),) for e in events[index]]
            )

    def measure(save: Callable[[int], object]) -> Callable[[], float]:
        indexes = iter(range(len(script)))
        return lambda: timed(lambda: [save(index) for index in islice(indexes, each)]) / each

    unsaved = fatelog.open(":memory:").start("bench", "accelerated")
    savers = (
        lambda index: commit(plain, script[index]),
        lambda index: replying.send(script[index]),
        lambda index: commit(unsaved, script[index]),
        save_stock,
        save_bare,
    )
    ours, sent, rules, theirs, raw = in_turns(rounds, *map(measure, savers))
    report(
        "Durable commands, against the stock style",
        f"{1 / ours:,.0f} and {1 / theirs:,.0f} a second",
        theirs / ours,
        least=1,
    )
    report(
        "The same through `send`, with the reply's sentences and debts",
        f"{1 / sent:,.0f} a second",
        theirs / sent,
    )
    report(
        "Durable commands, against bare sqlite3", f"{1 / ours:,.0f} and {1 / raw:,.0f} a second", raw / ours
    )

    report("Of a durable command, parsing, rules and hashing", milliseconds(rules, ours), rules / ours)


def in_memory(commands: int) -> None:
    campaign = fatelog.open(":memory:").start("bench", "accelerated")
    repository = campaign._repository
    contexts = []
    for line in islice(lines(), commands):
        context = context_of(campaign)
        contexts.append((context.log.aggregate(GM), context, line))
        commit(campaign, line)

    def decide_all() -> None:
        for aggregate, context, line in contexts:
            parsed, bound = context.bind(repository.grammar.parse(line), aggregate.game)
            aggregate.decide(bound.request(parsed))

    (seconds,) = in_turns(5, partial(timed, decide_all))
    print(f"\nIn memory, parsed and decided: {commands / seconds:,.0f} commands a second. By own time:\n")
    with cProfile.Profile() as profile:
        decide_all()
    stats = pstats.Stats(profile).get_stats_profile()
    for name, each in sorted(stats.func_profiles.items(), key=lambda item: -item[1].tottime)[:6]:
        print(f"    {each.tottime / stats.total_tt:5.1%}  {name}  {Path(each.file_name).name.strip('~')}")
