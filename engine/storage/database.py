"""Streams of records, whichever database holds them."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from hashlib import sha256
from typing import Any, Literal, TypeVar

import msgspec
from eventsourcing.persistence import AggregateRecorder, IntegrityError, StoredEvent

from fatelog.domain.core import StorageError

T = TypeVar("T")
FORMAT = 1
"""The version of the stored format. The stream FORMAT_STREAM has a record at each version that a store has had."""
FORMAT_STREAM = "fatelog"
TABLE = "fatelog_records"
BATCH = 2_000

Topic = Literal[
    "Claim",
    "Grant",
    "Label",
    "Receipt",
    "Retraction",
    "Revision",
    "Revocation",
    "Rewind",
    "Table",
    "TableChanged",
]
"""The stored names of the records outside the hash chain. They are permanent, whatever their classes are called."""


class WriteCollision(Exception):
    """Another writer got to one of these versions first."""


class Recorder(AggregateRecorder):
    """What a backend adds to eventsourcing's recorder."""

    @abstractmethod
    def erase(self, prefix: str | None, rows: Sequence[StoredEvent], adding: Sequence[StoredEvent]) -> None:
        """As `Database.erase`, for the streams whose names begin with `prefix`."""


class Database(AggregateRecorder):
    """A recorder whose failures are `WriteCollision` or a `StorageError` that a user can act on."""

    def __init__(
        self,
        recorder: Recorder,
        explain: Callable[[Exception], StorageError | None] = lambda error: None,
        close: Callable[[], None] = lambda: None,
        versions: Callable[[Collection[str]], dict[str, int | None]] | None = None,
    ) -> None:
        self.recorder = recorder
        self.close = close
        self._explain = explain
        self._versions = versions

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """Write all of these or none."""
        try:
            self.recorder.insert_events(stored_events)
        except IntegrityError:
            # A recorder that lost its connection tries again, and may then collide with its own commit.
            first = stored_events[0]
            found = self.latest(str(first.originator_id), first.originator_version)
            if found != first:
                raise WriteCollision from None
        except Exception as error:
            raise self._explain(error) or error from error

    def erase(
        self, campaign_id: str | None, rows: Sequence[StoredEvent] = (), adding: Sequence[StoredEvent] = ()
    ) -> None:
        """In one transaction, delete all of a campaign's streams and these other rows, then write `adding`.

        A row goes only if it is stored just as given. If one of `adding` is taken, nothing changes.
        """
        try:
            self.recorder.erase(None if campaign_id is None else f"{campaign_id}:", rows, adding)
        except IntegrityError:
            raise WriteCollision from None
        except Exception as error:
            raise self._explain(error) or error from error

    def select_events(
        self,
        originator_id: Any,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        try:
            return self.recorder.select_events(originator_id, gt=gt, lte=lte, desc=desc, limit=limit)
        except Exception as error:
            raise self._explain(error) or error from error

    def latest(self, stream: str, lte: int | None = None, gt: int | None = None) -> StoredEvent | None:
        found = self.select_events(stream, gt=gt, lte=lte, desc=True, limit=1)
        return found[0] if found else None

    def versions(self, streams: Collection[str]) -> dict[str, int | None]:
        """Where each stream ends, in one query if the database can: a server polls hundreds."""
        if self._versions is None:
            return {
                each: found.originator_version if (found := self.latest(each)) else None for each in streams
            }
        try:
            return self._versions(streams)
        except Exception as error:
            raise self._explain(error) or error from error

    def scan(self, stream: str, gt: int = -1, lte: int | None = None) -> Iterator[StoredEvent]:
        """A stream of any length, in constant memory."""
        while rows := self.select_events(stream, gt=gt, lte=lte, limit=BATCH):
            yield from rows
            if len(rows) < BATCH:
                return
            gt = rows[-1].originator_version


def row(stream: str, version: int, topic: Topic, value: msgspec.Struct | int) -> StoredEvent:
    """A record outside the hash chain: an index, a claim on a name, a token."""
    return StoredEvent(stream, version, topic, msgspec.json.encode(value))


def columns(stored: StoredEvent) -> tuple[Any, int, str, bytes]:
    return stored.originator_id, stored.originator_version, stored.topic, stored.state


def read(stored: StoredEvent, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(stored.state, type=kind)
    except (msgspec.DecodeError, ValueError, TypeError) as error:
        raise Damaged(f"a {kind.__name__} record cannot be read ({error})") from None


class Damaged(StorageError):
    """A record is missing or cannot be read. `fault` says which, apart from the rest of the message."""

    def __init__(self, fault: str) -> None:
        super().__init__("damaged", f"The store is damaged: {fault}.", "`fatelog verify` says where.")
        self.fault = fault

    def __reduce__(self) -> tuple[Any, ...]:
        return Damaged, (self.fault,)


def hashed_key(text: str) -> str:
    """A stand-in for users' text, which is never a storage key."""
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def format_row() -> StoredEvent:
    return StoredEvent(FORMAT_STREAM, FORMAT, "Format", b"{}")


def require_known_format(version: int | None, where: str) -> None:
    if version is not None and version > FORMAT:
        raise StorageError(
            "newer_format",
            f"{where} was written by a newer fatelog (format {version}; this one reads {FORMAT}).",
            "Upgrade fatelog.",
        )
