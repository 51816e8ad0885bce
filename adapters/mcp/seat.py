"""What an assistant does and reads at its seat, as text."""

from collections.abc import Iterable

from fatelog.engine.api import Campaign, Debt, Entry, Store, reading, stores
from fatelog.engine.api.assistant import for_assistant
from fatelog.engine.api.text import entry_lines, panel_text

PAGE = 50
"""Entries of the log in one reading."""
_WAYS = 8


class AssistantSeat:
    def __init__(self, store: Store, campaign: Campaign) -> None:
        self._store = store
        self._player = campaign.seat.player
        self._campaign = for_assistant(campaign)

    @property
    def campaign(self) -> Campaign:
        """After a backup has been restored, it is loaded afresh."""
        if stores.is_rolled_back(self._campaign):
            self._campaign = for_assistant(self._store.load(id=self._campaign.id).as_player(self._player))
        return self._campaign

    def introduction(self) -> str:
        campaign = self.campaign
        seat, names = campaign.seat, campaign.show()["characters"]
        own = [name for name in names if seat.plays and campaign.show("character", name)["id"] in seat.plays]
        role = "as a GM" if seat.gm else f"playing {', '.join(own)}" if own else f"as a {seat.role}"
        return f'You sit at "{campaign.name}", a game of {campaign.rules}, in {seat.player}\'s seat, {role}.'

    def play(self, line: str) -> str:
        reply = self.campaign.do(line)
        if not isinstance(reply, Entry):
            return reply.text or "That holds."
        read_as = [f"Read as: {reply.line}"] if reply.line and reply.line != line.strip() else []
        return "\n".join([*read_as, _entries([reply]), *_debts(reply.owed)])

    def answer(self, question: str, line: str = "") -> str:
        reply = self.campaign.do(f"{question} {line}")
        assert not isinstance(reply, Entry), "A line that begins with a question makes no entry."
        return reply.text

    def owed(self) -> str:
        return "\n".join(_debts(self.campaign.owed())) or "The table is not waiting for anybody."

    def sheets(self, name: str | None = None) -> str:
        campaign = self.campaign
        names = [name] if name is not None else campaign.show()["characters"]
        panels = (panel for each in names for panel in campaign.panels(each))
        return "\n\n".join(map(panel_text.as_text, panels)) or "There is no character yet."

    def log(self, after: int | None = None) -> str:
        page = reading.page(self.campaign, PAGE, after, None)
        return "\n".join(filter(None, [_entries(page.entries), f"The latest entry is {page.head}."]))


def _entries(entries: Iterable[Entry]) -> str:
    return "\n".join(text for entry in entries for text, _ in entry_lines(entry))


def _debts(owed: Iterable[Debt]) -> list[str]:
    lines = []
    for debt in owed:
        if debt.yours and debt.lines:
            lines += [f"{debt.text} You may play:", *(f"  {each}" for each in debt.lines[:_WAYS])]
        else:
            lines.append(f"{debt.text} The table waits for {debt.player}.")
    return lines
