"""Making the Structs that are published as JSON views."""

from typing import Any, TypeVar

from msgspec import Struct

V = TypeVar("V", bound=Struct)


def view_of(kind: type[V], source: object, /, **given: Any) -> V:
    """A view with the given values. Each of its other fields is the source's attribute of the same name."""
    copied = {name: getattr(source, name) for name in kind.__struct_fields__ if name not in given}
    return kind(**copied, **given)
