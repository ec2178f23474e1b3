"""Opening a lobby: `/uno start`, New table, Rematch, and Resume in its place."""

import contextlib
from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import cast

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands
from msgspec.structs import astuple, replace

from bot.clock import now
from bot.delivery.failures import Failure
from bot.delivery.requests import Requests
from bot.delivery.token import Post
from bot.engine.decks import DeckName
from bot.engine.rules import MAX_PLAYERS, MAX_TARGET, Mode
from bot.i18n import N_
from bot.players import Level
from bot.storage import ServerSettings, StorageError
from bot.tables import rematch
from bot.tables.lobby import Setup
from bot.tables.options import (
    FEWEST_MINUTES,
    MOST_HANDS,
    MOST_MINUTES,
    Options,
    with_deck,
    with_length,
    with_mode,
)
from bot.tables.refusals import Refusal, Why
from bot.tables.registry import Action
from bot.tables.saving import read_setup
from bot.tables.venue import ChannelVenue
from bot.tables.view import seen_by
from bot.ui import links
from bot.ui.ask import Ask, Declined
from bot.ui.checks import allowed_here, may_resume_here
from bot.ui.choices import default_options
from bot.ui.components import plain
from bot.ui.links import new_table_button
from bot.ui.router import on_tap
from bot.ui.rule_words import CHOICES, DECK_CHOICES, LEVEL_CHOICES, timer
from cogs.match import ids
from cogs.match.live.lobby import InvitationWriter
from cogs.match.live.matches import LiveMatches
from cogs.match.queries import Notify
from cogs.match.screens import notices
from cogs.match.screens.table import hand_button
from cogs.match.visits import Visit, Visits, last_players, take_seat

_REMATCHES_REMEMBERED = 10_000


