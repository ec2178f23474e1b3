"""Past matches and races, and the file of a match's hands."""

import asyncio
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import UnoBot
from bot.clock import now
from bot.i18n import N_
from bot.jobs import in_turn, retried
from bot.storage import MatchReport
from bot.tables.venue import SharedVenue
from bot.ui import links
from bot.ui.ask import Ask, Declined
from bot.ui.router import on_tap
from cogs.nights.queries.past import PastNights
from cogs.standings import export, ids
from cogs.standings.past import not_in_history, placed, sight_of
from cogs.standings.queries.boards import Standings
from cogs.standings.screens import files, history, past_hand


class HistoryCog(commands.Cog):
    def __init__(self, bot: UnoBot) -> None:
        self.bot = bot

    @app_commands.command(description=N_("Look through past matches and races"))
    async def history(self, interaction: Interaction) -> None:
        await self.turn_to(Ask.of(interaction), links.OpenHistory("matches"))

    @on_tap(links.OpenHistory)
    async def turn_to(self, ask: Ask, tap: links.OpenHistory) -> None:
        past, page = ask.store.history, tap.page or 0
        listing = tap.listing or "".join(ask.values)
        if listing == "nights":
            played = await PastNights(ask.store.database).page(
                ask.standings, page, history.LISTED, sight=await sight_of(ask)
            )
            await ask.show(history.nights(ask.fmt, played))
        elif listing == "races":
            await ask.show(history.races(ask.fmt, await past.races(ask.standings, page, history.LISTED)))
        else:
            listed = await past.matches(ask.standings, page, history.LISTED, await sight_of(ask))
            await ask.show(history.matches(ask.fmt, listed))

    @on_tap(ids.PastMatch)
    async def open_match(self, ask: Ask, tap: ids.PastMatch) -> None:
        report = await _over(ask, tap.match)
        hands = await ask.store.history.match_hands(ask.standings, report.id, tap.page, history.HANDS_LISTED)
        await ask.show(history.match(ask.fmt, report, hands, tap.came_from))

    @on_tap(ids.PastHand)
    async def open_hand(self, ask: Ask, tap: ids.PastHand) -> None:
        report = await _over(ask, tap.match)
        wanted = "".join(ask.values) or str(tap.number)
        hand = next((hand for hand in report.hands if str(hand.number) == wanted), None)
        lines = await ask.store.history.positions(ask.standings, report.id, hand.number) if hand else None
        if not (hand and lines):
            raise not_in_history(ask)
        played = await asyncio.to_thread(past_hand.played, lines[0])
        await ask.show(past_hand.past_hand(ask.fmt, report, hand, played, tap.came_from, ask.user))

    @on_tap(ids.PastRace)
    async def open_race(self, ask: Ask, tap: ids.PastRace) -> None:
        race = await ask.store.history.race(ask.standings, tap.number)
        if race is None:
            raise not_in_history(ask)
        final = await Standings(ask.store.database).board(
            ask.standings, "race", now(), asker=ask.user, race=race.number
        )
        hands = await ask.store.history.race_hands(
            ask.standings, race.number, tap.page, history.HANDS_LISTED, await sight_of(ask)
        )
        await ask.show(history.race(ask.fmt, race, final, hands, tap.came_from))

    @on_tap(links.HandsFile)
    async def hands_as_a_file(self, ask: Ask, tap: links.HandsFile) -> None:
        report = await _over(ask, tap.match)
        positions = await ask.store.history.positions(ask.standings, report.id)
        if not positions:
            raise not_in_history(ask)
        limit = ask.interaction.filesize_limit
        file = await in_turn(export.hands_file, ask.fmt, report.hands, positions, limit)
        await ask.reply.send(files.hands(ask.fmt, report.hands, file))

    @commands.Cog.listener()
    async def on_result_posted(self, venue: SharedVenue) -> None:
        guild = self.bot.get_guild(venue.guild)
        if guild and (thread := guild.get_thread(venue.channel)):
            threads = self.bot.store.threads
            await retried(partial(threads.note, guild.id, [placed(thread)]), name="storing a change")

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        threads = self.bot.store.threads
        await retried(partial(threads.note_deleted, event.guild_id, event.thread_id), name="storing a change")


async def _over(ask: Ask, match: int) -> MatchReport:
    report = await ask.store.history.match(ask.standings, match, await sight_of(ask))
    if report is None:
        raise not_in_history(ask)
    if not report.over:
        raise Declined(ask.fmt.say("The cards of a match stay secret until it is over."))
    return report


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(HistoryCog(bot))
