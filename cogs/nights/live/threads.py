"""Opening a round's tables: for each a thread, a match that holds it, and the call to its players."""

from datetime import datetime
from functools import partial

import discord
from msgspec.structs import replace

from bot.delivery.failures import CHANNEL_GONE, Failure, TemporaryFailure
from bot.tables import seats, votes
from bot.tables.lobby import Setup
from bot.tables.match import Person
from bot.tables.refusals import Refusal
from bot.tables.venue import ChannelVenue
from cogs.nights.live.context import NightContext
from cogs.nights.rules import rounds
from cogs.nights.rules.night import FEWEST_AT_TABLE, Entrant, Night, NightTable
from cogs.nights.screens import notices
from cogs.nights.tables import called_off, seated


async def open_tables(context: NightContext) -> None:
    """A passing fault in one thread holds up no other table."""
    night = await context.read()
    owed: Failure | None = None
    for table in night.tables_in("opening") if night and night.live else ():
        try:
            await _make_thread(context, table.match)
            try:
                await _seat(context, table.match)
            except TemporaryFailure as failure:
                owed = failure
        except (Failure, Refusal) as error:
            if isinstance(error, Refusal) or error.code == CHANNEL_GONE:
                await context.nights.act(context.number, rounds.failed, table.match)
                continue
            if not isinstance(error, TemporaryFailure):
                await context.change(lambda night: replace(night, refused=night.phase == "round"))
            raise
    if owed:
        raise owed


async def _make_thread(context: NightContext, match: int) -> None:
    night = await context.read()
    if night is None or not rounds.is_opening(night, match) or night.table(match).thread:
        return
    parent = context.channel(night)
    name = notices.thread_name(context.live.choices.formatter(night.language), night.table(match))

    async def make() -> int:
        public = discord.ChannelType.public_thread
        create = partial(parent.create_thread, name=name, type=public, auto_archive_duration=60)
        return (await context.requests.by_bot(create, parent.id)).id

    async def find(since: datetime) -> int | None:
        wanted = (name, parent.id, parent.guild.me.id)
        for thread in await context.requests.by_bot(parent.guild.active_threads, parent.id):
            made = discord.utils.snowflake_time(thread.id)
            if (thread.name, thread.parent_id, thread.owner_id) == wanted and made >= since:
                return thread.id
        return None

    await context.make_once(
        night, f"thread {match}", make, find, lambda night, thread: night.with_table(match, thread=thread)
    )


async def _seat(context: NightContext, match: int) -> None:
    night = await context.read()
    if night is None or not rounds.is_opening(night, match):
        return
    table = night.table(match)
    coming = [entrant for entrant in night.at(table) if entrant.signed_up]
    if len(coming) < FEWEST_AT_TABLE:
        await context.nights.act(night.id, rounds.failed, match)
        return
    if await context.tables.get(match) is None and not await _open(context, night, table, coming):
        return
    screen = notices.call(await context.formatter(night), night, table, coming)
    await context.post_once(
        night,
        table.thread,
        f"call {match}",
        screen,
        lambda night, _: rounds.opened(night, context.tables.context.moment(), match),
    )


async def _open(context: NightContext, night: Night, table: NightTable, coming: list[Entrant]) -> bool:
    """False if the table is no longer wanted."""
    chosen = context.live.choices.members.get
    first, *others = [Person(e.id, e.name, auto_draw=bool((await chosen(e.id)).auto_draw)) for e in coming]
    venue = ChannelVenue(night.guild, table.thread, True, night.language)
    seat = partial(seated, number=table.match, night=night.id, others=others)
    live = await context.tables.open(venue, first, Setup(night.options), seat)
    # A cancellation, a ban or a forgetting in this instant looked for the match before it was there.
    since = await context.read()
    if since is None or not rounds.is_opening(since, table.match):
        await live.act(called_off)
        return False
    latest = {entrant.key: entrant for entrant in since.entrants}
    for entrant in coming:
        if latest[entrant.key].id != entrant.id:
            await live.act(seats.forget, entrant.id, latest[entrant.key].id)
        elif latest[entrant.key].status == "removed":
            await live.act(votes.expel, entrant.id)
    return True
