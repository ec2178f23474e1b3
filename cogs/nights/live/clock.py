"""Keeping a night going: its deadlines, and the results of its tables."""

from bot.clock import now
from bot.tables.match import Moment
from cogs.nights.live.context import NightContext
from cogs.nights.live.lobbies import close_lobbies
from cogs.nights.rules import entering, rounds
from cogs.nights.rules.night import Night, NightTable
from cogs.nights.tables import called

# A table that ends tells of it by its result, unless its thread is gone or closed to the bot.
_LOOK_EVERY = 10.0


async def keep_time(context: NightContext, running_since: float) -> float | None:
    night = await context.read()
    if night is None:
        return None
    await close_lobbies(context, night)
    if not night.live:
        return None
    in_touch = context.tables.context.in_touch_since(night.guild, night.channel)
    guild = context.client.get_guild(night.guild)
    if in_touch is None or guild is None or guild.unavailable:
        return now() + _LOOK_EVERY
    if guild.get_channel(night.channel) is None:
        await context.nights.act(night.id, rounds.cancel)
        return None
    await context.nights.act(
        night.id, entering.under_bans, await context.store.bans.everyone(night.guild, now())
    )
    for table in night.tables_in("playing"):
        await _look_at(context, night, table)

    def tick(night: Night, at: Moment) -> Night:
        night = rounds.restarted(night, at._replace(now=max(in_touch, running_since)))
        return rounds.tick(night, at)

    night = await context.nights.act(night.id, tick)
    times = [rounds.due(night), now() + _LOOK_EVERY if night.tables_in("playing") else None]
    return min(filter(None, times), default=None)


async def _look_at(context: NightContext, night: Night, table: NightTable) -> None:
    """A result is read from the history, where it was stored with the match's last move."""
    live = await context.tables.get(table.match)
    if live and live.match.phase == "lobby":
        waiting = {player.id for player in (await live.act(called)).present}
        await context.nights.act(night.id, rounds.still_waiting, table.match, waiting)
    elif live is None or live.match.phase == "over":
        report = await context.store.history.match(night.guild, table.match)
        if report and report.over:
            await context.nights.act(night.id, rounds.scored, table.match, report.places, report.aborted)
        else:
            await context.nights.act(night.id, rounds.failed, table.match)
