"""What a channel is due next. It is worked out from the store alone, so a restart loses nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import islice

import discord
from msgspec.structs import replace

from fatelog.engine.api import Campaign, Entry, Unknown
from fatelog.engine.api.records import records

from ..messages.entries import notice_embed
from ..messages.message import EMBEDS, Message
from ..tables import Table, Tables
from ..users import user_key, users_of
from . import layout
from .posts import Letter, Post, Sent
from .waiting import Waiting, waiting_for

_CLOCK_SLACK = timedelta(minutes=5)
_CHECKED_AT_A_TIME = 50
"""So that a ruling of long reach does not hold up new entries."""


@dataclass(frozen=True)
class Send:
    user: int | None
    """Whose direct messages it goes to, or None for the channel."""
    entry: int
    nonce: str
    message: Message
    stand_in: Message
    maybe_after: int | None
    """If it may have been sent already, the id after which it would be."""
    done: Callable[[Sent], None]


@dataclass(frozen=True)
class Edit:
    sent: Sent
    message: Message
    stand_in: Message
    done: Callable[[Sent], None]


class Outbox:
    """One table's. Every method waits for the store."""

    def __init__(self, tables: Tables, table: Table) -> None:
        self._tables = tables
        self._table = table
        self._posts = records(tables.store, f"discord:posts:{table.number}", Post)
        self._stale: int | None = 0
        """The earliest entry whose message may be out of date, or 0 until the store has been asked."""
        self.head = 0
        """The campaign's latest entry, when nothing was last due."""

    def due(self) -> Send | Edit | None:
        """The next request. The same is due again until its `done` is called."""
        while self._tables.at(self._table.channel) == self._table:
            campaign, last = self._tables.campaign(self._table), self._posts.last()
            head = campaign.head
            if self._stale == 0:
                self._stale = last.corrects if last else None
            if last and (last.last > head or campaign.entry(last.last).hash != last.hash):
                return self._withdrawal(last)
            if last and (unsent := self._unsent(campaign, last)):
                return unsent
            if (first := last.last + 1 if last else min(self._table.first, head)) <= head:
                return self._new_post(campaign, first, last)
            if self._stale is None:
                self.head = head
                break
            if correction := self._correction(campaign, self._stale):
                return correction
        return None

    def _new_post(self, campaign: Campaign, first: int, before: Post | None) -> Send:
        public = campaign.as_spectator()
        entries = layout.batch(list(public.log(first - 1, EMBEDS)))
        waiting, told = _waiting(campaign, entries[-1].number), before.awaited if before else ()
        reached = (number for entry in entries for number in _reach(public, entry, set()))
        self._stale = min([self._stale or first, before.first if before else first, *reached])
        # Whoever has just played is looking already.
        authors = {entry.author for entry in entries}
        looking = users_of(campaign).get(authors.pop()) if len(authors) == 1 else None
        awaited = waiting.awaited if waiting else {}
        post = Post(
            first,
            entries[-1].number,
            entries[-1].hash,
            planned=max(
                discord.utils.time_snowflake(discord.utils.utcnow() - _CLOCK_SLACK),
                before.sent.message if before and before.sent else 0,
            ),
            corrects=self._stale,
            awaited=told if waiting is None else tuple(awaited),
            pings=tuple({user for key, user in awaited.items() if key not in told and user != looking}),
            letters=tuple(_letters(campaign, first, len(entries))),
        )
        self._posts.put(first, post)
        return self._send(post, entries, self._message(public, post, entries, waiting), None)

    def _unsent(self, campaign: Campaign, post: Post) -> Send | None:
        if post.sent is None:
            entries, message = self._rendered(campaign, post)
            return self._send(post, entries, message, post.planned)
        for letter in post.letters:
            if letter.sent is None:
                nonce = f"{post.hash[:6]}.{letter.entry % 100}.{letter.user % 10**15}"
                done = partial(self._note_letter, post, letter)
                message = self._letter(campaign, letter)
                return Send(letter.user, letter.entry, nonce, message, _unshown(letter), post.planned, done)
        return None

    def _send(self, post: Post, entries: Sequence[Entry], message: Message, maybe_after: int | None) -> Send:
        nonce, done = f"{self._table.number}.{post.hash[:16]}", partial(self._note, post)
        return Send(None, post.first, nonce, message, layout.stand_in(entries), maybe_after, done)

    def _correction(self, campaign: Campaign, stale: int) -> Edit | None:
        holding = self._posts.last(stale)
        posts = list(islice(self._posts.since(holding.first if holding else stale), _CHECKED_AT_A_TIME))
        for post in posts:
            self._stale = post.first
            if post.sent and post.sent.message:
                entries, message = self._rendered(campaign, post)
                if message.digest() != post.sent.digest:
                    return Edit(post.sent, message, layout.stand_in(entries), partial(self._note, post))
            for letter in post.letters:
                if letter.sent and letter.sent.message:
                    message, done = self._letter(campaign, letter), partial(self._note_letter, post, letter)
                    if message.digest() != letter.sent.digest:
                        return Edit(letter.sent, message, _unshown(letter), done)
        if len(posts) < _CHECKED_AT_A_TIME:
            self._stale = None
        return None

    def _withdrawal(self, post: Post) -> Edit:
        def done(_: Sent) -> None:
            self._posts.remove(post.first)
            self._stale = max(1, min(self._stale or post.first, post.corrects, post.first - 1))

        notice = layout.withdrawn(post.first)
        return Edit(post.sent or Sent(), notice, notice, done)

    def _rendered(self, campaign: Campaign, post: Post) -> tuple[list[Entry], Message]:
        public = campaign.as_spectator()
        entries = list(public.log(post.first - 1, post.last - post.first + 1))
        return entries, self._message(public, post, entries, _waiting(campaign, post.last))

    def _message(
        self, public: Campaign, post: Post, entries: list[Entry], waiting: Waiting | None
    ) -> Message:
        pings = () if post.sent else post.pings
        return layout.channel_message(public, entries, waiting, post.first <= self._table.first, pings)

    def _letter(self, campaign: Campaign, letter: Letter) -> Message:
        try:
            reader = campaign.as_user(user_key(letter.user))
        except Unknown:
            reader = campaign.as_spectator()
        return layout.letter_message(campaign.name, self._table.channel, reader.entry(letter.entry))

    def _note(self, post: Post, sent: Sent) -> None:
        self._posts.put(post.first, replace(post, sent=sent), replacing=post)

    def _note_letter(self, post: Post, letter: Letter, sent: Sent) -> None:
        letters = tuple(replace(each, sent=sent) if each == letter else each for each in post.letters)
        self._posts.put(post.first, replace(post, letters=letters), replacing=post)


