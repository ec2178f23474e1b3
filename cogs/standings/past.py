"""Asking for a server's past: what the asker may see of it, and what it does not hold."""

import asyncio
from functools import partial
from typing import cast

import discord

from bot.client import UnoBot
from bot.delivery.failures import Failure, Forbidden
from bot.storage import Sight, Thread
from bot.ui.ask import Ask, Declined

_LOOKED_UP_AT_ONCE = 10


def not_in_history(ask: Ask) -> Declined:
    if ask.in_chat:
        return Declined(ask.fmt.say("That is not in this chat’s history."))
    return Declined(ask.fmt.say("That is not in this server’s history."))


async def sight_of(ask: Ask) -> Sight:
    """Where they are is in sight, even a private thread. A channel that is deleted is in nobody's."""
    guild, member = ask.interaction.client.get_guild(ask.guild), ask.interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return Sight(ask.user, [ask.channel])
    await _place_threads(ask, guild)
    allowed = {channel.id: channel.permissions_for(member) for channel in guild.channels}
    seen = [channel for channel, may in allowed.items() if may.view_channel]
    return Sight(
        ask.user, [ask.channel, *seen], [channel for channel in seen if allowed[channel].manage_threads]
    )


def placed(thread: discord.Thread) -> Thread:
    return Thread(thread.id, thread.parent_id, thread.is_private())


async def _place_threads(ask: Ask, guild: discord.Guild) -> None:
    """A thread is noted when a result is posted in it. This catches up on those that were not."""

    async def look_up(channel: int) -> Thread | None:
        if active := guild.get_thread(channel):
            return placed(active)
        try:
            found = await cast(UnoBot, ask.interaction.client).requests.by_bot(
                partial(guild.fetch_channel, channel)
            )
        except Failure as failure:
            return Thread(channel, None) if isinstance(failure, Forbidden) else None
        return placed(found) if isinstance(found, discord.Thread) else None

    unknown = await ask.store.threads.unknown(guild.id, [c.id for c in guild.channels], _LOOKED_UP_AT_ONCE)
    if found := [thread for thread in await asyncio.gather(*map(look_up, unknown)) if thread]:
        await ask.store.threads.note(guild.id, found)
