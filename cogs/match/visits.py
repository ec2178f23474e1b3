"""Finding the table that a command or tap is about, and keeping the asker's hand in step with the answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from discord.ext import commands

from bot.client import UnoBot
from bot.delivery.screen import Screen
from bot.delivery.token import Post
from bot.tables import rematch, seats
from bot.tables.match import Match
from bot.tables.refusals import Refusal, Why
from bot.tables.registry import Action, Tables
from bot.tables.table import Table
from bot.tables.view import MatchView, seen_by
from bot.ui.ask import Ask
from bot.ui.components import plain
from bot.ui.ids import InMatch
from bot.ui.links import play_button
from bot.ui.refusals import worded
from cogs.match.live.hand import HandWriter
from cogs.match.live.matches import LiveMatches, Messages, live_matches
from cogs.match.live.messages import MatchMessages
from cogs.match.live.solo import SoloMessage
from cogs.match.screens import notices


@dataclass(frozen=True)
class Visit:
    """The asker at a table, for as long as their command or tap lasts."""

    person: int
    table: Table
    shown_in: Messages
    hand: HandWriter

    @property
    def messages(self) -> MatchMessages:
        if not isinstance(self.shown_in, MatchMessages):
            raise Refusal(Why.STARTED)  # a solo hand has no lobby or table
        return self.shown_in

    @property
    def match(self) -> Match:
        return self.table.value

    @property
    def view(self) -> MatchView:
        return seen_by(self.table.match, self.person)


class Visits:
    """Takes askers to tables. Each method raises a `Refusal` if there is no such table."""

    def __init__(self, tables: Tables, live: LiveMatches) -> None:
        self._tables, self._live = tables, live
        self._under_way: dict[Ask, Visit] = {}

    def of(self, ask: Ask) -> Visit | None:
        """The table that the asker has been taken to, if any."""
        return self._under_way.get(ask)

    async def here(self, ask: Ask, *, or_solo: bool = False) -> Visit:
        """The match in play in this channel; or else a paused one, the asker's own first."""
        tables = self._tables
        table = await tables.at(ask.channel) or await tables.paused_at(ask.channel, ask.user)
        table = table or await tables.paused_at(ask.channel, None)
        if or_solo:
            table = table or await tables.solo_of(ask.user, or_daily=True)
        if table is None:
            raise Refusal(Why.NO_MATCH_HERE)
        return await self.to(ask, table)

    async def own(self, ask: Ask) -> Visit:
        """The asker's match in this channel, or else their solo hand; with neither, as `here`."""
        table = await self._tables.at(ask.channel)
        if table is None or table.match.find(ask.user) not in table.match.present:
            table = await self._tables.paused_at(ask.channel, ask.user)
            table = table or await self._tables.solo_of(ask.user, or_daily=True)
        return await (self.to(ask, table) if table else self.here(ask))

    async def named(self, ask: Ask, match: int) -> Visit:
        """The match that a button names."""
        table = await self._tables.get(match)
        if table is None or not _reaches(ask, table.match) or table.match.phase == "over":
            raise Refusal(Why.MATCH_OVER)
        visit, tapped = await self.to(ask, table), ask.interaction.message
        if table.match.chat and tapped and not ask.in_private:
            # Answered in any other way, the token would have no hold on the tapped message.
            await ask.reply.defer()
            ask.reply.token.original = tapped.id
            visit.messages.tapped(Post(tapped.id, ask.reply.token))
        return visit

    async def seat_in(self, ask: Ask, match: int) -> Table:
        """The match that a button names, if the asker plays in it, wherever it is."""
        table = await self._tables.get(match)
        if table is None or table.match.phase == "over":
            raise Refusal(Why.MATCH_OVER)
        table.match.seated(ask.user)
        return table

    async def from_hand(self, ask: Ask, tap: InMatch) -> Visit | None:
        """A hand left over from an earlier match leads to the present one. None if the tap is answered."""
        try:
            return await self.named(ask, tap.match)
        except Refusal as refusal:
            over = plain(worded(ask.fmt, refusal.why), play_button(ask.fmt))
        # For a restart, the end of a solo hand may never have been shown.
        ending = await self._live.solo_ending(ask.fmt, tap.match, ask.user, ask.standings, None)
        table = None if ending else await self._tables.at(ask.channel)
        if table and table.match.find(ask.user) in table.match.present:
            return await self.to(ask, table)
        await ask.show(ending or over)
        return None

    async def to(self, ask: Ask, table: Table) -> Visit:
        """The asker's hand waits until the answer has gone, and then has a fresh token."""
        self.end(ask)
        messages = self._live.of(table)
        messages.visited(ask.interaction.app_permissions)
        if isinstance(messages, SoloMessage):
            messages.visited_from = ask.standings
        self._under_way[ask] = visit = Visit(ask.user, table, messages, messages.hand(ask.user))
        ask.about = table.name
        visit.hand.locale = ask.interaction.locale.value
        visit.hand.hold()
        await table.wake()
        player, person = table.match.find(ask.user), ask.person
        if player and (
            player.away
            or player.awaited
            or (player.name, player.auto_draw) != (person.name, person.auto_draw)
        ):
            await table.act(seats.attend, person)
        return visit

    def end(self, ask: Ask) -> None:
        """Hand the answer's token to whatever can use it, and let the asker's hand be written again."""
        reply = ask.reply
        for messages in self._live.in_channel(ask.channel) if ask.in_chat and reply.answered else ():
            messages.heard(reply.token)  # one that is over may still owe its result
        if visit := self._under_way.pop(ask, None):
            if reply.answered:
                visit.hand.outlet.token = reply.token
                visit.shown_in.heard(reply.token)
            visit.hand.release()


