"""One command or tap: who asked, where, and how to answer."""

from dataclasses import dataclass
from typing import Any

import discord

from bot.storage import ServerSettings, Store
from bot.tables import seats
from bot.tables.match import Person
from bot.tables.refusals import Refusal, Why
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.ui.choices import Choices
from bot.ui.components import Item, Screen, plain
from bot.ui.formatter import Formatter
from bot.ui.live.hands import HandWriter
from bot.ui.live.scene import Scene
from bot.ui.live.stage import Stage
from bot.ui.reply import Reply


class Declined(Exception):
    """A refusal that is already in the asker's words."""


@dataclass(frozen=True)
class Seat:
    """The asker's place at a table, for as long as their command or tap lasts."""

    table: Table
    scene: Scene
    hand: HandWriter


class Ask:
    def __init__(self, interaction: discord.Interaction, stage: Stage, reply: Reply, fmt: Formatter) -> None:
        self.interaction = interaction
        self.stage = stage
        self.reply = reply
        self.fmt = fmt
        self.guild = interaction.guild_id or 0
        self.channel = interaction.channel_id or 0
        self.user = interaction.user.id
        self.seat: Seat | None = None

    @property
    def tables(self) -> Tables:
        return self.stage.tables

    @property
    def store(self) -> Store:
        return self.stage.tables.context.store

    @property
    def choices(self) -> Choices:
        return self.stage.choices

    @property
    def now(self) -> float:
        return self.stage.tables.context.clock()

    @property
    def person(self) -> Person:
        return Person(
            self.user, self.interaction.user.display_name, self.interaction.permissions.manage_messages
        )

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
        channel = self.interaction.channel
        return channel.parent_id if isinstance(channel, discord.Thread) else None

    def may_play(self, settings: ServerSettings) -> bool:
        return not settings.channels or self.channel in settings.channels or self.parent in settings.channels

    async def table_here(self) -> Seat:
        """The match in play in this channel; or else a paused one, the asker's own first."""
        table = await self.tables.at(self.channel)
        if table is None:
            table = await self.tables.paused_at(self.channel, self.user)
            table = table or await self.tables.paused_at(self.channel, None)
        if table is None:
            raise Refusal(Why.NO_MATCH_HERE)
        return await self.visit(table)

    async def table(self, match: str) -> Seat:
        """The match that a button names."""
        table = await self.tables.get(int(match))
        if table is None or table.match.channel != self.channel or table.match.phase == "over":
            raise Refusal(Why.MATCH_OVER)
        return await self.visit(table)

    async def visit(self, table: Table) -> Seat:
        """Anything done at a table takes the seat back from a computer, and brings a fresh token."""
        seat = self.sit(table)
        player = table.match.find(self.user)
        if player and (player.away or player.name != self.person.name):
            await table.act(seats.attend, self.person)
        return seat

    def sit(self, table: Table) -> Seat:
        self.finish()
        scene = self.stage.scene(table)
        self.seat = Seat(table, scene, scene.hold_hand(self.user, self.interaction.locale.value))
        return self.seat

    def finish(self) -> None:
        if self.seat:
            if self.reply.answered:
                self.seat.hand.token = self.reply.token
            self.seat.hand.release()
            self.seat = None

    async def tell(self, words: str, *buttons: Item | None) -> None:
        await self.reply.send(plain(words, *buttons))

    async def show(self, screen: Screen) -> None:
        """In place of the private message that was tapped, or else in a new private one."""
        await (self.reply.update(screen) if self.in_private else self.reply.send(screen))

    def require_manager(self) -> None:
        """Checked each time: a server can open /uno-admin to anyone, and a menu outlasts a role."""
        if not self.interaction.permissions.manage_guild:
            raise Declined(self.fmt.say("That takes the Manage Server permission."))
