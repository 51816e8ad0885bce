"""Routes that feed the web table's desk, and the menu of an entry. None stores anything."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from fatelog.engine.api import Campaign, NotebookPage, desk
from fatelog.engine.api.desk import DraftedMove, EntryMenu, HouseRules, Overview, Place, TableThere, Whispers

from ...formats.prose import ProseNode, block_tree
from ..routing import CAMPAIGN, route
from .commands import Number

DESK = f"{CAMPAIGN}/desk"


@route("GET", f"{DESK}/overview")
def desk_overview(campaign: Campaign) -> Overview:
    """The open requests, the countdowns, and who is in which scene."""
    return desk.overview_of(campaign)


@route("GET", f"{DESK}/settings")
def desk_settings(campaign: Campaign) -> HouseRules:
    """The settings, each with its label and what it may be."""
    return desk.house_rules(campaign)


class WhichEntry(Struct, frozen=True):
    ref: Annotated[str, Meta(description="An entry's number, or a step's such as 12.3.")]


@route("GET", f"{DESK}/entry")
def desk_entry(campaign: Campaign, query: WhichEntry) -> EntryMenu:
    """What this viewer can do about an entry or a step."""
    return desk.menu_of(campaign, query.ref)


@route("GET", f"{DESK}/place")
def desk_place(campaign: Campaign, query: Place) -> TableThere:
    """For the GM alone, the moves that could be made at a place in the past or on the shelf."""
    return desk.table_there(campaign, query)


class Drafting(Struct, frozen=True, forbid_unknown_fields=True):
    place: Place
    command: dict[str, Any]


@route("POST", f"{DESK}/draft")
def desk_draft(campaign: Campaign, body: Drafting) -> DraftedMove:
    """For the GM alone, a typed command as the line that a ruling or a prep takes."""
    return desk.draft(campaign, body.place, body.command)


class Earlier(Struct, frozen=True):
    before: Annotated[Number, Meta(description="For those before this entry.")] | None = None


@route("GET", f"{DESK}/whispers")
def desk_whispers(campaign: Campaign, query: Earlier) -> Whispers:
    """The latest whispers that this viewer can read."""
    return desk.whispers(campaign, query.before)


class WhichPage(Struct, frozen=True):
    entry: Annotated[Number, Meta(description="The entry that wrote it.")]


class PageText(Struct, frozen=True):
    page: NotebookPage
    prose: ProseNode
    readers: tuple[str, ...]
    """The players who can read it, as far as this viewer knows."""


@route("GET", f"{DESK}/page")
def desk_page(campaign: Campaign, query: WhichPage) -> PageText:
    """One revision of a page or a handout, with its Markdown read."""
    page, readers = desk.page_and_readers(campaign, query.entry)
    return PageText(page, block_tree(page.text), readers)


ROUTES = [desk_overview, desk_settings, desk_entry, desk_place, desk_draft, desk_whispers, desk_page]
