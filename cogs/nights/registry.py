"""The saved nights. An action reads one, changes it and saves it, so any process may make it."""

import contextlib
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from bot.storage import Conflict, SavedNight
from bot.storage.db.database import Database
from bot.storage.posts import PostLog
from bot.tables.match import Moment
from bot.tables.saved import SavedValues
from cogs.nights.queries import SavedNights
from cogs.nights.rules import entering, planning, points
from cogs.nights.rules.night import Night, NightRefusal, NightWhy
from cogs.nights.upgrading import upgraded
from cogs.seasons import Seasons

log = logging.getLogger(__name__)
P = ParamSpec("P")


@dataclass
class Latest:
    """A night as this process last saved it, for a screen that is drawn again when it changes."""

    night: Night


class Nights(SavedValues[Night, SavedNight]):
    """Finds, creates and changes nights, and tells its watchers of each change."""

    def __init__(self, database: Database, moment: Callable[[], Moment]) -> None:
        self._saved, self._seasons = SavedNights(database), Seasons(database)
        super().__init__(self._saved, moment)
        self._watchers: list[Callable[[Night], None]] = []
        self._latest: WeakValueDictionary[int, Latest] = WeakValueDictionary()

    def watch(self, watcher: Callable[[Night], None]) -> None:
        """It is also called after a save that failed, which may have been stored all the same."""
        self._watchers.append(watcher)

    def latest(self, night: Night) -> Latest:
        known = self._latest.setdefault(night.id, Latest(night))
        if night.version > known.night.version:
            known.night = night
        return known

    async def time_zone(self, guild: int) -> str:
        return (await self._seasons.current(guild, self.moment().now)).settings.time_zone

    async def live_in(self, guild: int) -> list[Night]:
        """The soonest first."""
        found = [await self.get(number) for number in await self._saved.live_in(guild)]
        return sorted((night for night in found if night and night.live), key=lambda night: night.starts)

    async def unfinished(self, shard_count: int | None, shard_ids: tuple[int, ...] | None) -> list[int]:
        return await self._saved.unfinished(shard_count, shard_ids)

    async def create(self, night: Night) -> None:
        async with self.lock_for(night.guild):
            for other in await self.live_in(night.guild):
                planning.require_room(night, other)
            try:
                await self.write(None, night, self.moment())
            except Conflict:
                raise NightRefusal(NightWhy.ALREADY_ONE) from None
        log.info("server %s, night %s: created", night.guild, night.id)

    async def reschedule(self, night: Night, action: Callable[[Night, Moment], Night]) -> Night:
        """Act, unless the night would then overlap the server's other one."""
        async with self.lock_for(night.guild):
            others = [other for other in await self.live_in(night.guild) if other.id != night.id]

            def where_there_is_room(night: Night, at: Moment) -> Night:
                changed = action(night, at)
                for other in others:
                    planning.require_room(changed, other)
                return changed

            return await self.act(night.id, where_there_is_room)

    async def act_in(
        self,
        guild: int,
        action: Callable[Concatenate[Night, Moment, P], Night],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """On each night that the server has."""
        for number in await self._saved.live_in(guild):
            with contextlib.suppress(NightRefusal):
                await self.act(number, action, *args, **kwargs)

    async def forget(self, person: int, alias: int) -> None:
        # A night that ends meanwhile hands its regulars to the next.
        for _ in range(2):
            for number in await self._saved.of_person(person):
                with contextlib.suppress(NightRefusal):
                    await self.act(number, entering.forget, person, alias)

    async def save_posts(self, number: int, posts: PostLog) -> None:
        with contextlib.suppress(NightRefusal):
            await self.act(number, lambda night, at: replace(night, posts=posts))

    async def retire(self, number: int) -> None:
        """Nothing more is to be said of it. Its places stay in the history."""
        await self._saved.delete(number)

    def read(self, row: SavedNight) -> Night:
        night = msgspec.json.decode(row.data, type=Night)
        if (night.id, night.guild) != (row.night, row.guild):
            raise ValueError("its id or server is not that of its row")
        if {key for table in night.tables for key in table.seats} - {e.key for e in night.entrants}:
            raise ValueError("its tables and its players disagree")
        return replace(upgraded(night, row.data), version=row.version)

    async def write(self, old: Night | None, new: Night, at: Moment) -> None:
        """A night's end, its places and next week's night are stored together or not at all."""
        nights, ended = [new], old is not None and old.live and not new.live
        if ended and new.weekly and new.ending != "cancelled":
            nights.append(planning.following(new, at, await self.time_zone(new.guild)))
        result = points.result(new) if ended and new.ending == "played" else None
        only_posts = old is not None and replace(old, posts=new.posts, version=new.version) == new
        try:
            await self._saved.commit(*map(_row, nights), result=result)
            self.latest(new)
        finally:
            for night in [] if only_posts else nights:
                for watcher in self._watchers:
                    watcher(night)
        if ended:
            log.info("server %s, night %s: over (%s)", new.guild, new.id, new.ending)

    def gone(self) -> NightRefusal:
        return NightRefusal(NightWhy.OVER)


def _row(night: Night) -> SavedNight:
    data, weekly = msgspec.json.encode(night), night.weekly is not None
    return SavedNight(
        night.id, night.guild, "live" if night.live else "over", night.version, night.people, data, weekly
    )