def _waiting(campaign: Campaign, last: int) -> Waiting | None:
    """Only the latest message says what the table waits for."""
    return waiting_for(campaign) if last == campaign.head else None


def _letters(campaign: Campaign, first: int, count: int) -> Iterator[Letter]:
    """For all who share a secret but its author. GMs are spared one another's, which would be all of their prep."""
    if secret := [entry for entry in campaign.log(first - 1, count) if entry.audience]:
        users = users_of(campaign)
        gms = {"GM", *(player for player in users if campaign.as_player(player).seat.gm)}
        for entry in secret:
            spared = gms if entry.author in gms else {entry.author}
            yield from (
                Letter(entry.number, users[each]) for each in entry.audience if each in users.keys() - spared
            )


def _unshown(letter: Letter) -> Message:
    return Message(embeds=[notice_embed(letter.entry, "There is a secret for you to read at your table.")])


def _reach(public: Campaign, entry: Entry, seen: set[int]) -> Iterator[int]:
    """The earlier entries that this one may make read differently, through any undo or ruling that it takes back."""
    steps = [
        step
        for event in entry.events
        for amendment in (event["amendments"] if event["type"] == "Overruled" else ())
        for step in (amendment["step"], amendment.get("after"))
        if step
    ]
    named = {int(step.partition(".")[0]) for step in steps}
    for number in sorted({*entry.strikes, *entry.restores, *entry.retracts, *named} - seen):
        seen.add(number)
        yield number
        if number < entry.number:
            yield from _reach(public, public.entry(number), seen)
