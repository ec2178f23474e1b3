"""Closing the tables that a night will no longer deal."""

import contextlib

from bot.delivery.failures import Failure
from cogs.nights.live.context import NightContext
from cogs.nights.rules.night import Night
from cogs.nights.screens import notices
from cogs.nights.tables import called_off


async def close_lobbies(context: NightContext, night: Night) -> None:
    """A match that has been dealt goes on to its end."""
    for table in night.this_round:
        if table.state == "done" or (night.live and table.state != "failed"):
            continue
        live = await context.tables.get(table.match)
        if live is None or live.match.phase != "lobby":
            continue
        if (await live.act(called_off)).phase == "over" and night.ending == "cancelled":
            screen = notices.called_off(await context.formatter(night), night, ())
            with contextlib.suppress(Failure):  # the night's own channel says it too
                await context.outlet(night, table.thread).post(screen, f"night {night.id} off {table.match}")
