"""What the duties of one night share, and how they make something on Discord exactly once."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

import discord
from msgspec.structs import replace

from bot.client import UnoBot
from bot.clock import now
from bot.delivery.channel import ChannelOutlet
from bot.delivery.failures import Forbidden, TemporaryFailure
from bot.delivery.screen import Screen
from bot.ui.formatter import Formatter
from cogs.nights.registry import Nights
from cogs.nights.rules.night import Night

_CLOCKS_DIFFER_BY = 30
_SEARCHED = 100

Note = Callable[[Night, int], Night]  # saves in the night the id of what was made


class NightContext:
    def __init__(self, client: discord.Client, live: UnoBot, nights: Nights, number: int) -> None:
        self.client, self.live, self.nights, self.number = client, live, nights, number
        self.tables, self.store, self.requests = live.tables, live.store, live.requests

    async def read(self) -> Night | None:
        return await self.nights.get(self.number)

    async def change(self, change: Callable[[Night], Night]) -> Night:
        return await self.nights.act(self.number, lambda night, at: change(night))

    async def formatter(self, night: Night) -> Formatter:
        choices = self.live.choices
        return choices.formatter((await choices.servers.get(night.guild)).language or night.language)

    def channel(self, night: Night) -> discord.TextChannel:
        channel = self.client.get_channel(night.channel)
        if not isinstance(channel, discord.TextChannel):
            raise TemporaryFailure("its channel is not known")
        return channel

    def outlet(self, night: Night, channel: int) -> ChannelOutlet:
        return ChannelOutlet(self.client, self.requests, night.guild, channel, None)

    async def make_once(
        self,
        night: Night,
        name: str,
        make: Callable[[], Awaitable[int]],
        find: Callable[[datetime], Awaitable[int | None]],
        note: Note,
    ) -> Night:
        """The attempt is saved first. If no answer was saved after it, Discord is asked what it has since."""
        if tried := night.marks.tried.get(name):
            made = await find(datetime.fromtimestamp(tried - _CLOCKS_DIFFER_BY, UTC)) or await make()
        else:
            await self.change(lambda night: night.with_marks(tried=night.marks.tried | {name: now()}))
            made = await make()

        def noted(night: Night) -> Night:
            others = {other: at for other, at in night.marks.tried.items() if other != name}
            return note(replace(night, marks=replace(night.marks, tried=others)), made)

        return await self.change(noted)

    async def post_once(self, night: Night, channel: int, name: str, screen: Screen, note: Note) -> Night:
        async def post() -> int:
            return (await self.outlet(night, channel).post(screen, f"night {night.id} {name}")).id

        async def find(since: datetime) -> int | None:
            """Discord knows a repeated name for only a few minutes."""
            history = self.client.get_partial_messageable(channel, guild_id=night.guild).history

            async def read() -> list[discord.Message]:
                return [message async for message in history(limit=_SEARCHED, after=since)]

            try:
                messages = await self.requests.by_bot(read, channel)
            except Forbidden:
                return None
            known = (night.marks.home, night.marks.litter, *night.marks.reminders)
            own = (m for m in messages if m.author == self.client.user and m.id not in known)
            return next((message.id for message in own if _shows(message, screen)), None)

        return await self.make_once(night, name, post, find, note)


def _shows(message: discord.Message, screen: Screen) -> bool:
    """Its names may have changed since, but not its buttons."""
    wanted = _buttons(screen.view)
    if not wanted:
        return bool(screen.content) and message.content == screen.content
    same_kind = bool(message.content) == bool(screen.content)
    return same_kind and bool(wanted & _buttons(discord.ui.LayoutView.from_message(message)))


def _buttons(view: discord.ui.LayoutView | discord.ui.View) -> set[str | None]:
    return {item.custom_id for item in view.walk_children() if isinstance(item, discord.ui.Button)} - {None}
