"""Deleting a campaign, which first proves that an archive of it is safe on disk."""

import os
from pathlib import Path

from fatelog.domain.core import Refused, Stale, StorageError
from fatelog.domain.core.seat import GM

from ..runtime import Runtime
from ..storage.log import CampaignLog
from ..view import CampaignView
from .archive import export, lines_in
from .verify import Verdict, verify_archive


def delete(runtime: Runtime, name: str, archive: Path) -> Verdict:
    repository = runtime.load(name)
    with repository.writing:
        log = CampaignLog(repository, repository.catch_up())
        verdict = _write(CampaignView(log, GM), archive)
        if repository.catch_up().head.number != log.head:
            archive.unlink()
            raise Stale("busy", "Somebody is playing that campaign, so it was not deleted.", "Try again.")
        runtime.catalogue.erase(runtime.claim_of(repository))
        repository.rolled_back = True
    runtime.watcher.announce(repository.id)
    return verdict


def _write(view: CampaignView, archive: Path) -> Verdict:
    try:
        archive.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(archive):
            raise Refused("file_exists", "There is such a file already.", "Name another.").at(str(archive))
        # It holds the GM's secrets.
        with open(archive, "x+b", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            try:
                file.writelines(export(view))
                file.flush()
                os.fsync(file.fileno())
                with archive.open("rb") as written:
                    return verify_archive(lines_in(written), view.log.hash)
            except BaseException:
                file.close()
                archive.unlink()
                raise
    except OSError as error:
        message = f"The archive cannot be written ({error.strerror}), so nothing was deleted."
        raise StorageError("cannot_write", message).at(str(archive)) from None
