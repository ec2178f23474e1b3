"""What a night says in its channel: its board, the invitation, news of its start, and how it ended."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from functools import partial

import discord

from bot.delivery.message import LiveMessage, Wanted
from bot.delivery.posts import Posts
from bot.ui.charts import drawn
from bot.ui.choices import Choices
from bot.ui.formatter import Formatter
from cogs.nights.registry import Nights
from cogs.nights.rules import points
from cogs.nights.rules.night import MOST, Night
from cogs.nights.screens import announcements
from cogs.nights.screens.announcements import on_page, pages_for
from cogs.nights.screens.board import board

_SPACING = 1.0  # between two edits of the board; PACE scales it

Draw = Callable[[Formatter, Night], Awaitable[Wanted | None]]


async def public_formatter(choices: Choices, night: Night) -> Formatter:
    return choices.formatter((await choices.servers.get(night.guild)).language or night.language)


class NightMessages:
    """One night's messages. Each is written after the one before it, so that they are posted in order."""

    def __init__(
        self,
        client: discord.Client,
        nights: Nights,
        choices: Choices,
        night: Night,
        posts: Posts,
        endings: asyncio.Lock,
        pace: float,
        on_idle: Callable[[], None],
    ) -> None:
        """`endings` is held while an end is announced on that server. Next week's board waits for it."""
        self._client, self._nights, self._choices = client, nights, choices
        self._number, self._posts, self._endings, self._on_idle = night.id, posts, endings, on_idle
        draws: dict[str, Draw] = {"board": self._board}
        for page in range(pages_for(len(night.invited))):
            draws[f"invitation {page}"] = partial(self._invitation, page)
        for page in range(pages_for(MOST)):
            draws[f"news {page}"] = partial(self._news, page)
        self._messages = [
            LiveMessage(
                posts,
                name,
                partial(self._draw, index, draw),
                spacing=0 if index else _SPACING * pace,
                on_idle=partial(self._after, index),
            )
            for index, (name, draw) in enumerate(draws.items())
        ]

    @property
    def idle(self) -> bool:
        return all(message.idle for message in self._messages)

    def changed(self) -> None:
        self._messages[0].changed()

    def deleted(self, messages: Collection[int]) -> None:
        if self._messages[0].slot.id in messages:
            self._messages[0].deleted()

    def stop(self) -> None:
        for message in self._messages:
            message.stop()

    async def announce_end(self, night: Night) -> None:
        fmt = await public_formatter(self._choices, night)
        if night.ending != "played":
            await self._call_off(fmt, night)
        elif not self._posts.has("end"):
            places = points.places(night)
            fetched = await self._choices.mentionable(p.id for p in places if p.place == 1 and p.id > 0)
            screen = announcements.result(fmt, night, places, fetched)
            if self._may_attach(night):
                screen = replace(
                    screen, files=(("podium.png", await drawn(announcements.podium, fmt, places)),)
                )
            await self._posts.once("end", screen)
        await self._posts.save()

    async def _call_off(self, fmt: Formatter, night: Night) -> None:
        """Those who would come for nothing are mentioned."""
        awaited = not night.round and night.ending != "missed"
        fetched = await self._choices.mentionable(entrant.id for entrant in night.signed_up if awaited)
        for page in range(max(pages_for(len(fetched)), bool(night.entrants))):
            screen = announcements.called_off(fmt, night, on_page(fetched, page))
            await self._posts.once(f"end {page}" if page else "end", screen)

    def _after(self, index: int) -> None:
        if index + 1 < len(self._messages):
            self._messages[index + 1].changed()
        else:
            self._on_idle()

    async def _draw(self, index: int, draw: Draw) -> Wanted | None:
        # They share buttons, so one that may have arrived is looked for before the next is posted.
        if any(message.slot.in_doubt for message in self._messages[:index]):
            return Wanted(None)
        if (night := await self._nights.get(self._number)) is None:
            return Wanted(None)
        return await draw(await public_formatter(self._choices, night), night)

    async def _board(self, fmt: Formatter, night: Night) -> Wanted:
        if not self._posts.has("board"):
            async with self._endings:
                pass
        return Wanted(board(fmt, night), reposts=night.live)

    async def _invitation(self, page: int, fmt: Formatter, night: Night) -> Wanted | None:
        if night.phase != "signing":
            return None
        screen = announcements.invitation(fmt, night, [each for each in on_page(night.invited, page) if each])
        return Wanted(screen, reposts=not self._posts.has(f"invitation {page}"))

    async def _news(self, page: int, fmt: Formatter, night: Night) -> Wanted | None:
        if not (night.live and night.news and (keys := on_page(night.news.keys, page))):
            return None
        key = str(night.news.number)
        posted = self._posts.has(f"news {page}", key)
        if night.round and not posted:
            return None
        people = [entrant.id for entrant in night.signed_up if entrant.key in keys]
        return Wanted(announcements.news(fmt, night, night.news.kind, people), key, reposts=not posted)

    def _may_attach(self, night: Night) -> bool:
        guild = self._client.get_guild(night.guild)
        channel = guild.get_channel(night.channel) if guild else None
        return channel is not None and channel.permissions_for(channel.guild.me).attach_files
