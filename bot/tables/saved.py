"""The lock, the version and the save around any value that is in play, such as a match or a night."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.storage import Conflict
from bot.storage.saved.rows import SavedRows
from bot.tables.match import Moment

log = logging.getLogger(__name__)
P = ParamSpec("P")
R = TypeVar("R", bound=Struct)
V = TypeVar("V", bound=Any)  # a frozen Struct with the fields id, guild and version


class SavedValues(ABC, Generic[V, R]):
    """All the saved values of one kind. A subclass says how one is read from its row, and how it is written.

    Make one for each kind in a process, since it holds the locks.
    """

    def __init__(self, rows: SavedRows[R], moment: Callable[[], Moment]) -> None:
        self.moment = moment
        self._rows = rows
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @abstractmethod
    def read(self, row: R) -> V:
        """Raises msgspec.DecodeError or ValueError if the row makes no sense."""

    @abstractmethod
    async def write(self, old: V | None, new: V, at: Moment) -> None:
        """Store `new`, and all that follows from the change, in one transaction. Raises StorageError."""

    @abstractmethod
    def gone(self) -> Exception:
        """The refusal of an action on a value that is no longer stored."""

    def lock_for(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def get(self, key: int) -> V | None:
        """One that cannot be read is set aside, so that it keeps no other from taking its place."""
        row: Any = await self._rows.load(key)
        if row is None:
            return None
        try:
            return self.read(row)
        except (msgspec.DecodeError, ValueError) as error:
            log.error("server %s, %s %s: unreadable, set aside: %s", row.guild, self._rows.kind, key, error)
            await self._rows.set_aside(key, str(error), self.moment().now)
            return None

    async def act(
        self, key: int, action: Callable[Concatenate[V, Moment, P], V], *args: P.args, **kwargs: P.kwargs
    ) -> V:
        """Read the value afresh, change it and save it. Any process may do so."""
        async with self.lock_for(key):
            if (value := await self.get(key)) is None:
                raise self.gone()
            return await SavedValue(self, value).change(lambda old, at: action(old, at, *args, **kwargs))


class SavedValue(Generic[V]):
    """One saved value, kept in memory. A change is saved before `value` shows it."""

    def __init__(self, kind: SavedValues[V, Any], value: V) -> None:
        self.value = value
        self.lock = kind.lock_for(value.id)
        self._kind = kind
        self._unsure = False  # a save failed, and may have reached the database all the same

    async def change(self, action: Callable[[V, Moment], V], *, in_thread: bool = False) -> V:
        """Call it with `lock` held. If another process has changed the value, the action is run again."""
        if self._unsure:
            await self._reload()
        while True:
            old, at = self._current(), self._kind.moment()
            new = await asyncio.to_thread(action, old, at) if in_thread else action(old, at)
            if new == old:
                return old
            new = replace(new, version=old.version + 1)
            self._unsure = True
            try:
                await self._kind.write(old, new, at)
            except Conflict:
                await self._reload()
                if self.value.version == old.version:
                    raise
            else:
                self._unsure = False
                self._on_saved(new)
                return new

    async def _reload(self) -> None:
        stored = await self._kind.get(self.value.id)
        if stored is None:
            self._on_gone()
            raise self._kind.gone()
        self._unsure = False
        self._on_reloaded(stored)

    def _current(self) -> V:
        return self.value

    def _on_saved(self, new: V) -> None:
        self.value = new

    def _on_reloaded(self, stored: V) -> None:
        self.value = stored

    def _on_gone(self) -> None:
        """It was deleted, or set aside, behind this process's back."""
