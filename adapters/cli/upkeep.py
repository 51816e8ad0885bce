"""Commands that look after campaigns, and the one that shows the GM's shelf."""

import sys
from pathlib import Path

import click

from fatelog.engine.api import Malformed, stores
from fatelog.engine.api.text import folded, plural

from ..terminal.text import say, say_json
from .session import Session, command, json_option
from .system import FileName


@command("rename")
@click.argument("name")
@click.argument("new_name")
def rename(session: Session, name: str, new_name: str) -> None:
    """Give a campaign another name. The links that players have go on working."""
    current = session.campaign_name()
    old = session.existing(name)
    campaign = session.store.rename(old, new_name)
    if current == old:
        session.use(campaign.name)
    say(f'"{old}" is now called "{campaign.name}".')


@command("put-away")
@click.argument("name")
def put_away(session: Session, name: str) -> None:
    """Leave a campaign out of the list. Nothing of it is lost, and it still opens by its name."""
    session.store.put_away(name := session.existing(name))
    say(f'"{name}" is put away. `fatelog list --all` shows it, and `fatelog take-out` lists it again.')


@command("take-out")
@click.argument("name")
def take_out(session: Session, name: str) -> None:
    """List a campaign again that was put away."""
    session.store.put_away(name := session.existing(name), away=False)
    say(f'"{name}" is in the list again.')


@command("delete")
@click.argument("name")
@click.option("--confirm", metavar="NAME", help="The name again, in place of being asked for it.")
@click.option(
    "--archive",
    type=FileName(path_type=Path),
    help="Where to leave its archive. By default, in the store's folder of backups.",
)
def delete(session: Session, name: str, confirm: str | None, archive: Path | None) -> None:
    """Delete a campaign and end its links, leaving an archive that `fatelog import` restores."""
    name = session.existing(name)
    if confirm is None and sys.stdin.isatty():
        entries = plural(session.store.load(name).head, "entry", "entries")
        say(f'This deletes "{name}", which has {entries}, and ends its links.', err=True)
        confirm = click.prompt("Type its name to go on", default="", show_default=False, err=True)
    if folded((confirm or "").strip()) != folded(name):
        raise Malformed(
            "unconfirmed", "Nothing was deleted.", "Give the campaign's name again with --confirm."
        )
    archive = archive or stores.archive_path(session.store, name)
    session.store.delete(name, archive)
    say(f'Deleted "{name}". Its archive is {archive}')


@command("shelf")
@click.argument("name", required=False)
@json_option
def shelf(session: Session, name: str | None, as_json: bool) -> None:
    """List what the GM has prepared, or show one thing as it will look."""
    campaign = session.campaign()
    if as_json:
        say_json(campaign.shelf() if name is None else campaign.prep(name))
    elif name is None:
        say(campaign.do("shelf").text)
    else:
        from ..terminal.panels import draw

        view = campaign.prep(name)
        say("\n".join(view.listing()))
        draw(view.panels)
