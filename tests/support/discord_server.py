"""The real bot in simcord's simulated Discord, and people who use it by what they see. It uses no network."""

import re
from contextlib import ExitStack
from textwrap import dedent

import discord
import simcord
from anyio.from_thread import start_blocking_portal

from fatelog.adapters.discord import create_bot
from fatelog.adapters.discord.posting.following import SWEEP_SECONDS

from .discord_spec import check_requests

PATIENCE = 60
"""Seconds. Only a failing test waits this long."""


def words(message):
    """All that a message says, as a reader sees it."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description]
        parts += [f"{field.name}: {field.value}" for field in embed.fields]
        parts.append(embed.footer.text)
    return re.sub(r"\\([^\w\s]|_)|\u200b", r"\1", "\n".join(filter(None, parts)))


def controls(message):
    return [control for row in message.components for control in row.children]


def labels(message):
    """Of its buttons and of its menus' options."""
    return [each.label for control in controls(message) for each in getattr(control, "options", [control])]


class Server:
    """The event loop has a thread of its own, so that tests stay plain and can drive a browser too."""

    def __init__(self, store):
        self.store = store
        self._cleanup = ExitStack()

    def __enter__(self):
        self.portal = self._cleanup.enter_context(start_blocking_portal())
        running = self.call(
            lambda: simcord.run(
                create_bot(self.store), settle_timeout=PATIENCE, approved_intents=discord.Intents.default()
            )
        )
        self.env = self._cleanup.enter_context(self.portal.wrap_async_context_manager(running))
        self.guild, self.channel = self.new_guild()
        return self

    def __exit__(self, *failure):
        requests = list(self.env.http_requests)
        self._cleanup.__exit__(*failure)
        if failure[0] is None:
            check_requests(requests)

    def call(self, function, *arguments, **keywords):
        return self.portal.call(lambda: function(*arguments, **keywords))

    def new_guild(self):
        guild = self.call(self.env.create_guild)
        return guild, self.call(guild.create_text_channel, "table")

    def person(self, name, *, manager=False, channel=None, nick=None):
        channel = channel or self.channel
        guild, roles = channel.guild, []
        if manager:
            roles = [
                self.call(guild.create_role, "Staff", permissions=discord.Permissions(manage_channels=True))
            ]
        member = self.call(guild.add_member, self.call(self.env.create_user, name), roles=roles, nick=nick)
        return Person(self, member, channel)

    def restart(self, store=None):
        self.store = store or self.store
        self.call(lambda: self.env.restart_bot(create_bot(self.store)))

    def wait(self, seconds=SWEEP_SECONDS):
        """Let the simulated clock run on, and the bot finish whatever it then has to do."""
        self.call(self.env.advance_time, seconds)

    def fail(self, method, path, **how):
        self.call(self.env.inject_error, method, path, **how)

    def recover(self):
        self.env.backend.faults.clear()

    def public(self, channel=None):
        """The channel, as a bystander sees it."""
        return self.call((channel or self.channel).history)

    def text(self):
        return "\n".join(map(words, self.public()))

    def numbers(self, channel=None):
        """The entries that the channel shows, in its order."""
        footers = (embed.footer.text or "" for each in self.public(channel) for embed in each.embeds)
        return [int(found[1]) for footer in footers if (found := re.match(r"#(\d+)", footer))]

    def message_of(self, number):
        return next(each for each in self.public() if re.search(rf"^#{number}\b", words(each), re.M))

    def pinged(self, message):
        """The ids of the users whom a message notified."""
        return self.env.backend.get_message(message.channel.id, message.id).ping_user_ids


class Person:
    def __init__(self, server, member, channel):
        self.server = server
        self.member = member
        self.channel = channel
        self.result = None
        """Of their latest interaction."""

    def slash(self, command, /, **options):
        return self._act(self.member.slash, self.channel, command, **options)

    def f(self, line):
        return self.slash("f", line=line)

    def suggestions(self, typed, command="f", option="line"):
        found = self.server.call(self.member.autocomplete, self.channel, command, option, typed)
        return [each["value"] for each in found]

    def menu(self, name, message):
        return self._act(self.member.context_menu, self.channel, name, message)

    def press(self, label, message=None):
        """The control with this label, or else the first with this text, in the newest message that has one."""
        for shown in [message] if message else reversed(self.sees()):
            offered = [
                (control, each)
                for control in controls(shown)
                for each in getattr(control, "options", [control])
            ]
            for control, each in sorted(offered, key=lambda pair: pair[1].label != label):
                if label.casefold() in each.label.casefold():
                    if each is control:
                        return self._act(self.member.click, shown, custom_id=control.custom_id)
                    return self._act(self.member.select, shown, [each.value], custom_id=control.custom_id)
        raise LookupError(
            f"{self.member.name} sees no {label!r} among {[labels(each) for each in self.sees()]}"
        )

    @property
    def dialog(self):
        """The boxes of the open dialog, by their labels."""
        return {each["label"]: each["component"] for each in (self.result.modal or {}).get("components", ())}

    def submit(self, *typed):
        """Fill in the open dialog's boxes in order. One that is left out, or None, keeps what it holds."""
        boxes = list(self.dialog.values())
        values = {box["custom_id"]: box.get("value") or "" for box in boxes}
        values |= {
            box["custom_id"]: text for box, text in zip(boxes, typed, strict=False) if text is not None
        }
        return self._act(self.member.submit_modal, self.result, values)

    def sees(self):
        return self.server.call(self.channel.history, viewer=self.member)

    def direct_messages(self):
        return self.server.call(lambda: self.member.user.dm_channel.history())

    def _act(self, action, *arguments, **keywords):
        """Gives the words of the private reply."""
        self.result = result = self.server.call(action, *arguments, **keywords)
        replies = filter(None, [result.response, *result.followups])
        self.replies = self.server.call(lambda: [each.message for each in replies if each.ephemeral])
        return "\n".join(map(words, self.replies))


class Group:
    """A GM and two players at a table in the server's channel."""

    def __init__(self, server, rules, given):
        self.server = server
        self.gm, self.ana, self.ben = (
            server.person("Gil", manager=True),
            server.person("Ana"),
            server.person("Ben"),
        )
        self.gm.slash("fatelog start", name="gate", rules=rules)
        self.ana.slash("fatelog join")
        self.ben.slash("fatelog join")
        self.elsewhere(given)

    @property
    def campaign(self):
        return self.server.store.load("gate")

    def elsewhere(self, script):
        """Play lines as the GM, from some other front end."""
        self.campaign.run(dedent(script))
        self.server.wait()

    def assert_all_is_posted(self):
        assert self.server.numbers() == list(range(1, self.campaign.head + 1))
