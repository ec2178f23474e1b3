"""The messages of all the matches that this process plays, and what the channels around them are doing."""

import contextlib
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from bot.client import UnoBot
from bot.clock import now
from bot.delivery.channels import Channels
from bot.delivery.failures import Failure
from bot.delivery.outlets import PublicOutlet
from bot.delivery.token import Post
from bot.jobs import retried
from bot.tables.clocks import PAUSE_KEPT
from bot.tables.match import Match
from bot.tables.solo import SEAT
from bot.tables.table import Table
from bot.tables.venue import ChatVenue, SharedVenue, SoloVenue
from bot.ui.notices import Notices
from cogs.match.live.messages import MatchMessages
from cogs.match.live.services import Services
from cogs.match.live.solo import DrawEnding, SoloMessage, ending_from
from cogs.match.live.waiting import Waiters
from cogs.match.queries import LastRules, paused_before

Messages = MatchMessages | SoloMessage


class LiveMatches:
    """Keeps a set of messages for each table, from its first change until it has nothing more to show."""

    def __init__(
        self,
        services: Services,
        channels: Channels,
        notices: Notices,
        paused_before: Callable[[float], Awaitable[list[Match]]],
        solo_ending: DrawEnding,
        on_result: Callable[[SharedVenue], None],
    ) -> None:
        """`on_result` is called once a match's result is posted."""
        self.solo_ending = solo_ending
        self._services, self._tables, self._channels = services, services.tables, channels
        self._notices, self._on_result = notices, on_result
        self._paused_before = paused_before
        self._by_channel: dict[int, dict[int, MatchMessages]] = {}
        self._solos: dict[int, SoloMessage] = {}
        self._waiters = Waiters(self._tables, services.tasks, self._redraw_solo)
        self._tables.watch(self._changed)

    def __iter__(self) -> Iterator[Messages]:
        shared = [messages for matches in self._by_channel.values() for messages in matches.values()]
        return iter([*shared, *self._solos.values()])

    def of(self, table: Table) -> Messages:
        match = table.match
        if not match.solo:
            return self.messages(table)
        if match.id not in self._solos:
            made = SoloMessage(
                self._services, table, self.solo_ending, lambda: self._drop(made), self._waiters.banner
            )
            self._solos[match.id] = made
        return self._solos[match.id]

    def messages(self, table: Table) -> MatchMessages:
        """The same, for a match in a channel."""
        match, here = table.match.id, self._by_channel.setdefault(table.match.channel, {})
        if match not in here:
            venue = table.match.venue
            assert not isinstance(venue, SoloVenue)
            here[match] = made = MatchMessages(
                self._services,
                table,
                self._outlet(venue),
                sees_solo=lambda person: any(solo.editable for solo in self._solos_of(person)),
                on_done=lambda: self._drop(made),
                on_result=lambda: self._on_result(venue),
            )
        return here[match]

    def in_channel(self, channel: int) -> list[MatchMessages]:
        return list(self._by_channel.get(channel, {}).values())

    def is_busy(self, channel: int) -> bool:
        return any(messages.table.match.live for messages in self.in_channel(channel))

    def in_server(self, guild: int) -> list[MatchMessages]:
        shared = (messages for matches in self._by_channel.values() for messages in matches.values())
        return [messages for messages in shared if messages.table.match.guild == guild]

    async def channel_gone(self, channel: int) -> None:
        await self._silenced(lambda: self.in_channel(channel), lambda: self._tables.channel_gone(channel))

    async def server_gone(self, guild: int) -> None:
        await self._silenced(lambda: self.in_server(guild), lambda: self._tables.server_gone(guild))

    async def give_up_old(self) -> None:
        """What a finished match still owes its channel is kept as long as a paused match.

        A pause that has run out loses its table, whose Resume could no longer work.
        """
        if expired := await self._paused_before(now() - PAUSE_KEPT):
            self._services.tasks.start(self._delete_tables(expired))
        for messages in self:
            match = messages.table.match
            if not match.live and now() - match.since > PAUSE_KEPT:
                self._drop(messages)
                if match.phase == "over":
                    await self._tables.retire(messages.table)

    def close(self) -> None:
        for messages in self:
            messages.stop()

    async def _delete_tables(self, matches: list[Match]) -> None:
        for match in matches:
            if table := match.posts.posted.get("table"):
                with contextlib.suppress(Failure):
                    await self._channels.outlet(match.guild, match.channel).delete(Post(table.id))

    def _changed(self, table: Table) -> None:
        self.of(table).changed()
        self._notices.changed(table.match.channel)
        if table.match.solo:
            self._waiters.solo_changed(table.match.at(SEAT).id)
        elif table.match.waiter:
            self._waiters.table_changed(table)

    def _solos_of(self, person: int) -> list[SoloMessage]:
        return [solo for solo in self._solos.values() if person in solo.hands]

    def _redraw_solo(self, person: int) -> None:
        for solo in self._solos_of(person):
            solo.redraw()

    async def _silenced(
        self, affected: Callable[[], list[MatchMessages]], change: Callable[[], Awaitable[None]]
    ) -> None:
        """Nothing can be said there any more, not even of this change."""
        for messages in affected():
            messages.stop()
        await change()
        for messages in affected():
            self._drop(messages)

    def _outlet(self, venue: SharedVenue) -> PublicOutlet:
        def gone() -> None:
            ending = partial(self.channel_gone, venue.channel)
            self._services.tasks.start(retried(ending, name=f"channel {venue.channel} is gone"))

        if isinstance(venue, ChatVenue):
            return self._channels.outlet(venue.guild, venue.channel, chat=True)
        return self._channels.outlet(venue.guild, venue.channel, thread=venue.thread, on_gone=gone)

    def _drop(self, messages: Messages) -> None:
        messages.stop()
        match = messages.table.match
        if self._solos.get(match.id) is messages:
            del self._solos[match.id]
        here = self._by_channel.get(match.channel, {})
        if here.get(match.id) is messages:
            del here[match.id]
            if not here:
                del self._by_channel[match.channel]


def live_matches(bot: UnoBot) -> LiveMatches:
    def make() -> LiveMatches:
        services = Services(
            bot.tables,
            bot.store.history,
            bot.choices,
            bot.requests.queue,
            bot.background,
            bot.settings.pace,
            LastRules(bot.store.database),
        )
        paused = partial(paused_before, bot.store, bot.settings.shard_count, bot.settings.shard_ids)
        on_result = partial(bot.dispatch, "result_posted")
        return LiveMatches(
            services, bot.channels, bot.router.notices, paused, partial(ending_from, bot), on_result
        )

    return bot.part(LiveMatches, make)
