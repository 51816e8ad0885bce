"""Commands that find things again."""

import click

from fatelog.engine.api import limits

from ..terminal.text import say, say_json
from .session import Session, as_option, command, json_option


@command("search")
@click.argument("words", nargs=-1, required=True)
@click.option("--limit", type=int, default=limits.HITS, metavar="N", help="Of each kind. By default, 20.")
@click.option("--before", type=int, metavar="N", help="Only the log, before this entry.")
@as_option
@json_option
def search(
    session: Session,
    words: tuple[str, ...],
    limit: int,
    before: int | None,
    player: str | None,
    as_json: bool,
) -> None:
    """Find WORDS in the sheets, the notebook and the log, whatever their case or accents."""
    found = session.campaign(player).search(" ".join(words), limit=limit, before=before)
    if as_json:
        say_json(found)
    else:
        say("\n".join(found.lines()))


@command("recap")
@click.argument("number", type=int, required=False)
@as_option
@json_option
def recap(session: Session, number: int | None, player: str | None, as_json: bool) -> None:
    """Tell a game session on one page: by default, the latest in which anything has happened."""
    found = session.campaign(player).recap(number)
    if as_json:
        say_json(found)
    else:
        say("\n".join(found.lines()))
