"""Commands that move a campaign, or part of one, in and out."""

from pathlib import Path

import click

from ...domain.text import plural
from ...engine.archive import lines_in
from ...engine.files import open_file
from ..terminal.text import say
from .session import Session, as_option, command


@command("export")
@click.argument("file", type=click.Path(path_type=Path))
@as_option
def export(session: Session, file: Path, player: str | None) -> None:
    """Write the campaign as a .jsonl archive."""
    with file.open("wb") as archive:
        archive.writelines(session.campaign(player).export())


@command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", help="The new campaign's name. By default --campaign, or else the one that it had.")
def import_file(session: Session, file: Path, name: str | None) -> None:
    """Read a .jsonl archive as a new campaign."""
    with open_file(file) as archive:
        campaign = session.store.restore(lines_in(archive), name or session.options.get("campaign"))
    session.use(campaign.name)
    say(f'Imported "{campaign.name}": {plural(campaign.head, "entry", "entries")}.')
