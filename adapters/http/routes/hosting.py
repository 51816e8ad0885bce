"""Routes that the host's page needs besides: backups, and getting a link to a phone."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import segno
from litestar.response import Stream
from msgspec import Meta, Struct

from fatelog.engine.api import Listing, TooLarge, Unknown, backups

from ..addresses import Addresses, addresses_like
from ..attachments import disposition
from ..context import RequestContext
from ..routing import CAMPAIGN, route
from .reading import ARCHIVE


@route("GET", "/api/addresses", needs="host")
def host_addresses(context: RequestContext) -> Addresses:
    """Where other devices can find this server."""
    return addresses_like(context.address)


@route("GET", f"{CAMPAIGN}/addresses", needs="gm")
def addresses(context: RequestContext) -> Addresses:
    """Where other devices can find this server."""
    return addresses_like(context.address)


class Link(Struct, frozen=True, forbid_unknown_fields=True):
    url: Annotated[str, Meta(min_length=1)]


class QrCode(Struct, frozen=True):
    """A text for each row, with 1 for a dark square. Draw four light squares all round it."""

    rows: tuple[str, ...]


@route("POST", f"{CAMPAIGN}/qr", needs="gm")
def qr_code(body: Link) -> QrCode:
    """A link as a QR code. The link goes in the body, where no log keeps its token."""
    try:
        code = segno.make_qr(body.url)
    except segno.DataOverflowError:
        raise TooLarge("too_large", "That link is too long for a QR code.") from None
    return QrCode(tuple("".join(map(str, row)) for row in code.matrix))


class Backup(Struct, frozen=True):
    """A file in the store's folder of backups."""

    file: str
    time: datetime
    campaigns: tuple[Listing, ...]


def _backup(path: Path, campaigns: list[Listing]) -> Backup:
    return Backup(path.name, datetime.fromtimestamp(path.stat().st_mtime, UTC), tuple(campaigns))


@route("GET", "/api/backups", needs="host")
def list_backups(context: RequestContext) -> list[Backup]:
    """The readable backups in the store's folder, newest first."""
    return [_backup(*each) for each in backups.readable(backups.files_of(context.server.store))]


@route("POST", f"{CAMPAIGN}/backups", needs="host", status=201)
def back_up(context: RequestContext) -> Backup:
    """Back a campaign up into the store's folder, where it is never dropped."""
    path = backups.back_up(context.server.store, None, context.request.path_params["name"])
    return _backup(path, backups.contents(path))


class BackupChosen(Struct, frozen=True, forbid_unknown_fields=True):
    """A `file` as /api/backups lists it, and the name that the `campaign` has there."""

    file: str
    campaign: str


@route("POST", "/api/restores", needs="host", status=204)
def restore_backup(context: RequestContext, body: BackupChosen) -> None:
    """Put a campaign back as a backup has it. What that replaces is backed up first."""
    store = context.server.store
    path = next((each for each in backups.files_of(store) if each.name == body.file), None)
    if path is None:
        raise Unknown("unknown_backup", "That backup is no longer in the store's folder.")
    backups.restore_into(store, path, body.campaign)


@route("GET", f"{CAMPAIGN}/archive", needs="host", media_types=(ARCHIVE,))
def archive(context: RequestContext) -> Stream:
    """The GM's archive, for the host to keep elsewhere."""
    campaign = context.server.store.load(context.request.path_params["name"])
    return Stream(
        campaign.export(), media_type=ARCHIVE, headers=disposition(campaign.name, extension="jsonl")
    )


ROUTES = [host_addresses, addresses, qr_code, list_backups, back_up, restore_backup, archive]
