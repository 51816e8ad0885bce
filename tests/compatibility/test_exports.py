"""A program can name the type of whatever the public API gives it."""

import inspect
from typing import get_args, get_origin, get_type_hints

import fatelog


def mentioned(hint):
    for each in hint if isinstance(hint, list) else (get_origin(hint) or hint,):
        if inspect.isclass(each) and each.__module__.startswith("fatelog."):
            yield each
    for argument in get_args(hint):
        yield from mentioned(argument)


def given_by(thing):
    """The types of a function's result, or of a class's public fields, properties and methods."""
    if not inspect.isclass(thing):
        return [get_type_hints(thing)["return"]]
    hints = [hint for name, hint in get_type_hints(thing).items() if not name.startswith("_")]
    for name, member in inspect.getmembers(thing):
        function = member.fget if isinstance(member, property) else member
        if inspect.isfunction(function) and not name.startswith("_"):
            hints += given_by(function)
    return hints


def test_every_type_that_the_api_returns_can_be_imported_from_fatelog():
    public = [getattr(fatelog, name) for name in fatelog.__all__]
    reached = list(public)
    for thing in reached:  # The list grows.
        reached += {kind for hint in given_by(thing) for kind in mentioned(hint)} - set(reached)
    assert [f"{each.__module__}.{each.__name__}" for each in reached[len(public) :]] == []
