"""A night's entry among the server's scheduled events, where the bot may make one."""

from datetime import UTC, datetime

import discord

from bot.delivery.failures import Forbidden, Rejected
from cogs.nights.live.context import NightContext
from cogs.nights.rules.night import Night
from cogs.nights.screens.night import plan


async def keep_event(context: NightContext, night: Night) -> None:
    """It starts and ends by itself, and goes if the night does not take place. No night waits for it."""
    guild, marks = context.client.get_guild(night.guild), night.marks
    if guild is None or marks.event == 0:
        return
    try:
        if night.ending not in (None, "played") and (marks.event or "event" in marks.tried):
            if event := await _listed(context, guild, night):
                await context.requests.by_bot(event.delete)
        elif marks.event:
            return
        elif night.phase == "signing" and guild.me.guild_permissions.create_events:
            await _list(context, guild, night)
            return
    except (Forbidden, Rejected):
        pass
    await context.change(lambda night: night.with_marks(event=0))


async def _list(context: NightContext, guild: discord.Guild, night: Night) -> None:
    fmt, channel = await context.formatter(night), context.channel(night)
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
        return (await context.requests.by_bot(create)).id

    async def find(since: datetime) -> int | None:
        event = await _listed(context, guild, night)
        return event.id if event else None

    await context.make_once(night, "event", make, find, lambda night, event: night.with_marks(event=event))


async def _listed(context: NightContext, guild: discord.Guild, night: Night) -> discord.ScheduledEvent | None:
    for event in await context.requests.by_bot(guild.fetch_scheduled_events):
        alike = (event.creator_id, event.start_time.timestamp()) == (guild.me.id, night.starts)
        if event.id == night.marks.event or (alike and not night.marks.event):
            return event
    return None
