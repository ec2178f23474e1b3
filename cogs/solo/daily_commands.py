"""`/uno daily`, Share, Yesterday, and how a deal was won."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.clock import now
from bot.delivery.failures import InDoubt
from bot.i18n import N_
from bot.jobs import in_turn
from bot.storage.daily.days import LAST_ZONE, day_at, start_of
from bot.tables import solo
from bot.tables.registry import Tables
from bot.ui import checks, links
from bot.ui.ask import Ask, Declined
from bot.ui.formatter import countdown
from bot.ui.hooks import home_changed
from bot.ui.links import solo_button
from bot.ui.refusals import OUT_OF_DATE
from bot.ui.router import on_tap
from cogs.match import Visits
from cogs.solo import daily, ids
from cogs.solo.daily import DailyDeals
from cogs.solo.queries import Queries
from cogs.solo.recap import recap
from cogs.solo.screens import daily as screens
from cogs.solo.screens.ending import ending


class DailyCog(commands.Cog):
    """The daily deal's command and buttons."""

    def __init__(self, tables: Tables, visits: Visits, queries: Queries, deals: DailyDeals) -> None:
        self._tables, self._visits, self._deals = tables, visits, deals
        self._daily, self._boards, self._hands = queries.daily, queries.boards, queries.hands

    @app_commands.command(description=N_("Play today’s deal: the same cards for everyone, and one try"))
    async def daily(self, interaction: Interaction) -> None:
        await self.play_daily(Ask.of(interaction), links.PlayDaily())

    @on_tap(links.PlayDaily)
    async def play_daily(self, ask: Ask, tap: links.PlayDaily) -> None:
        await checks.may_play_alone(ask)
        zone = await self._daily.zone(ask.standings)
        deal = await self._deals.of(day_at(now(), zone))
        async with self._tables.lock_for(ask.user):
            match = await self._daily.enter(ask.standings, deal.day, ask.user, ask.person.name)
            if match is None:
                words = ask.fmt.say(
                    "You have had today’s try. The next daily deal comes {when}.",
                    when=countdown(start_of(deal.day + 1, zone)),
                )
                raise Declined(words, solo_button(ask.fmt))
            table = await self._tables.get(match)
            # Read second: a hand has its report before its table goes, so one of the two is found.
            report = await self._hands.report(match, ask.user, ask.standings)
            if not (table or report):
                fixed = solo.Fixed(match, deal.day, deal.seed)
                table = await self._tables.add(
                    solo.dealt(ask.venue, ask.person, daily.SETUP, self._tables.moment(), fixed)
                )
        if report:
            home_changed(ask.interaction.client, ask.guild)  # they may have brought it from elsewhere
            await ask.show(ending(ask.fmt, report))
        elif table:
            await (await self._visits.to(ask, table)).hand.answer(ask.reply, in_place=ask.in_private)

    @on_tap(ids.Share)
    async def share(self, ask: Ask, tap: ids.Share) -> None:
        report = await self._hands.report(tap.match, ask.user, ask.standings)
        if report is None or report.board is None:
            raise Declined(ask.fmt.say(OUT_OF_DATE), screens.today_button(ask.fmt))
        settings = await checks.may_post_here(ask)
        screen = screens.shared(
            ask.choices.formatter(settings.language or ask.fmt.language), ask.person.name, report
        )
        # Noted first, so that two taps at once post once.
        if not await self._hands.set_shared(tap.match, True):
            raise Declined(ask.fmt.say("You have already shared this result."))
        posted = False
        try:
            posted = not (await ask.reply.send(screen, private=False)).hidden
        except InDoubt:
            posted = True
            raise
        finally:
            if not posted:
                await self._hands.set_shared(tap.match, False)

    @on_tap(links.OpenYesterday)
    async def yesterday(self, ask: Ask, tap: links.OpenYesterday) -> None:
        day = day_at(now(), await self._daily.zone(ask.standings)) - 1
        board = await self._boards.board(ask.standings, day, now(), ask.user)
        await ask.show(screens.yesterday(ask.fmt, board, may_see=await self._may_see(ask.user, day)))

    @on_tap(ids.ShowSolution)
    async def show_solution(self, ask: Ask, tap: ids.ShowSolution) -> None:
        today = screens.today_button(ask.fmt)
        if not await self._may_see(ask.user, tap.day):
            raise Declined(screens.not_shown_yet(ask.fmt, tap.day), today)
        deal = await self._daily.deal(tap.day)
        position = deal and (deal.position or await in_turn(daily.solution, deal))
        if not position:
            raise Declined(ask.fmt.say("That deal is no longer kept."), today)
        await ask.show(screens.solution(ask.fmt, tap.day, recap(position)))

    @on_tap(ids.FromMorningPost)
    async def from_morning_post(self, ask: Ask, tap: ids.FromMorningPost) -> None:
        if tap.to == "daily":
            await self.play_daily(ask, links.PlayDaily())
        else:
            await self.yesterday(ask, links.OpenYesterday())

    async def _may_see(self, person: int, day: int) -> bool:
        return day < day_at(now(), LAST_ZONE) or await self._daily.has_had_try(day, person)
