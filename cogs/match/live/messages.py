"""All the messages of one match: a writer for each, and what it draws."""

import asyncio
import contextlib
from collections.abc import Callable, Collection
from functools import partial

import discord
from msgspec.structs import replace

from bot.delivery.chat import ChatOutlet
from bot.delivery.message import LiveMessage, NotYet, Wanted
from bot.delivery.outlets import PublicOutlet
from bot.delivery.posts import Posts
from bot.delivery.screen import Screen
from bot.delivery.token import TOKEN_LIFE, Post, Token
from bot.delivery.writer import Writer
from bot.storage import StorageError
from bot.storage.posts import PostLog
from bot.tables.match import Match, Moment
from bot.tables.options import Options
from bot.tables.refusals import Refusal
from bot.tables.table import Table
from bot.tables.view import seen_by
from cogs.match.live import notices
from cogs.match.live.announcer import Announcer, last_recorded
from cogs.match.live.hand import HandWriter
from cogs.match.live.lobby import InvitationWriter
from cogs.match.live.services import Services
from cogs.match.live.sleep import SleepTimer
from cogs.match.live.table import ReactionWriter, TableWriter
from cogs.match.screens import lobby
from cogs.match.screens.hand import Extras
from cogs.match.screens.hand import hand as hand_screen
from cogs.match.screens.table import table as table_screen

# PACE scales this. A channel takes about one edit a second.
_SPACING = 1.0


