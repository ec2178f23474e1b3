"""What members and servers have chosen, remembered so that a tap need not read the database."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable
from typing import Generic, TypeVar

import discord
import msgspec
from msgspec.structs import replace

from bot.clock import now
from bot.i18n import language_for
from bot.storage import Preferences, ServerSettings, StorageError, Store
from bot.tables.match import Match
from bot.tables.options import Options
from bot.ui.emojis import Emojis
from bot.ui.formatter import Formatter

T = TypeVar("T")

# A member may change their preferences through another process.
_FRESH_FOR = 10 * 60
_MOST = 20_000


class Remembered(Generic[T]):
    """Stored values by id, kept in memory for a while."""

    def __init__(
        self,
        load: Callable[[int], Awaitable[T]],
        save: Callable[[int, T], Awaitable[None]],
        default: T,
    ) -> None:
        self._load, self._save, self._default = load, save, default
        self._known: OrderedDict[int, tuple[float, T]] = OrderedDict()

    async def stored(self, key: int) -> T:
        """From the database itself, to decide on or to change."""
        return self._keep(key, await self._load(key))

    async def get(self, key: int) -> T:
        """Good enough to show something with, even while the database is down."""
        known = self._known.get(key)
        if known and now() < known[0]:
            return known[1]
        try:
            return await self.stored(key)
        except StorageError:
            return known[1] if known else self._default

    async def save(self, key: int, value: T) -> None:
        await self._save(key, value)
        self._keep(key, value)

    def amend(self, key: int, change: Callable[[T], T]) -> None:
        """That change has been stored. What is remembered follows, and is no fresher for it."""
        if known := self._known.get(key):
            self._known[key] = known[0], change(known[1])

    def drop(self, key: int) -> None:
        self._known.pop(key, None)

    def _keep(self, key: int, value: T) -> T:
        self._known[key] = (now() + _FRESH_FOR, value)
        self._known.move_to_end(key)
        if len(self._known) > _MOST:
            self._known.popitem(last=False)
        return value


class Choices:
    """Preferences and servers' settings, and the `Formatter` that they call for."""

    def __init__(self, store: Store, emojis: Emojis) -> None:
        settings = store.settings
        self.members = Remembered(settings.preferences, settings.save_preferences, Preferences())
        self.servers = Remembered(settings.server, settings.save_server, ServerSettings())
        self._settings = settings
        self._emojis, self._pictures = emojis, emojis.pictures
        self._formatters: dict[tuple[str, bool], Formatter] = {}

    async def of_server(self, guild: int, known: discord.Guild | None) -> ServerSettings:
        """To decide on or to change. Channels that are no longer on the `known` server are dropped."""
        settings = await self.servers.stored(guild)
        if known is None or known.unavailable:
            return settings
        home = settings.home if known.get_channel(settings.home or 0) else None
        kept = replace(settings, channels=tuple(filter(known.get_channel, settings.channels)), home=home)
        if kept != settings:
            await self.servers.save(guild, kept)
        return kept

    async def auto_draw_offered(self, person: int) -> None:
        await self._settings.note_auto_draw_offered(person)
        self.members.amend(person, lambda chosen: replace(chosen, auto_draw=bool(chosen.auto_draw)))

    async def private_formatter(self, person: int, locale: str) -> Formatter:
        return self.preferred(await self.members.get(person), locale)

    async def mentionable(self, people: Iterable[int]) -> list[int]:
        return [person for person in people if (await self.members.get(person)).pings]

    def preferred(self, chosen: Preferences, locale: str) -> Formatter:
        return self.formatter(chosen.language or language_for(locale), plain=chosen.plain)

    async def public_formatter(self, match: Match) -> Formatter:
        return self.formatter((await self.servers.get(match.guild)).language or match.language)

    def home_formatter(self, settings: ServerSettings) -> Formatter:
        """For what is posted at a server's home."""
        return self.formatter(settings.language or settings.home_language)

    def formatter(self, language: str, *, plain: bool = False) -> Formatter:
        if self._pictures is not self._emojis.pictures:
            self._pictures, self._formatters = self._emojis.pictures, {}
        if (language, plain) not in self._formatters:
            self._formatters[language, plain] = Formatter(language, self._pictures, plain=plain)
        return self._formatters[language, plain]


def default_options(settings: ServerSettings) -> Options:
    return msgspec.json.decode(settings.options, type=Options) if settings.options else Options()
