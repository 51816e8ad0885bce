"""Keeping the web table's pages up to date."""

from ..following.changes import edits
from ..following.screens import Screen, Screens
from .campaign import Campaign

__all__ = ["Screen", "Screens", "edits", "screen_of"]


def screen_of(campaign: Campaign, shared: Screens) -> Screen:
    """What this seat's page draws now. `shared` holds the work that the campaign's pages have in common."""
    return shared.of(campaign._view())