class AtTables(commands.Cog):
    """A cog whose commands and buttons are about a match."""

    def __init__(self, visits: Visits) -> None:
        self.visits = visits


def visits_of(bot: UnoBot) -> Visits:
    return bot.part(Visits, lambda: Visits(bot.tables, live_matches(bot)))


async def tell_while(
    ask: Ask,
    table: Table,
    topic: str,
    draw: Callable[[MatchView], Screen],
    holds: Callable[[MatchView], object],
    *,
    in_place: bool = False,
) -> None:
    """Answer with a private notice that follows that match, and is removed once it no longer `holds`."""
    person = ask.user  # the notice outlives the `Ask`, and must not keep it

    def seen() -> MatchView:
        return seen_by(table.match, person)

    await ask.notice(
        lambda: draw(seen()), topic, holds=lambda: holds(seen()), about=table.match.channel, in_place=in_place
    )


async def show_the_way(ask: Ask, table: Table) -> None:
    """To the asker's table, from another channel."""
    draw = partial(notices.way_to_table, ask.fmt)
    await tell_while(ask, table, "way", draw, lambda match: match.live and match.viewer in match.present)


async def take_seat(ask: Ask, visit: Visit, join: Action, *, in_place: bool = False) -> None:
    """With `in_place`, the hand replaces the private offer that was tapped."""
    in_lobby = visit.match.phase == "lobby"
    await visit.table.act(join)
    # If that dealt the cards, an answer now would put them above the table.
    if not (in_lobby and visit.match.phase == "hand"):
        await visit.hand.answer(ask.reply, in_place=in_place)


async def joining(ask: Ask, match: Match) -> Action:
    """What seats the asker in that match."""
    if last := match.rematch_of:
        return partial(rematch.join, person=ask.person, last=last, teams=await last_players(ask, last))
    return partial(seats.join, person=ask.person)


async def last_players(ask: Ask, match: int) -> dict[int, int]:
    """The team of each person who played that match to its end."""
    report = await ask.store.history.match(ask.standings, match)
    return {p.id: p.team for p in (report.places if report else ()) if p.id > 0 and not p.left}


def _reaches(ask: Ask, match: Match) -> bool:
    return match.find(ask.user) is not None if match.solo else match.channel == ask.channel
