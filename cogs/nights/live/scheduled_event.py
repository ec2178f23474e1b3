"""A night's entry among the server's scheduled events, where the bot may make one."""

import contextlib
from datetime import UTC, datetime
from functools import partial

import discord

from bot.delivery.failures import Forbidden, Rejected, TemporaryFailure
from bot.delivery.posts import Posts
from bot.delivery.requests import Requests
from bot.ui.choices import Choices
from cogs.nights.live.messages import public_formatter
from cogs.nights.rules.night import Night
from cogs.nights.screens.board import plan

_NAME = "event"  # in the night's `Posts`, where its key is its start, and its id is 0 if there is to be none


class EventLister:
    """Lists a night as an event, moves that with it, and removes it if the night is not held then."""

    def __init__(self, client: discord.Client, requests: Requests, choices: Choices) -> None:
        self._client, self._requests, self._choices = client, requests, choices

    async def keep_event(self, night: Night, posts: Posts) -> None:
        """An event starts and ends by itself. No night waits for one."""
        guild, known, starts = self._client.get_guild(night.guild), posts.get(_NAME), str(night.starts)
        if guild is None or (known and not known.id):
            await posts.save()
            return
        if guild.unavailable:
            raise TemporaryFailure("its server is unavailable")
        listed, moved = known.id if known else 0, known is not None and known.key not in ("", starts)
        if night.ending not in (None, "played") or (moved and night.phase != "signing"):
            if known or posts.in_doubt(_NAME):
                await self._remove(guild, night, listed)
            listed = 0
        elif moved:
            await self._move(guild, night, listed)
        elif not known and night.phase == "signing" and guild.me.guild_permissions.create_events:
            with contextlib.suppress(Forbidden, Rejected):
                listed = await self._list(guild, night, posts)
        if (known or night.phase == "signing") and not (known and (known.id, known.key) == (listed, starts)):
            posts.note(_NAME, listed, starts)
        await posts.save()

    async def _list(self, guild: discord.Guild, night: Night, posts: Posts) -> int:
        fmt, channel = await public_formatter(self._choices, night), guild.get_channel(night.channel)
        if channel is None:
            return 0
        where = fmt.say("To play, sign up in {channel}.", channel=channel.mention)

        async def create() -> discord.ScheduledEvent:
            return await guild.create_scheduled_event(
                name=fmt.say("UNO night"),
                description="\n".join([*plan(fmt, night), where]),
                start_time=datetime.fromtimestamp(night.starts, UTC),
                end_time=datetime.fromtimestamp(night.ends, UTC),
                entity_type=discord.EntityType.external,
                privacy_level=discord.PrivacyLevel.guild_only,
                location=f"#{channel.name}"[:100],
            )

        async def make() -> int:
            return (await self._requests.by_bot(create)).id

        async def find(since: datetime) -> int | None:
            event = await self._find(guild, night, 0)
            return event.id if event else None

        return await posts.make_once(_NAME, make, find)

    async def _move(self, guild: discord.Guild, night: Night, listed: int) -> None:
        starts, ends = (datetime.fromtimestamp(at, UTC) for at in (night.starts, night.ends))
        with contextlib.suppress(Forbidden, Rejected):
            if event := await self._find(guild, night, listed):
                await self._requests.by_bot(partial(event.edit, start_time=starts, end_time=ends))

    async def _remove(self, guild: discord.Guild, night: Night, listed: int) -> None:
        with contextlib.suppress(Forbidden, Rejected):
            if event := await self._find(guild, night, listed):
                await self._requests.by_bot(event.delete)

    async def _find(self, guild: discord.Guild, night: Night, listed: int) -> discord.ScheduledEvent | None:
        """By its id, or if that is not known by its maker and start."""
        for event in await self._requests.by_bot(guild.fetch_scheduled_events):
            alike = (event.creator_id, event.start_time.timestamp()) == (guild.me.id, night.starts)
            if event.id == listed or (alike and not listed):
                return event
        return None
