"""Disputes, and a ruling's preview and the GM's consent to it."""

import re
from dataclasses import replace

import discord

from fatelog.engine.api import Answer, Campaign, Difference, Malformed, Stale
from fatelog.engine.api.text import in_quotes

from ..messages.controls import Action, button, control_id
from ..messages.message import FOOTER, Message, prose
from ..messages.text import size
from .dialogs import Dialog, Question, dialog
from .visit import Visit

NEEDS_CONSENT = ("would_drop", "rules_changed")
_RULING = re.compile(r"(?:overrule|insert\s+after)\s+\S+?(?=\s|;|$)", re.IGNORECASE)
_PREVIEW = re.compile(r"preview\s+", re.IGNORECASE)
_STEP = re.compile(r"#?([0-9]+(?:\.[0-9]+)*)")
_QUOTATION = re.compile(r'"(?:\\.|[^"\\])*"')
_PREVIEW_PAGES = 3


def dispute_dialog(visit: Visit, entry: str) -> Dialog:
    _ = visit.campaign
    questions = [_which(entry), Question("reason", "What is wrong with it?", longest=500)]
    return dialog("Dispute an entry", control_id(Action.DISPUTE), questions)


def overrule_dialog(visit: Visit, entry: str) -> Dialog:
    visit.as_gm()
    questions = [
        _which(entry),
        Question("reason", "Why?", longest=500),
        Question(
            "line",
            "What happens instead?",
            required=False,
            help="As you would type it after /f. Leave it empty to strike the entry.",
            longest=1000,
        ),
    ]
    return dialog("Overrule an entry", control_id(Action.OVERRULE), questions)


def dispute_line(answers: dict[str, str]) -> str:
    return f"dispute {_step(answers)} {in_quotes(answers.get('reason', ''))}"


def overrule_line(answers: dict[str, str]) -> str:
    instead = f" with {answers['line']}" if "line" in answers else ""
    return f"overrule {_step(answers)} because {in_quotes(answers.get('reason', ''))}{instead}"


def preview(campaign: Campaign, line: str) -> list[Message]:
    head = campaign.head
    answer = campaign.do(f"preview {line}")
    assert isinstance(answer, Answer)
    return offer(ruling, answer, head) if (ruling := previewed(answer)) else prose(answer.text)


def previewed(answer: Answer) -> str | None:
    """The ruling that an answer previews, in the strict language."""
    line = _PREVIEW.sub("", answer.line or "", count=1)
    return line if _RULING.match(line) else None


def offer(ruling: str, answer: Answer, seen: int) -> list[Message]:
    """The preview, and under it a button for each way to make the ruling."""
    assert answer.preview
    pages = prose(answer.text)
    pages[0] = replace(pages[0], content="Nothing has changed yet. The ruling would do this:")
    if len(pages) > _PREVIEW_PAGES:
        # The end has what mending would do.
        pages[_PREVIEW_PAGES - 1 : -1] = [
            Message("Some of it is left out here. The web table shows all of it.")
        ]
    if size(ruling) > FOOTER:
        return [*pages, Message("It is too long for a button. To make it, send it with `/f`.")]
    row = [
        button(label, control_id(Action.RULE, seen, " ".join(consents)), style)
        for label, consents, style in _ways(answer.preview, ruling)
    ]
    # An id is too short for a line. A footer keeps one exactly, and Discord sends it back with each press.
    kept = discord.Embed(title="The ruling").set_footer(text=ruling)
    return [*pages, Message(embeds=[kept], rows=[[*row, button("Cancel", control_id(Action.CANCEL))]])]


def consented(campaign: Campaign, ruling: str, seen: int, consents: str) -> tuple[str, int]:
    """The line to send and the entry that it must follow. Raises `Stale` if a move has outdated the preview."""
    head = campaign.head
    if head < seen or any(each.changes_game or each.difference for each in campaign.log(seen, head - seen)):
        raise Stale("stale", "The table has moved on since that preview.")
    return _RULING.sub(lambda found: f"{found[0]} {consents}".strip(), ruling, count=1), head


def _ways(found: Difference, ruling: str) -> list[tuple[str, list[str], discord.ButtonStyle]]:
    given = _QUOTATION.sub("", ruling).lower().split()
    rejudging = ["rejudging"] if found.rejudged and "rejudging" not in given else []
    if found.mended is None:
        return [("Make the ruling", rejudging, discord.ButtonStyle.primary)]
    return [
        ("Rule, and mend later play", ["mending", *rejudging], discord.ButtonStyle.primary),
        ("Rule, and drop what no longer fits", ["dropping", *rejudging], discord.ButtonStyle.danger),
    ]


def _which(entry: str) -> Question:
    return Question("entry", "Entry", entry, help="The number at its foot.", longest=20)


def _step(answers: dict[str, str]) -> str:
    if found := _STEP.fullmatch(answers.get("entry", "")):
        return found[1]
    raise Malformed("bad_entry", "An entry is given by the number at its foot, such as 12.")
