"""`/uno start`, New table, Rematch and Resume."""

from collections import deque
from functools import partial
from typing import cast

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands
from msgspec.structs import astuple

from bot.delivery.screen import Screen
from bot.engine.decks import DeckName
from bot.engine.rules import MAX_HAND_SIZE, MAX_PLAYERS, MAX_TARGET, MIN_HAND_SIZE, Mode
from bot.i18n import N_
from bot.players import Level
from bot.tables import rematch
from bot.tables.options import (
    FEWEST_MINUTES,
    MOST_HANDS,
    MOST_MINUTES,
    Options,
    with_length,
)
from bot.tables.refusals import Refusal, Why
from bot.tables.saving import read_setup
from bot.tables.view import MatchView
from bot.ui import links
from bot.ui.ask import Ask
from bot.ui.checks import allowed_here, may_resume_here
from bot.ui.components import plain
from bot.ui.hooks import hooks
from bot.ui.links import new_table_button
from bot.ui.notices import REFUSAL
from bot.ui.refusals import worded
from bot.ui.router import on_tap
from bot.ui.rule_words import CHOICES, DECK_CHOICES, LEVEL_CHOICES
from cogs.match import ids
from cogs.match.screens import notices
from cogs.match.screens.table import hand_button
from cogs.match.starter import Starter, setup_for
from cogs.match.visits import Visits, last_players, take_seat, tell_while

_REMATCHES_REMEMBERED = 10_000


class StartingCog(commands.Cog):
    """The commands and buttons that begin a match, or take one up again."""

    def __init__(self, visits: Visits, starter: Starter) -> None:
        self.visits, self._starter = visits, starter
        self._called_back: deque[int] = deque(maxlen=_REMATCHES_REMEMBERED)

    @app_commands.command(description=N_("Open a lobby for a match in this channel"))
    @app_commands.describe(
        target=N_("The points that end the match; 0 for a single hand"),
        mode=N_("Each for themselves, pairs or elimination"),
        computers=N_("How many computer players to seat"),
        level=N_("How well the computers play"),
        hands=N_("Play this many hands"),
        minutes=N_("Play for this many minutes"),
        closed=N_("Let nobody join once it has begun"),
        ranked=N_("False for a friendly match, which counts for no standings"),
        deck=N_("The standard deck, Flip or No Mercy"),
        friend=N_("Challenge this member, in place of opening a lobby"),
        cards=N_("How many cards each player is dealt"),
    )
    @app_commands.choices(
        mode=[app_commands.Choice(name=name, value=mode) for mode, (name, _) in CHOICES["mode"].items()],
        level=LEVEL_CHOICES,
        deck=DECK_CHOICES,
    )
    async def start(
        self,
        interaction: Interaction,
        target: Range[int, 0, MAX_TARGET] | None = None,
        mode: str | None = None,
        computers: Range[int, 0, MAX_PLAYERS - 1] | None = None,
        level: str | None = None,
        hands: Range[int, 1, MOST_HANDS] | None = None,
        minutes: Range[int, FEWEST_MINUTES, MOST_MINUTES] | None = None,
        closed: bool | None = None,
        ranked: bool | None = None,
        deck: str | None = None,
        friend: discord.User | None = None,
        cards: Range[int, MIN_HAND_SIZE, MAX_HAND_SIZE] | None = None,
    ) -> None:
        ask = Ask.of(interaction)
        wanted = links.NewMatch(
            target,
            cast(Mode | None, mode),
            computers,
            cast(Level | None, level),
            hands,
            minutes,
            closed,
            ranked,
            cast(DeckName | None, deck),
            cards,
        )
        with_length(Options(), target, hands, minutes)  # refuses two lengths, before any button carries them
        if friend:
            for cog in hooks(interaction.client):
                await cog.challenge(ask, friend, wanted)
            return
        paused = (
            None if await ask.tables.at(ask.channel) else await ask.tables.paused_at(ask.channel, ask.user)
        )
        if paused:
            await self._starter.offer_resume(ask, paused, wanted)
        else:
            await self.new_match(ask, wanted)

    @on_tap(links.NewMatch)
    async def new_match(self, ask: Ask, wanted: links.NewMatch) -> None:
        if not await self._busy(ask, links.NewTable(*astuple(wanted))):
            visit = await self._starter.open_here(ask, setup_for(await allowed_here(ask), wanted))
            await self._starter.invite(ask, visit.table)

    @on_tap(links.NewTable)
    async def new_table(self, ask: Ask, wanted: links.NewTable) -> None:
        settings = await allowed_here(ask, in_new_thread=ask.text_channel is not None)
        await self._starter.open_in_thread(ask, setup_for(settings, wanted))

    @on_tap(ids.Rematch)
    async def rematch(self, ask: Ask, tap: ids.Rematch) -> None:
        report = await ask.store.history.match(ask.standings, tap.match)
        if report is None or not report.over:
            raise Refusal(Why.MATCH_OVER)
        await allowed_here(ask)
        teams = await last_players(ask, tap.match)
        seat = partial(rematch.join, person=ask.person, last=tap.match, teams=teams)
        try:
            visit = await self._starter.open_here(ask, read_setup(report.setup), seat)
        except Refusal as refusal:
            # Not looked at first, since people often tap it at the same moment.
            table = await ask.tables.at(ask.channel)
            if refusal.why is not Why.CHANNEL_BUSY or table is None:
                raise
        else:
            # The players of a match are mentioned once, however often its Rematch is tapped.
            awaited = [person for person in teams if person != ask.user]
            if tap.match not in self._called_back:
                self._called_back.append(tap.match)
                visit.messages.invitations.call_to_rematch(await ask.choices.mentionable(awaited))
            await self._starter.invite(ask, visit.table, awaited)
            return
        if table.match.rematch_of == tap.match and table.match.phase == "lobby":
            await take_seat(ask, await self.visits.to(ask, table), seat)
        else:
            await self._busy(ask, links.NewTable(None, None, None, None))

    @on_tap(ids.Resume)
    async def resume(self, ask: Ask, tap: ids.Resume) -> None:
        visit = await self.visits.named(ask, tap.match)
        if not visit.match.paused:
            visit.match.seated(ask.user)
            await visit.hand.answer(ask.reply, in_place=False)
            return
        await may_resume_here(ask)
        if not visit.match.chat:
            ask.require_server()
        await ask.tables.resume(visit.table, ask.user)
        if visit.match.phase == "between":
            await visit.hand.answer(ask.reply, in_place=ask.in_private)
        elif ask.in_private:
            resumed = partial(notices.resumed, ask.fmt)
            await tell_while(ask, visit.table, "resume", resumed, lambda match: match.live, in_place=True)

    async def _busy(self, ask: Ask, elsewhere: links.NewTable) -> bool:
        """Whether this channel has a match. If so, the asker has been offered a seat or a thread."""
        table = await ask.tables.at(ask.channel)
        if table is None:
            return False
        visit = await self.visits.to(ask, table)
        fmt, person, threads = ask.fmt, ask.user, ask.text_channel is not None

        def draw(match: MatchView) -> Screen:
            words, new_table = (
                worded(fmt, Why.CHANNEL_BUSY),
                new_table_button(fmt, elsewhere) if threads else None,
            )
            if match.viewer in match.present:
                return plain(words, hand_button(fmt, match), new_table)
            return notices.offer_seat(fmt, match, person, words, new_table)

        await tell_while(ask, table, REFUSAL, draw, lambda match: match.live)
        visit.messages.public.bring_back()
        return True
