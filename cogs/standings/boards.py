"""`/uno standings`, the panel's **Standings**, and the race's leaders at home."""

from collections.abc import Callable
from typing import get_args

from discord import Interaction, app_commands

from bot.clock import now
from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.storage import Board, BoardName, MatchSummary
from bot.storage.history import History
from bot.tables.registry import Tables
from bot.tables.view import MatchView, seen_by
from bot.ui import links
from bot.ui.ask import Ask, Declined
from bot.ui.formatter import Formatter
from bot.ui.hooks import HomeNews, Hooks
from bot.ui.refusals import OUT_OF_DATE
from bot.ui.router import on_tap
from cogs.solo import SoloFigures
from cogs.standings import ids
from cogs.standings.past import not_in_history
from cogs.standings.queries.boards import Standings
from cogs.standings.queries.paging import page_of
from cogs.standings.screens import boards

_ON_A_PAGE, _LEADERS_AT_HOME = 10, 3
_IN_OVERVIEW = {"practice": 5, "days": 3, "streaks": 3}  # below the race, and how much of each


class BoardsCog(Hooks):
    """Shows the boards. A public one stays with whoever asked for it, and anyone else gets their own."""

    def __init__(self, standings: Standings, history: History, tables: Tables, solo: SoloFigures) -> None:
        self._standings, self._history, self._tables = standings, history, tables
        self._daily_boards = {"days": solo.days_won, "streaks": solo.streaks}

    @app_commands.command(description=N_("Show the race to 500, titles and ratings"))
    async def standings(self, interaction: Interaction) -> None:
        """For all to see, unless the server keeps UNO to other channels."""
        ask = Ask.of(interaction)
        public = ask.may_play(await ask.settings())
        fmt = await _public_formatter(ask) if public else ask.fmt
        await ask.reply.send(await self._overview(ask, fmt), private=not public)

    @on_tap(links.OpenStandings)
    async def open_standings(self, ask: Ask, tap: links.OpenStandings) -> None:
        await ask.reply.send(await self._overview(ask, ask.fmt))

    @on_tap(ids.OpenBoard, links.OpenSeason)
    async def open_board(self, ask: Ask, tap: ids.OpenBoard | links.OpenSeason) -> None:
        in_public = tap.owner == ask.user and not ask.in_private
        fmt = await _public_formatter(ask) if in_public else ask.fmt
        picked, page = "".join(ask.values), tap.page or 0
        if isinstance(tap, links.OpenSeason):
            screen = await self._past_season(ask, fmt, tap.season or picked, page)
        elif (wanted := tap.board or picked) == boards.OVERVIEW:
            screen = await self._overview(ask, fmt)
        elif wanted == boards.PAST_SEASONS:
            screen = await self._past_season(ask, fmt, None, page)
        else:
            shown = await self._board(ask, wanted, page)
            if boards.has_provisional(shown):  # such a rating says little, so it is not put before everyone
                in_public, fmt = False, ask.fmt
            ends = await self._standings.season_end(ask.standings, now()) if wanted == "month" else None
            screen = boards.board(fmt, _asker(ask), wanted, shown, ends)
        await (ask.reply.update(screen) if in_public else ask.show(screen))

    async def home_news(self, guild: int, fmt: Formatter, public: Callable[[int], bool]) -> HomeNews:
        race = await self._standings.board(guild, "race", now(), size=_LEADERS_AT_HOME)
        last = None if race.items else next(iter((await self._history.races(guild, size=1)).items), None)
        return HomeNews(1, boards.leaders(fmt, race, last))

    async def _overview(self, ask: Ask, fmt: Formatter) -> Screen:
        await self._standings.rename(ask.standings, ask.user, ask.person.name)
        race = await self._board(ask, "race")
        others = {name: await self._board(ask, name, size=size) for name, size in _IN_OVERVIEW.items()}
        last = next(iter((await self._history.races(ask.standings, size=1)).items), None)
        return boards.overview(fmt, _asker(ask), race, await self._match_here(ask), others, last, now())

    async def _board(self, ask: Ask, wanted: str, page: int = 0, size: int = _ON_A_PAGE) -> Board:
        if whole := self._daily_boards.get(wanted):
            return page_of(await whole(ask.standings, now()), ask.user, page, size)
        name = next((name for name in get_args(BoardName) if name == wanted), None)
        if name is None:
            raise Declined(ask.fmt.say(OUT_OF_DATE))
        return await self._standings.board(ask.standings, name, now(), asker=ask.user, page=page, size=size)

    async def _past_season(self, ask: Ask, fmt: Formatter, wanted: str | None, page: int) -> Screen:
        past = await self._standings.past_seasons(ask.standings, now())
        if wanted and wanted not in past:
            raise not_in_history(ask)
        if not past:
            ends = await self._standings.season_end(ask.standings, now())
            return boards.no_past_season(fmt, _asker(ask), ends)
        season = wanted or past[0]
        shown = await self._standings.board(
            ask.standings, "month", now(), asker=ask.user, page=page, season=season
        )
        return boards.past_season(fmt, _asker(ask), season, shown, past)

    async def _match_here(self, ask: Ask) -> MatchView | MatchSummary | None:
        """The one in play, or else whichever was played last, paused or over."""
        if (live := await self._tables.at(ask.channel)) and live.match.deal:
            return seen_by(live.match)
        latest = await self._history.latest_in(ask.standings, ask.channel)
        paused = await self._tables.paused_at(ask.channel, None)
        if paused and (latest is None or paused.match.since >= (latest.ended or 0)):
            return seen_by(paused.match)
        return latest


def _asker(ask: Ask) -> boards.Asker:
    return boards.Asker(ask.user, ask.person.name, ask.in_chat)


async def _public_formatter(ask: Ask) -> Formatter:
    language = (await ask.choices.servers.get(ask.guild)).language
    return ask.choices.formatter(language or ask.fmt.language, plain=ask.fmt.plain)
