"""The interactive table."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.patch_stdout import patch_stdout

from fatelog.engine.api import Campaign, Entry, FatelogError, Subscription, reading

from .text import complain, safe, say, say_entry, say_owed, say_reply

_OWN_WORDS = ("quit",)
_RECENT = 5
_RETRY_SECONDS = 0.5


class Prompt:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._told = campaign.head
        self._printing = threading.RLock()

    def run(self, history: Path) -> None:
        """Take lines until `quit` or the end of input, and print meanwhile what others do."""
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            self._take(sys.stdin)
            return
        say(
            f"{self.campaign.name} ({self.campaign.rules}). Tab completes; try help, show, log or quit.",
            bold=True,
        )
        self._log(_RECENT)
        say_owed(self.campaign.owed())
        with reading.subscribe(self.campaign, self._told) as subscription:
            watcher = threading.Thread(target=self._watch, args=(subscription,), daemon=True)
            watcher.start()
            self._take(self._typed(_history(history)))
        watcher.join()

    def _typed(self, history: History) -> Iterator[str]:
        session: PromptSession[str] = PromptSession(
            f"{safe(self.campaign.seat.player)}> ",
            history=history,
            completer=_Completer(self.campaign),
            complete_while_typing=False,
            auto_suggest=AutoSuggestFromHistory(),
        )
        while True:
            try:
                yield from self._ask(session).splitlines()  # a paste may hold several
            except KeyboardInterrupt:
                continue
            except EOFError:
                return

    def _ask(self, session: PromptSession[str]) -> str:
        """Others' entries print above the prompt while it waits. A reply prints after, so before the next."""
        patched = ExitStack()
        patched.enter_context(patch_stdout(raw=True))
        try:
            return session.prompt()
        finally:
            with self._printing:
                patched.close()

    def _take(self, lines: Iterable[str]) -> None:
        for line in map(str.strip, lines):
            if line.lower() in ("quit", "exit"):
                return
            if line and not line.startswith("#"):
                with self._printing:
                    _forgiving(self._do, line)

    def _do(self, line: str) -> None:
        reply = self.campaign.do(line)
        if isinstance(reply, Entry):
            self._catch_up(reply.number - 1)
            self._told = reply.number
        say_reply(reply, typed=line)
        if line.lower() == "help":
            say("`quit` leaves this prompt.")

    def _log(self, count: int) -> None:
        for entry in self.campaign.log(self.campaign.head - count):
            say_entry(entry)

    def _watch(self, subscription: Subscription) -> None:
        while not subscription.closed:
            try:
                if news := subscription.take():
                    with self._printing:
                        if entries := self._catch_up(news[-1].number):
                            say_owed(entries[-1].owed)
            except FatelogError:  # It is reported when the next line is typed.
                time.sleep(_RETRY_SECONDS)

    def _catch_up(self, last: int) -> list[Entry]:
        entries = list(self.campaign.log(self._told, last - self._told)) if last > self._told else []
        for entry in entries:
            say_entry(entry)
            self._told = entry.number
        return entries


def _forgiving(action: Callable[[str], None], line: str) -> None:
    try:
        action(line)
    except FatelogError as error:
        complain(str(error))


def _history(path: Path) -> History:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # the GM's lines hold secrets
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


class _Completer(Completer):
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        with suppress(FatelogError):
            found = self._campaign.complete(line)
            own = [word for word in _OWN_WORDS if word.startswith(line.lower())]
            if line.lower().startswith("show "):
                names = self._campaign.show()["characters"]
                own = [name for name in names if name.lower().startswith(line[found.start :].lower())]
            for choice in (*found.choices, *own):
                yield Completion(safe(choice), found.start - len(line))
