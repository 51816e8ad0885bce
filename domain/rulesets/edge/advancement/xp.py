"""Experience: awarding it and spending it."""

from typing import Annotated, Literal

from fatelog.domain.core import (
    Command,
    Event,
    Play,
    Refused,
    Suggestion,
    did_you_mean,
    limits,
    listing,
)
from fatelog.domain.language.arguments import Several, Text
from fatelog.domain.language.kinds import Prose, WholeNumber
from fatelog.domain.shared.cast import Back

from ..characters.sheet import Gain, Holding, HoldingUpgrade, Sheet, Talent, Tally
from ..checks import player_character
from ..settings import MOST_XP, EdgeSettings
from ..state import Edge

TOPIC = "Advancement"
Amount = Annotated[int, WholeNumber(0, MOST_XP)]
Deed = Annotated[str, Prose(limits.NAME, "a category or a reason", suggest="category")]
Expense = Literal["ratings", "training", "talent", "asset", "follower", "upkeep", "wonder"]


class XPAwarded(Event[Edge], frozen=True):
    """A character earned XP. The category is one of the GM's, `other`, `creation` or `conversion`."""

    character: str
    amount: int
    category: str
    reason: str = ""
    prose = ("reason",)
    paced: bool = False
    """Whether the pacing dial counts it."""

    def evolve(self, state: Edge) -> Edge:
        sheet = state.characters[self.character]
        awarded = sheet.awarded.plus(self.amount, state.session) if self.paced else sheet.awarded
        tally = sheet.awards.get(self.category, Tally()).plus(self.amount, state.session)
        awards = {**sheet.awards, self.category: tally}
        return state.change(sheet.id, earned=sheet.earned + self.amount, awarded=awarded, awards=awards)


class _Payment(Event[Edge], frozen=True):
    character: str
    amount: int
    category: Expense
    reason: str
    prose = ("reason",)


class XPSpent(_Payment, frozen=True):
    """A character paid XP for something."""

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, spent=state.characters[self.character].spent + self.amount)


class XPRefunded(_Payment, frozen=True):
    """A choice made in creation was taken back, and its XP with it."""

    def evolve(self, state: Edge) -> Edge:
        return state.change(self.character, spent=state.characters[self.character].spent - self.amount)


def shortfall(sheet: Sheet, price: int, what: str) -> list[str]:
    """A sentence saying that the character cannot pay this price, or nothing if they can."""
    if price <= max(0, sheet.available):
        return []
    return [f"{what} costs {price} XP; {sheet.name} has {sheet.available}."]


def expense_of(gain: Gain) -> Expense:
    if isinstance(gain, Holding):
        return gain.kind
    if isinstance(gain, HoldingUpgrade):
        return "follower" if gain.cap else "asset"
    if isinstance(gain, Talent):
        return "wonder" if gain.wonder else "talent"
    return "training"


def pay(play: Play[Edge], character: str, price: int, category: Expense, reason: str) -> None:
    """Spend XP. A negative price is a refund, of no more than the sheet shows as spent."""
    if price := max(price, -play.state.characters[character].spent):
        play.emit((XPSpent if price > 0 else XPRefunded)(character, abs(price), category, reason))


class Award(Command[Edge], frozen=True):
    """Award XP, for a category such as `discovery` or for a reason in your own words. An award outside its
    category's guideline, past the pacing dial, or given twice or to the wrong people, stands with a notice.
    `show ledger` has all that was earned and spent."""

    syntax = "award {characters} {amount} for {deed} [because {reason}]"
    topic = TOPIC
    on_stage = False
    characters: Several
    amount: Amount
    deed: Deed
    reason: Text | None = None

    def decide(self, play: Play[Edge]) -> None:
        sheets = [player_character(play.state, each) for each in dict.fromkeys(self.characters)]
        _award(play, sheets, self.amount, self.deed, self.reason)


