"""The folder of a store's backups, and those that fatelog keeps there unasked.

Each of those holds one campaign, so a busy group cannot push out a quiet one's, and restoring one disturbs no other.
"""

import os
import re
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal

from fatelog.domain.core import StorageError

from ..diagnostics import Log, warn
from ..storage.catalogue import Catalogue, Claim
from ..storage.database import Database, hashed_key
from .writing import DRAFTS, write_backup

SETTING = "FATELOG_BACKUPS"
"""The environment's choice of folder, or `off` for no backup at the end of a session."""
KEPT = 5
"""Of each campaign, for each occasion."""
_ABANDONED_SECONDS = 86_400

Occasion = Literal["session-end", "before-restore"]


def folder_for(path: Path | None, address: str | None = None) -> Path | None:
    """That of the store in this file, or on this server. One in memory has none."""
    if (chosen := os.environ.get(SETTING, "")) and not _is_off() and (path or address):
        return Path(chosen).expanduser()
    if path:
        return Path(f"{os.path.realpath(path)}.backups")
    if address:
        from platformdirs import user_data_path

        return user_data_path("fatelog", appauthor=False) / f"postgresql-{hashed_key(address)[:8]}.backups"
    return None


def _is_off() -> bool:
    return os.environ.get(SETTING, "").lower() == "off"


def after_session(database: Database, campaign_id: str) -> None:
    """It never raises, since the entry that ended the session is stored by now."""
    try:
        if not _is_off() and folder_for(database.recorder.path, database.recorder.address):
            for claim in Catalogue(database).all():
                if claim.id == campaign_id:
                    keep(database, claim, "session-end")
    except StorageError as error:
        warn("backup_failed", f"The session has ended, but its backup failed. {error}")
    except Exception as error:
        Log(campaign=campaign_id).error("backup_failed", error)


def keep(database: Database, claim: Claim, occasion: Occasion) -> Path:
    """Back a campaign up, then drop its oldest of this occasion."""
    ending = f"{claim.id[:8]}-{occasion}"
    path = new_path(database, f"{fit_for_a_file(claim.name)}-{{}}-{ending}")
    # What a restore replaces is worth keeping even if it is damaged.
    write_backup(database, [claim], path, checked=occasion != "before-restore")
    with suppress(OSError):
        earlier = [each for each in newest_first(path.parent, f"*-{ending}.sqlite") if each != path]
        drafts = [e for e in path.parent.glob(DRAFTS) if time.time() - e.stat().st_mtime > _ABANDONED_SECONDS]
        for each in (*earlier[KEPT - 1 :], *drafts):
            each.unlink(missing_ok=True)
    return path


def new_path(database: Database, stem: str, suffix: str = ".sqlite") -> Path:
    """A free name in the store's folder of backups, with the time in place of the {} in `stem`."""
    if (folder := folder_for(database.recorder.path, database.recorder.address)) is None:
        raise StorageError("no_folder", "A store in memory has no folder for backups.", "Name a file.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        now = time.strftime("%Y-%m-%d-%H%M%S")
        paths = (folder / f"{stem.format(f'{now}.{n}' if n else now)}{suffix}" for n in count())
        return next(path for path in paths if not path.exists())
    except OSError as error:
        raise StorageError("cannot_write", f"The folder {folder} cannot be made: {error.strerror}.") from None


def newest_first(folder: Path, pattern: str = "*.sqlite") -> list[Path]:
    return sorted(folder.glob(pattern), key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)


def fit_for_a_file(name: str) -> str:
    return "-".join(re.findall(r"\w+", name))[:40] or "campaign"
