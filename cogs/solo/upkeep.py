"""What the daily deal does unasked: its hourly round, its line at home, and following sanctions."""

from collections.abc import Callable
from functools import partial

from discord.ext import commands

from bot.client import UnoBot
from bot.clock import now
from bot.jobs import Job, retried
from bot.storage.daily.days import FIRST_ZONE, LAST_ZONE, day_at, start_of
from bot.tables.solo import SEAT
from bot.tables.table import Table
from bot.ui.ask import Ask
from bot.ui.formatter import Formatter
from bot.ui.hooks import HomeNews, Hooks, home_changed
from cogs.solo.daily import DailyDeals
from cogs.solo.morning import MorningPosts
from cogs.solo.queries import Queries
from cogs.solo.screens.daily import at_home

_HOUR, _WHILE_CUT_OFF = 3600, 60
_PLACE_AT_HOME = 2


class DailyUpkeepCog(Hooks):
    """Runs the daily deal's jobs, and hears of what other features do."""

    def __init__(self, bot: UnoBot, queries: Queries, deals: DailyDeals, mornings: MorningPosts) -> None:
        self._bot, self._deals, self._mornings = bot, deals, mornings
        self._daily, self._boards, self._upkeep = queries.daily, queries.boards, queries.upkeep
        self._picking = Job(bot.background, "picking the daily deal", self._pick_ahead)
        self._round = Job(bot.background, "the daily deal's upkeep", self._go_round)
        self._being_forgotten: dict[int, list[int]] = {}  # each with the servers whose boards show them
        bot.tables.watch(self._table_changed)

    async def cog_unload(self) -> None:
        self._picking.stop()
        self._round.stop()
        self._mornings.stop()

    @commands.Cog.listener()
    async def on_connecting(self) -> None:
        self._picking.poke()

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener()
    async def on_ready(self, shard: int = 0) -> None:
        self._round.poke()

    async def home_news(self, guild: int, fmt: Formatter, public: Callable[[int], bool]) -> HomeNews:
        zone = await self._daily.zone(guild)
        board = await self._boards.board(guild, day_at(now(), zone), now())
        until = start_of(board.day + 1, zone) if board.finished else None
        return HomeNews(_PLACE_AT_HOME, at_home(fmt, board), until)

    def settings_changed(self, guild: int) -> None:
        self._mornings.settings_changed(guild)

    async def before_strike(self, guild: int, member: int) -> None:
        await self._boards.settle(guild, now())
        await self._boards.strike(guild, member)
        home_changed(self._bot, guild)

    async def member_banned(self, guild: int, member: int) -> None:
        home_changed(self._bot, guild)

    async def ban_lifted(self, guild: int, member: int) -> None:
        home_changed(self._bot, guild)

    async def before_forgetting(self, person: int, alias: int) -> None:
        self._being_forgotten[person] = guilds = await self._boards.showing(person)
        for guild in guilds:  # a day that they have won already goes to nobody else
            await self._boards.settle(guild, now())

    async def after_forgetting(self, ask: Ask, roles: object) -> list[str]:
        await self._upkeep.drop_empty_chats()
        for guild in self._being_forgotten.pop(ask.user, ()):
            home_changed(self._bot, guild)
        return []

    async def _pick_ahead(self) -> float:
        """A deal is picked before anyone, in any zone, can ask for it."""
        for day in range(day_at(now(), LAST_ZONE), day_at(now() + 2 * _HOUR, FIRST_ZONE) + 1):
            await self._deals.of(day)
        return _HOUR

    async def _go_round(self) -> float:
        bot = self._bot
        if not bot.connected:
            return _WHILE_CUT_OFF
        await self._upkeep.note_up(now(), bot.settings.shard_count, bot.settings.shard_ids)
        for guild in await self._boards.unsettled(now()):
            await self._boards.settle(guild, now())
        await self._upkeep.drop_old(now())
        for guild in await self._boards.owed_a_morning(now()):
            if bot.get_guild(guild):
                self._mornings.check(guild)
        return _HOUR

    def _table_changed(self, table: Table) -> None:
        match = table.match
        if match.solo and match.solo.day and match.phase == "over":
            self._bot.background.start(self._tell_homes(match.at(SEAT).id))

    async def _tell_homes(self, person: int) -> None:
        for guild in await retried(partial(self._boards.showing, person)):
            home_changed(self._bot, guild)
