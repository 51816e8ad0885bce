"""The campaigns of a store. Each has a random id, and a claim on its name."""

import os
import time

from eventsourcing.persistence import StoredEvent
from msgspec import Struct

from fatelog.domain.core import Malformed, Refused, Unknown, folded, limits, nearest
from fatelog.domain.core.text import clean

from .database import Database, hashed_key, read, row

_STREAM = "campaigns"


class Claim(Struct, frozen=True):
    name: str
    id: str
    rules: str


class Catalogue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Claim]:
        return [read(found, Claim) for found in self._database.scan(_STREAM)]

    def get(self, name: str) -> Claim | None:
        found = self._database.latest(_claim_stream(name))
        return read(found, Claim) if found else None

    def find(self, name: str) -> Claim:
        if claim := self.get(name):
            return claim
        hint = nearest(name, (claim.name for claim in self.all())) or "`fatelog new` starts one."
        raise Unknown("unknown_campaign", f'There is no campaign called "{name}".', hint)

    def fresh(self, name: str, rules: str) -> Claim:
        """A claim that is not yet written. Writing it is what makes it good."""
        name = clean(name)
        limits.within(len(name), limits.NAME, "characters in a name")
        if not name.strip(". ") or "/" in name:
            raise Malformed(
                "bad_name", "A campaign needs a name, with no / in it, since it is part of links."
            )
        if self.get(name):
            raise taken(name)
        return Claim(name, os.urandom(8).hex(), rules)

    def rows(self, claim: Claim) -> tuple[StoredEvent, ...]:
        # Listed by time, with random low bits, so that new campaigns never wait for each other.
        version = time.time_ns() // 10**6 << 18 | int(claim.id, 16) % 2**18
        return row(_claim_stream(claim.name), 0, "Claim", claim), row(_STREAM, version, "Claim", claim)

    def stored_rows(self, claim: Claim) -> list[StoredEvent]:
        """The rows that `rows` once gave for this campaign."""
        found = (*self._database.scan(_claim_stream(claim.name)), *self._database.scan(_STREAM))
        return [each for each in found if read(each, Claim).id == claim.id]


def taken(name: str) -> Refused:
    return Refused("name_taken", f'There is already a campaign called "{name}".', "Choose another name.")


def _claim_stream(name: str) -> str:
    return f"name:{hashed_key(folded(name.strip()))}"
