"""The engine API: all that an adapter may import, with the types that it takes and gives.

What `fatelog` exports is public. The rest is for fatelog's own adapters, and may change.
"""

from fatelog.domain.core import (
    Ambiguous,
    CheckFailed,
    FatelogError,
    Malformed,
    NotAllowed,
    Refused,
    Stale,
    StorageError,
    TooLarge,
    Unknown,
    limits,
)
from fatelog.domain.core.errors import Remedy
from fatelog.domain.core.seat import GM
from fatelog.domain.language.completion import Completions
from fatelog.domain.table.shelf import Prep
from fatelog.projections.core.debts import Debt
from fatelog.projections.core.menu import Menu
from fatelog.projections.core.odds import Odds
from fatelog.projections.core.panels import Panel
from fatelog.projections.core.prompts import Choice, Prompt
from fatelog.projections.core.roster import CharacterListing
from fatelog.projections.core.shelf import PrepView
from fatelog.projections.log.difference import Difference
from fatelog.projections.log.entry import Entry
from fatelog.projections.log.present import PresentStep
from fatelog.projections.log.why import Cause
from fatelog.projections.notebook.hits import SearchResults
from fatelog.projections.notebook.pages import NotebookPage
from fatelog.projections.reports.recap import Recap

from .. import diagnostics
from ..commands.questions import Answer
from ..commands.script import Transcript
from ..commands.sender import Request
from ..following.subscriptions import Subscription
from ..transfer.verify import verify_archive
from .auditing import Audit, Discretion, audit_archive
from .campaign import At, Campaign
from .store import Listing, Store, default_location, open
