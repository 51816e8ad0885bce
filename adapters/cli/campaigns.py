"""Commands about whole campaigns."""

from pathlib import Path

import click

from fatelog.engine.api import Malformed, rulesets, verify_archive
from fatelog.engine.api.text import open_file, plural, value_of
from fatelog.engine.api.transfer import lines_in

from ..terminal.text import say, say_json
from .session import Session, command, json_option
from .system import FileName


def _rule_sets(ctx: click.Context, parameter: click.Parameter, begun: str) -> list[str]:
    return [name for name in rulesets.names() if name.startswith(begun)]


@command("new")
@click.argument("name")
@click.option("--rules", required=True, shell_complete=_rule_sets, help="A rule set, or a TOML file.")
@click.option(
    "--house", multiple=True, metavar="KEY=VALUE", help="Change a setting of the rules. It may be repeated."
)
def new(session: Session, name: str, rules: str, house: tuple[str, ...]) -> None:
    """Start a campaign."""
    campaign = session.store.start(name, rulesets.named(rules, Path()), house=dict(map(_setting, house)))
    session.use(campaign.name)
    say(f'Started "{campaign.name}", playing {campaign.rules}. `fatelog play` opens the table.')


def _setting(given: str) -> tuple[str, object]:
    key, equals, value = given.partition("=")
    if not equals:
        raise Malformed("bad_setting", f'"{given}" gives no value.', "Try `--house refresh=5`.")
    return key.strip(), value_of(value.strip())


@command("list")
@click.option("--all", "everything", is_flag=True, help="Also those that are put away.")
@json_option
def list_campaigns(session: Session, everything: bool, as_json: bool) -> None:
    """List the campaigns. A star marks the one that commands will use."""
    listings = session.store.campaigns(all=everything) if session.has_store else []
    if as_json:
        say_json(listings)
        return
    current = session.campaign_name()
    width = max((len(each.name) for each in listings), default=0)
    for each in listings:
        star = "*" if each.name == current else " "
        away = ", put away" if each.put_away else ""
        say(f"{star} {each.name:<{width}}  {each.rules}, {plural(each.entries, 'entry', 'entries')}{away}")
    if listings:
        return
    if session.has_store and session.store.campaigns(all=True):
        say("Every campaign is put away. `fatelog list --all` shows them.", err=True)
    else:
        say("There is no campaign yet. Try `fatelog new NAME --rules accelerated`.", err=True)


@command("rules")
@click.argument("name", required=False, shell_complete=_rule_sets)
def rules(session: Session, name: str | None) -> None:
    """List the rule sets, or print one's settings as the start of a rule file of your own."""
    if name is not None:
        say(rulesets.starting_point(name))
        return
    for each, title in rulesets.titles().items():
        say(f"{each:<12} {title}")
    for fault in rulesets.faults():
        say(str(fault), err=True, fg="yellow")


@command("fork")
@click.argument("ref")
@click.argument("name")
def fork(session: Session, ref: str, name: str) -> None:
    """Copy the campaign up to an entry, to see what might have been."""
    origin = session.campaign().name
    campaign = session.store.fork(origin, ref, name)
    session.use(origin)
    say(f'Forked "{campaign.name}" from "{origin}" at {ref}. Choose it with --campaign.')


@command("verify")
@click.argument("file", required=False, type=FileName(path_type=Path))
@click.option("--head", metavar="HASH", help="A hash that a player kept, which must be in the log.")
def verify(session: Session, file: Path | None, head: str | None) -> None:
    """Check the campaign, or an archive, against its hashes."""
    if file is None:
        name = session.required_name()
        verdict = session.store.verify(name, head)
    else:
        with open_file(file) as archive:
            verdict = verify_archive(lines_in(archive), head)
    say(f"Verified {plural(verdict.entries, 'entry', 'entries')}. The head is {verdict.head}")
    if verdict.unchecked:
        say(
            f"{verdict.unchecked} Its indexes and snapshots were therefore not checked.",
            err=True,
            fg="yellow",
        )
    if verdict.withheld:
        say(f"It is a player's copy, with {plural(verdict.withheld, 'hidden record')} given by digest alone.")
        say(
            "A public entry that was blanked would pass as one of those. `fatelog audit` lists their entries."
        )
    if verdict.kept_at:
        say(f"The hash that was kept is entry {verdict.kept_at}'s, so nothing up to there has changed.")