class AwardAll(Command[Edge], frozen=True):
    """Award XP to every player character who is not away."""

    syntax = "award all {amount} for {deed} [because {reason}]"
    topic = TOPIC
    amount: Amount
    deed: Deed
    reason: Text | None = None

    def decide(self, play: Play[Edge]) -> None:
        if not play.state.present:
            hint, returns = "Make one with {0}, or use `back`.", (Back(each.id) for each in play.state.pcs)
            raise Refused("nobody", "No player character is present.", hint, Suggestion("CreatePc"), *returns)
        _award(play, play.state.present, self.amount, self.deed, self.reason)
        if absent := [each.name for each in play.state.pcs if each.away]:
            play.notice(f"The award leaves out those who are away: {listing(absent)}.")


def _award(play: Play[Edge], sheets: list[Sheet], amount: int, deed: str, reason: str | None) -> None:
    settings = play.state.settings
    category = settings.award_category(deed) or ""
    guideline = guideline_of(settings, category)
    if guideline is None:
        category, reason = "other", f"{deed}: {reason}" if reason else deed
    paced = category not in settings.milestones
    for sheet in sheets:
        play.emit(XPAwarded(sheet.id, amount, category, reason or "", paced))
    if guideline and not guideline[0] <= amount <= guideline[1]:
        play.notice(f"The guideline for {category} is {span(guideline)} XP, and this award is {amount}.")
    if guideline:
        _check_recipients(play, sheets, category)
    elif " " not in deed and (close := did_you_mean(deed, (*settings.awards, *settings.milestones))):
        play.notice(f'"{deed}" is no category, so it stands as a reason of its own. {close}')
    if paced:
        _check_pace(play, [play.state.characters[sheet.id] for sheet in sheets])


def guideline_of(settings: EdgeSettings, category: str) -> tuple[int, int] | None:
    return settings.awards.get(category) or settings.milestones.get(category)


def _check_recipients(play: Play[Edge], sheets: list[Sheet], category: str) -> None:
    """`sheets` are those of the characters who have just had the award, as they were before it."""
    state, who = play.state, play.state.settings.recipients.get(category)
    if who not in ("all", "one"):
        return
    if again := [each.name for each in sheets if each.award_in(state.session, category) is not None]:
        play.notice(f"This game session's award for {category} has now gone twice to {listing(again)}.")
    had = {each.id: each.name for each in state.pcs if each.award_in(state.session, category) is not None}
    if who == "one":
        if len(had) > 1:
            play.notice(
                f"The award for {category} is for one character, and has gone to {listing(had.values())}."
            )
        return
    due = state.awards_due
    attendees = state.attendees(due) if due and due.session_ended else state.present
    there = {each.id: each.name for each in attendees}
    if lacking := [name for id, name in there.items() if id not in had]:
        play.notice(f"The award for {category} is for everyone, and has not gone to {listing(lacking)}.")
    absent = [each.name for each in sheets if each.id not in there]
    if absent and category in state.settings.awards:
        play.notice(f"The award for {category} has gone to {listing(absent)}, who missed this game session.")


def _check_pace(play: Play[Edge], sheets: list[Sheet]) -> None:
    settings = play.state.settings
    pace = settings.paces[settings.pacing]
    totals = {sheet.name: sheet.awarded.during(play.state.session) for sheet in sheets}
    if past := [f"{name} has had {total}" for name, total in totals.items() if total > pace[1]]:
        play.notice(f"The {settings.pacing} pace is {span(pace)} XP a game session: {listing(past)}.")


def span(guideline: tuple[int, int]) -> str:
    least, most = guideline
    return str(least) if least == most else f"{least} to {most}"


def recall_milestones(play: Play[Edge]) -> None:
    if milestones := [f"{key} ({span(each)} XP)" for key, each in play.state.settings.milestones.items()]:
        play.notice(f"The end of an arc is the time to award its milestones: {listing(milestones)}.")
