"""A round's tables: for each a thread, a match that holds it, and the call to its players."""

import contextlib
from datetime import datetime
from functools import partial

import discord

from bot.delivery.channels import Channels
from bot.delivery.failures import CHANNEL_GONE, Failure, Forbidden, Gone, TemporaryFailure
from bot.delivery.posts import Posts
from bot.delivery.requests import Requests
from bot.delivery.token import Post
from bot.tables import seats, votes
from bot.tables.lobby import Setup
from bot.tables.match import Person
from bot.tables.refusals import Refusal
from bot.tables.registry import Tables
from bot.tables.venue import ChannelVenue
from bot.ui.choices import Choices
from cogs.nights.live.messages import public_formatter
from cogs.nights.registry import Nights
from cogs.nights.rules import lobbies, rounds
from cogs.nights.rules.night import FEWEST_AT_TABLE, Entrant, Night, NightTable
from cogs.nights.screens import announcements


class TableOpener:
    """Opens the tables that a night has seated, and keeps the call to each true."""

    def __init__(
        self,
        client: discord.Client,
        requests: Requests,
        channels: Channels,
        nights: Nights,
        tables: Tables,
        choices: Choices,
    ) -> None:
        self._client, self._requests, self._channels = client, requests, channels
        self._nights, self._tables, self._choices = nights, tables, choices

    async def keep_tables(self, night: Night, posts: Posts) -> None:
        """A passing fault in one thread holds up no other table."""
        owed: Failure | None = None
        for table in night.tables_in("opening") if night.live else ():
            try:
                await self._make_thread(night.id, table.match, posts)
                try:
                    await self._seat(night.id, table.match, posts)
                except TemporaryFailure as failure:
                    owed = failure
            except (Failure, Refusal) as error:
                if isinstance(error, Refusal) or error.code == CHANNEL_GONE:
                    await self._nights.act(night.id, rounds.failed, table.match)
                    continue
                if not isinstance(error, TemporaryFailure):
                    await self._nights.act(night.id, rounds.refused)
                raise
        await self._close_calls(night, posts)
        if owed:
            raise owed

    async def _make_thread(self, number: int, match: int, posts: Posts) -> None:
        night = await self._nights.get(number)
        if night is None or not rounds.is_opening(night, match) or night.table(match).thread:
            return
        parent = self._client.get_channel(night.channel)
        if not isinstance(parent, discord.TextChannel):
            raise TemporaryFailure("its channel is not known")
        name = announcements.thread_name(self._choices.formatter(night.language), night.table(match))

        async def make() -> int:
            public = discord.ChannelType.public_thread
            create = partial(parent.create_thread, name=name, type=public, auto_archive_duration=60)
            return (await self._requests.by_bot(create, parent.id)).id

        async def find(since: datetime) -> int | None:
            wanted = (name, parent.id, parent.guild.me.id)
            for thread in await self._requests.by_bot(parent.guild.active_threads, parent.id):
                made = discord.utils.snowflake_time(thread.id)
                if (thread.name, thread.parent_id, thread.owner_id) == wanted and made >= since:
                    return thread.id
            return None

        thread = await posts.make_once(f"thread {match}", make, find)
        await self._nights.act(number, lambda night, at: night.with_table(match, thread=thread))
        posts.forget(f"thread {match}")

    async def _seat(self, number: int, match: int, posts: Posts) -> None:
        night = await self._nights.get(number)
        if night is None or not rounds.is_opening(night, match):
            return
        table = night.table(match)
        coming = [entrant for entrant in night.at(table) if entrant.signed_up]
        if len(coming) < FEWEST_AT_TABLE:
            await self._nights.act(number, rounds.failed, match)
            return
        if await self._tables.get(match) is None and not await self._open(night, table, coming):
            return
        screen = announcements.call(await public_formatter(self._choices, night), night, table, coming)
        await posts.once(f"call {match}", screen, outlet=self._channels.outlet(night.guild, table.thread))
        await self._nights.act(number, rounds.opened, match)

    async def _open(self, night: Night, table: NightTable, coming: list[Entrant]) -> bool:
        """False if the table is no longer wanted."""
        chosen = self._choices.members.get
        first, *others = [
            Person(e.id, e.name, auto_draw=bool((await chosen(e.id)).auto_draw)) for e in coming
        ]
        venue = ChannelVenue(night.guild, table.thread, True, night.language)
        seat = partial(lobbies.seated, number=table.match, night=night.id, others=others)
        live = await self._tables.open(venue, first, Setup(night.options), seat)
        # A cancellation, a ban or a forgetting in this instant looked for the match before it was there.
        since = await self._nights.get(night.id)
        if since is None or not rounds.is_opening(since, table.match):
            await live.act(lobbies.called_off)
            return False
        latest = {entrant.key: entrant for entrant in since.entrants}
        for entrant in coming:
            if latest[entrant.key].id != entrant.id:
                await live.act(seats.forget, entrant.id, latest[entrant.key].id)
            elif latest[entrant.key].status == "removed":
                await live.act(votes.expel, entrant.id)
        return True

    async def _close_calls(self, night: Night, posts: Posts) -> None:
        """A call that is no longer true says what became of its table."""
        for table in night.tables:
            call = posts.get(f"call {table.match}")
            if call and not (night.live and table.state in ("opening", "playing")):
                screen = announcements.closed_call(await public_formatter(self._choices, night), night, table)
                with contextlib.suppress(Gone, Forbidden):
                    await self._channels.outlet(night.guild, table.thread).edit(Post(call.id), screen)
                posts.forget(f"call {table.match}")
        await posts.save()
