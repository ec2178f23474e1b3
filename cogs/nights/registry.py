"""The saved nights. An action reads one, changes it and saves it, so any process may make it."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from bot.storage import Conflict, SavedNight
from bot.tables.match import Moment
from bot.tables.table import TableContext
from cogs.nights.queries.saved import SavedNights
from cogs.nights.rules import entering, planning, points
from cogs.nights.rules.night import Night, NightRefusal, NightWhy
from cogs.seasons import Seasons

log = logging.getLogger(__name__)
P = ParamSpec("P")


class Nights:
    def __init__(self, context: TableContext, changed: Callable[[Night], None]) -> None:
        """`changed` is also called after a save that failed, which may have been stored all the same."""
        self._context, self._changed = context, changed
        self._saved = SavedNights(context.store.database)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def create(self, night: Night) -> None:
        try:
            await self._saved.commit(_saved(night))
        except Conflict:
            raise NightRefusal(NightWhy.ALREADY_ONE) from None
        finally:
            self._changed(night)
        log.info("server %s, night %s: created", night.guild, night.id)

    async def get(self, number: int) -> Night | None:
        saved = await self._saved.load(number)
        if saved is None:
            return None
        try:
            return _read(saved)
        except (msgspec.DecodeError, ValueError) as error:
            # Left there, it would keep its server from ever holding another.
            log.error("server %s, night %s: unreadable, set aside: %s", saved.guild, number, error)
            await self._saved.set_aside(number, str(error), self._context.clock())
            return None

    async def live_in(self, guild: int) -> Night | None:
        number = await self._saved.live_in(guild)
        return None if number is None else await self.get(number)

    async def act(
        self,
        number: int,
        action: Callable[Concatenate[Night, Moment, P], Night],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Night:
        """Raises NightRefusal or StorageError."""
        async with self._locks.setdefault(number, asyncio.Lock()):
            while old := await self.get(number):
                at = self._context.moment()
                new = action(old, at, *args, **kwargs)
                # After a conflict, someone else has changed it.
                with contextlib.suppress(Conflict):
                    return old if new == old else await self._save(old, new, at)
        raise NightRefusal(NightWhy.OVER)

    async def act_in(
        self,
        guild: int,
        action: Callable[Concatenate[Night, Moment, P], Night],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """On that server's night, if it has one."""
        if number := await self._saved.live_in(guild):
            with contextlib.suppress(NightRefusal):
                await self.act(number, action, *args, **kwargs)

    async def forget(self, person: int, alias: int) -> None:
        for number in await self._saved.of_person(person):
            with contextlib.suppress(NightRefusal):
                await self.act(number, entering.forget, person, alias)

    async def retire(self, number: int) -> None:
        """Nothing more is to be said of it."""
        await self._saved.delete(number)

    async def _save(self, old: Night, new: Night, at: Moment) -> Night:
        """A night's end, its places and next week's night are stored together or not at all."""
        nights, ended = [replace(new, version=old.version + 1)], old.live and not new.live
        if ended and new.weekly and new.ending != "cancelled":
            season = await Seasons(self._context.store.database).current(new.guild, at.now)
            nights.append(planning.following(new, at, season.settings.time_zone))
        result = points.result(new) if ended and new.ending == "played" else None
        try:
            await self._saved.commit(*map(_saved, nights), result=result)
        finally:
            for night in nights:
                self._changed(night)
        if ended:
            log.info("server %s, night %s: over (%s)", new.guild, new.id, new.ending)
        return nights[0]


def _read(saved: SavedNight) -> Night:
    night = msgspec.json.decode(saved.data, type=Night)
    if (night.id, night.guild) != (saved.night, saved.guild):
        raise ValueError("its id or server is not that of its row")
    if {key for table in night.tables for key in table.seats} - {entrant.key for entrant in night.entrants}:
        raise ValueError("its tables and its players disagree")
    return replace(night, version=saved.version)


def _saved(night: Night) -> SavedNight:
    people = tuple(entrant.id for entrant in night.entrants if entrant.id > 0)
    data = msgspec.json.encode(night)
    return SavedNight(night.id, night.guild, "live" if night.live else "over", night.version, people, data)
