"""Reading rows straight from the pages of a damaged file, in the format of sqlite.org/fileformat.html.

SQLite reaches a row through the file's header, an index and a tree of pages, so one lost page can hide them all.
Every row is on a leaf page, which can be read on its own.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from eventsourcing.persistence import StoredEvent

_MAGIC = b"SQLite format 3\0"
_USUAL_PAGE = 4_096
_TABLE_LEAF = 0x0D
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)
"""By serial type. Types 8 and 9 are the numbers 0 and 1."""


def rows_in(path: Path) -> Iterator[StoredEvent]:
    """Some may be garbled: their hashes will tell."""
    data = path.read_bytes()
    size = int.from_bytes(data[16:18]) if data.startswith(_MAGIC) else 0
    size = size if size >= 512 and size.bit_count() == 1 else _USUAL_PAGE
    for start in range(size, len(data), size):  # The first page holds only the schema.
        page = data[start : start + size]
        if page[0] != _TABLE_LEAF:
            continue
        for pointer in range(8, min(8 + 2 * int.from_bytes(page[3:5]), size), 2):
            with suppress(IndexError, ValueError):
                yield _row(_payload(data, page, int.from_bytes(page[pointer : pointer + 2]), size))


def _payload(data: bytes, page: bytes, at: int, size: int) -> bytes:
    """A cell's record. The end of a long one is on a chain of overflow pages."""
    length, at = _varint(page, at)
    _, at = _varint(page, at)
    if length > len(data):
        raise ValueError
    if length <= (most := size - 35):
        return page[at : at + length]
    least = (size - 12) * 32 // 255 - 23
    local = least + (length - least) % (size - 4)
    local = local if local <= most else least
    parts, following = [page[at : at + local]], page[at + local : at + local + 4]
    for _ in range((length - local + size - 5) // (size - 4)):
        start = (int.from_bytes(following) - 1) * size
        if not 0 < start < len(data):
            raise ValueError
        parts.append(data[start + 4 : start + size])
        following = data[start : start + 4]
    return b"".join(parts)[:length]


def _row(record: bytes) -> StoredEvent:
    body, at = _varint(record, 0)
    fields: list[tuple[int, bytes]] = []
    for _ in range(4):
        kind, at = _varint(record, at)
        length = (kind - 12) // 2 if kind >= 12 else _INTEGER_BYTES[kind]
        fields.append((kind, record[body : body + length]))
        body += length
    (_, stream), (kind, version), (_, topic), (_, state) = fields
    number = kind - 8 if kind in (8, 9) else int.from_bytes(version, signed=True)
    return StoredEvent(stream.decode(), number, topic.decode(), state)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of up to eight bytes, which is all that a store needs, and where the next thing begins."""
    number = 0
    for place in range(at, at + 8):
        number = number << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return number, place + 1
    raise ValueError
