"""What a front end needs to know of a store, besides its campaigns."""

from ..storage.backends.memory import Overlay
from ..storage.database import FORMAT_STREAM, Database, hashed_key
from .campaign import Campaign
from .store import Store


def campaign_names(store: Store) -> list[str]:
    """Oldest first. It is quicker than `Store.campaigns`, which also counts their entries."""
    return [claim.name for claim in store._runtime.catalogue.all()]


def check_health(store: Store) -> None:
    """Raises `StorageError` unless the store can be read."""
    store._runtime.database.latest(FORMAT_STREAM)


def is_rolled_back(campaign: Campaign) -> bool:
    """Whether it has raised `rolled_back`, and so must be loaded again."""
    return campaign._repository.rolled_back


def scratch_copy(store: Store) -> Store:
    """A store that reads as this one does, and keeps its own writes in memory: for a dry run."""
    return Store(Database(Overlay(store._runtime.database)), store._runtime.roller)


def seat_key(campaign: Campaign) -> str:
    """A stable name for this seat at this campaign, fit for a file's name."""
    return hashed_key(f"{campaign._repository.id} {campaign.seat.player}")
