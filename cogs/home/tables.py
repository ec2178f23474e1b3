"""Home's news of the tables that are open or in play."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.client import UnoBot
from bot.tables.table import Table
from bot.tables.venue import ChannelVenue
from bot.ui.formatter import Formatter
from bot.ui.hooks import HomeNews, Hooks, home_changed

_MOST_LISTED = 5


class _Seen(NamedTuple):
    """As much of a table as changes home. The race's leaders may change with each hand."""

    channel: int
    open: bool
    hand: tuple[int, str]


class TableNewsCog(Hooks):
    """Follows the live tables of every server. It names no player, so that a join costs no edit."""

    def __init__(self, bot: UnoBot) -> None:
        self._bot = bot
        self._tables: dict[int, dict[int, _Seen]] = {}  # by server and match
        bot.tables.watch(self._table_changed)

    async def home_news(self, guild: int, fmt: Formatter, public: Callable[[int], bool]) -> HomeNews:
        seen = [table for table in self._tables.get(guild, {}).values() if public(table.channel)]
        lobbies, matches = ([t.channel for t in seen if t.open is wanted] for wanted in (True, False))
        return HomeNews(0, table_lines(fmt, lobbies, matches))

    def _table_changed(self, table: Table) -> None:
        match = table.match
        before = self._tables.get(match.guild, {}).get(match.id)
        after = None
        if match.live:
            joinable = match.phase == "lobby" and not match.full and not match.night
            after = _Seen(match.channel, joinable, (match.deal.number if match.deal else 0, match.phase))
        if after == before or not isinstance(match.venue, ChannelVenue):
            return
        tables = self._tables.setdefault(match.guild, {})
        if after:
            tables[match.id] = after
        else:
            del tables[match.id]
            if not tables:
                del self._tables[match.guild]
        home_changed(self._bot, match.guild)


def table_lines(fmt: Formatter, lobbies: Sequence[int], matches: Sequence[int]) -> list[str]:
    """Each table is given by its channel."""

    def linked(channels: Sequence[int]) -> str:
        more = len(channels) - _MOST_LISTED
        return " ".join([f"<#{channel}>" for channel in channels[:_MOST_LISTED]] + [f"+{more}"] * (more > 0))

    lines = []
    if lobbies:
        lines.append(fmt.sign("👋", fmt.say("Open to join: {tables}", tables=linked(lobbies))))
    if matches:
        lines.append(fmt.sign("🎴", fmt.say("In play: {tables}", tables=linked(matches))))
    return lines
