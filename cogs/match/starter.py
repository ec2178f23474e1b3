"""Opening a table, here or in a new thread, and telling people of it."""

import contextlib
from collections.abc import Sequence
from functools import partial

import discord
from msgspec.structs import replace

from bot.client import UnoBot
from bot.clock import now
from bot.delivery.failures import Failure
from bot.delivery.requests import Requests
from bot.delivery.screen import Screen
from bot.delivery.token import Post, Token
from bot.storage import ServerSettings, StorageError
from bot.tables import lobby, seats
from bot.tables.lobby import Setup
from bot.tables.match import Match, Moment, Person
from bot.tables.options import with_deck, with_hand_size, with_length, with_mode
from bot.tables.refusals import Refusal, Why
from bot.tables.registry import Action
from bot.tables.table import Table
from bot.tables.venue import ChannelVenue
from bot.ui import links
from bot.ui.ask import Ask, Declined
from bot.ui.checks import allowed_here
from bot.ui.choices import default_options
from bot.ui.components import plain
from bot.ui.rule_words import timer
from cogs.match.live.matches import LiveMatches, live_matches
from cogs.match.queries import Notify
from cogs.match.screens import notices
from cogs.match.visits import Visit, Visits, tell_while, visits_of


class Starter:
    """Opens tables for askers, and answers them. Only `deal_for_two` checks that they may play there."""

    def __init__(self, visits: Visits, live: LiveMatches, requests: Requests) -> None:
        self._visits, self._live, self._requests = visits, live, requests

    async def open_here(self, ask: Ask, setup: Setup, then: Action | None = None) -> Visit:
        """The answer is the lobby or the table, and then the asker's hand."""
        return await self._show(ask, await ask.tables.open(ask.venue, ask.person, setup, then), setup)

    async def open_in_thread(self, ask: Ask, setup: Setup, then: Action | None = None) -> Table | None:
        """The answer leads there. None if Discord made no thread, which the asker has been told."""
        parent = _thread_parent(ask)
        post: Post | None = None

        async def make_thread() -> ChannelVenue:
            nonlocal post
            # A thread can be minutes in coming.
            post = await ask.show(plain(ask.fmt.say("Opening a table in a new thread…")))
            name = f"UNO · {ask.fmt.label(ask.person.name)}"
            create = partial(parent.create_thread, name=name, type=discord.ChannelType.public_thread)
            thread = await self._requests.by_bot(create, parent.id)
            return ChannelVenue(ask.guild, thread.id, True, ask.fmt.language)

        def begin(match: Match, at: Moment) -> Match:
            match = replace(match, parent=parent.id)
            return then(match, at) if then else match

        table = None
        try:
            table = await ask.tables.open_in_new(ask.guild, make_thread, ask.person, setup, begin)
        except Failure:
            if post is None:
                raise
            answer: Screen = notices.no_thread(ask.fmt)
        else:
            self.add_to_thread(table, ask.user)
            await self._tell_regulars(ask, table, [ask.user])
            answer = notices.way_to_table(ask.fmt, table.match)
        assert post is not None
        with contextlib.suppress(Failure):  # the mention leads there too
            await ask.reply.revise(post, answer)
        return table

    async def deal_for_two(
        self,
        ask: Ask,
        other: Person,
        setup: Setup,
        other_token: Token | None,
        other_locale: str,
        match_id: int | None = None,
    ) -> Table | None:
        """Deal to the asker and `other` with no lobby: here, or in a new thread if this channel is busy.

        `other_token` is from an interaction of theirs in this channel. A caller who chooses the `match_id`
        can tell after a crash whether it was dealt. Gives None if Discord made no thread.
        """

        def deal(match: Match, at: Moment) -> Match:
            return lobby.dealt(seats.join(replace(match, id=match_id or match.id), at, other), at)

        if ask.text_channel is None or await ask.tables.at(ask.channel) is None:
            await allowed_here(ask)
            try:
                table = await ask.tables.open(ask.venue, ask.person, setup, deal)
            except Refusal as refusal:
                if refusal.why is not Why.CHANNEL_BUSY or ask.text_channel is None:
                    raise
            else:
                self._live.messages(table).send_hand(other.id, other_token, other_locale)
                await self._show(ask, table, setup)
                return table
        await allowed_here(ask, in_new_thread=True)
        return await self.open_in_thread(ask, setup, deal)

    def add_to_thread(self, table: Table, person: int) -> None:
        """Only a mention adds someone to a thread. Once the cards are dealt, the call to the deal does."""
        if table.match.phase == "lobby":
            self._live.messages(table).invitations.add_to_thread(person)

    async def offer_resume(self, ask: Ask, table: Table, instead: links.NewMatch) -> None:
        fmt = ask.fmt
        await tell_while(
            ask,
            table,
            "resume",
            lambda match: notices.offer_resume(fmt, match, instead),
            lambda match: match.paused and match.viewer in match.present,
        )

    async def invite(self, ask: Ask, table: Table, awaited: Sequence[int] = ()) -> None:
        """Mention those who asked to hear of a lobby, but for the `awaited`, who get a mention apart."""
        channel = ask.interaction.channel
        # A mention would add them to a private thread.
        if not (ask.in_chat or (isinstance(channel, discord.Thread) and channel.is_private())):
            await self._tell_regulars(ask, table, [ask.user, *awaited])

    async def _tell_regulars(self, ask: Ask, table: Table, but: list[int]) -> None:
        if table.match.phase == "lobby":
            with contextlib.suppress(StorageError):  # the lobby is open either way
                due = await Notify(ask.store.database).take_due(ask.guild, now(), but)
                self._live.messages(table).invitations.call_to_table(due)

    async def _show(self, ask: Ask, table: Table, wanted: Setup) -> Visit:
        visit = await self._visits.to(ask, table)
        if visit.match.options.timer < wanted.options.timer:
            cut = timer(ask.fmt, visit.match.options.timer)
            visit.hand.tell(
                ask.fmt.say("A longer turn timer is only for threads. Here it is {timer}.", timer=cut)
            )
        await visit.messages.public.answer(ask.reply)
        await visit.hand.answer(ask.reply, in_place=False)
        return visit


def starter_of(bot: UnoBot) -> Starter:
    return bot.part(Starter, lambda: Starter(visits_of(bot), live_matches(bot), bot.requests))


def setup_for(settings: ServerSettings, wanted: links.NewMatch) -> Setup:
    """The server's defaults, with the options of `/uno start` laid over them."""
    options = default_options(settings)
    options = with_deck(options, wanted.deck or options.rules.deck)
    options = with_mode(options, wanted.mode or options.rules.mode)
    options = with_length(options, wanted.target, wanted.hands, wanted.minutes)
    options = replace(
        with_hand_size(options, wanted.cards),
        closed=options.closed if wanted.closed is None else wanted.closed,
        ranked=options.ranked if wanted.ranked is None else wanted.ranked,
    )
    # Someone who names a level wants a computer to play.
    computers = bool(wanted.level) if wanted.computers is None else wanted.computers
    return Setup(options, (wanted.level or "normal",) * computers)


async def may_open_thread(ask: Ask) -> bool:
    """Whether both the asker and the bot may make a thread for a table here."""
    try:
        _thread_parent(ask)
        await allowed_here(ask, in_new_thread=True)
    except Declined:
        return False
    return True


def _thread_parent(ask: Ask) -> discord.TextChannel:
    if ask.text_channel is None:
        words = ask.fmt.say("No thread can be opened here. Use another channel.")
        raise Declined(words, links.solo_button(ask.fmt))
    return ask.text_channel
