"""What the desk and an entry's menu read, from a campaign's seat."""

from collections.abc import Mapping
from typing import Any

from fatelog.projections.core import settings
from fatelog.projections.core.settings import HouseRules
from fatelog.projections.notebook.pages import NotebookPage

from ..desk import entry_menu, overview, places, private_words
from ..desk.entry_menu import EntryMenu
from ..desk.overview import Overview
from ..desk.places import DraftedMove, Place, TableThere
from ..desk.private_words import Whispers
from .campaign import Campaign


def overview_of(campaign: Campaign) -> Overview:
    return overview.overview(campaign._view())


def house_rules(campaign: Campaign) -> HouseRules:
    view = campaign._view()
    return settings.house_rules(view.game.settings, view.opening.settings)


def menu_of(campaign: Campaign, ref: str) -> EntryMenu:
    return entry_menu.entry_menu(campaign._view(), ref)


def table_there(campaign: Campaign, place: Place) -> TableThere:
    return places.table_there(campaign._view(), place)


def draft(campaign: Campaign, place: Place, command: Mapping[str, Any]) -> DraftedMove:
    return places.draft(campaign._view(), place, command)


def whispers(campaign: Campaign, before: int | None) -> Whispers:
    return private_words.whispers(campaign._view(), before)


def page_and_readers(campaign: Campaign, entry: int) -> tuple[NotebookPage, tuple[str, ...]]:
    return private_words.page_and_readers(campaign._view(), entry)
