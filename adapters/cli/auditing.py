"""The command that says whether the game was played straight."""

from collections.abc import Sequence
from pathlib import Path

import click

from fatelog.engine.api.auditing import Audit, Discretion, Finding, audit_archive
from fatelog.engine.api.text import open_file
from fatelog.engine.api.transfer import lines_in

from ..terminal.text import say, say_details, say_json
from .session import Session, command, json_option
from .system import FileName

_SHOWN = 10
"""Of each kind of discretion. `--json` has more."""
_SOURCES = {"rolled": "rolled by fatelog", "typed": "typed in", "unknown": "from hidden lines"}


@command("audit")
@click.argument("file", required=False, type=FileName(path_type=Path))
@click.option(
    "--session",
    "number",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Sum up the discretion of one game session. The whole log is still checked.",
)
@click.option("--head", metavar="HASH", help="A hash that a player kept, which must be in the log.")
@json_option
def audit(session: Session, file: Path | None, number: int | None, head: str | None, as_json: bool) -> None:
    """Decide every entry of the campaign, or of an archive, again, and sum up where discretion was used."""
    if file is None:
        found = session.campaign().audit(number, head=head)
    else:
        with open_file(file) as archive:
            found = audit_archive(lines_in(archive), number, head=head)
    if as_json:
        say_json(found)
    else:
        _say_findings(found)
        if found.discretion:
            _say_discretion(found.discretion)
            say(found.summary[0], bold=True)  # The page may have scrolled the verdict out of sight.
    if not found.ok:
        raise click.exceptions.Exit(1)


def _say_findings(found: Audit) -> None:
    for sentence in found.summary:
        say(sentence, bold=True)
    for each in found.faults:
        say(f"Entry {each.entry}: {each.text}", fg="red")
    _say_grouped("Not checked in full", found.withheld, found.unchecked if found.ok else 0)
    _say_grouped("Played under a rule that has been corrected since", found.corrections, found.corrected)
    say(f"\nThe head is {found.head}")
    for sentence in found.caveats:
        say(sentence)
    if not found.kept_at:
        say("To check a hash that you kept, add `--head HASH`. `session end` prints one.")
    say()


def _say_grouped(title: str, findings: Sequence[Finding], count: int) -> None:
    alike: dict[str, list[int]] = {}
    for each in findings:
        alike.setdefault(each.text, []).append(each.entry)
    if alike:
        say(f"\n{title}", bold=True)
    for text, entries in alike.items():
        say(f"  {', '.join(map(str, entries))}: {text}")
    if findings and count > len(findings):
        say_details([f"These are the first {len(findings):,}."])


def _say_discretion(page: Discretion) -> None:
    what = f"Game session {page.session}" if page.session else "The whole campaign"
    say(f"{what}, entries {page.first} to {page.last}. Entries with something hidden: {page.hidden:,}.")
    if page.hidden:
        latest = "The latest are" if page.hidden > len(page.hidden_entries) else "They are"
        say_details([f"{latest}: {', '.join(map(str, page.hidden_entries))}."])
    say()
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
