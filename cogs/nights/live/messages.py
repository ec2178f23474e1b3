"""What a night says in its channel: its home, the reminder, and how it ended."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import replace

from bot.clock import now
from bot.delivery.failures import CHANNEL_GONE, MESSAGE_GONE, Failure, Gone
from bot.delivery.screen import Screen
from bot.delivery.token import Post
from bot.jobs import EARLY
from bot.ui.charts import drawn
from cogs.nights.live.context import NightContext
from cogs.nights.live.event import keep_event
from cogs.nights.live.lobbies import close_lobbies
from cogs.nights.rules import points, rounds
from cogs.nights.rules.night import REMINDED_AHEAD, Night
from cogs.nights.screens import notices
from cogs.nights.screens.night import home

_SPACING = 1.0  # between two edits; PACE scales it
_OWED_FOR = 24 * 3600


class NightMessages:
    def __init__(self, context: NightContext, turn: asyncio.Lock, on_retired: Callable[[], None]) -> None:
        """A server's nights take `turn`s, so that one's end comes above the next one's home."""
        self._context, self._turn, self._on_retired = context, turn, on_retired
        self._home = 0
        self._shown: int | None = None  # the digest of what home shows, if that is known
        self._edit_from = 0.0

    def lost(self, messages: set[int]) -> bool:
        """Whether home was among these deleted ones."""
        if self._home in messages:
            self._shown = None
        return self._home in messages

    async def catch_up(self) -> float | None:
        """One that fails holds up none of the others. The night is retired once nothing more is owed."""
        context, owed, began = self._context, None, now()
        async with self._turn:
            if (night := await context.read()) is None:
                self._on_retired()
                return None
            if night.live and now() + EARLY < self._edit_from:
                return self._edit_from
            await close_lobbies(context, night)  # once the night is retired, nothing else would
            for step in (self._keep_home, self._remind, self._announce, self._keep_event):
                try:
                    await step(night)
                except Failure as failure:
                    owed = owed if failure.code == CHANNEL_GONE else failure
        if not night.live and (owed is None or now() > night.ended + _OWED_FOR):
            await context.nights.retire(night.id)
            self._on_retired()
        elif owed:
            raise owed
        reminder = night.starts - REMINDED_AHEAD
        return reminder if night.live and began < reminder else None

    async def _keep_home(self, night: Night) -> None:
        context = self._context
        screen, outlet = home(await context.formatter(night), night), context.outlet(night, night.channel)
        self._home, wanted = night.marks.home, night.live and not night.marks.home
        if self._home and self._shown != screen.digest():
            self._shown = None
            try:
                await outlet.edit(Post(self._home), screen)
                self._shown, self._edit_from = screen.digest(), now() + _SPACING * context.tables.context.pace
            except Gone as failure:
                # Discord also limits the edits to an old message.
                wanted = night.live or failure.code != MESSAGE_GONE
        if wanted:
            name = f"home after {self._home}"
            first_try = name not in night.marks.tried
            night = await context.post_once(
                night, night.channel, name, screen, lambda n, new: n.with_marks(home=new, litter=n.marks.home)
            )
            self._home, self._shown = night.marks.home, screen.digest() if first_try else None
        if night.marks.litter:
            with contextlib.suppress(Gone):
                await outlet.delete(Post(night.marks.litter))
            await context.change(lambda night: night.with_marks(litter=0))

    async def _remind(self, night: Night) -> None:
        """One message's worth. Saving that brings on the next."""
        people = rounds.to_remind(night, now())[: notices.MOST_MENTIONED]
        if not people:
            return

        def reminded(night: Night, message: int) -> Night:
            for entrant in people:
                night = night.with_entrant(entrant.key, reminded=True)
            return night.with_marks(reminders=(*night.marks.reminders, message))

        screen = notices.reminder(await self._context.formatter(night), night, people)
        name = f"reminder {len(night.marks.reminders)}"
        await self._context.post_once(night, night.channel, name, screen, reminded)

    async def _announce(self, night: Night) -> None:
        if not (night.live or night.marks.announced) and (screen := await self._last_word(night)):
            await self._context.post_once(
                night, night.channel, "end", screen, lambda night, _: night.with_marks(announced=True)
            )

    async def _last_word(self, night: Night) -> Screen | None:
        context = self._context
        fmt, mentionable = await context.formatter(night), context.live.choices.mentionable
        if night.ending != "played":
            # Only those who were just told that it is about to start are fetched again.
            waiting = [entrant.id for entrant in night.signed_up if night.ending == "too_few"]
            return notices.called_off(fmt, night, await mentionable(waiting)) if night.entrants else None
        places = points.places(night)
        fetched = await mentionable(place.id for place in places if place.place == 1 and place.id > 0)
        screen = notices.result(fmt, night, places, fetched)
        if self._may_attach(night):
            return replace(screen, files=(("podium.png", await drawn(notices.podium, fmt, places)),))
        return screen

    def _may_attach(self, night: Night) -> bool:
        guild = self._context.client.get_guild(night.guild)
        channel = guild.get_channel(night.channel) if guild else None
        return channel is not None and channel.permissions_for(channel.guild.me).attach_files

    async def _keep_event(self, night: Night) -> None:
        await keep_event(self._context, night)
