"""Playing alone: `/uno solo`, `/uno daily` and Share."""

from functools import cached_property, partial
from typing import cast

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands, tasks
from msgspec.structs import replace

from bot.client import UnoBot
from bot.engine.decks import DeckName
from bot.engine.rules import MAX_PLAYERS
from bot.i18n import N_
from bot.players import Level
from bot.tables import daily, seats, solo
from bot.tables.daily import DailyDeals
from bot.tables.match import Match
from bot.tables.options import with_deck
from bot.tables.table import Table
from bot.ui import ids
from bot.ui.asks import seating
from bot.ui.asks.ask import Ask, Declined
from bot.ui.asks.router import on_tap
from bot.ui.choices import default_options
from bot.ui.clock import now
from bot.ui.command_choices import DECK_CHOICES, LEVEL_CHOICES
from bot.ui.formatter import countdown
from bot.ui.persisting import persisted
from bot.ui.refusals import OUT_OF_DATE
from bot.ui.screens import solo as screens
from bot.ui.transport.failures import InDoubt

_HOURS_BETWEEN_LOOKS = 3


class Solo(commands.Cog):
    def __init__(self, bot: UnoBot) -> None:
        self.bot = bot

    @cached_property
    def _deals(self) -> DailyDeals:
        return DailyDeals(self.bot.live.tables.context.store)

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
            await persisted(partial(self._deals.of, day))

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
        wanted = ids.PlaySolo(cast(Level | None, level), computers, cast(DeckName | None, deck))
        await self.play_solo(Ask.of(interaction), wanted)

    @on_tap(ids.PlaySolo)
    async def play_solo(self, ask: Ask, wanted: ids.PlaySolo) -> None:
        await seating.may_play_alone(ask)
        options = default_options(await ask.settings())
        options = with_deck(options, wanted.deck or options.rules.deck)
        setup = solo.setup(options, wanted.level or "normal", wanted.computers or 1)
        match = solo.dealt(ask.venue, ask.person, setup, ask.tables.context.moment())
        async with ask.tables.door(ask.user):
            table = await ask.tables.solo_of(ask.user)
            if table and _gives_way(table.match, wanted):
                if tapped := ask.interaction.message:
                    ask.live.of(table).hand(ask.user).let_go(tapped.id)
                await table.act(seats.stop)
                table = None
            table = table or await ask.tables.add(match)
        if _is_like(table.match, wanted):
            await _show(ask, table)
        else:
            await ask.show(screens.waiting(ask.fmt, table.match.id, replace(wanted, given_up=table.match.id)))

    @app_commands.command(description=N_("Play today’s deal: the same cards for everyone, and one try"))
    async def daily(self, interaction: Interaction) -> None:
        await self.play_daily(Ask.of(interaction), ids.PlayDaily())

    @on_tap(ids.PlayDaily)
    async def play_daily(self, ask: Ask, tap: ids.PlayDaily) -> None:
        await seating.may_play_alone(ask)
        deal = await self._deals.of(daily.day_at(now()))
        async with ask.tables.door(ask.user):
            match = await ask.store.daily.enter(ask.standings, deal.day, ask.user, ask.person.name)
            if match is None:
                words = ask.fmt.say(
                    "You have had today’s try. The next daily deal comes {when}.",
                    when=countdown((deal.day + 1) * daily.DAY),
                )
                raise Declined(words, screens.solo_button(ask.fmt))
            table = await ask.tables.get(match)
            # Read second: a hand has its report before its table goes, so one of the two is found.
            report = await ask.store.solo.report(match, ask.user, ask.standings)
            if not (table or report):
                fixed, at = solo.Fixed(match, deal.day, deal.seed), ask.tables.context.moment()
                table = await ask.tables.add(solo.dealt(ask.venue, ask.person, daily.SETUP, at, fixed))
        await (_show(ask, table) if table and not report else ask.show(screens.ending(ask.fmt, report)))

    @on_tap(ids.Share)
    async def share(self, ask: Ask, tap: ids.Share) -> None:
        report = await ask.store.solo.report(tap.match, ask.user, ask.standings)
        if report is None or report.daily is None:
            raise Declined(ask.fmt.say(OUT_OF_DATE), screens.daily_button(ask.fmt))
        settings = await seating.may_post_here(ask)
        fmt = ask.choices.formatter(settings.language or ask.fmt.language)
        # Noted first, so that two taps at once post once.
        if not await ask.store.solo.set_shared(tap.match, True):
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
                await ask.store.solo.set_shared(tap.match, False)


def _gives_way(match: Match, wanted: ids.PlaySolo) -> bool:
    return match.id == wanted.given_up or not (solo.at_stake(match) or _is_like(match, wanted))


def _is_like(match: Match, wanted: ids.PlaySolo) -> bool:
    levels = [player.level for player in match.players if player.level]
    asked = (wanted.level, levels[0]), (wanted.computers, len(levels)), (wanted.deck, match.rules.deck)
    return all(wish in (None, fact) for wish, fact in asked)


async def _show(ask: Ask, table: Table) -> None:
    await (await ask.visit(table)).hand.answer(ask.reply, in_place=ask.in_private)


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(Solo(bot))
