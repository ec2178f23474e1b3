"""The bot: its parts, built at start and closed at the end."""

import asyncio
import logging
import pkgutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.resources import files
from types import ModuleType
from typing import Any, TypeVar, cast

import discord
from discord.ext import commands

from bot.clock import corrections, now
from bot.config import Settings
from bot.delivery.budget import Budget
from bot.delivery.channels import Channels
from bot.delivery.queue import WriteQueue
from bot.delivery.reachability import Reachability
from bot.delivery.requests import Requests
from bot.jobs import Tasks
from bot.storage import Store
from bot.tables.registry import Tables
from bot.tables.table import TableContext
from bot.ui.choices import Choices
from bot.ui.emojis import Emojis
from bot.ui.permissions import invite_link
from bot.ui.router import Router
from bot.ui.tree import Translator, Tree, on_error

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

_GRACE = 1.5
T = TypeVar("T")


def create_bot(settings: Settings) -> commands.AutoShardedBot:
    """The bot, not yet connected."""
    return UnoBot(settings)


def _features() -> list[ModuleType]:
    # Not `load_extension`: it runs a package anew, and a bot that closes unloads its modules.
    return [import_module(package.name) for package in pkgutil.iter_modules([str(files("cogs"))], "cogs.")]


class UnoBot(commands.AutoShardedBot):
    """The bot, and the parts of it that a feature's `setup` hands to its cogs."""

    tree: Tree
    # These need the database, so they come with `load_features`.
    store: Store
    tables: Tables
    choices: Choices
    channels: Channels
    router: Router

    def __init__(self, settings: Settings, *, hosted: bool = False) -> None:
        """`hosted` if the command line runs it, and so not SimCord."""
        ids = settings.shard_ids
        share = len(ids) / (settings.shard_count or 1) if ids else 1
        self.settings = settings
        self.leads = ids is None or 0 in ids  # of several processes, this one registers and uploads
        self.departed: set[int] = set()  # servers that removed the bot, but that discord.py still has cached
        self.background = Tasks()
        self.reachability = Reachability(lambda: self.shard_count or 1)
        on_discord = hosted and settings.api_url is None
        budget = Budget(share if settings.pace or on_discord else None)
        self.requests = Requests(budget, WriteQueue(), self.reachability, lambda: self.pictures.distrust())
        self.pictures: Emojis = Emojis(self, self.requests, self.background, uploads=self.leads)
        self._parts: dict[type[Any], Any] = {}
        self._loaded = False
        self._hosted, self.max_concurrency = hosted, 1
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_messages=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=self.requests.trace,
            shard_count=settings.shard_count or 1,
            shard_ids=list(ids) if ids else None,  # type: ignore[arg-type]
        )

    @property
    def connected(self) -> bool:
        # Not by the shards' sockets: one that has fallen silent is given up without being closed.
        return self.is_ready() and self.reachability.all_shards_up

    @property
    def live_tables(self) -> int:
        return self.tables.live_count if self._loaded else 0

    @property
    def guilds(self) -> Sequence[discord.Guild]:
        return [guild for guild in super().guilds if guild.id not in self.departed]

    def get_guild(self, id: int, /) -> discord.Guild | None:
        return None if id in self.departed else super().get_guild(id)

    async def setup_hook(self) -> None:
        settings = self.settings
        for feature in _features():
            if hasattr(feature, "before_opening"):  # such as to back the database up before it is migrated
                await feature.before_opening(settings)
        store = await Store.open(settings.database_url)
        self.background.start(self._close_when_cancelled(store))
        # Set this late, it also takes the place of SimCord's handler, which counts a refusal as a crash.
        self.tree.error(on_error)
        await self.load_features(store)
        if self._hosted and settings.shard_count:  # otherwise `connect` asks, and cannot do without
            with suppress(discord.GatewayNotFound):
                await self._heed_limits()

        assert self.application_id is not None
        log.info("Invite the bot to a server with %s", invite_link(self.application_id))
        self.background.start(self.pictures.keep_ready())
        self.dispatch("set_up")

    async def load_features(self, store: Store) -> None:
        """Nothing is asked of the database yet, so one that was never opened will do to list the commands."""
        settings = self.settings
        context = TableContext(
            store,
            now,
            settings.pace,
            in_touch_since=self.reachability.since,
            corrections=corrections,
        )
        self.store, self.tables = store, Tables(context, settings.shard_count, settings.shard_ids)
        self.choices = Choices(store, self.pictures)
        self.channels = Channels(self, self.requests, store.post_logs)
        self.router = Router(self.requests, store, self.tables, self.choices)
        self._loaded = True
        for feature in _features():
            await feature.setup(self)
        await self.tree.set_translator(Translator())

    def part(self, kind: type[T], make: Callable[[], T]) -> T:
        """This bot's one thing of that kind, for features to share in whatever order they are set up."""
        if kind not in self._parts:
            self._parts[kind] = make()
        return cast(T, self._parts[kind])

    def cogs_of(self, kind: type[T]) -> list[T]:
        return [cog for cog in self.cogs.values() if isinstance(cog, kind)]

    async def add_cog(self, cog: commands.Cog, /, **options: Any) -> None:
        await super().add_cog(cog, **options)
        self.tree.adopt(cog)
        self.router.add(cog)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.on_interaction(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def connect(self, *, reconnect: bool = True) -> None:
        # Left to find the count itself, discord.py would also take the gateway's address from Discord.
        if self.settings.shard_count is None:
            await self._heed_limits()
        self.dispatch("connecting")
        await super().connect(reconnect=reconnect)

    async def close(self) -> None:
        if self._loaded:
            await self.router.close(_GRACE * 2 / 3)
            await self.tables.finish(_GRACE / 3)
            await self.requests.queue.tasks.close(_GRACE * 2 / 3)
        await self.background.close()
        await super().close()

    async def _heed_limits(self) -> None:
        advised, _, limit = await self.http.get_bot_gateway()
        self.shard_count = self.settings.shard_count or advised
        # Past the day's last login Discord resets the token, and a host may restart a failing bot for ever.
        if limit["remaining"] < len(self.settings.shard_ids or range(self.shard_count)):
            wait = limit["reset_after"] / 1000
            log.error("The day's %d logins to Discord are used up; connecting in %d s", limit["total"], wait)
            await asyncio.sleep(wait)
        self.max_concurrency = limit["max_concurrency"]

    async def _close_when_cancelled(self, store: Store) -> None:
        """An open database keeps the process alive, and SimCord cancels tasks but never calls `close`."""
        try:
            await self.wait_for("never")
        finally:
            await store.close()
