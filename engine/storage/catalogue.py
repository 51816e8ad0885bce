"""The campaigns of a store. Each has a random id, and a claim on its name."""

import os
import time
from collections.abc import Iterator

from eventsourcing.persistence import StoredEvent
from msgspec import Struct
from msgspec.structs import replace

from fatelog.domain.core import Malformed, Refused, Stale, Unknown, folded, limits, nearest
from fatelog.domain.core.text import clean

from .database import Database, WriteCollision, hashed_key, read, row

_STREAM = "campaigns"


class Claim(Struct, frozen=True, omit_defaults=True):
    name: str
    id: str
    rules: str
    put_away: bool = False
    former: tuple[str, ...] = ()
    """The names that it had before, which its older links still hold. Another campaign may take one."""


class Catalogue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Claim]:
        return [read(found, Claim) for found in self._database.scan(_STREAM)]

    def get(self, name: str) -> Claim | None:
        found = self._database.latest(_claim_stream(name))
        return read(found, Claim) if found else None

    def ever_called(self, name: str) -> Iterator[Claim]:
        """The campaign that has this name, then those that had it."""
        if claim := self.get(name):
            yield claim
        yield from (read(found, Claim) for found in self._database.scan(_former_stream(name)))

    def find(self, name: str) -> Claim:
        if claim := self.get(name):
            return claim
        if renamed := next(self.ever_called(name), None):
            hint = f'It is now called "{renamed.name}".'
        else:
            hint = nearest(name, (claim.name for claim in self.all())) or "`fatelog new` starts one."
        raise Unknown("unknown_campaign", f'There is no campaign called "{name}".', hint)

    def with_id(self, id: str, name: str | None = None) -> Claim:
        """Any `name` that the campaign has had spares reading the whole catalogue."""
        found = next((each for each in self.ever_called(name) if each.id == id), None) if name else None
        if found := found or next((each for each in self.all() if each.id == id), None):
            return found
        raise Unknown("unknown_campaign", "No campaign has that id.", "It may have been deleted.")

    def fresh(self, name: str, rules: str) -> Claim:
        """A claim that is not yet written. Writing it is what makes it good."""
        return Claim(self._free(name), os.urandom(8).hex(), rules)

    def _free(self, name: str, claimant: str | None = None) -> str:
        name = clean(name)
        limits.within(len(name), limits.NAME, "characters in a name")
        if not name.strip(". ") or "/" in name:
            raise Malformed(
                "bad_name", "A campaign needs a name, with no / in it, since it is part of links."
            )
        if (holder := self.get(name)) and holder.id != claimant:
            raise taken(name)
        return name

    def rows(self, claim: Claim, listed_at: int | None = None) -> tuple[StoredEvent, ...]:
        # Listed by time, with random low bits, so that new campaigns never wait for each other.
        version = listed_at or time.time_ns() // 10**6 << 18 | int(claim.id, 16) % 2**18
        former = (row(_former_stream(name), version, "Claim", claim) for name in claim.former)
        return (
            row(_claim_stream(claim.name), 0, "Claim", claim),
            row(_STREAM, version, "Claim", claim),
            *former,
        )

    def stored_rows(self, claim: Claim) -> list[StoredEvent]:
        """The rows that `rows` once gave for this campaign."""
        streams = (_claim_stream(claim.name), _STREAM, *map(_former_stream, claim.former))
        found = (each for stream in streams for each in self._database.scan(stream))
        return [each for each in found if read(each, Claim).id == claim.id]

    def change(self, claim: Claim, name: str | None = None, put_away: bool | None = None) -> Claim:
        """Rename a campaign, or put it away. Its rows are swapped in one transaction."""
        name = claim.name if name is None else self._free(name, claim.id)
        names = {folded(each): each for each in (*claim.former, claim.name) if folded(each) != folded(name)}
        limits.within(len(names), limits.LIST, "former names of a campaign")
        away = claim.put_away if put_away is None else put_away
        changed = replace(claim, name=name, put_away=away, former=tuple(names.values()))
        listed_at = self._listed_at(claim)
        try:
            self._database.erase(None, self.rows(claim, listed_at), self.rows(changed, listed_at))
        except WriteCollision:
            self._free(name, claim.id)
            raise _changed(claim) from None
        return changed

    def erase(self, claim: Claim) -> None:
        """Remove a campaign and every record of it."""
        self._database.erase(claim.id, self.stored_rows(claim))

    def _listed_at(self, claim: Claim) -> int:
        for found in self._database.scan(_STREAM):
            if read(found, Claim) == claim:
                return found.originator_version
        raise _changed(claim)


def taken(name: str) -> Refused:
    return Refused("name_taken", f'There is already a campaign called "{name}".', "Choose another name.")


def deleted(name: str) -> Unknown:
    return Unknown("unknown_campaign", f'The campaign "{name}" has been deleted.')


def _changed(claim: Claim) -> Stale:
    return Stale("stale", f'Somebody else has just changed "{claim.name}".', "Look again, then try again.")


def _claim_stream(name: str) -> str:
    return f"name:{hashed_key(folded(name.strip()))}"


def _former_stream(name: str) -> str:
    return f"former:{hashed_key(folded(name.strip()))}"
