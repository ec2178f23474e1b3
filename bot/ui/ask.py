"""One command or tap: who asked, where, and how to answer."""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.delivery.token import Post, in_private_chat
from bot.storage import Preferences, ServerSettings, Store
from bot.tables.match import Person
from bot.tables.registry import Tables
from bot.tables.venue import ChannelVenue, ChatVenue, SharedVenue
from bot.ui.choices import Choices
from bot.ui.components import Item, plain
from bot.ui.links import solo_button
from bot.ui.notices import REFUSAL, Draw, Notices, Topic


class Declined(app_commands.CheckFailure):
    """A refusal that is already in the asker's words, perhaps with buttons for the next step."""

    def __init__(self, words: str, *buttons: Item) -> None:
        super().__init__(words)
        self.screen = plain(words, *buttons)


class Ask:
    """What a cog is given for one command or tap. `Ask.of` finds it for a command."""

    def __init__(
        self,
        interaction: discord.Interaction,
        reply: Reply,
        preferences: Preferences,
        store: Store,
        tables: Tables,
        choices: Choices,
        notices: Notices,
    ) -> None:
        self.interaction, self.reply, self.preferences = interaction, reply, preferences
        self.store, self.tables, self.choices, self._notices = store, tables, choices, notices
        self.fmt = choices.preferred(preferences, interaction.locale.value)
        self.in_chat = in_private_chat(interaction)
        self.guild = 0 if self.in_chat else interaction.guild_id or 0  # a server that has installed the app
        self.channel = interaction.channel_id or 0
        self.user = interaction.user.id
        self.about: str | None = None  # the log's name for something whose messages mend themselves

    @staticmethod
    def of(interaction: discord.Interaction) -> "Ask":
        ask: Ask = interaction.extras["ask"]
        return ask

    @property
    def person(self) -> Person:
        name, moderator = self.interaction.user.display_name, self.interaction.permissions.manage_messages
        return Person(self.user, name, moderator, bool(self.preferences.auto_draw))

    @property
    def venue(self) -> SharedVenue:
        """Where the asker is."""
        if self.in_chat:
            return ChatVenue(self.interaction.guild_id or 0, self.channel, self.fmt.language)
        return ChannelVenue(self.guild, self.channel, bool(self.parent), self.fmt.language)

    @property
    def standings(self) -> int:
        return self.venue.standings

    @property
    def in_private(self) -> bool:
        """The tap was on a message that only the asker sees."""
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def values(self) -> list[str]:
        """What was picked from a menu, or typed into a form."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        if "components" in data:
            fields = [part["component"] for part in data["components"]]
            return [value for f in fields for value in (f["values"] if "values" in f else [f["value"]])]
        return list(data.get("values", ()))

    @property
    def parent(self) -> int | None:
        """The channel that this thread is in; None outside a thread."""
        channel = None if self.in_chat else self.interaction.channel
        return channel.parent_id if isinstance(channel, discord.Thread) else None

    @property
    def text_channel(self) -> discord.TextChannel | None:
        """This one, or the one that this thread is in, if a public thread can be opened there."""
        channel = None if self.in_chat else self.interaction.channel
        found = channel.parent if isinstance(channel, discord.Thread) else channel
        return found if isinstance(found, discord.TextChannel) and not found.is_news() else None

    async def settings(self) -> ServerSettings:
        return await self.choices.of_server(self.guild, self.interaction.client.get_guild(self.guild))

    def may_play(self, settings: ServerSettings) -> bool:
        return not settings.channels or self.channel in settings.channels or self.parent in settings.channels

    async def tell(self, words: str, *buttons: Item | None) -> None:
        await self.reply.send(plain(words, *buttons))

    async def show(self, screen: Screen) -> Post:
        """In place of the private message that was tapped, or else in a new private one."""
        return await (self.reply.update(screen) if self.in_private else self.reply.send(screen))

    async def notice(
        self,
        draw: Draw,
        topic: str,
        *,
        holds: Callable[[], object] = lambda: True,
        about: int | None = None,
        in_place: bool = False,
    ) -> None:
        """Answer in private with what `draw` gives, in place of the asker's last notice on that topic here.

        It is drawn again on `Notices.changed(about)`, by default of this channel, and removed once it no
        longer `holds` or `draw` gives None. With `in_place` it replaces a private message that was tapped.
        """
        whose, screen = Topic(self.user, self.channel, topic), draw()
        assert screen is not None, "the first drawing is the answer"
        await self._notices.show(
            self.reply,
            screen,
            lambda: draw() if holds() else None,
            whose,
            about or self.channel,
            in_place=in_place and self.in_private,
        )

    async def refuse(self, screen: Screen) -> None:
        """Answer with a refusal that follows no state. It takes the place of the asker's last one here."""
        whose = Topic(self.user, self.channel, REFUSAL)
        await self._notices.show(self.reply, screen, None, whose, 0, in_place=False)

    def require_server(self) -> None:
        if not self.guild:
            raise Declined(
                self.fmt.say("That works only on a server that has added the bot."), solo_button(self.fmt)
            )
