"""A campaign's portraits. They are kept outside the chain, so that one which is replaced or removed is really gone."""

from hashlib import sha256

from eventsourcing.persistence import StoredEvent
from msgspec import Struct

from .database import Database, WriteCollision, hashed_key, read, row


class Portrait(Struct, frozen=True):
    character: str
    digest: str


class Picture(Struct, frozen=True):
    data: bytes


class PortraitStore:
    """One stream lists them, so that listing reads no picture."""

    def __init__(self, database: Database, campaign_id: str) -> None:
        self._database = database
        self._stream = f"{campaign_id}:portraits"

    def digests(self) -> dict[str, str]:
        """By character."""
        listed = (read(each, Portrait) for each in self._database.scan(self._stream))
        return {each.character: each.digest for each in listed}

    def get(self, character: str) -> bytes | None:
        stored = self._database.latest(self._picture_stream(character))
        return read(stored, Picture).data if stored else None

    def put(self, character: str, picture: bytes | None) -> None:
        """With None, remove it."""
        stream = self._picture_stream(character)
        while True:
            listed = list(self._database.scan(self._stream))
            old = [each for each in listed if read(each, Portrait).character == character]
            new: list[StoredEvent] = []
            if picture is not None:
                version = listed[-1].originator_version + 1 if listed else 1
                portrait = Portrait(character, sha256(picture).hexdigest()[:16])
                new = [
                    row(self._stream, version, "Portrait", portrait),
                    row(stream, 1, "Picture", Picture(picture)),
                ]
            try:
                return self._database.erase(None, [*old, *self._database.scan(stream)], new)
            except WriteCollision:
                continue

    def _picture_stream(self, character: str) -> str:
        return f"{self._stream}:{hashed_key(character)}"
