"""Ending a server's seasons: the role is moved, and each is announced once."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from weakref import WeakValueDictionary

import discord

from bot.client import UnoBot
from bot.clock import now
from bot.delivery.channel import ChannelOutlet
from bot.delivery.failures import CHANNEL_GONE, Forbidden
from bot.delivery.screen import Screen
from bot.storage import Board, SeasonSettings, UntoldSeason
from bot.tables.venue import SharedVenue
from bot.ui.charts import drawn
from cogs.seasons import screens
from cogs.seasons.audience import open_to_all
from cogs.seasons.queries import Seasons
from cogs.seasons.role import move_role
from cogs.standings.queries.boards import Standings

_CLOCKS_DIFFER_BY = 60
_SEARCHED = 100


class SeasonAnnouncer:
    def __init__(self, client: discord.Client, live: UnoBot) -> None:
        self._client, self._live = client, live
        self._store = live.store
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def catch_up(self, guild: discord.Guild, venue: SharedVenue | None = None) -> None:
        """Tell what is owed in the server's chosen channel, or else where a match has just ended in public.

        With nowhere to tell it, or after a `Failure` or a `StorageError`, it is still owed.
        """
        seasons = Seasons(self._store.database)
        async with self._locks.setdefault(guild.id, asyncio.Lock()):
            current = await seasons.current(guild.id, now())
            if not current.owed:
                return
            for untold in await seasons.close(guild.id, now()):
                board = await Standings(self._store.database).board(
                    guild.id, "month", now(), season=untold.season, size=screens.MOST_ON_PODIUM
                )
                if not board.items or await self._tell(guild, current.settings, untold, board, venue):
                    await seasons.note_told(guild.id, untold.season)

    async def _tell(
        self,
        guild: discord.Guild,
        settings: SeasonSettings,
        untold: UntoldSeason,
        board: Board,
        venue: SharedVenue | None,
    ) -> bool:
        trouble = await move_role(self._live, guild, settings.role)
        venue = venue if venue and open_to_all(guild, venue.channel) else None
        channels = [channel for channel in (settings.channel, venue and venue.channel) if channel]
        if not channels:
            return False
        if await self._arrived(guild, untold):
            return True
        choices = self._live.choices
        language = (await choices.servers.get(guild.id)).language
        fmt = choices.formatter(language or (venue.language if venue else settings.language))
        champions = [entry.id for entry in board.items if entry.place == 1]
        fetched = await choices.mentionable(champions)
        # Of several seasons told late, the role goes with the last.
        latest = untold.season == next(iter(await Seasons(self._store.database).past(guild.id, now())), None)
        role = settings.role if latest else None
        podium = await drawn(screens.picture, fmt, untold.season, board)
        screen = screens.announcement(fmt, untold.season, board, podium, fetched, role, trouble)
        for channel in channels:
            try:
                await self._post(guild, channel, untold.season, screen)
                break
            except Forbidden as failure:
                if failure.code == CHANNEL_GONE and channel == settings.channel:
                    await Seasons(self._store.database).change(guild.id, now(), channel=None)
                if channel == channels[-1]:
                    raise
        return True

    async def _post(self, guild: discord.Guild, channel: int, season: str, screen: Screen) -> None:
        known = guild.get_channel_or_thread(channel)
        if known and not known.permissions_for(guild.me).attach_files:
            screen = replace(screen, files=())
        await Seasons(self._store.database).note_try(guild.id, season, channel, now())
        outlet = ChannelOutlet(self._client, self._live.requests, guild.id, channel, None)
        await outlet.post(screen, f"season {guild.id} {season}")

    async def _arrived(self, guild: discord.Guild, untold: UntoldSeason) -> bool:
        """Whether an earlier try did get through. Discord remembers a nonce for only a few minutes."""
        if untold.tried_in is None or untold.tried_at is None:
            return False
        channel = self._client.get_partial_messageable(untold.tried_in, guild_id=guild.id)
        since = datetime.fromtimestamp(untold.tried_at - _CLOCKS_DIFFER_BY, UTC)

        async def read() -> list[discord.Message]:
            return [message async for message in channel.history(limit=_SEARCHED, after=since)]

        try:
            messages = await self._live.requests.by_bot(read, channel.id)
        except Forbidden:
            return False
        its_button = str(screens.board_id(untold.season))
        return any(
            isinstance(control, discord.Button) and control.custom_id == its_button
            for message in messages
            if message.author == guild.me
            for row in message.components
            if isinstance(row, discord.ActionRow)
            for control in row.children
        )
