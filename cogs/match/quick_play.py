"""The panel's Play: the shortest way to a game."""

import asyncio
import contextlib
from functools import partial

import discord
from discord.ext import commands

from bot.delivery.channels import Channels
from bot.delivery.failures import Failure
from bot.delivery.token import Post
from bot.jobs import retried
from bot.tables import seats
from bot.tables.refusals import Refusal, Why
from bot.tables.table import Table
from bot.ui import links
from bot.ui.ask import Ask
from bot.ui.checks import allowed_here, refuse_if_banned
from bot.ui.choices import Choices
from bot.ui.router import on_tap
from cogs.match.starter import Starter, may_open_thread, setup_for
from cogs.match.visits import Visits, joining, show_the_way, take_seat

_USUAL = links.NewMatch(None, None, None, None)
_DELETE_WITHIN = 60


class QuickPlayCog(commands.Cog):
    """Leads back to the asker's match, or else into an open lobby, or else opens one."""

    def __init__(self, visits: Visits, starter: Starter, choices: Choices, channels: Channels) -> None:
        self._visits, self._starter, self._choices, self._channels = visits, starter, choices, channels
        self._opening: dict[int, asyncio.Event] = {}  # by channel, while a tap there opens a lobby

    @on_tap(links.QuickPlay)
    async def play(self, ask: Ask, tap: links.QuickPlay) -> None:
        at_home = await self._is_home(ask.guild, ask.channel)
        # Of those who tap at the same moment, one opens the lobby and the others join it.
        while opening := self._opening.get(ask.channel):
            await opening.wait()
        self._opening[ask.channel] = opening = asyncio.Event()
        try:
            here = await ask.tables.at(ask.channel)
            known = await self._known_table(ask, here, in_threads=at_home or here is not None)
            paused = None if here or known else await ask.tables.paused_at(ask.channel, ask.user)
            if not (known or paused):
                await self._open(ask, rather_in_thread=at_home or here is not None)
        finally:
            del self._opening[ask.channel]
            opening.set()
        if known:
            await self._go_to(ask, known)
        elif paused:
            await self._starter.offer_resume(ask, paused, _USUAL)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Discord posts a line for each new thread, and those would bury home, which lists its tables."""
        guild, channel = message.guild, message.channel.id
        if message.type is not discord.MessageType.thread_created or not guild or message.author != guild.me:
            return
        if await self._is_home(guild.id, channel):
            delete = partial(self._channels.outlet(guild.id, channel).delete, Post(message.id))
            with contextlib.suppress(Failure):
                await retried(delete, _DELETE_WITHIN)

    async def _is_home(self, guild: int, channel: int) -> bool:
        return (await self._choices.servers.get(guild)).home == channel

    async def _known_table(self, ask: Ask, here: Table | None, *, in_threads: bool) -> Table | None:
        """The asker's own, or else a lobby with room: in this channel, or in a public thread of it."""
        tables = [here] if here else []
        if in_threads and ask.guild:
            channel, guild = ask.parent or ask.channel, ask.interaction.guild
            threads = guild.threads if guild else ()
            public = {each.id for each in threads if each.parent_id == channel and not each.is_private()}
            # The cache has no thread that is archived, or was made a moment ago.
            in_server = await ask.tables.in_server(ask.guild)
            under = [t for t in in_server if t.match.parent == channel or t.match.channel in public]
            tables += sorted(under, key=lambda table: table.match.opened)
        own = (table for table in tables if table.match.find(ask.user) in table.match.present)
        lobbies = (t for t in tables if t.match.phase == "lobby" and not seats.closed_to(t.match, ask.user))
        return next(own, None) or next(lobbies, None)

    async def _go_to(self, ask: Ask, table: Table) -> None:
        seated = table.match.find(ask.user) in table.match.present
        if table.match.channel == ask.channel:
            visit = await self._visits.to(ask, table)
            if seated:
                await visit.hand.answer(ask.reply, in_place=False)
            else:
                await refuse_if_banned(ask)
                await take_seat(ask, visit, await joining(ask, table.match))
            visit.messages.public.bring_back()
            return
        if not seated:
            await refuse_if_banned(ask)
            await table.act(await joining(ask, table.match))
            self._starter.add_to_thread(table, ask.user)
        await show_the_way(ask, table)

    async def _open(self, ask: Ask, *, rather_in_thread: bool) -> None:
        if rather_in_thread and await may_open_thread(ask):
            await self._starter.open_in_thread(ask, setup_for(await ask.settings(), _USUAL))
        elif await ask.tables.at(ask.channel):
            raise Refusal(Why.CHANNEL_BUSY)
        else:
            visit = await self._starter.open_here(ask, setup_for(await allowed_here(ask), _USUAL))
            await self._starter.invite(ask, visit.table)
