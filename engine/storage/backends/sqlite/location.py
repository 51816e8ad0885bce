"""Places where a SQLite store is not safe.

Its processes share memory through the `-shm` file, so all must be on the machine that has the disk. A program that
syncs a folder may copy the file apart from its `-wal`, or swap it while it is open.
"""

import re
from contextlib import suppress
from pathlib import Path, PurePath

from fatelog.domain.core import StorageError

_HINT = "Keep the store on this computer's own disk, and put `fatelog backup` files there."
_SYNCED = re.compile(
    r"(Dropbox|OneDrive|Google Drive|iCloud ?Drive|Nextcloud)( [-(].*)?|Mobile Documents|CloudStorage"
)
_NETWORK_TYPES = {"nfs", "nfs4", "cifs", "smb3", "smbfs", "9p", "afs", "ceph", "fuse.sshfs", "fuse.rclone"}
_MOUNTS = Path("/proc/self/mounts")


def uri_of(path: PurePath) -> str:
    """An absolute path as SQLite takes it. It refuses a URI with a host, so a share's goes in the path."""
    uri = _plain(path).as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def require_local(path: PurePath) -> None:
    if _is_share(path):
        message = f"The store {path} is on a network drive, where SQLite cannot keep it safe."
        raise StorageError("network_drive", message, _HINT)


def risk_of(resolved: PurePath) -> str | None:
    """A warning, if the place looks unsafe. These places do open, and so are not refused."""
    if _is_share(resolved) or _file_system(resolved) in _NETWORK_TYPES:
        return f"The store {resolved} is on a network drive, where it can be damaged. {_HINT}"
    if any(map(_SYNCED.fullmatch, resolved.parent.parts)):
        return f"The store {resolved} seems to be in a synced folder, where it can be damaged. {_HINT}"
    return None


def _plain(path: PurePath) -> PurePath:
    """Without the prefix that Windows allows for long paths."""
    if not path.drive.startswith("\\\\?\\"):
        return path
    rest = str(path)[4:]
    return type(path)(f"\\{rest[3:]}" if rest.startswith("UNC\\") else rest)


def _is_share(path: PurePath) -> bool:
    return _plain(path).drive.startswith("\\\\")


def _file_system(path: PurePath) -> str | None:
    """Its type, on Linux."""
    types = {}
    with suppress(OSError):
        for line in _MOUNTS.read_text("utf-8", "surrogateescape").splitlines():
            _, folder, kind, *_ = line.split(" ")
            types[folder.replace("\\040", " ")] = kind
    return next((types[str(each)] for each in path.parents if str(each) in types), None)
