"""All the tables of this process. A match is loaded when something first needs it."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.jobs import retried
from bot.storage.shards import shard_of
from bot.tables import lobby, seats, votes
from bot.tables.clocks import PAUSE_KEPT, SOLO_KEPT, restarted
from bot.tables.limits import TableLimits
from bot.tables.lobby import Setup
from bot.tables.match import Match, Moment, Person
from bot.tables.refusals import Refusal, Why
from bot.tables.saving import SavedMatches
from bot.tables.table import Table, TableContext
from bot.tables.venue import SharedVenue

Action = Callable[[Match, Moment], Match]

MOST_TABLES_PER_SERVER = 200
MOST_LOBBIES_PER_MEMBER = 5  # on one server, with the matches that came of them
MOST_PAUSED_PER_MEMBER = 5  # in one channel
# A woken table edits its message and may ping. A tap wakes its own table at once, whatever the queue.
_WAKE_AT_ONCE, _WAKE_EVERY = 25, 0.2


class Tables:
    """Opens, finds and ends matches, and keeps one `Table` for each that is in use."""

    def __init__(
        self,
        context: TableContext,
        shard_count: int | None = None,
        shard_ids: tuple[int, ...] | None = None,
    ) -> None:
        self.context = context
        self._watchers: list[Callable[[Table], None]] = []
        self._shards = (shard_count, shard_ids) if shard_ids else (None, None)
        self._live: dict[int, Table] = {}
        self._loaded: WeakValueDictionary[int, Table] = WeakValueDictionary()
        self._opening_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._limits = TableLimits(self._live.values(), MOST_TABLES_PER_SERVER, MOST_LOBBIES_PER_MEMBER)
        self._matches = context.store.matches
        self._saved = SavedMatches(self._matches, context.moment)

    @property
    def live_count(self) -> int:
        return len(self._live)

    def moment(self) -> Moment:
        """The time, the luck and the pace for an action that is made now."""
        return self.context.moment()

    def watch(self, watcher: Callable[[Table], None]) -> None:
        """It is called with each table that is loaded or has changed."""
        self._watchers.append(watcher)

    async def open(self, venue: SharedVenue, host: Person, setup: Setup, then: Action | None = None) -> Table:
        """`then` acts on the lobby before anyone sees it: it may seat others, and deal."""
        async with self.lock_for(venue.channel):
            await self._vacant(venue.channel)
            paused = await self._paused(venue.channel, host.id)
            match = _opened(venue, host, setup, self.moment(), then)
            opener = None if match.night else host.id  # a night's first seat is no host
            with self._limits.reserved(venue.standings, opener):
                if opener and len(paused) >= MOST_PAUSED_PER_MEMBER:
                    raise Refusal(Why.TOO_MANY_PAUSED)
                return self._limits.opened_by(await self.add(match), opener)

    async def open_in_new(
        self,
        guild: int,
        make_venue: Callable[[], Awaitable[SharedVenue]],
        host: Person,
        setup: Setup,
        then: Action | None = None,
    ) -> Table:
        """The place is made only if there is room for its table, which is kept meanwhile."""
        with self._limits.reserved(guild, host.id):
            venue = await make_venue()
            async with self.lock_for(venue.channel):
                await self._vacant(venue.channel)
                match = _opened(venue, host, setup, self.moment(), then)
                return self._limits.opened_by(await self.add(match), host.id)

    async def add(self, match: Match) -> Table:
        """Save a new match, and serve it."""
        await self._saved.write(None, match, self.moment())
        return self._loaded.get(match.id) or self._serve(match)

    def lock_for(self, place: int) -> asyncio.Lock:
        """Held while a match is opened in that channel, or a solo hand for that person."""
        return self._opening_locks.setdefault(place, asyncio.Lock())

    async def resume(self, table: Table, person: int) -> None:
        match = table.match
        match.seated(person)
        async with self.lock_for(match.channel):
            if not table.match.paused:
                await table.act(seats.resume, person)
                return
            await self._vacant(match.channel)
            with self._limits.reserved(match.venue.standings, person):
                await table.act(seats.resume, person)
                self._limits.opened_by(table, person)

    async def at(self, channel: int) -> Table | None:
        """The lobby or match in play there."""
        if channel not in self._live:
            for snapshot in await self._matches.in_channel(channel):
                # One that is over has messages left to post, which Discord can tell for repeats only so long.
                table = None if snapshot.state == "paused" else await self.get(snapshot.match)
                if table and table.match.only_tokens:
                    self._track(table)  # it may have been put to sleep
        return self._live.get(channel)

    async def in_server(self, guild: int) -> list[Table]:
        """The lobbies and matches in play in its channels, also those that have yet to be woken."""
        tables = [await self.get(match) for match in await self._matches.live_in(guild)]
        return [table for table in tables if table and table.match.live]

    async def solo_of(self, person: int, *, or_daily: bool = False) -> Table | None:
        """The solo hand that waits for them; of several, the one last played."""
        for match in await self._matches.solo_of(person, since=self.context.clock() - SOLO_KEPT):
            table = await self.get(match)
            if table and table.match.live and table.match.solo and (or_daily or not table.match.solo.day):
                return table
        return None

    def put_to_sleep(self, table: Table) -> None:
        """Stop and unload a match whose messages can no longer be written, until someone taps."""
        table.sleep()
        if self._live.get(table.match.channel) is table:
            del self._live[table.match.channel]

    async def paused_at(self, channel: int, person: int | None) -> Table | None:
        """The newest paused match there; with `person`, the newest that they are in."""
        found = await self._paused(channel, person)
        return await self.get(found[0]) if found else None

    async def get(self, match: int) -> Table | None:
        if table := self._loaded.get(match):
            return table
        saved = await self._saved.get(match)
        if saved is None or match in self._loaded:
            return self._loaded.get(match)
        if not self._serves(saved):
            return Table(self.context, self._saved, saved, None)
        return self._serve(restarted(saved, self.moment()))

    def start_waking(self, crowded: Callable[[], bool]) -> None:
        """Run `wake_all` in the background."""
        self.context.tasks.start(self.wake_all(crowded))

    async def wake_all(self, crowded: Callable[[], bool]) -> None:
        """No match is woken while the requests to Discord are `crowded`."""
        await retried(lambda: self._wake_each(crowded), name="Loading the saved matches failed")

    async def _wake_each(self, crowded: Callable[[], bool]) -> None:
        for count, (match, _) in enumerate(await self._matches.unfinished(*self._shards)):
            if match not in self._loaded:
                await self.get(match)
                if count >= _WAKE_AT_ONCE:
                    await asyncio.sleep(_WAKE_EVERY)
                    while crowded():
                        await asyncio.sleep(_WAKE_EVERY)

    async def retire(self, table: Table) -> None:
        """The match is over, and its last messages are posted."""
        table.close()
        await self._matches.delete(table.match.id)

    async def channel_gone(self, channel: int) -> None:
        for snapshot in await self._matches.in_channel(channel):
            await self._quietly(snapshot.match, seats.stop)

    async def server_gone(self, guild: int) -> None:
        """Its matches wait, paused, in case the bot is invited back."""
        for match in await self._matches.of_guild(guild):
            await self._quietly(match, seats.suspend)

    async def forget(self, person: int, alias: int) -> None:
        def forgotten(match: Match, at: Moment) -> Match:
            return votes.close_decided(seats.forget(match, at, person, alias), at)

        for match in await self._matches.of_person(person):
            if table := await self.get(match):
                after = await table.act(forgotten)
                # It may never speak again, and its chat's id may be that of their direct messages.
                if after.only_tokens and not any(player.id > 0 for player in after.players):
                    await self.retire(table)

    async def expel(self, guild: int, person: int, by: int | None = None) -> None:
        """Take them from every match of that server, as a vote to remove them would."""
        for match in set(await self._matches.of_person(person)) & set(await self._matches.of_guild(guild)):
            if table := await self.get(match):
                await table.act(votes.expel, person, by)

    async def expire_waiting(self) -> None:
        """End what has been paused, or has waited for a tap, for too long."""
        now = self.context.clock()
        for match in await self._matches.waiting(now - PAUSE_KEPT, now - SOLO_KEPT, *self._shards):
            await self._quietly(match, seats.stop)

    def close(self) -> None:
        for table in list(self._loaded.values()):
            table.close()

    async def finish(self, grace: float) -> None:
        """Stop every clock, and give the saves that are under way that many seconds."""
        self.close()
        await self.context.tasks.close(grace)

    async def _quietly(self, match: int, action: Action) -> None:
        """Act on a match without waking it, so that nothing is said in its channel."""
        saved = await self._saved.get(match)
        if saved is not None:
            table = self._loaded.get(match) or Table(self.context, self._saved, saved, None)
            if (await table.act(action)).phase == "over":
                await self.retire(table)

    async def _vacant(self, channel: int) -> None:
        if await self.at(channel):
            raise Refusal(Why.CHANNEL_BUSY)

    async def _paused(self, channel: int, person: int | None) -> list[int]:
        """Newest first. They are read but not served, which would write to their messages."""
        found = []
        for snapshot in await self._matches.in_channel(channel):
            if snapshot.state == "paused" and (person is None or person in snapshot.people):
                saved = await self._saved.get(snapshot.match)
                if saved and (person is None or saved.find(person) in saved.present):
                    found.append(saved.id)
        return found

    def _serve(self, match: Match) -> Table:
        table = self._loaded[match.id] = Table(self.context, self._saved, match, self._track)
        table.show(match)
        return table

    def _track(self, table: Table) -> None:
        channel = table.match.channel
        if table.match.live:
            self._live[channel] = table
        elif self._live.get(channel) is table:
            del self._live[channel]
        for watcher in self._watchers:
            watcher(table)

    def _serves(self, match: Match) -> bool:
        count, ids = self._shards
        return match.only_tokens or count is None or ids is None or shard_of(match.guild, count) in ids


def _opened(venue: SharedVenue, host: Person, setup: Setup, at: Moment, then: Action | None) -> Match:
    match = lobby.opened(venue, host, setup, at)
    match = replace(match, opener=match.seated(host.id).key)
    return then(match, at) if then else match
