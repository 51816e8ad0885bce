"""Archives in JSON Lines: an opening, a line for each entry, and a closing. docs/archive.md has the format."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from fatelog.domain.core import CheckFailed, Malformed, Seat, limits

from ..files import encoding_of
from ..storage.database import Damaged
from ..storage.entries import Rows
from ..storage.records import GENESIS, SealedEntry, digest
from ..view import CampaignView

VERSION = 1
LINE_LENGTH = 128 * 2**20
_DIGEST = re.compile(rb'"[0-9a-f]{64}"')


class Opening(Struct, frozen=True):
    format: Literal["fatelog"]
    version: int
    name: str = ""
    copy_for: str | None = None
    """The player whose copy it is."""


class Closing(Struct, frozen=True, forbid_unknown_fields=True):
    entries: int
    head: str


class _Audience(Struct, frozen=True):
    audience: str


def export(view: CampaignView, entries: Iterable[SealedEntry] | None = None) -> Iterator[bytes]:
    """`entries` are the view's own, for a caller that checks them on the way."""
    viewer, log = view.viewer, view.log
    yield _line(Opening("fatelog", VERSION, log.name, None if viewer.gm else viewer.player))
    for number, sealed in enumerate(entries or map(sealed_of, log.rows()), 1):
        if not viewer.gm:
            reader = None if log.retracted_by(number) else viewer
            sealed = SealedEntry(
                sealed.hash, sealed.header, _shown(sealed.commands, reader), _shown(sealed.events, reader)
            )
        yield _line(sealed)
    yield _line(Closing(log.head, log.hash))


def whole(name: str, entries: Iterable[SealedEntry]) -> Iterator[bytes]:
    """An archive with nothing withheld."""
    yield _line(Opening("fatelog", VERSION, name))
    closing = Closing(0, GENESIS)
    for number, sealed in enumerate(entries, 1):
        yield _line(sealed)
        closing = Closing(number, sealed.hash)
    yield _line(closing)


def sealed_of(rows: Rows) -> SealedEntry:
    if not rows.log:
        raise Damaged(f"entry {rows.number} is missing")
    return rows.sealed()


def _shown(records: list[Raw], viewer: Seat | None) -> list[Raw]:
    """With no viewer, every record is withheld."""
    return [
        record
        if viewer and viewer.hears(msgspec.json.decode(record, type=_Audience).audience)
        else Raw(f'"{digest(record)}"')
        for record in records
    ]


def withheld(record: Raw) -> str | None:
    """The digest that stands in for a hidden record, if this is one."""
    return bytes(record)[1:-1].decode() if len(record) == 66 and _DIGEST.fullmatch(bytes(record)) else None


def _line(value: Struct) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def lines_in(file: io.BufferedReader) -> Iterator[bytes]:
    """A file's lines in UTF-8, though a shell's redirection may have saved it as UTF-16."""
    encoding = encoding_of(file.peek(4)) or "utf-8"
    text = io.TextIOWrapper(file, encoding, errors="surrogateescape" if "8" in encoding else "replace")
    while line := text.readline(LINE_LENGTH + 1):
        limits.within(len(line), LINE_LENGTH, "characters in a line of an archive")
        yield line.encode(errors="surrogateescape")


class Archive:
    """An archive being read, a line at a time."""

    def __init__(self, lines: Iterable[bytes]) -> None:
        self.line = 0
        self.closing: Closing | None = None
        self._lines = self._numbered(lines)
        try:
            self.opening = msgspec.json.decode(
                next(self._lines, b"").removeprefix(b"\xef\xbb\xbf"), type=Opening
            )
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise Malformed("not_an_archive", "This is not a fatelog archive.").at("line 1") from None
        if self.opening.version > VERSION:
            message = (
                f"A newer fatelog wrote this archive (version {self.opening.version}; this reads {VERSION})."
            )
            raise Malformed("newer_format", message, "Upgrade fatelog.").at("line 1")

    def _numbered(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        for self.line, line in enumerate(lines, 1):
            if line.strip():
                yield line.encode() if isinstance(line, str) else line

    def entries(self) -> Iterator[SealedEntry]:
        for line in self._lines:
            if self.closing:
                raise CheckFailed("archive_extended", "There is more after the archive's closing line.")
            if (sealed := self._read(line)) is not None:
                yield sealed
        if self.closing is None:
            raise CheckFailed(
                "truncated", "The archive is cut short: it has no closing line.", "Export it again."
            )

    def _read(self, line: bytes) -> SealedEntry | None:
        try:
            try:
                return msgspec.json.decode(line, type=SealedEntry)
            except msgspec.ValidationError:
                if b'"entries"' not in line[:100]:
                    raise
                self.closing = msgspec.json.decode(line, type=Closing)
                return None
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise CheckFailed("unreadable", f"The line is cut short or edited: {error}.") from None
