"""A campaign, from one seat: the public face of the engine."""

from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from functools import reduce
from typing import Any, TypeVar

from fatelog.domain.campaign.entry import entry_of
from fatelog.domain.core import Seat, limits
from fatelog.domain.language.completion import Completions, complete
from fatelog.domain.language.words import Words, split
from fatelog.domain.table.seats import seat_of
from fatelog.domain.table.shelf import Prep
from fatelog.projections.core import subjects
from fatelog.projections.core.debts import Debt
from fatelog.projections.core.menu import Menu, menu
from fatelog.projections.core.odds import Odds
from fatelog.projections.core.panels import Panel
from fatelog.projections.core.prompts import Prompt
from fatelog.projections.core.roster import CharacterListing, roster
from fatelog.projections.core.shelf import PrepView
from fatelog.projections.log.difference import Difference
from fatelog.projections.log.entry import Entry
from fatelog.projections.log.why import Cause
from fatelog.projections.notebook.hits import SearchResults
from fatelog.projections.notebook.pages import NotebookPage
from fatelog.projections.reports.discretion import Discretion
from fatelog.projections.reports.recap import Recap

from .. import users
from ..audit.findings import Audit
from ..commands import questions
from ..commands.questions import Answer
from ..commands.script import Transcript, run
from ..commands.sender import Request, Sender
from ..following.subscriptions import Subscription
from ..lookup.filters import FilteredLog
from ..lookup.names import name_of
from ..lookup.recap import recap
from ..lookup.revisions import revised_by
from ..lookup.search import search
from ..lookup.why import why
from ..projection import Projection
from ..prompts import Prompts
from ..runtime import Runtime
from ..shelf.reading import ShelfScope, prep_view, shelf_of
from ..storage.catalogue import Claim
from ..storage.repository import CampaignRepository
from ..story import ledgers
from ..story.checkpoints import EventUpdate, events_since
from ..story.events import events
from ..transfer.archive import export
from ..transfer.verify import Verdict, verify_stored
from ..view import CampaignView
from ..wording import wording_of
from .arguments import explaining_types

S = TypeVar("S")
At = int | str | None
"""An entry's number or "@label", for the table as it was then. None is now."""


