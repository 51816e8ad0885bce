"""What the bot remembers of the messages that it has sent. None of the game's words are here."""

from msgspec import Struct


class Sent(Struct, frozen=True):
    channel: int = 0
    message: int = 0
    """0 if it could not be delivered, or has been deleted."""
    digest: str = ""
    """Of how it now looks."""


class Letter(Struct, frozen=True):
    """A direct message that tells one user a secret."""

    entry: int
    user: int
    sent: Sent | None = None


class Post(Struct, frozen=True, omit_defaults=True):
    """A message in the channel, for a run of entries. It is stored before it is sent, and again after."""

    first: int
    last: int
    hash: str
    """The last entry's, which shows whether a restored backup has taken it away."""
    planned: int
    """A Discord id from just before it was sent, after which to look for it if the answer was lost."""
    corrects: int
    """The earliest entry whose message may be out of date, once this one is sent."""
    awaited: tuple[str, ...] = ()
    """Digests of the decisions that people have been pinged for."""
    pings: tuple[int, ...] = ()
    letters: tuple[Letter, ...] = ()
    sent: Sent | None = None
