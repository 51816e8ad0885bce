"""The command that says whether the game was played straight."""

from pathlib import Path

import click

from fatelog.engine.api.auditing import Audit, Discretion, audit_archive
from fatelog.engine.api.text import open_file
from fatelog.engine.api.transfer import lines_in

from ..terminal.text import say, say_details, say_json
from .session import Session, command, json_option
from .system import FileName

_SHOWN = 10
"""Of each kind of discretion, and of corrected rules. `--json` has more."""
_SOURCES = {"rolled": "rolled by fatelog", "typed": "typed in"}


@command("audit")
@click.argument("file", required=False, type=FileName(path_type=Path))
@click.option(
    "--session",
    "number",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Sum up the discretion of one game session. The whole log is still checked.",
)
@json_option
def audit(session: Session, file: Path | None, number: int | None, as_json: bool) -> None:
    """Decide every entry of the campaign, or of an archive, again, and sum up where discretion was used."""
    if file is None:
        found = session.campaign().audit(number)
    else:
        with open_file(file) as archive:
            found = audit_archive(lines_in(archive), number)
    if as_json:
        say_json(found)
    else:
        if found.discretion:
            _say_discretion(found.discretion)
        _say_findings(found)
    if not found.ok:
        raise click.exceptions.Exit(1)


def _say_findings(found: Audit) -> None:
    """They come last, where the eye falls."""
    by_rule: dict[str, list[int]] = {}
    for each in found.corrections:
        by_rule.setdefault(each.text, []).append(each.entry)
    if by_rule:
        say("Played under a rule that has been corrected since", bold=True)
    for text, entries in by_rule.items():
        more = ", ..." if len(entries) > _SHOWN else ""
        say(f"  {', '.join(map(str, entries[:_SHOWN]))}{more}: {text}")
    for each in found.faults:
        say(f"Entry {each.entry}: {each.text}", fg="red")
    for sentence in found.summary:
        say(sentence)
    say(f"The head is {found.head}")


def _say_discretion(page: Discretion) -> None:
    what = f"Game session {page.session}" if page.session else "The whole campaign"
    say(f"{what}, entries {page.first} to {page.last}. Entries with something hidden: {page.hidden:,}.\n")
    for section in page.sections:
        say(f"{section.title}: {section.count:,}", bold=bool(section.count))
        for item in section.items[-_SHOWN:]:
            say(f"  {item.entry}  {item.text}{' (struck)' if item.struck else ''}")
            say_details([item.remark] if item.remark else [])
        if section.count > _SHOWN:
            say_details([f"These are the latest {_SHOWN}."])
    if page.luck:
        say("\nLuck", bold=True)
    for each in page.luck:
        figures = f"{each.count:,} of {each.dice}, averaging {each.mean:g} where fair dice average {each.fair_mean:g}"
        say(f"  {each.player}, {_SOURCES[each.source]}: {figures}. {each.remark}")
    say()
