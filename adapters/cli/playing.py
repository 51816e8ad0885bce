"""Commands that take lines."""

import sys
from pathlib import Path

import click

from fatelog.engine.api import FatelogError, Store, Transcript, limits
from fatelog.engine.api import open as open_store
from fatelog.engine.api.stores import seat_key
from fatelog.engine.api.text import decode, in_quotes, plural, read_text, read_within

from ..terminal.text import complain, say, say_json, say_owed, say_reply
from . import exit_status
from .session import Session, as_option, command, json_option, state_folder
from .system import FileName, matching, read_as_saved


@command("play")
@as_option
def play(session: Session, player: str | None) -> None:
    """Sit at the table and type what happens."""
    from ..terminal.prompt import Prompt

    campaign = session.campaign(player)
    read_as_saved()
    Prompt(campaign).run(state_folder() / f"history-{seat_key(campaign)}")


@command("do", context_settings={"ignore_unknown_options": True})
@click.argument("line", nargs=-1, required=True)
@as_option
@json_option
def do(session: Session, line: tuple[str, ...], player: str | None, as_json: bool) -> None:
    """Play one line."""
    # Given as several arguments, the shell has taken the quotes off the names.
    text = (
        line[0]
        if len(line) == 1
        else " ".join(in_quotes(word) if " " in word or word[:1] == "#" else word for word in line)
    )
    reply = session.campaign(player).do(text)
    if as_json:
        say_json(reply)
    else:
        say_reply(reply, typed=text)


@command("run")
@click.argument("file", type=FileName(allow_dash=True))
def run(session: Session, file: str) -> None:
    """Play a script, all or nothing, starting the campaign if need be. - is standard input."""
    name = session.campaign_name() or ("campaign" if file == "-" else Path(file).stem)
    transcript = _play(session.store, name, file)
    session.use(name)
    for reply in transcript.replies:
        say_reply(reply, owed=False)
    campaign = session.store.load(name)
    say(f'Played {plural(len(transcript.entries), "entry", "entries")} into "{campaign.name}".', bold=True)
    say_owed(campaign.owed())


@command("check")
@click.argument("files", nargs=-1, required=True, type=FileName(allow_dash=True))
@click.option("--seed", type=int, help="Make rolled dice repeatable.")
def check(session: Session, files: tuple[str, ...], seed: int | None) -> None:
    """Play scripts in memory, and store nothing."""
    status = 0
    for file in matching(files):
        try:
            transcript = _play(open_store(":memory:", seed=seed), "check", file)
            say(f"{file}: ok, {plural(len(transcript.entries), 'entry', 'entries')}")
        except FatelogError as error:
            complain(str(error))
            status = max(status, exit_status(error))
    click.get_current_context().exit(status)


def _play(store: Store, name: str, file: str) -> Transcript:
    if file == "-":
        script = decode(read_within(sys.stdin.buffer, limits.SCRIPT_BYTES))
    else:
        script = read_text(Path(file), limits.SCRIPT_BYTES)
    try:
        return store.run(name, script, folder=Path(file).parent)
    except FatelogError as error:
        source = "standard input" if file == "-" else file
        raise error.at(f"{source}, {error.place}" if error.place else source) from None
