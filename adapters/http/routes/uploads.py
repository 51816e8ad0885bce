"""Routes that take a file."""

from typing import Annotated

from msgspec import Meta, Struct

from fatelog.adapters.formats import bounds
from fatelog.adapters.formats.reading import import_characters
from fatelog.engine.api import Campaign
from fatelog.engine.api.transfer import Imported

from ..routing import CAMPAIGN, route
from .commands import Once


class Upload(Struct, frozen=True):
    filename: Annotated[str, Meta(description="For the log, and for a sheet that has no name.")] = "upload"
    dry_run: Annotated[bool, Meta(description="Give the sheets and notices, and store nothing.")] = False
    shelf: Annotated[bool, Meta(description="Put them on the GM's shelf, and not in play.")] = False
    name: Annotated[str, Meta(description="The name for the file's one character.")] = ""
    map: Annotated[
        tuple[str, ...], Meta(description="`Atletica=athletics` renames a heading. It may be repeated.")
    ] = ()
    kind: Annotated[
        tuple[str, ...], Meta(description="`pc` or `npc` for all, or `Tam=npc` for one. It may be repeated.")
    ] = ()
    encoding: Annotated[
        str, Meta(description="Of a text file, such as `cp1250`. By default it is detected.")
    ] = ""


@route("POST", f"{CAMPAIGN}/imports", body_bytes=bounds.FILE_BYTES)
def import_file(campaign: Campaign, body: bytes, query: Upload, headers: Once) -> Imported:
    """The GM brings in the characters of a spreadsheet, of stat blocks, or of a Fari or Foundry file, as one entry."""
    return import_characters(
        campaign,
        query.filename,
        body,
        name=query.name or None,
        mapping=filter(None, query.map),
        kinds=filter(None, query.kind),
        encoding=query.encoding or None,
        dry_run=query.dry_run,
        shelf=query.shelf,
        key=headers.key,
    )


ROUTES = [import_file]
