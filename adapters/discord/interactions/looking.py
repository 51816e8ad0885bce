"""What one person may look at: their choices, their sheets, the scene, and entries as their seat reads them."""

from collections.abc import Iterable, Sequence
from itertools import islice

import discord

from fatelog.engine.api import Campaign, Entry, Panel, Prompt

from ..messages.appeals import appeals
from ..messages.choices import choice_rows, prompt_lines, result_lines
from ..messages.controls import Action, control_id
from ..messages.entries import entry_embeds
from ..messages.message import CONTENT, OPTION_TEXT, OPTIONS, ROWS, Message, Row, packed
from ..messages.panels import panel_embeds
from ..messages.text import blocks, clipped, safe
from .visit import Visit

_APPEALS = 2
"""How many have buttons at a time. The next ones come up as these are answered."""


def choices(visit: Visit, character: str = "") -> list[Message]:
    found = own_choices(visit.campaign, character, or_others=True)
    return [found or Message("The table is not waiting for you.")]


def own_choices(campaign: Campaign, character: str = "", *, or_others: bool = False) -> Message | None:
    """A seat's decisions, or one character's. With `or_others`, a GM who has none can still decide for a player."""
    gm = campaign.seat.gm
    open_to_them = [each for each in campaign.prompts() if each.mine or gm]
    prompts = campaign.prompts(character) if character else [each for each in open_to_them if each.mine]
    put_to_them = list(islice(appeals(campaign), _APPEALS)) if gm else []
    if not (prompts or put_to_them or (or_others and open_to_them)):
        return None
    last_rows: list[Row] = (
        [[each for appeal in put_to_them for each in appeal.buttons]] if put_to_them else []
    )
    if len(open_to_them) > 1 or not prompts:
        last_rows += _character_menu([each for each in open_to_them if each.character_id])
    lines = [*(each.line for each in put_to_them), *prompt_lines(prompts)]
    lines += result_lines(prompts[0]) if prompts else []
    content = blocks(lines or ["The table is waiting for the players."], CONTENT // 2)[0]
    return Message(content, rows=[*choice_rows(prompts, ROWS - len(last_rows)), *last_rows])


def _character_menu(prompts: Sequence[Prompt]) -> list[Row]:
    names = {
        each.character_id: each.character or "" for each in sorted(prompts, key=lambda each: not each.mine)
    }
    options = [
        discord.SelectOption(label=clipped(name, OPTION_TEXT), value=control_id(Action.CHOICES, id))
        for id, name in list(names.items())[:OPTIONS]
    ]
    menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
        custom_id=control_id(Action.PICK, "character"), placeholder="Decide for…", options=options
    )
    return [[menu]] if options else []


def sheets(visit: Visit, character: str = "") -> list[Message]:
    """One character's, or else the user's own, which for a GM are those of the scene's NPCs."""
    if character:
        return shown_panels(visit.reader.panels(character))
    campaign = visit.campaign
    seat = campaign.seat
    if seat.gm and not seat.plays:
        found = [each for each in campaign.panels() if each.kind == "npc"]
        return shown_panels(found) or [Message("No NPC is in the scene.")]
    names = next(each["plays"] for each in campaign.show()["seats"] if each["player"] == seat.player)
    found = [panel for name in names for panel in campaign.panels(name)]
    return shown_panels(found) or [Message("You have no character yet. The GM can give you one.")]


def scene(visit: Visit) -> list[Message]:
    panels = visit.reader.panels()
    embeds = [embed for each in panels if each.kind == "table" for embed in panel_embeds(each)]
    if cast := [safe(each.title, 200) for each in panels if each.kind != "table"]:
        embeds.append(discord.Embed(title="Who is here", description=clipped(", ".join(cast), CONTENT)))
    return packed(embeds) or [Message("Nothing is in play yet.")]


def read(visit: Visit, first: str, last: str) -> list[Message]:
    entries = visit.reader.log(int(first) - 1, int(last) - int(first) + 1)
    return shown_entries(entries) or [Message("That is no longer in the log.")]


def shown_panels(panels: Iterable[Panel]) -> list[Message]:
    return packed(embed for each in panels for embed in panel_embeds(each))


def shown_entries(entries: Iterable[Entry]) -> list[Message]:
    return packed(embed for each in entries for embed in entry_embeds(each))
