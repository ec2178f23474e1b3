"""`/uno history`: past matches and races, other features' lists, and the file of a match's hands."""

import asyncio

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.clock import now
from bot.i18n import N_
from bot.jobs import in_turn
from bot.storage import MatchReport, Page, Sight
from bot.storage.history import History
from bot.tables.venue import SharedVenue
from bot.ui import links
from bot.ui.ask import Ask, Declined
from bot.ui.components import Item
from bot.ui.hooks import Listing, hooks
from bot.ui.router import on_tap
from cogs.standings import ids
from cogs.standings.files import hands_file
from cogs.standings.past import Past, not_in_history
from cogs.standings.queries.boards import Standings
from cogs.standings.screens import files, history, past_hand


class HistoryCog(commands.Cog):
    """Shows each member the part of the past that they may see."""

    def __init__(self, standings: Standings, stored: History, past: Past) -> None:
        self._standings, self._history, self._past = standings, stored, past
        self._listings = [
            Listing("matches", N_("Recent matches"), N_("No match has ended here yet."), self._matches),
            Listing("races", N_("Past races"), N_("No race has ended here yet."), self._races),
        ]

    @app_commands.command(description=N_("Look through past matches and races"))
    async def history(self, interaction: Interaction) -> None:
        await self.open_list(Ask.of(interaction), links.OpenHistory("matches"))

    @on_tap(links.OpenHistory)
    async def open_list(self, ask: Ask, tap: links.OpenHistory) -> None:
        others = [listing for cog in hooks(ask.interaction.client) for listing in cog.history_listings()]
        offered = {listing.name: listing for listing in (*self._listings, *others)}
        chosen = offered.get(tap.listing or "".join(ask.values), self._listings[0])
        entries = await chosen.entries(ask, tap.page or 0, history.LISTED, await self._past.sight_of(ask))
        titles = {name: listing.title for name, listing in offered.items()}
        await ask.show(history.listing(ask.fmt, titles, chosen.name, entries, chosen.empty))

    @on_tap(ids.PastMatch)
    async def open_match(self, ask: Ask, tap: ids.PastMatch) -> None:
        report = await self._ended_match(ask, tap.match)
        hands = await self._history.match_hands(ask.standings, report.id, tap.page, history.HANDS_LISTED)
        await ask.show(history.match(ask.fmt, report, hands, tap.came_from))

    @on_tap(ids.PastHand)
    async def open_hand(self, ask: Ask, tap: ids.PastHand) -> None:
        report = await self._ended_match(ask, tap.match)
        wanted = "".join(ask.values) or str(tap.number)
        hand = next((hand for hand in report.hands if str(hand.number) == wanted), None)
        lines = await self._history.positions(ask.standings, report.id, hand.number) if hand else None
        if not (hand and lines):
            raise not_in_history(ask)
        played = await asyncio.to_thread(past_hand.played, lines[0])
        await ask.show(past_hand.past_hand(ask.fmt, report, hand, played, tap.came_from, ask.user))

    @on_tap(ids.PastRace)
    async def open_race(self, ask: Ask, tap: ids.PastRace) -> None:
        race = await self._history.race(ask.standings, tap.number)
        if race is None:
            raise not_in_history(ask)
        final = await self._standings.board(ask.standings, "race", now(), asker=ask.user, race=race.number)
        hands = await self._history.race_hands(
            ask.standings, race.number, tap.page, history.HANDS_LISTED, await self._past.sight_of(ask)
        )
        await ask.show(history.race(ask.fmt, race, final, hands, tap.came_from))

    @on_tap(links.HandsFile)
    async def hands_as_a_file(self, ask: Ask, tap: links.HandsFile) -> None:
        report = await self._ended_match(ask, tap.match)
        positions = await self._history.positions(ask.standings, report.id)
        if not positions:
            raise not_in_history(ask)
        file = await in_turn(hands_file, ask.fmt, report.hands, positions, ask.interaction.filesize_limit)
        await ask.reply.send(files.hands(ask.fmt, report.hands, file))

    @commands.Cog.listener()
    async def on_result_posted(self, venue: SharedVenue) -> None:
        await self._past.note_played_in(venue.guild, venue.channel)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._past.note_thread_deleted(event.guild_id, event.thread_id)

    async def _matches(self, ask: Ask, page: int, size: int, sight: Sight) -> Page[Item | None]:
        return history.matches(ask.fmt, await self._history.matches(ask.standings, page, size, sight))

    async def _races(self, ask: Ask, page: int, size: int, _sight: Sight) -> Page[Item | None]:
        return history.races(ask.fmt, await self._history.races(ask.standings, page, size))

    async def _ended_match(self, ask: Ask, match: int) -> MatchReport:
        report = await self._history.match(ask.standings, match, await self._past.sight_of(ask))
        if report is None:
            raise not_in_history(ask)
        if not report.over:
            raise Declined(ask.fmt.say("The cards of a match stay secret until it is over."))
        return report
