"""Commands that back a store up and restore it."""

import time
from pathlib import Path

import click

from fatelog.engine.api import Listing, Refused, backups
from fatelog.engine.api.text import folded, listing, plural

from ..terminal.text import say
from .overwriting import at_a_terminal, force_option, refuse_the_store, replacing
from .session import Session, command
from .system import FileName


@command("backup")
@click.argument("file", required=False, type=FileName(path_type=Path, dir_okay=False))
@force_option
def backup(session: Session, file: Path | None, force: bool) -> None:
    """Back up the whole store, or one --campaign, while people play. With no FILE, into its folder of backups."""
    if not (session.has_store and session.store.campaigns()):
        session.required_name()
    name = session.options.get("campaign")
    if file is None:
        file = backups.back_up(session.store, None, name)
    else:
        with replacing(session, file, ("backup", session.location, name), force, a_backup=True) as draft:
            backups.back_up(session.store, draft, name)
    say(f"Backed up {_described(backups.contents(file))} to {file}")


@command("restore")
@click.argument("file", required=False, type=FileName(path_type=Path, exists=True, dir_okay=False))
@click.option("--force", is_flag=True, help="Do not ask first.")
def restore(session: Session, file: Path | None, force: bool) -> None:
    """Put back a backup's campaigns, or one --campaign, and leave the others. With no FILE, list the backups."""
    name = session.options.get("campaign")
    if file is None:
        _list(session.location, name)
        return

    def approve(changes: list[backups.Change]) -> None:
        if not changes:
            raise Refused("empty_backup", "This backup holds no campaign.").at(str(file))
        if at_a_terminal() and not force:
            for each in changes:
                now = "" if each.replaces is None else f" It has {_entries(each.replaces)} now."
                say(f'"{each.name}" will have {_entries(each.entries)}.{now}')
            click.confirm("Restore it? What it replaces is kept.", abort=True)

    refuse_the_store(session, file, "This is the store itself, and no backup of it.")
    restored = backups.restore(session.location, file, name, approve)
    for each in restored.changes:
        say(f'Restored "{each.name}", with {_entries(each.entries)}.')
        if each.kept:
            say(f"What it replaced is in {each.kept}", dim=True)
    if restored.set_aside:
        say(f"The damaged store is now {restored.set_aside}. Restart whatever had it open.", fg="yellow")
    for each in restored.rescued:
        saved = f"{_entries(each.entries)} of it could be saved"
        say(f'"{each.name}" is not in this backup, and {saved}. Its players need new links.', fg="yellow")


def _list(location: str, name: str | None) -> None:
    found = [
        (path, held)
        for path, held in backups.backups_of(location)
        if name is None or folded(name) in (folded(each.name) for each in held)
    ]
    for path, held in found:
        say(f"{time.strftime('%Y-%m-%d %H:%M', time.localtime(path.stat().st_mtime))}  {_described(held)}")
        say(f"    {path}", dim=True)
    if found:
        say("The newest is first. `fatelog restore FILE` puts one back.")
    else:
        say("There is no backup yet. Each `session end` makes one, and so does `fatelog backup`.", err=True)


def _described(held: list[Listing]) -> str:
    if len(held) > 10:
        return plural(len(held), "campaign")
    return listing(f'"{each.name}" ({_entries(each.entries)})' for each in held)


def _entries(count: int) -> str:
    return plural(count, "entry", "entries")
