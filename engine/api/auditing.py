"""Auditing an archive, and the links of the hash chain that a witness checks."""

from collections.abc import Iterable

from msgspec import Struct

from fatelog.projections.reports.discretion import Discretion

from ..audit.findings import Audit
from ..audit.findings import Finding as Finding
from ..storage.records import GENESIS, digest
from ..transfer.archive import sealed_of
from .arguments import explain_types
from .campaign import Campaign


@explain_types
def audit_archive(archive: Iterable[bytes], session: int | None = None, *, head: str | None = None) -> Audit:
    """As `Campaign.audit`, for an archive's lines. A player's copy is checked as far as its secrets allow."""
    from ..audit import run

    return run.audit_archive(archive, session, head)


class ChainLink(Struct, frozen=True):
    """All that an entry's hash is made of. Its header is verbatim, and each other record is a digest."""

    hash: str
    header: str
    commands: list[str]
    events: list[str]


class ChainPage(Struct, frozen=True):
    """`previous` is the hash of entry `after`, or null if the log is shorter than that."""

    head: int
    previous: str | None
    links: list[ChainLink]


def chain_page(campaign: Campaign, after: int, limit: int) -> ChainPage:
    """It tells no secret: every seat's archive holds at least as much."""
    repository = campaign._repository
    head, entries = repository.catch_up().head.number, repository.entries
    if after > head:
        return ChainPage(head, None, [])
    links = [
        ChainLink(
            each.hash, bytes(each.header).decode(), [*map(digest, each.commands)], [*map(digest, each.events)]
        )
        for each in map(sealed_of, entries.rows(after + 1, min(head, after + limit)))
    ]
    return ChainPage(head, entries.head_at(after).hash if after else GENESIS, links)
