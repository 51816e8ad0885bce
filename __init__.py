"""fatelog: an event-sourced game-state engine for Fate-family tabletop games.

These names, and their attributes that have no leading underscore, are the public API. docs/python.md is its guide.
"""

from .adapters.formats.report_text import report
from .domain.core.dice import Throw
from .domain.core.errors import Remedy
from .domain.core.ruleset import Thing
from .domain.core.seat import Seat
from .domain.language.completion import Completions
from .domain.table.shelf import Prep
from .engine.api import (
    Ambiguous,
    Answer,
    Audit,
    Campaign,
    CheckFailed,
    Debt,
    Difference,
    Discretion,
    Entry,
    FatelogError,
    Malformed,
    NotAllowed,
    Refused,
    Stale,
    StorageError,
    Store,
    TooLarge,
    Unknown,
    audit_archive,
    open,
    verify_archive,
)
from .engine.api.store import Listing
from .engine.audit.findings import Finding
from .engine.commands.script import Transcript
from .engine.projection import Projection
from .engine.story.checkpoints import EventUpdate
from .engine.transfer.verify import Verdict
from .projections.core.menu import Field, Input, Menu, Offer
from .projections.core.odds import Case, Chance, Odds
from .projections.core.panels import (
    Bar,
    Border,
    Box,
    Boxes,
    Faces,
    Item,
    Items,
    Map,
    Panel,
    Pointer,
    Shortcut,
    Stat,
    Stats,
    Zone,
)
from .projections.core.prompts import Blank, Choice, Price, Prompt
from .projections.core.roster import CharacterListing
from .projections.core.shelf import PreparedLine, PrepView
from .projections.log.difference import Change, Dropped, Outcome
from .projections.log.plan import Supplied
from .projections.log.present import PresentStep
from .projections.log.shown_changes import ShownChange
from .projections.log.why import Cause
from .projections.notebook.hits import SearchHit, SearchResults
from .projections.notebook.pages import NotebookPage
from .projections.reports.discretion import DiscretionItem, DiscretionSection
from .projections.reports.recap import Recap, RecapLine, RecapScene
from .projections.reports.seat_luck import LuckBar, SeatLuck

__all__ = [
    "Ambiguous",
    "Answer",
    "Audit",
    "Bar",
    "Blank",
    "Border",
    "Box",
    "Boxes",
    "Campaign",
    "Case",
    "Cause",
    "Chance",
    "Change",
    "CharacterListing",
    "CheckFailed",
    "Choice",
    "Completions",
    "Debt",
    "Difference",
    "Discretion",
    "DiscretionItem",
    "DiscretionSection",
    "Dropped",
    "Entry",
    "EventUpdate",
    "Faces",
    "FatelogError",
    "Field",
    "Finding",
    "Input",
    "Item",
    "Items",
    "Listing",
    "LuckBar",
    "Malformed",
    "Map",
    "Menu",
    "NotAllowed",
    "NotebookPage",
    "Odds",
    "Offer",
    "Outcome",
    "Panel",
    "Pointer",
    "Prep",
    "PrepView",
    "PreparedLine",
    "PresentStep",
    "Price",
    "Projection",
    "Prompt",
    "Recap",
    "RecapLine",
    "RecapScene",
    "Refused",
    "Remedy",
    "SearchHit",
    "SearchResults",
    "Seat",
    "SeatLuck",
    "Shortcut",
    "ShownChange",
    "Stale",
    "Stat",
    "Stats",
    "StorageError",
    "Store",
    "Supplied",
    "Thing",
    "Throw",
    "TooLarge",
    "Transcript",
    "Unknown",
    "Verdict",
    "Zone",
    "audit_archive",
    "open",
    "report",
    "verify_archive",
]
