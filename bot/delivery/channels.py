"""Where a feature gets the means to post in a channel."""

from collections.abc import Callable
from functools import partial

import discord

from bot.delivery.channel import ChannelOutlet
from bot.delivery.chat import ChatOutlet
from bot.delivery.outlets import PublicOutlet
from bot.delivery.posts import Posts
from bot.delivery.requests import Requests
from bot.storage.posts import PostLogs


class Channels:
    """Makes outlets, and `Posts` whose log is kept in the database."""

    def __init__(self, client: discord.Client, requests: Requests, logs: PostLogs) -> None:
        self.queue = requests.queue
        self._client, self._requests, self._logs = client, requests, logs

    def outlet(
        self,
        guild: int,
        channel: int,
        *,
        thread: bool = False,
        chat: bool = False,
        on_gone: Callable[[], None] | None = None,
    ) -> PublicOutlet:
        """`on_gone` is called if Discord says that the channel is deleted."""
        kind = ChatOutlet if chat else PublicOutlet
        as_bot = ChannelOutlet(self._client, self._requests, guild, channel, on_gone)
        return kind(as_bot, self._requests.budget, thread=thread)

    async def posts(self, guild: int, channel: int, owner: str) -> Posts:
        """The messages of that owner on that server. Keep one `Posts` for an owner at a time."""
        log, save = await self._logs.load(guild, owner), partial(self._logs.save, guild, owner)
        return Posts(self.queue, f"server {guild}, {owner}", self.outlet(guild, channel), log, save)

    async def forget(self, guild: int, owner: str) -> None:
        """That owner will post nothing more."""
        await self._logs.delete(guild, owner)
