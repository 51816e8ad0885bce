"""Commands that move a campaign, or part of one, in and out."""

import os
from collections.abc import Collection, Iterator
from io import BufferedReader
from pathlib import Path

import click

from fatelog.engine.api import FatelogError, Malformed
from fatelog.engine.api.stores import scratch_copy
from fatelog.engine.api.text import listing, open_file, plural, read_within
from fatelog.engine.api.transfer import (
    Progress,
    counted,
    ledger_of,
    lines_in,
    report_of,
    script_of,
    sheets_of,
)

from ..formats import bounds
from ..formats.reading import import_characters, is_archive
from ..formats.saving import save
from ..formats.writing import REPORTS, SPREADSHEETS
from ..terminal.progress import showing
from ..terminal.text import say
from .session import Session, as_option, command


@command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Show what it would make, and store nothing.")
@click.option("--name", help="The name for the file's one character, or for an archive's new campaign.")
@click.option(
    "--map", "mapping", multiple=True, metavar="A=B", help="Read the heading A as B. It may be repeated."
)
def import_file(
    session: Session, file: Path, dry_run: bool, name: str | None, mapping: tuple[str, ...]
) -> None:
    """Bring in characters from CSV, XLSX, Fari or Foundry, or a .jsonl archive as a new campaign."""
    with open_file(file) as opened:
        if is_archive(opened.peek(200)[:200]) or file.suffix.lower() == ".jsonl":
            if mapping:
                raise Malformed("bad_map", "An archive has no headings to map.", "Leave --map out.")
            _restore(session, opened, name, dry_run)
            return
        try:
            data = read_within(opened, bounds.FILE_BYTES)
        except FatelogError as error:
            raise error.at(str(file)) from None
    with showing("Importing") as progress:
        imported = import_characters(
            session.campaign(),
            file.name,
            data,
            name=name,
            mapping=mapping,
            dry_run=dry_run,
            progress=progress,
        )
    if dry_run:
        from ..terminal.panels import draw

        draw(imported.sheets)
    for notice in imported.notices:
        say(notice, err=True, fg="yellow")
    names = [sheet.title for sheet in imported.sheets]
    who = listing(names) if len(names) <= 10 else plural(len(names), "character")
    if imported.entry:
        say(f"Imported {who} as entry {imported.entry.number}. One `undo` takes it back.")
    else:
        say(f"This would import {who}. Nothing is stored.")


def _restore(session: Session, archive: BufferedReader, name: str | None, dry_run: bool) -> None:
    def lines(progress: Progress) -> Iterator[bytes]:
        size, done = os.fstat(archive.fileno()).st_size, 0
        for line in lines_in(archive):
            yield line
            progress(min(done := done + len(line), size), size)

    store = scratch_copy(session.store) if dry_run else session.store
    with showing("Importing") as progress:
        campaign = store.restore(lines(progress), name or session.options.get("campaign"))
    what = f'"{campaign.name}": {plural(campaign.head, "entry", "entries")}.'
    if not dry_run:
        session.use(campaign.name)
    say(f"This would import {what} Nothing is stored." if dry_run else f"Imported {what}")


@command("export")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--ledger", is_flag=True, help="In a spreadsheet, the ledger of fate points, XP or HP, not the sheets."
)
@as_option
def export(session: Session, file: Path, ledger: bool, player: str | None) -> None:
    """Write a .jsonl archive, a .fate script, or the sheets as .csv or .xlsx."""
    kind = _kind(file, SPREADSHEETS if ledger else ("jsonl", "fate", *SPREADSHEETS))
    campaign = session.campaign(player)
    with showing("Exporting") as progress:
        if kind == "jsonl":
            save(file, counted(campaign.export(), campaign.head + 2, progress))
        elif kind == "fate":
            script = script_of(campaign, progress)
            save(file, [script.text.encode()])
            for warning in script.warnings:
                say(warning, err=True, fg="yellow")
        else:
            save(file, [SPREADSHEETS[kind](ledger_of(campaign, progress) if ledger else sheets_of(campaign))])


@command("report")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--session", "number", type=int, metavar="N", help="One game session. By default, the whole campaign."
)
@as_option
def report(session: Session, file: Path | None, number: int | None, player: str | None) -> None:
    """Write up the campaign as .md or .html. With no FILE, print Markdown."""
    write = REPORTS[_kind(file, REPORTS) if file else "md"]
    with showing("Reading the log") as progress:
        content = write(report_of(session.campaign(player), number, progress))
    if file:
        save(file, [content])
    else:
        say(content.decode().rstrip())


def _kind(file: Path, kinds: Collection[str]) -> str:
    kind = file.suffix.lower().removeprefix(".")
    if kind not in kinds:
        ends = listing((f".{each}" for each in kinds), "or")
        hint = "`fatelog report` writes that kind." if kind in REPORTS else ""
        raise Malformed("unknown_format", f"The file's name must end in {ends}.", hint).at(str(file))
    return kind