@explaining_types
class Campaign:
    """Get one from `Store.start` or `Store.load`. It may be shared between threads."""

    def __init__(self, runtime: Runtime, repository: CampaignRepository, player: str | None = "GM") -> None:
        self._runtime = runtime
        self._repository = repository
        self._sender = Sender(runtime, repository, player)

    def as_player(self, player: str) -> "Campaign":
        """The campaign from a seated player's place: their permissions, and only what they may see."""
        return self._as(seat_of(self._repository.catch_up().table, player))

    def as_spectator(self) -> "Campaign":
        return Campaign(self._runtime, self._repository, None)

    def as_user(self, user: str) -> "Campaign":
        """The campaign from the seat that carries this outside user's id. Raises `Unknown` if none does."""
        return self._as(users.seat_of_user(self._repository, user))

    def set_user(self, player: str, user: str | None) -> None:
        """Have a seat carry an outside user's id, such as "discord:8035". None clears it. It makes no entry."""
        users.set_user(self._repository, self.seat, player, user)

    def users(self) -> dict[str, str]:
        """The outside user's id of each player who has one. A player is told only their own."""
        return users.users(self._repository, self.seat)

    @property
    def id(self) -> str:
        """What tells it from every other campaign, whatever they are called."""
        return self._repository.id

    @property
    def name(self) -> str:
        return self._repository.name

    @property
    def rules(self) -> str:
        return self._repository.started.rules

    @property
    def head(self) -> int:
        """The latest entry's number."""
        return self._repository.catch_up().head.number

    @property
    def seat(self) -> Seat:
        return self._view().viewer

    def send(self, request: Request, *, key: str | None = None, last_seen: int | None = None) -> Entry:
        """Make an entry, durably, or raise and store nothing.

        A request sent again with the same `key` gets the first answer. With `last_seen`, it is `Stale` unless
        that entry is still the latest.
        """
        return self._sender.send(request, key, last_seen)

    def do(self, request: Request, *, key: str | None = None, last_seen: int | None = None) -> Entry | Answer:
        """As `send`, but also answers the lines that store nothing, such as `help`, `odds` and `expect`."""
        return self._sender.do(request, key, last_seen)

    async def send_async(
        self, request: Request, *, key: str | None = None, last_seen: int | None = None
    ) -> Entry:
        """As `send`, without blocking the event loop. If it is cancelled, the entry may still be made."""
        import asyncio  # The command line never needs it, and it is slow to import.

        return await asyncio.to_thread(self.send, request, key=key, last_seen=last_seen)

    async def do_async(
        self, request: Request, *, key: str | None = None, last_seen: int | None = None
    ) -> Entry | Answer:
        """As `do`, without blocking the event loop."""
        import asyncio

        return await asyncio.to_thread(self.do, request, key=key, last_seen=last_seen)

    def run(self, script: str) -> Transcript:
        """Play a script, all or nothing."""
        return run(self._runtime, self._claim().name, script, self.seat.player or None)

    def preview(self, request: Request) -> Difference:
        """What a request would change. It stores nothing and never rolls."""
        return self._sender.read(request, lambda lines: questions.preview(self._view(), lines))

    def odds(self, request: Request) -> Odds:
        return self._sender.read(request, lambda lines: questions.odds(self._view(), lines[0]))

    def show(self, subject: str = "table", name: str | None = None, *, at: At = None) -> Any:
        """A view as JSON data: `show("Mira")`, `show("conflict")`, `show("aspect", "On Fire")`."""
        view = self._view(at)
        return view.show(view.subject(subject, name))

    def panels(self, character: str | None = None, *, at: At = None) -> list[Panel]:
        """What to draw: the table and the scene's sheets, or one character's."""
        view = self._view(at)
        return view.panels() if character is None else [view.sheet(character)]

    def characters(self, *, at: At = None) -> list[CharacterListing]:
        """Those in play that this seat knows of."""
        view = self._view(at)
        return roster(view.game, view.log.table)

    def name_of(self, id: str) -> str:
        """The latest name of the character whom events call by this id, even if they have retired."""
        return name_of(self._view(), id)

    def settings(self, *, at: At = None) -> dict[str, Any]:
        """The rule set's settings with the house rules, as JSON data, by the keys of a rule file."""
        found: dict[str, Any] = subjects.plain(self._view(at).game.settings)
        return found

    def ledger(self, *, at: At = None) -> list[dict[str, Any]]:
        """Every change in fate points, XP or HP, oldest first, under the columns of the exported ledger."""
        view = self._view(at)
        return ledgers.lines(view.log, view.viewer)

    def owed(self, *, at: At = None) -> tuple[Debt, ...]:
        return self._view(at).owed()

    def prompts(self, character: str | None = None) -> tuple[Prompt, ...]:
        """What is owed, and what else is open to this seat, in plain words and with each choice's price and result.

        Past the first few, a prompt's choices are given only when its `character` is asked for.
        """
        return Prompts(self._view()).all(character)

    def choose(
        self, choice: str, answers: Mapping[str, str] | None = None, *, key: str | None = None
    ) -> Entry:
        """Send a prompt's choice by its id, with `answers` to its blanks. It is `Stale` if no longer on offer."""
        return self._sender.choose(choice, answers or {}, key)

    def why(
        self, subject: str, path: str, *, at: At = None, limit: int | None = None, before: str | None = None
    ) -> list[Cause]:
        """The standing steps that changed a value, oldest first, such as `why("Mira", "fate_points")`.

        With `limit`, only so many of the latest. `before` is the `step` of one, for the page before it.
        """
        view = self._view(at)
        keys = subjects.read_path(Words(*split(path))) if '"' in path else path.split(".")
        return why(view, view.subject(subject), keys, limit, before)

    def commands(self, *, at: At = None) -> Menu:
        """The commands open to this seat, described for forms."""
        view = self._view(at)
        return menu(self._repository.grammar, ShelfScope(view), view.viewer, wording_of)

    def complete(self, line: str) -> Completions:
        view = self._view()
        return complete(line, self._repository.grammar, ShelfScope(view), view.viewer)

    def shelf(self, *, at: At = None) -> list[Prep]:
        """What the GM has prepared, oldest first. Each has a `name` and `lines`."""
        return list(shelf_of(self._view(at)).preps.values())

    def prep(self, name: str) -> PrepView:
        """One thing on the GM's shelf, as it would look if it were brought on now."""
        return prep_view(self._view(), name)

    def log(
        self,
        after: int = 0,
        limit: int | None = None,
        *,
        at: At = None,
        session: int | None = None,
        scene: str | None = None,
        character: str | None = None,
    ) -> Iterator[Entry]:
        """The entries after entry `after`, oldest first: all, or those of a game session, a scene or a character."""
        return FilteredLog(self._view(at), session, scene, character).after(after, limit)

    def entry(self, number: int | str) -> Entry:
        """One entry, by its number or @label, as the log now shows it to this seat."""
        view = self._view()
        found = entry_of(view.log.step_of(str(number), view.viewer)[0])
        return next(view.entries(found, found))

    def revised_by(self, number: int | str) -> list[Entry]:
        """The earlier entries that an undo, a redo, a ruling or a retraction changed, as the log now shows them."""
        view = self._view()
        found = entry_of(view.log.step_of(str(number), view.viewer)[0])
        return [next(view.entries(each, each)) for each in revised_by(view, found)]

    def search(self, words: str, *, limit: int = limits.HITS, before: int | None = None) -> SearchResults:
        """Up to `limit` each of the sheets, pages and standing entries that have all of these words.

        With `before`, only the entries before that one.
        """
        return search(self._view(), words, limit, before)

    def recap(self, session: int | None = None) -> Recap:
        """A game session on one page: by default, the latest in which anything has happened."""
        return recap(self._view(), session)

    def notebook(
        self, title: str | None = None, *, revisions: bool = False, at: At = None
    ) -> list[NotebookPage]:
        """The pages as they now read, or those of one title or section. With `revisions`, as they ever read."""
        return self._view(at).notebook.pages(title, revisions)

    def events(self, after: At = None, at: At = None) -> Iterator[dict[str, Any]]:
        """The events that stand, once each and in the story's order, with their `type`, `step`, `session` and `scene`.

        `after` is an entry's number, a @label or an event's `step`.
        """
        view = self._view(at)
        return events(view.log, view.viewer, after)

    def project(self, initial: S, evolve: Callable[[S, dict[str, Any]], S], at: At = None) -> S:
        """Fold `evolve(state, event)` over the events that stand."""
        return reduce(evolve, self.events(at=at), initial)

    def projection(
        self, initial: S, evolve: Callable[[S, dict[str, Any]], S], saved: Mapping[str, Any] | None = None
    ) -> Projection[S]:
        """As `project`, but its `state` stays current without rereading the log. `saved` is from its `save`."""
        return Projection(self._view, initial, evolve, saved)

    def events_since(self, checkpoint: str | None) -> EventUpdate:
        """What a projection that is kept elsewhere, such as in a table, must forget and take in. None begins one."""
        view = self._view()
        return events_since(view.log, view.viewer, checkpoint)

    def follow(self, after: int | None = None, *, timeout: float | None = None) -> Iterator[Entry]:
        """Each entry after `after` (by default, from now on) as it is made, here or in another process.

        It ends once `timeout` seconds pass without one.
        """
        start = self.head if after is None else after

        def entries() -> Iterator[Entry]:
            with self._subscribe(start) as subscription:
                yield from subscription.until_quiet(timeout)

        return entries()

    def follow_async(self, after: int | None = None, *, timeout: float | None = None) -> AsyncIterator[Entry]:
        """As `follow`, for `async for`. It waits without a thread."""
        start = self.head if after is None else after

        async def entries() -> AsyncIterator[Entry]:
            with self._subscribe(start) as subscription:
                async for entry in subscription.until_quiet_async(timeout):
                    yield entry

        return entries()

    def export(self) -> Iterator[bytes]:
        """The lines of an archive. A player's has only digests of what is hidden from them."""
        return export(self._view())

    def verify(self, head: str | None = None) -> Verdict:
        """Check the stored log against its hashes, and that it holds the hash `head`. Raises `CheckFailed`."""
        return verify_stored(self._runtime.database, self._claim(), head)

    def audit(self, session: int | None = None, *, head: str | None = None) -> Audit:
        """Decide every entry again, and name each that does not follow. A player checks what their archive holds.

        `session` narrows its `discretion`, and not the check. `head` is a hash that somebody kept.
        Raises `CheckFailed` if the hashes do not agree, or if none of them is `head`.
        """
        from ..audit.run import audit_archive, audit_stored

        if self.seat.gm:
            return audit_stored(self._runtime.database, self._claim(), session, head)
        return audit_archive(self.export(), session, head)

    def discretion(self, session: int | None = None) -> Discretion:
        """Where somebody's word settled something, and how each seat's dice fell: in a game session, or in all."""
        from ..audit.discretion import discretion_of

        return discretion_of(self._view(), session)

    def _as(self, seat: Seat) -> "Campaign":
        campaign = Campaign(self._runtime, self._repository)
        campaign._sender = Sender(self._runtime, self._repository, seat.player or None, seat.identity)
        return campaign

    def _claim(self) -> Claim:
        return self._runtime.claim_of(self._repository)

    def _view(self, at: At = None) -> CampaignView:
        return self._sender.view().at(at)

    def _subscribe(self, after: int) -> Subscription:
        return self._runtime.subscriptions.subscribe(
            self._repository, lambda table, _: self._sender.seat_at(table), after
        )
