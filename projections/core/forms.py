"""What a field of a form could take, as things stand."""

from msgspec import Struct


class Candidate(Struct, frozen=True):
    id: str
    label: str
    """If it is empty, the thing's own name serves."""
    by_leave: bool
    """Whether it would need the GM's word, where others would not."""


class Narrowed(Struct, frozen=True):
    candidates: tuple[Candidate, ...] = ()
    """For a choice, a list or the keys of pairs, those that could work. For dice, the faces of one."""
    start: str | int | None = None
    """What to fill in, until somebody says otherwise."""
