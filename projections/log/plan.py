"""What a ruling does to later play, in a few sentences that put the big things first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from fatelog.domain.core import Seat, listing
from fatelog.domain.language.binding import spell
from fatelog.domain.language.scope import Scope
from fatelog.domain.table.history import Overruled

from ..core.plugin import RuleSetPlugin
from .retelling import Narrated, Retelling

_TOLD = 3
"""How many things of a kind are spelled out. The rest are counted."""


class Supplied(Struct, frozen=True):
    """A step that mending adds, or puts in place of an answer that no longer fits."""

    step: str
    after: str | None
    """The step that it follows. None if it takes the place of the step with its number."""
    text: str
    line: str | None
    """None if it is secret."""
    alternatives: tuple[str, ...]
    """For the GM: the other lines that would settle the same decision."""


def supplied(
    plugin: RuleSetPlugin[Any], ruling: Overruled, now: Retelling, viewer: Seat
) -> tuple[Supplied, ...]:
    return tuple(
        Supplied(
            each.step,
            each.after,
            told.text,
            told.step.parsed.line if viewer.hears(told.step.audience) else None,
            _alternatives(plugin, told) if viewer.gm else (),
        )
        for each in ruling.supplied
        if (told := now.get(each.step))
    )


def _alternatives(plugin: RuleSetPlugin[Any], told: Narrated) -> tuple[str, ...]:
    command, scope = told.step.parsed.command, Scope(plugin.rules, told.before)
    for owed in plugin.rules.owed(told.before):
        way = owed.commands[0]
        if type(way) is type(command) and getattr(way, "actor", None) == getattr(command, "actor", None):
            return tuple(spell(each, scope) for each in owed.commands[1:])
    return ()


def plan(
    plugin: RuleSetPlugin[Any], ruling: Overruled, was: Retelling, now: Retelling, viewer: Seat
) -> tuple[str, ...]:
    sentences = list(_headlines(plugin, was.values(), now.values(), viewer))
    if not (ruling.supplied or ruling.lapsed or ruling.waived):
        return tuple(sentences)
    sentences += _counted(
        ruling.dropped, "Entry {} can no longer happen.", "Entries {} can no longer happen."
    )
    visible = [each for each in ruling.supplied if now[each.step].text]
    for each in visible[:_TOLD]:
        text = now[each.step].text
        sentences.append(
            f"This is supplied after entry {each.after}: {text}"
            if each.after
            else f"This is supplied in place of entry {each.step}: {text}"
        )
    more = [each.step for each in ruling.supplied if each not in visible[:_TOLD]]
    sentences += _counted(more, "Step {} is supplied.", "Steps {} are supplied.")
    sentences += _counted(
        ruling.lapsed, "Entry {} has nothing left to answer.", "Entries {} have nothing left to answer."
    )
    sentences += _counted(ruling.waived, "Entry {} stands with a waiver.", "Entries {} stand with a waiver.")
    return tuple(sentences)


def _counted(steps: Iterable[str], one: str, several: str) -> list[str]:
    steps = list(steps)
    named = steps if len(steps) <= 2 * _TOLD else [*steps[:_TOLD], f"{len(steps) - _TOLD} more"]
    return [(one if len(steps) == 1 else several).format(listing(named))] if steps else []


def _headlines(
    plugin: RuleSetPlugin[Any], was: Iterable[Narrated], now: Iterable[Narrated], viewer: Seat
) -> Iterator[str]:
    headlines, names = plugin.narrator.headlines, {}

    def count(story: Iterable[Narrated]) -> Counter[tuple[Any, ...]]:
        found: Counter[tuple[Any, ...]] = Counter()
        for told in story:
            for event, audience in told.step.events:
                who = told.before.characters.get(getattr(event, "character", ""))
                if who and type(event) in headlines and viewer.hears(audience):
                    names[who.id] = who
                    found[type(event), who.id, told.before.scene] += 1
        return found

    old, new, gravity = count(was), count(now), list(headlines)
    changed = [*((key, 0) for key in new - old), *((key, 1) for key in old - new)]
    changed.sort(key=lambda each: (gravity.index(each[0][0]), not names[each[0][1]].pc))
    for (kind, id, scene), lost in changed[: 2 * _TOLD]:
        yield headlines[kind][lost].format(
            name=names[id].name, where=f"in {scene}" if scene else "between scenes"
        )
