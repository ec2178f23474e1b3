"""One command or tap: who asked, where, and how to answer."""

from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.storage import Preferences, ServerSettings
from bot.tables import seats
from bot.tables.match import Match, Person
from bot.tables.refusals import Refusal, Why
from bot.tables.table import Table
from bot.tables.venue import Venue
from bot.tables.view import MatchView, seen_by
from bot.ui.chats import in_private_chat
from bot.ui.components import Item, Screen, plain
from bot.ui.live.hand import HandWriter
from bot.ui.live.matches import LiveMatches, Messages
from bot.ui.live.messages import MatchMessages
from bot.ui.live.solo import SoloMessage
from bot.ui.outlets.reply import Reply
from bot.ui.outlets.token import Post


class Declined(app_commands.CheckFailure):
    """A refusal that is already in the asker's words, perhaps with buttons for the next step."""

    def __init__(self, words: str, *buttons: Item) -> None:
        super().__init__(words)
        self.screen = plain(words, *buttons)


@dataclass(frozen=True)
class Visit:
    """The asker at a table, for as long as their command or tap lasts."""

    person: int
    table: Table
    shown_in: Messages
    hand: HandWriter

    @property
    def messages(self) -> MatchMessages:
        if not isinstance(self.shown_in, MatchMessages):
            raise Refusal(Why.STARTED)  # a solo hand has no lobby or table
        return self.shown_in

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def view(self) -> MatchView:
        return seen_by(self.table.match, self.person)


class Ask:
    def __init__(
        self, interaction: discord.Interaction, live: LiveMatches, reply: Reply, preferences: Preferences
    ) -> None:
        self.interaction, self.live, self.reply, self.preferences = interaction, live, reply, preferences
        self.fmt = live.choices.preferred(preferences, interaction.locale.value)
        self.tables, self.store, self.choices = live.tables, live.tables.context.store, live.choices
        self.in_chat = in_private_chat(interaction)
        self.guild = 0 if self.in_chat else interaction.guild_id or 0  # a server that has installed the app
        self.channel = interaction.channel_id or 0
        self.user = interaction.user.id
        self.visiting: Visit | None = None

    @staticmethod
    def of(interaction: discord.Interaction) -> "Ask":
        ask: Ask = interaction.extras["ask"]
        return ask

    @property
    def person(self) -> Person:
        name, moderator = self.interaction.user.display_name, self.interaction.permissions.manage_messages
        return Person(self.user, name, moderator, bool(self.preferences.auto_draw))

    @property
    def venue(self) -> Venue:
        """Of a match that is opened here."""
        guild, chat = self.interaction.guild_id or 0, self.channel if self.in_chat else 0
        return Venue(guild, self.channel, bool(self.parent), self.fmt.language, chat)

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
            return [part["component"]["value"] for part in data["components"]]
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

    async def table_here(self, *, or_solo: bool = False) -> Visit:
        """The match in play in this channel; or else a paused one, the asker's own first."""
        table = await self.tables.at(self.channel) or await self.tables.paused_at(self.channel, self.user)
        table = table or await self.tables.paused_at(self.channel, None)
        if or_solo:
            table = table or await self.tables.solo_of(self.user, or_daily=True)
        if table is None:
            raise Refusal(Why.NO_MATCH_HERE)
        return await self.visit(table)

    async def own_table(self) -> Visit:
        """The asker's match in this channel, or else their solo hand; with neither, as `table_here`."""
        table = await self.tables.at(self.channel)
        if table is None or table.match.find(self.user) not in table.match.present:
            table = await self.tables.paused_at(self.channel, self.user)
            table = table or await self.tables.solo_of(self.user, or_daily=True)
        return await (self.visit(table) if table else self.table_here())

    async def table(self, match: int) -> Visit:
        """The match that a button names."""
        table = await self.tables.get(match)
        if table is None or not self._reaches(table.match) or table.match.phase == "over":
            raise Refusal(Why.MATCH_OVER)
        visit, tapped = await self.visit(table), self.interaction.message
        if table.match.chat and tapped and not self.in_private:
            # Answered in any other way, the token would have no hold on the tapped message.
            await self.reply.defer()
            self.reply.token.original = tapped.id
            visit.messages.tapped(Post(tapped.id, self.reply.token))
        return visit

    def _reaches(self, match: Match) -> bool:
        return match.find(self.user) is not None if match.solo else match.channel == self.channel

    async def visit(self, table: Table) -> Visit:
        """The asker's hand waits until the answer has gone, and then has a fresh token."""
        self.leave_table()
        messages = self.live.of(table)
        messages.visited(self.interaction.app_permissions)
        if isinstance(messages, SoloMessage):
            messages.visited_from = self.standings
        self.visiting = visit = Visit(self.user, table, messages, messages.hand(self.user))
        visit.hand.locale = self.interaction.locale.value
        visit.hand.holds += 1
        await table.rouse()
        player, person = table.match.find(self.user), self.person
        if player and (
            player.away
            or player.awaited
            or (player.name, player.auto_draw) != (person.name, person.auto_draw)
        ):
            await table.act(seats.attend, person)
        return visit

    def leave_table(self) -> None:
        for messages in self.live.in_channel(self.channel) if self.in_chat and self.reply.answered else ():
            messages.heard(self.reply.token)  # one that is over may still owe its result
        if visit := self.visiting:
            if self.reply.answered:
                visit.hand.outlet.token = self.reply.token
                visit.shown_in.heard(self.reply.token)
            visit.hand.release()
            self.visiting = None

    async def prefer(self, **changes: Any) -> None:
        """Save these preferences, and bring the asker's matches into line with them."""
        before = self.preferences
        self.preferences = replace(await self.choices.members.stored(self.user), **changes)
        await self.choices.members.save(self.user, self.preferences)
        self.fmt = self.choices.preferred(self.preferences, self.interaction.locale.value)
        if replace(before, auto_draw=bool(before.auto_draw)) != self.preferences:
            for messages in self.live:
                if self.user in messages.hands:
                    messages.redraw()
                    await messages.table.act(seats.refresh, self.person)

    async def tell(self, words: str, *buttons: Item | None) -> None:
        await self.reply.send(plain(words, *buttons))

    async def show(self, screen: Screen) -> Post:
        """In place of the private message that was tapped, or else in a new private one."""
        return await (self.reply.update(screen) if self.in_private else self.reply.send(screen))

    def require_server(self) -> None:
        if not self.guild:
            raise Declined(self.fmt.say("That works only on a server that has added the bot."))