class MatchMessages:
    """The messages of a match in a channel or a chat. It tells each writer when to look again."""

    def __init__(
        self,
        services: Services,
        table: Table,
        outlet: PublicOutlet,
        sees_solo: Callable[[int], bool],
        on_done: Callable[[], None],
        on_result: Callable[[], None],
    ) -> None:
        """`on_done` is called once the match is paused or over, and nothing is left to show.

        `sees_solo` tells whether a person has a solo hand that can still be edited.
        """
        self.table, self.outlet = table, outlet
        self.hands: dict[int, HandWriter] = {}
        tables, history, choices, queue, tasks, pace, self._last_rules = services
        self._hosts_rules: tuple[int, Options | None] = (0, None)  # a host, and the rules of their last match
        self._tables, self._queue, self._choices, self._on_done = tables, queue, choices, on_done
        self._last_seen: Match | None = None
        self._permissions: discord.Permissions | None = None
        self._lingering: asyncio.TimerHandle | None = None
        self._retired = False  # the match is deleted, so there is nothing to save its posts in

        settle = self._settle
        self._posts = posts = Posts(queue, table.name, outlet, table.match.posts, self._save, self._swept)
        self._announcer = Announcer(posts, history, choices, self._sees_hand, on_result)
        self.public = TableWriter(
            table,
            posts,
            self._draw_table,
            self._announcer,
            _SPACING * pace,
            on_placed=self._table_placed,
            on_finished=self._retire,
            on_idle=settle,
        )
        self.reaction = ReactionWriter(queue, table, outlet.channel, self.public.message, settle)
        self.invitations = InvitationWriter(table, posts, choices, self._sees_hand, sees_solo, self._swept)
        self._ping = LiveMessage(posts, "ping", self._draw_ping, on_idle=settle)
        self._ballot = LiveMessage(
            posts, "ballot", lambda: notices.ballot(choices, table.match), on_idle=settle
        )
        self._shared: list[Writer] = [self.public, self.reaction, self.invitations, posts]
        self._sleep = None
        if isinstance(outlet, ChatOutlet):
            self.reaction.allowed = False
            self._sleep = SleepTimer(tasks, tables, table, lambda: outlet.speaks_until, on_done)

    def changed(self) -> None:
        match, last = self.table.match, self._last_seen
        self._last_seen = match
        # Saving where the messages are changes none of them.
        if last is None or last != replace(
            match, version=last.version, posts=last.posts, records=last.records
        ):
            for hand in self.hands.values():
                hand.match_changed()
            self._redraw_public()

    def redraw(self) -> None:
        for hand in self.hands.values():
            hand.changed()
        self._redraw_public()

    def reopen(self) -> None:
        """The bot may be allowed to write what it owes."""
        self.outlet.reopen()
        self._redraw_public()

    def visited(self, permissions: discord.Permissions) -> None:
        """Each interaction tells what the bot may do in its channel."""
        if self._sleep:
            self._sleep.put_off()
            return
        self.reaction.allowed = permissions.add_reactions and permissions.read_message_history
        known, self._permissions = self._permissions, permissions
        if permissions != known:
            self.reopen()

    def heard(self, token: Token) -> None:
        """Someone here has had their answer."""
        self.outlet.heard(token)
        if self._sleep:
            self.reopen()

    def tapped(self, post: Post) -> None:
        """In a chat, a tap's token is a new hold on that message, which may be a table long out of date."""
        for message in (self.public.message, self._ping.slot, self._ballot.slot):
            if message.id == post.id:
                message.post = post
                self.public.gone &= message is not self.public.message
                return
        if post.id < self.public.message.id:
            self._posts.discard(post)

    def is_table(self, message: int) -> bool:
        return self.public.message.id == message

    def posted(self, message: int) -> None:
        """Someone has written in the channel."""
        self.outlet.channel.note_posted(message)

    def deleted(self, messages: Collection[int]) -> None:
        self.public.gone |= self.public.message.id in messages
        self.outlet.channel.note_deleted(messages)

    def hand(self, person: int) -> HandWriter:
        if person not in self.hands:
            draw = partial(self._draw_hand, person)
            self.hands[person] = HandWriter(
                self._queue, self.table, person, draw, self.public, self._settle, self._time_ping
            )
        return self.hands[person]

    def send_hand(self, person: int, token: Token | None, locale: str) -> None:
        """Through a token from before the match, for someone who has tapped nothing at this table."""
        hand = self.hand(person)
        hand.locale, hand.outlet.token = locale, token
        hand.changed()

    def stop(self) -> None:
        for writer in self._writers:
            writer.stop()
        if self._lingering:
            self._lingering.cancel()
        if self._sleep:
            self._sleep.stop()

    @property
    def _writers(self) -> list[Writer]:
        return [*self.hands.values(), *self._shared, self._ping, self._ballot]

    @property
    def _tidy(self) -> bool:
        return self._posts.tidy and self.invitations.taken_back

    def _redraw_public(self) -> None:
        for writer in self._shared:
            writer.changed()
        self._time_ping()
        if self.table.match.votes or self._ballot.present:
            self._ballot.changed()

    def _time_ping(self) -> None:
        self._ping.cancel()
        if self._ping.present:
            self._ping.changed()
        elif notices.slow_player(self.table.match):
            self._ping.poke(self._until_ping())

    def _until_ping(self) -> float:
        match = self.table.match
        told = self._announcer.is_calling(match) or (match.on_turn and self._sees_hand(match.on_turn.id))
        return notices.until_ping(match, sees_hand=bool(told))

    def _sees_hand(self, person: int) -> bool:
        return person in self.hands and self.hands[person].reachable

    def _table_placed(self) -> None:
        self.reaction.changed()
        for hand in self.hands.values():
            hand.table_placed()

    def _swept(self) -> None:
        if self.table.match.phase == "over" and self._tidy and not self._retired:
            self.public.poke()
        self._settle()

    async def _save(self, log: PostLog) -> None:
        match = self.table.match
        if match.live and log.has_only_deleted_since(match.posts):
            await self.table.amend(_with_posts, log)  # after a crash it is deleted again, in vain
        elif not self._retired:
            with contextlib.suppress(Refusal):
                await self.table.act(_with_posts, log)

    async def _retire(self) -> None:
        # The saved match is all that tells the next process what is left to remove.
        if not self._retired and self._tidy:
            await self._tables.retire(self.table)
            self._retired = True

    def _settle(self) -> None:
        """Let go of whatever has nothing more to show."""
        match = self.table.match
        if len(self.hands) > len(match.people):
            playing = {player.id for player in match.present}
            self.hands = {person: h for person, h in self.hands.items() if person in playing or not h.idle}
        if self._sleep:
            self._sleep.look()
        if match.live or not all(writer.idle for writer in self._writers):
            return
        if self._lingering:
            self._lingering.cancel()
        if match.paused and any(hand.reachable for hand in self.hands.values()):
            # After a short pause, these tokens bring everyone their cards again.
            self._lingering = asyncio.get_running_loop().call_later(TOKEN_LIFE, self._settle)
        else:
            self._on_done()

    async def _draw_table(self, match: Match) -> Screen:
        fmt = await self._choices.public_formatter(match)
        if match.deal:
            return table_screen(fmt, seen_by(match))
        if match.phase == "over":
            return lobby.closed(fmt, seen_by(match))
        if match.host and match.host.id != self._hosts_rules[0]:
            with contextlib.suppress(StorageError):
                self._hosts_rules = match.host.id, await self._last_rules.of(match, match.host.id)
        return lobby.lobby(fmt, seen_by(match), self._hosts_rules[1])

    async def _draw_ping(self) -> Wanted | NotYet | None:
        return await notices.ping(self._choices, self.table.match, self._until_ping(), self._ping.slot.key)

    async def _draw_hand(self, person: int, match: Match, locale: str, extras: Extras) -> Screen:
        chosen = await self._choices.members.get(person)
        fmt = self._choices.preferred(chosen, locale)
        return hand_screen(fmt, seen_by(match, person), extras, new_to_auto_draw=chosen.auto_draw is None)


def _with_posts(match: Match, at: Moment, log: PostLog) -> Match:
    """A hand's record is kept only until it is posted."""
    records = tuple(record for record in match.records if record.number > last_recorded(log.posted.get))
    same = (log, records) == (match.posts, match.records)
    return match if same else replace(match, posts=log, records=records)
