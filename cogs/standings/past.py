"""Which part of a server's past a member may see, and the refusal for the rest."""

import asyncio
from functools import partial

import discord

from bot.client import UnoBot
from bot.delivery.failures import Failure, Forbidden
from bot.delivery.requests import Requests
from bot.jobs import retried
from bot.storage import Sight, Thread
from bot.storage.sight import Threads
from bot.ui.ask import Ask, Declined

_LOOKED_UP_AT_ONCE = 10


class Past:
    """Works out whose matches a member may look at, and keeps track of the threads that this depends on."""

    def __init__(self, client: discord.Client, requests: Requests, threads: Threads) -> None:
        self._client, self._requests, self._threads = client, requests, threads

    async def sight_of(self, ask: Ask) -> Sight:
        """The asker sees the place where they ask, even a private thread. Nobody sees a deleted channel."""
        guild, member = self._client.get_guild(ask.guild), ask.interaction.user
        if guild is None or not isinstance(member, discord.Member):
            return Sight(ask.user, [ask.channel])
        await self._look_up_threads(guild)
        allowed = {channel.id: channel.permissions_for(member) for channel in guild.channels}
        seen = [channel for channel, may in allowed.items() if may.view_channel]
        return Sight(
            ask.user, [ask.channel, *seen], [channel for channel in seen if allowed[channel].manage_threads]
        )

    async def note_played_in(self, server: int, channel: int) -> None:
        """If it is a thread, store which channel it belongs to."""
        guild = self._client.get_guild(server)
        if guild and (thread := guild.get_thread(channel)):
            await retried(partial(self._threads.note, server, [_stored(thread)]), name="storing a thread")

    async def note_thread_deleted(self, server: int, thread: int) -> None:
        await retried(partial(self._threads.note_deleted, server, thread), name="storing a thread")

    async def _look_up_threads(self, guild: discord.Guild) -> None:
        """A thread is noted when a result is posted in it. This catches up on those that were not."""

        async def look_up(channel: int) -> Thread | None:
            if active := guild.get_thread(channel):
                return _stored(active)
            try:
                found = await self._requests.by_bot(partial(guild.fetch_channel, channel))
            except Failure as failure:
                return Thread(channel, None) if isinstance(failure, Forbidden) else None
            return _stored(found) if isinstance(found, discord.Thread) else None

        unknown = await self._threads.unknown(guild.id, [c.id for c in guild.channels], _LOOKED_UP_AT_ONCE)
        if found := [thread for thread in await asyncio.gather(*map(look_up, unknown)) if thread]:
            await self._threads.note(guild.id, found)


def past_of(bot: UnoBot) -> Past:
    return Past(bot, bot.requests, bot.store.threads)


def not_in_history(ask: Ask) -> Declined:
    if ask.in_chat:
        return Declined(ask.fmt.say("That is not in this chat’s history."))
    return Declined(ask.fmt.say("That is not in this server’s history."))


def _stored(thread: discord.Thread) -> Thread:
    return Thread(thread.id, thread.parent_id, thread.is_private())
