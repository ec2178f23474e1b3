"""Playing alone: `/uno solo`, `/uno daily` and Share."""

from functools import partial
from typing import cast

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands, tasks
from msgspec.structs import replace

from bot.client import UnoBot
from bot.clock import now
from bot.delivery.failures import InDoubt
from bot.delivery.screen import Screen
from bot.engine.decks import DeckName
from bot.engine.rules import MAX_PLAYERS
from bot.i18n import N_
from bot.jobs import retried
from bot.players import Level
from bot.tables import seats, solo
from bot.tables.match import Match
from bot.tables.options import with_deck
from bot.tables.solo import DAY
from bot.tables.table import Table
from bot.tables.view import MatchView
from bot.ui import checks, links
from bot.ui.ask import Ask, Declined
from bot.ui.choices import default_options
from bot.ui.formatter import Formatter, countdown
from bot.ui.links import solo_button
from bot.ui.refusals import OUT_OF_DATE
from bot.ui.router import on_tap
from bot.ui.rule_words import DECK_CHOICES, LEVEL_CHOICES
from cogs.match import SoloEndings, live_matches, visits_of
from cogs.solo import daily, ids
from cogs.solo.daily import DailyDeals
from cogs.solo.queries.daily import Daily
from cogs.solo.queries.hands import SoloHands
from cogs.solo.screens import ending as screens

_HOURS_BETWEEN_LOOKS = 3


class SoloCog(SoloEndings):
    def __init__(self, bot: UnoBot) -> None:
        self.bot, self.visits, self._live = bot, visits_of(bot), live_matches(bot)
        self._deals = DailyDeals(bot.store)

    async def ending(
        self, fmt: Formatter, match: int, person: int, standings: int, seen: MatchView | None
    ) -> Screen | None:
        report = await SoloHands(self.bot.store.database).report(match, person, standings)
        return screens.ending(fmt, report, seen) if report else None

    async def cog_unload(self) -> None:
        self.prepare.cancel()

    @commands.Cog.listener()
    async def on_connecting(self) -> None:
        if not self.prepare.is_running():
            self.prepare.start()

    @tasks.loop(hours=_HOURS_BETWEEN_LOOKS)
    async def prepare(self) -> None:
        """A deal is picked before anyone can ask for it."""
        for day in sorted({daily.day_at(now() + hours * 3600) for hours in (0, _HOURS_BETWEEN_LOOKS + 1)}):
            await retried(partial(self._deals.of, day), name="storing a change")

    @app_commands.command(description=N_("Play a hand against computers, in private and with no timer"))
    @app_commands.describe(
        level=N_("How well the computers play"),
        computers=N_("How many computer players to seat"),
        deck=N_("The standard deck, Flip or No Mercy"),
    )
    @app_commands.choices(level=LEVEL_CHOICES, deck=DECK_CHOICES)
    async def solo(
        self,
        interaction: Interaction,
        level: str | None = None,
        computers: Range[int, 1, MAX_PLAYERS - 1] | None = None,
        deck: str | None = None,
    ) -> None:
        wanted = links.PlaySolo(cast(Level | None, level), computers, cast(DeckName | None, deck))
        await self.play_solo(Ask.of(interaction), wanted)

    @on_tap(links.PlaySolo)
    async def play_solo(self, ask: Ask, wanted: links.PlaySolo) -> None:
        await checks.may_play_alone(ask)
        options = default_options(await ask.settings())
        options = with_deck(options, wanted.deck or options.rules.deck)
        setup = solo.setup(options, wanted.level or "normal", wanted.computers or 1)
        match = solo.dealt(ask.venue, ask.person, setup, ask.tables.context.moment())
        async with ask.tables.door(ask.user):
            table = await ask.tables.solo_of(ask.user)
            if table and _gives_way(table.match, wanted):
                if tapped := ask.interaction.message:
                    self._live.of(table).hand(ask.user).let_go(tapped.id)
                await table.act(seats.stop)
                table = None
            table = table or await ask.tables.add(match)
        if _is_like(table.match, wanted):
            await self._show(ask, table)
        else:
            await ask.show(screens.waiting(ask.fmt, table.match.id, replace(wanted, given_up=table.match.id)))

    @app_commands.command(description=N_("Play today’s deal: the same cards for everyone, and one try"))
    async def daily(self, interaction: Interaction) -> None:
        await self.play_daily(Ask.of(interaction), links.PlayDaily())

    @on_tap(links.PlayDaily)
    async def play_daily(self, ask: Ask, tap: links.PlayDaily) -> None:
        await checks.may_play_alone(ask)
        deal = await self._deals.of(daily.day_at(now()))
        async with ask.tables.door(ask.user):
            match = await Daily(ask.store.database).enter(ask.standings, deal.day, ask.user, ask.person.name)
            if match is None:
                words = ask.fmt.say(
                    "You have had today’s try. The next daily deal comes {when}.",
                    when=countdown((deal.day + 1) * DAY),
                )
                raise Declined(words, solo_button(ask.fmt))
            table = await ask.tables.get(match)
            # Read second: a hand has its report before its table goes, so one of the two is found.
            report = await SoloHands(ask.store.database).report(match, ask.user, ask.standings)
            if not (table or report):
                fixed, at = solo.Fixed(match, deal.day, deal.seed), ask.tables.context.moment()
                table = await ask.tables.add(solo.dealt(ask.venue, ask.person, daily.SETUP, at, fixed))
        await (self._show(ask, table) if table and not report else ask.show(screens.ending(ask.fmt, report)))

    @on_tap(ids.Share)
    async def share(self, ask: Ask, tap: ids.Share) -> None:
        report = await SoloHands(ask.store.database).report(tap.match, ask.user, ask.standings)
        if report is None or report.daily is None:
            raise Declined(ask.fmt.say(OUT_OF_DATE), screens.daily_button(ask.fmt))
        settings = await checks.may_post_here(ask)
        fmt = ask.choices.formatter(settings.language or ask.fmt.language)
        # Noted first, so that two taps at once post once.
        if not await SoloHands(ask.store.database).set_shared(tap.match, True):
            raise Declined(ask.fmt.say("You have already shared this result."))
        posted = False
        try:
            posted = not (
                await ask.reply.send(screens.shared(fmt, ask.person.name, report), private=False)
            ).hidden
        except InDoubt:
            posted = True
            raise
        finally:
            if not posted:
                await SoloHands(ask.store.database).set_shared(tap.match, False)

    async def _show(self, ask: Ask, table: Table) -> None:
        await (await self.visits.to(ask, table)).hand.answer(ask.reply, in_place=ask.in_private)


def _gives_way(match: Match, wanted: links.PlaySolo) -> bool:
    return match.id == wanted.given_up or not (solo.at_stake(match) or _is_like(match, wanted))


def _is_like(match: Match, wanted: links.PlaySolo) -> bool:
    levels = [player.level for player in match.players if player.level]
    asked = (wanted.level, levels[0]), (wanted.computers, len(levels)), (wanted.deck, match.rules.deck)
    return all(wish in (None, fact) for wish, fact in asked)
