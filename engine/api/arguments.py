"""Naming an argument of the wrong type, in place of the error that it would cause somewhere inside."""

import inspect
from collections.abc import Callable
from functools import wraps
from types import UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin

from fatelog.domain.core import Malformed, listing

P = ParamSpec("P")
T = TypeVar("T")


def explaining_types(kind: type[T]) -> type[T]:
    """A class whose public methods all `explain_types`."""
    for name, member in list(vars(kind).items()):
        if inspect.isfunction(member) and not name.startswith("_"):
            setattr(kind, name, explain_types(member))
    return kind


def explain_types(function: Callable[P, T]) -> Callable[P, T]:
    """The arguments are looked at only once a call has failed, so whatever works goes on working."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except (TypeError, AttributeError, ValueError):
            signature = inspect.signature(function)
            for name, value in signature.bind(*args, **kwargs).arguments.items():
                kinds = _classes(signature.parameters[name].annotation)
                if not isinstance(value, kinds):
                    wanted = listing((each.__name__.removesuffix("Type") for each in kinds), "or")
                    message = (
                        f"`{function.__name__}` takes {wanted} for `{name}`, not {type(value).__name__}."
                    )
                    raise Malformed("wrong_type", message) from None
            raise

    return call


def _classes(annotation: Any) -> tuple[type, ...]:
    """What an annotation allows. One that cannot be checked allows anything."""
    if get_origin(annotation) in (Union, UnionType):
        return tuple(kind for each in get_args(annotation) for kind in _classes(each))
    kind = get_origin(annotation) or annotation
    return (kind if isinstance(kind, type) and kind not in (Any, inspect.Parameter.empty) else object,)