class StartingCog(commands.Cog):
    def __init__(self, visits: Visits, live: LiveMatches, requests: Requests) -> None:
        self.visits, self._live, self._requests = visits, live, requests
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
        )
        with_length(Options(), target, hands, minutes)  # refuses two lengths, before any button carries them
        paused = (
            None if await ask.tables.at(ask.channel) else await ask.tables.paused_at(ask.channel, ask.user)
        )
        if paused:
            await ask.reply.send(notices.offer_resume(ask.fmt, seen_by(paused.match), wanted))
        else:
            await self.new_match(ask, wanted)

    @on_tap(links.NewMatch)
    async def new_match(self, ask: Ask, wanted: links.NewMatch) -> None:
        if not await self._busy(ask, links.NewTable(*astuple(wanted))):
            await _invite(ask, await self._open(ask, _setup(await allowed_here(ask), wanted)))

    @on_tap(links.NewTable)
    async def new_table(self, ask: Ask, wanted: links.NewTable) -> None:
        if (parent := ask.text_channel) is None:
            raise Declined(ask.fmt.say("No thread can be opened here. Use another channel."))
        settings, person = await allowed_here(ask, in_new_thread=True), ask.person
        setup = _setup(settings, wanted)
        post: Post | None = None

        async def make_thread() -> ChannelVenue:
            nonlocal post
            # A thread can be minutes in coming.
            post = await ask.show(plain(ask.fmt.say("Opening a table in a new thread…")))
            name = f"UNO · {ask.fmt.label(person.name)}"
            create = partial(parent.create_thread, name=name, type=discord.ChannelType.public_thread)
            thread = await self._requests.by_bot(create, parent.id)
            return ChannelVenue(ask.guild, thread.id, True, ask.fmt.language)

        try:
            table = await ask.tables.open_in_new(ask.guild, make_thread, person, setup)
        except Failure:
            if post is None:
                raise
            words = ask.fmt.say("Discord did not open the thread. Try again later, or use another channel.")
        else:
            invitations = self._live.messages(table).invitations
            # Only a mention adds the host to the thread.
            invitations.send(notices.your_table, [person.id])
            await _tell_regulars(ask, invitations, [person.id])
            words = ask.fmt.say("Your table is open in {thread}.", thread=f"<#{table.match.channel}>")
        assert post is not None
        await ask.reply.revise(post, plain(words))

    @on_tap(ids.Rematch)
    async def rematch(self, ask: Ask, tap: ids.Rematch) -> None:
        report = await ask.store.history.match(ask.standings, tap.match)
        if report is None or not report.over:
            raise Refusal(Why.MATCH_OVER)
        await allowed_here(ask)
        teams = await last_players(ask, tap.match)
        seat = partial(rematch.join, person=ask.person, last=tap.match, teams=teams)
        try:
            visit = await self._open(ask, read_setup(report.setup), seat)
        except Refusal as refusal:
            # Not looked at first, since people often tap it at the same moment.
            table = await ask.tables.at(ask.channel)
            if refusal.why is not Why.CHANNEL_BUSY or table is None:
                raise
        else:
            # The players of a match are mentioned once, however often its Rematch is tapped.
            first = tap.match not in self._called_back
            if first:
                self._called_back.append(tap.match)
            await _invite(ask, visit, [p for p in teams if p != ask.user], mention=first)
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
            await ask.reply.update(plain(ask.fmt.say("The match goes on.")))

    async def _open(self, ask: Ask, setup: Setup, then: Action | None = None) -> Visit:
        visit = await self.visits.to(ask, await ask.tables.open(ask.venue, ask.person, setup, then))
        if visit.match.options.timer < setup.options.timer:
            cut = timer(ask.fmt, visit.match.options.timer)
            visit.hand.tell(
                ask.fmt.say("A longer turn timer is only for threads. Here it is {timer}.", timer=cut)
            )
        await visit.messages.public.answer(ask.reply)
        await visit.hand.answer(ask.reply, in_place=False)
        return visit

    async def _busy(self, ask: Ask, elsewhere: links.NewTable) -> bool:
        table = await ask.tables.at(ask.channel)
        if table is None:
            return False
        visit = await self.visits.to(ask, table)
        words, match = ask.fmt.say("This channel already has a match."), visit.view
        new_table = new_table_button(ask.fmt, elsewhere) if ask.text_channel else None
        if match.viewer and match.viewer.present:
            await ask.tell(words, hand_button(ask.fmt, match), new_table)
        else:
            await ask.reply.send(notices.offer_seat(ask.fmt, match, ask.user, words, new_table))
        visit.messages.public.bring_back()
        return True


def _setup(settings: ServerSettings, wanted: links.NewMatch) -> Setup:
    options = default_options(settings)
    options = with_deck(options, wanted.deck or options.rules.deck)
    options = with_mode(options, wanted.mode or options.rules.mode)
    options = with_length(options, wanted.target, wanted.hands, wanted.minutes)
    options = replace(
        options,
        closed=options.closed if wanted.closed is None else wanted.closed,
        ranked=options.ranked if wanted.ranked is None else wanted.ranked,
    )
    # Someone who names a level wants a computer to play.
    computers = bool(wanted.level) if wanted.computers is None else wanted.computers
    return Setup(options, (wanted.level or "normal",) * computers)


async def _invite(ask: Ask, visit: Visit, awaited: Sequence[int] = (), *, mention: bool = False) -> None:
    """Tell the regulars of a lobby, but for those `awaited`, who may get a mention of their own."""
    if visit.match.phase == "lobby":
        if mention:
            visit.messages.invitations.send(notices.rematch, await ask.choices.mentionable(awaited))
        channel = ask.interaction.channel
        # A mention would add them to a private thread.
        if not (ask.in_chat or (isinstance(channel, discord.Thread) and channel.is_private())):
            await _tell_regulars(ask, visit.messages.invitations, [ask.user, *awaited])


async def _tell_regulars(ask: Ask, invitations: InvitationWriter, but: list[int]) -> None:
    # The lobby is open either way.
    with contextlib.suppress(StorageError):
        invitations.send(notices.table_open, await Notify(ask.store.database).take_due(ask.guild, now(), but))
