import pytest

import fatelog
from support.forging import rehashed


@pytest.fixture
def faults():
    """The audit's findings, by entry, in an archive of these entries with its hashes made to agree."""

    def find(entries):
        archive = rehashed(entries)
        assert fatelog.verify_archive(archive).entries == len(entries)
        found = fatelog.audit_archive(archive)
        assert found.ok == (not found.faults)
        return {each.entry: each.text for each in found.faults}

    return find
