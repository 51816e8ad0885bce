"""Telling a front end how far a long job has come."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Given how much is done, and of how much. A job of several passes counts each from the start."""


def unwatched(done: int, total: int) -> None:
    return None


def counted(items: Iterable[T], total: int, progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items, 1):
        yield item
        progress(min(done, total), total)
