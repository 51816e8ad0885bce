"""The commands that Discord lists: `/f`, `/fatelog`, and two for a message's menu."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Sequence
from functools import partial
from typing import Any

import discord
from discord import app_commands

from fatelog.engine.api import FatelogError, Refused, rulesets
from fatelog.engine.api.text import folded

from ..messages.entries import numbers_in
from ..messages.message import OPTION_TEXT, OPTIONS, Message
from ..messages.text import clipped, size
from . import hosting, looking, playing, rulings, seating
from .dialogs import Dialog
from .replying import Replier
from .visit import Visit

Choices = list[app_commands.Choice[str]]
_LINE = 6000
"""The longest text that Discord lets an option take."""
_HELP = """\
**To begin:** somebody who may manage the channel uses `/fatelog start` and is the GM. Players use `/fatelog join`.
**To play:** say what you do after `/f`, such as `/f I attack the thug`. It suggests words as you type, and \
`/f help` lists all that these rules can do.
**Characters:** make your own with `/f pc`, its name and its ratings, which `/f help pc` lists. \
The GM can `/fatelog import` sheets, and hand them out with `/fatelog seat`.
**Decisions** come as buttons under the latest entry, and from `/fatelog choices`.
**To look:** `/fatelog sheet` and `/fatelog scene`. \
If the host serves the web table too, `/fatelog link` opens your seat there.
**Secrets:** `/f whisper` reaches one player, and the GM reads it too. `/f note` asks who may read it. \
End a new aspect or countdown with "hidden" to keep it from the table.
**Mistakes:** `/f undo`, or open an entry's menu and choose Apps, then Dispute or Overrule.
Only you see what you type and what I reply. The channel gets what the whole table may know."""


def add_commands(tree: app_commands.CommandTree, replier: Replier) -> None:
    group = app_commands.Group(name="fatelog", description="Set up a table, and look at it.")
    _add_hosting(group, replier)
    _add_seating(group, replier)
    _add_looking(group, replier)
    tree.add_command(group)

    @tree.command(description="Say what you do, or ask about the game.")
    @app_commands.describe(line="Such as: I attack the thug")
    @app_commands.autocomplete(line=_suggesting(replier, playing.completions))
    async def f(interaction: discord.Interaction, line: app_commands.Range[str, 1, _LINE]) -> None:
        await replier.reply(interaction, partial(playing.play, line=line))

    @tree.context_menu(name="Dispute")
    async def dispute(interaction: discord.Interaction, message: discord.Message) -> None:
        await replier.ask(interaction, _about(message, rulings.dispute_dialog))

    @tree.context_menu(name="Overrule")
    async def overrule(interaction: discord.Interaction, message: discord.Message) -> None:
        await replier.ask(interaction, _about(message, rulings.overrule_dialog))


def _add_hosting(group: app_commands.Group, replier: Replier) -> None:
    titles = list(rulesets.titles().items())[:OPTIONS]

    @group.command(description="Start a campaign in this channel, as its GM.")
    @app_commands.describe(name="What the campaign is called.", rules="Which game it plays.")
    @app_commands.choices(
        rules=[app_commands.Choice(name=clipped(title, OPTION_TEXT), value=name) for name, title in titles]
    )
    async def start(interaction: discord.Interaction, name: str, rules: str) -> None:
        def work(visit: Visit) -> list[Message]:
            hosting.require_room(interaction)
            return hosting.start(visit, name, rules)

        await replier.reply(interaction, work)

    @group.command(description="Play a campaign that already exists in this channel, as its GM.")
    @app_commands.describe(code="A code from its GM, or the GM's link to the web table.")
    async def attach(interaction: discord.Interaction, code: str) -> None:
        def work(visit: Visit) -> list[Message]:
            hosting.require_room(interaction)
            return hosting.attach(visit, code)

        await replier.reply(interaction, work)

    @group.command(description="Take the campaign out of this channel. Nothing in it is lost.")
    async def detach(interaction: discord.Interaction) -> None:
        await replier.reply(interaction, partial(hosting.detach, is_manager=hosting.may_manage(interaction)))

    @group.command(name="import", description="Bring in characters from a file. For the GM.")
    @app_commands.describe(
        file="A spreadsheet, stat blocks, or an export from Fari or Foundry.",
        kind="What they are, if the file does not say.",
        shelf="Keep them on your shelf, out of the players' sight.",
    )
    @app_commands.choices(
        kind=[
            app_commands.Choice(name="Player characters", value="pc"),
            app_commands.Choice(name="NPCs", value="npc"),
        ]
    )
    async def import_(
        interaction: discord.Interaction, file: discord.Attachment, kind: str = "", shelf: bool = False
    ) -> None:
        async def work(visit: Visit) -> Sequence[Message]:
            await asyncio.to_thread(hosting.require_importable, visit, file.size)
            try:
                data = await file.read()
            except discord.HTTPException:
                raise Refused("no_file", "Discord would not give me that file. Attach it again.") from None
            return await asyncio.to_thread(hosting.import_file, visit, file.filename, data, kind, shelf)

        await replier.reply_async(interaction, work)


def _add_seating(group: app_commands.Group, replier: Replier) -> None:
    @group.command(description="Take a seat at this channel's table.")
    @app_commands.describe(name="What the table calls you. By default, your name here.")
    async def join(interaction: discord.Interaction, name: app_commands.Range[str, 1, 80] = "") -> None:
        await replier.reply(interaction, partial(seating.join, name=name or interaction.user.display_name))

    @group.command(description="Give somebody a character, or a seat that already exists. For the GM.")
    @app_commands.describe(
        user="Who gets it.",
        character="A character for them to play.",
        player="A seat, such as one from the web table.",
    )
    @app_commands.autocomplete(
        character=_suggesting(replier, _characters), player=_suggesting(replier, _players)
    )
    async def seat(
        interaction: discord.Interaction, user: discord.Member, character: str = "", player: str = ""
    ) -> None:
        work = partial(
            seating.give_seat, user=user.id, name=user.display_name, player=player, character=character
        )
        await replier.reply(interaction, work)

    @group.command(description="Get your own link to the web table.")
    async def link(interaction: discord.Interaction) -> None:
        await replier.reply(interaction, seating.link)


def _add_looking(group: app_commands.Group, replier: Replier) -> None:
    @group.command(description="See a character's sheet.")
    @app_commands.describe(character="By default, your own.")
    @app_commands.autocomplete(character=_suggesting(replier, _characters))
    async def sheet(interaction: discord.Interaction, character: str = "") -> None:
        await replier.reply(interaction, partial(looking.sheets, character=character))

    @group.command(description="See the scene.")
    async def scene(interaction: discord.Interaction) -> None:
        await replier.reply(interaction, looking.scene)

    @group.command(description="See what the table waits for you to decide.")
    async def choices(interaction: discord.Interaction) -> None:
        await replier.reply(interaction, looking.choices)

    @group.command(description="How to play here.")
    async def help(interaction: discord.Interaction) -> None:
        await replier.reply(interaction, lambda _: [Message(_HELP)])


def _suggesting(
    replier: Replier, suggest: Callable[[Visit, str], dict[str, str]]
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]:
    async def autocomplete(interaction: discord.Interaction, typed: str) -> Choices:
        try:
            found = await replier.quickly(interaction, lambda visit: suggest(visit, typed))
        except (FatelogError, TimeoutError):
            return []
        return [app_commands.Choice(name=shown, value=value) for value, shown in found.items()]

    return autocomplete


def _characters(visit: Visit, typed: str) -> dict[str, str]:
    return _matching(visit.reader.show()["characters"], typed)


def _players(visit: Visit, typed: str) -> dict[str, str]:
    return _matching((seat["player"] for seat in visit.reader.show()["seats"]), typed)


def _matching(names: Iterable[str], typed: str) -> dict[str, str]:
    found = [each for each in names if folded(typed) in folded(each) and size(each) <= OPTION_TEXT]
    return {each: each for each in found[:OPTIONS]}


def _about(message: discord.Message, dialog: Callable[[Visit, str], Dialog]) -> Callable[[Visit], Dialog]:
    def opened(visit: Visit) -> Dialog:
        if not (numbers := numbers_in(message)):
            raise Refused("no_entry", "That message is no entry of the log.")
        return dialog(visit, str(numbers[-1]))

    return opened
