"""`/uno solo` and the ladder: dealing a hand against computers, or bringing back the one that waits."""

from typing import cast

from discord import Interaction, app_commands
from discord.app_commands import Range
from msgspec.structs import replace

from bot.delivery.screen import Screen
from bot.engine.decks import DeckName
from bot.engine.rules import MAX_PLAYERS
from bot.i18n import N_
from bot.players import Level
from bot.players.ladder import RUNGS
from bot.tables import seats, solo
from bot.tables.match import Match
from bot.tables.options import with_deck
from bot.tables.registry import Tables
from bot.tables.view import MatchView
from bot.ui import checks, links
from bot.ui.ask import Ask, Declined
from bot.ui.choices import default_options
from bot.ui.formatter import Formatter
from bot.ui.refusals import OUT_OF_DATE
from bot.ui.router import on_tap
from bot.ui.rule_words import DECK_CHOICES, LEVEL_CHOICES
from cogs.match import LiveMatches, SoloEndings, Visits
from cogs.solo import ids
from cogs.solo.queries.hands import SoloHands
from cogs.solo.screens.ending import ending, waiting
from cogs.solo.screens.ladder import ladder, opponents_button

Wanted = links.PlaySolo | ids.PlayRung


class SoloCog(SoloEndings):
    """Deals solo hands, and draws the last screen of each."""

    def __init__(self, tables: Tables, visits: Visits, live: LiveMatches, hands: SoloHands) -> None:
        self._tables, self._visits, self._live, self._hands = tables, visits, live, hands

    async def ending(
        self, fmt: Formatter, match: int, person: int, standings: int, seen: MatchView | None
    ) -> Screen | None:
        report = await self._hands.report(match, person, standings)
        return ending(fmt, report, seen) if report else None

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
        """With no option it is the ladder's next opponent, or the last once all are beaten."""
        await checks.may_play_alone(ask)
        if wanted.level or wanted.computers or wanted.deck:
            options = default_options(await ask.settings())
            options = with_deck(options, wanted.deck or options.rules.deck)
            setup = solo.setup(options, wanted.level or "normal", wanted.computers or 1)
            match = solo.dealt(ask.venue, ask.person, setup, self._tables.moment())
        else:
            rung = min(await self._hands.beaten(ask.user) + 1, len(RUNGS))
            match = solo.dealt_on_rung(ask.venue, ask.person, rung, self._tables.moment())
        await self._play(ask, wanted, match)

    @on_tap(ids.PlayRung)
    async def play_rung(self, ask: Ask, tap: ids.PlayRung) -> None:
        await checks.may_play_alone(ask)
        rung = tap.rung or next((number for number in RUNGS if [str(number)] == ask.values), None)
        if rung is None or rung > await self._hands.beaten(ask.user) + 1:
            raise Declined(ask.fmt.say(OUT_OF_DATE), opponents_button(ask.fmt))
        match = solo.dealt_on_rung(ask.venue, ask.person, rung, self._tables.moment())
        await self._play(ask, replace(tap, rung=rung), match)

    @on_tap(links.OpenLadder)
    async def open_ladder(self, ask: Ask, tap: links.OpenLadder) -> None:
        await ask.show(ladder(ask.fmt, await self._hands.beaten(ask.user)))

    async def _play(self, ask: Ask, wanted: Wanted, new: Match) -> None:
        """Show the hand that waits if it is what they want. Otherwise deal `new`, or ask first."""
        async with self._tables.lock_for(ask.user):
            table = await self._tables.solo_of(ask.user)
            if table and _gives_way(table.match, wanted):
                if tapped := ask.interaction.message:
                    self._live.of(table).hand(ask.user).let_go(tapped.id)
                await table.act(seats.stop)
                table = None
            table = table or await self._tables.add(new)
        if _is_like(table.match, wanted):
            await (await self._visits.to(ask, table)).hand.answer(ask.reply, in_place=ask.in_private)
        else:
            await ask.show(waiting(ask.fmt, table.match.id, replace(wanted, given_up=table.match.id)))


def _gives_way(match: Match, wanted: Wanted) -> bool:
    return match.id == wanted.given_up or not (solo.at_stake(match) or _is_like(match, wanted))


def _is_like(match: Match, wanted: Wanted) -> bool:
    assert match.solo is not None
    if isinstance(wanted, ids.PlayRung):
        return match.solo.rung == wanted.rung
    levels = [player.level for player in match.players if player.level]
    asked = (wanted.level, levels[0]), (wanted.computers, len(levels)), (wanted.deck, match.rules.deck)
    # An opponent of the ladder is not what any option asks for.
    return all(wish is None or (wish == fact and not match.solo.rung) for wish, fact in asked)
