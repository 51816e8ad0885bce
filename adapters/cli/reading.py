"""Commands that read the table and its past."""

import sys
from datetime import datetime
from typing import Any

import click

from fatelog.engine.api import Campaign, Entry, reading

from ..terminal.text import say, say_details, say_entry, say_json
from .session import Session, as_option, at_option, command, json_option


@command("show")
@click.argument("subject", required=False)
@click.argument("name", required=False)
@at_option
@as_option
@json_option
def show(
    session: Session, subject: str | None, name: str | None, at: str | None, player: str | None, as_json: bool
) -> None:
    """Show the table, or one SUBJECT: a character, `conflict`, `roll`, `aspect NAME`..."""
    campaign = session.campaign(player)
    if as_json:
        say_json(campaign.show(subject or "table", name, at=at))
        return
    from ..terminal import views

    views.show(campaign, subject, name, at)


@command("log")
@click.option("--last", type=click.IntRange(0), metavar="N", help="Only the latest N entries.")
@click.option("--session", "number", type=int, metavar="N", help="Only one game session.")
@click.option("--scene", metavar="TITLE", help="Only the scenes with this title.")
@click.option("--character", metavar="NAME", help="Only what concerns this character.")
@click.option("--times", is_flag=True, help="Show when entries were made, in local time.")
@at_option
@as_option
@json_option
def log(
    session: Session,
    last: int | None,
    number: int | None,
    scene: str | None,
    character: str | None,
    times: bool,
    at: str | None,
    player: str | None,
    as_json: bool,
) -> None:
    """Print the log. With --json, one entry a line."""
    campaign = session.campaign(player)
    only: dict[str, Any] = {"session": number, "scene": scene, "character": character}
    entries = (
        campaign.log(at=at, **only)
        if last is None
        else reading.page(campaign, last, None, None, at, **only).entries
    )
    shown = ""
    for entry in entries:
        if times and not as_json and shown != (shown := _local_time(entry)):
            say(shown, dim=True)
        (say_json if as_json else say_entry)(entry)


def _local_time(entry: Entry) -> str:
    try:
        return datetime.fromisoformat(entry.time).astimezone().strftime("%a %Y-%m-%d %H:%M %Z")
    except (ValueError, OverflowError):  # An imported archive may hold anything.
        return " ".join(entry.time.split())


@command("why")
@click.argument("subject")
@click.argument("path")
@at_option
@as_option
@json_option
def why(session: Session, subject: str, path: str, at: str | None, player: str | None, as_json: bool) -> None:
    """List the entries that made a value what it is: `why Mira fate_points`."""
    causes = session.campaign(player).why(subject, path, at=at)
    if as_json:
        say_json(causes)
        return
    for cause in causes:
        say(f"{cause.step:>5}  {cause.text}")
        say_details([f"That makes it {cause.now}."])


@command("replay")
@click.option("--session", "number", type=int, metavar="N", help="By default, the latest.")
@click.option("--from", "start", metavar="REF", help="Begin at this entry, and go on to the end of the log.")
@as_option
def replay(session: Session, number: int | None, start: str | None, player: str | None) -> None:
    """Step through a game session, with what each entry changed."""
    campaign = session.campaign(player)
    span = (
        reading.session(campaign, number)
        if start is None
        else range(reading.entry_number(campaign, start), campaign.head + 1)
    )
    if sys.stdin.isatty() and sys.stdout.isatty():
        _step_through(campaign, span)
    else:
        for each in span:
            _tell(campaign, each)


def _tell(campaign: Campaign, number: int) -> None:
    entry = next(campaign.log(number - 1, 1))
    say_entry(entry)
    if entry.changes_game and not (entry.difference or entry.now) and number > 1:
        say_details(reading.changed_by(campaign, number).lines())


def _step_through(campaign: Campaign, span: range) -> None:
    from ..terminal import views

    say("Enter or space steps on, b steps back, s shows the table, q quits.", bold=True)
    number = span.start
    _tell(campaign, number)
    while (key := click.getchar()) not in ("q", "\x1b"):
        if key == "s":
            views.show(campaign, None, at=number)
            continue
        number = max(span.start, number - 1) if key == "b" else number + 1
        if number not in span:
            return
        _tell(campaign, number)
