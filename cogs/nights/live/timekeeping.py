"""Keeping a night going: its reminders and deadlines, and the results of its tables."""

from collections.abc import Callable

import discord

from bot.clock import now
from bot.storage import Store
from bot.tables.match import Moment
from bot.tables.registry import Tables
from cogs.nights.registry import Nights
from cogs.nights.rules import entering, lobbies, planning, rounds
from cogs.nights.rules.night import Night, NightTable

# A table that ends tells of it by its result, unless its thread is gone or closed to the bot.
_LOOK_EVERY = 10.0


class Timekeeper:
    """Makes the changes to a night that nobody taps for."""

    def __init__(
        self,
        client: discord.Client,
        nights: Nights,
        tables: Tables,
        store: Store,
        in_touch_since: Callable[[int, int], float | None],
    ) -> None:
        self._client, self._nights, self._tables = client, nights, tables
        self._bans, self._history, self._in_touch_since = store.bans, store.history, in_touch_since

    async def keep_time(self, night: Night, running_since: float) -> float | None:
        """Gives the seconds until there may be more to do."""
        await self._close_lobbies(night)
        if not night.live:
            return None
        in_touch = self._in_touch_since(night.guild, night.channel)
        guild = self._client.get_guild(night.guild)
        if in_touch is None or guild is None or guild.unavailable:
            return _LOOK_EVERY
        if guild.get_channel(night.channel) is None:
            await self._nights.act(night.id, rounds.cancel)
            return None
        await self._nights.act(night.id, entering.under_bans, await self._bans.everyone(night.guild, now()))
        for table in night.tables_in("playing"):
            await self._look_at(night, table)

        def tick(night: Night, at: Moment) -> Night:
            night = rounds.restarted(night, at._replace(now=max(in_touch, running_since)))
            return planning.remind(rounds.tick(night, at), at)

        night = await self._nights.act(night.id, tick)
        waits = [when - now() for when in (rounds.due(night), planning.next_reminder(night)) if when]
        return min(waits + [_LOOK_EVERY] * bool(night.tables_in("playing")), default=None)

    async def _close_lobbies(self, night: Night) -> None:
        """Those that it will no longer deal. A match that has been dealt goes on to its end."""
        for table in night.tables_in("failed", *() if night.live else ("opening", "playing")):
            if (live := await self._tables.get(table.match)) and live.match.phase == "lobby":
                await live.act(lobbies.called_off)

    async def _look_at(self, night: Night, table: NightTable) -> None:
        """A result is read from the history, where it was stored with the match's last move."""
        live = await self._tables.get(table.match)
        if live and live.match.phase == "lobby":
            waiting = {player.id for player in (await live.act(lobbies.called)).present}
            await self._nights.act(night.id, rounds.still_waiting, table.match, waiting)
        elif live is None or live.match.phase == "over":
            report = await self._history.match(night.guild, table.match)
            if report and report.over:
                await self._nights.act(night.id, rounds.scored, table.match, report.places, report.aborted)
            else:
                await self._nights.act(night.id, rounds.failed, table.match)
