"""A server's boards, and a member's figures."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import UnoBot
from bot.clock import now
from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.storage import MatchSummary
from bot.tables.view import MatchView, seen_by
from bot.ui import links
from bot.ui.ask import Ask, Declined
from bot.ui.charts import drawn
from bot.ui.formatter import Formatter
from bot.ui.refusals import OUT_OF_DATE
from bot.ui.router import on_tap
from cogs.seasons.queries import Seasons
from cogs.solo.queries.hands import SoloHands
from cogs.standings import ids
from cogs.standings.past import not_in_history
from cogs.standings.queries.boards import Standings
from cogs.standings.screens import boards, stats

_PRACTICE_IN_OVERVIEW = 5


class StandingsCog(commands.Cog):
    @app_commands.command(description=N_("Show the race to 500, titles and ratings"))
    async def standings(self, interaction: Interaction) -> None:
        """For all to see, unless the server keeps UNO to other channels."""
        ask = Ask.of(interaction)
        await Standings(ask.store.database).rename(ask.standings, ask.user, ask.person.name)
        public = ask.may_play(await ask.settings())
        fmt = await _public_formatter(ask) if public else ask.fmt
        await ask.reply.send(await _overview(ask, fmt), private=not public)

    @app_commands.command(description=N_("Show a member’s wins, rating and record against you"))
    @app_commands.describe(member=N_("Whose figures to show; yours if left out"))
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        ask = Ask.of(interaction)
        about, fmt = member or interaction.user, ask.fmt
        found = await Standings(ask.store.database).stats(ask.standings, about.id, against=ask.user)
        if found is None and about.id == ask.user:
            raise Declined(fmt.say("You have not finished a hand here yet. Try `/uno start` or `/uno solo`."))
        if found is None:
            name = fmt.name(about.display_name)
            raise Declined(fmt.say("{name} has not finished a hand here yet.", name=name))
        chart = await drawn(stats.chart, fmt, found)
        alone = await SoloHands(ask.store.database).records(ask.standings, about.id)
        await ask.reply.send(stats.stats(fmt, about.display_name, found, chart, alone))

    @on_tap(ids.OpenBoard, links.OpenSeason)
    async def turn_to(self, ask: Ask, tap: ids.OpenBoard | links.OpenSeason) -> None:
        """The message stays with whoever asked for it. Anyone else gets a private one of their own."""
        in_public = tap.owner == ask.user and not ask.in_private
        fmt = await _public_formatter(ask) if in_public else ask.fmt
        picked, page = "".join(ask.values), tap.page or 0
        if isinstance(tap, links.OpenSeason):
            screen = await _past_season(ask, fmt, tap.season or picked, page)
        else:
            screen = await _board(ask, fmt, tap.board or picked, page)
        await (ask.reply.update(screen) if in_public else ask.show(screen))


async def _board(ask: Ask, fmt: Formatter, wanted: str, page: int) -> Screen:
    if wanted == boards.OVERVIEW:
        return await _overview(ask, fmt)
    if wanted == boards.PAST_SEASONS:
        return await _past_season(ask, fmt, None, page)
    name = next((name for name in boards.BOARDS if name == wanted), None)
    if name is None:
        raise Declined(ask.fmt.say(OUT_OF_DATE))
    shown = await Standings(ask.store.database).board(ask.standings, name, now(), asker=ask.user, page=page)
    season = await Seasons(ask.store.database).current(ask.standings, now()) if name == "month" else None
    return boards.board(fmt, _asker(ask), name, shown, season)


async def _past_season(ask: Ask, fmt: Formatter, wanted: str | None, page: int) -> Screen:
    past = await Seasons(ask.store.database).past(ask.standings, now())
    if wanted and wanted not in past:
        raise not_in_history(ask)
    if not past:
        return boards.no_past_season(
            fmt, _asker(ask), await Seasons(ask.store.database).current(ask.standings, now())
        )
    season = wanted or past[0]
    shown = await Standings(ask.store.database).board(
        ask.standings, "month", now(), asker=ask.user, page=page, season=season
    )
    return boards.past_season(fmt, _asker(ask), season, shown, past)


def _asker(ask: Ask) -> boards.Asker:
    return boards.Asker(ask.user, ask.person.name, ask.in_chat)


async def _public_formatter(ask: Ask) -> Formatter:
    language = (await ask.choices.servers.get(ask.guild)).language
    return ask.choices.formatter(language or ask.fmt.language, plain=ask.fmt.plain)


async def _overview(ask: Ask, fmt: Formatter) -> Screen:
    board = Standings(ask.store.database).board
    race = await board(ask.standings, "race", now(), asker=ask.user)
    practice = await board(ask.standings, "practice", now(), asker=ask.user, size=_PRACTICE_IN_OVERVIEW)
    last = next(iter((await ask.store.history.races(ask.standings, size=1)).items), None)
    return boards.overview(fmt, _asker(ask), race, await _match_here(ask), practice, last)


async def _match_here(ask: Ask) -> MatchView | MatchSummary | None:
    """The one in play, or else whichever was played last, paused or over."""
    if (live := await ask.tables.at(ask.channel)) and live.match.deal:
        return seen_by(live.match)
    latest = await ask.store.history.latest_in(ask.standings, ask.channel)
    paused = await ask.tables.paused_at(ask.channel, None)
    if paused and (latest is None or paused.match.since >= (latest.ended or 0)):
        return seen_by(paused.match)
    return latest


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(StandingsCog())
