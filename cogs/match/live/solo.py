"""The one private message of a solo hand."""

import contextlib
from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

from bot.client import UnoBot
from bot.delivery.screen import Screen
from bot.delivery.token import Token
from bot.storage import StorageError
from bot.tables.match import Match
from bot.tables.solo import SEAT
from bot.tables.table import Table
from bot.tables.view import MatchView, seen_by
from bot.ui.components import Item, plain
from bot.ui.formatter import Formatter
from cogs.match.live.hand import HandWriter
from cogs.match.live.services import Services
from cogs.match.live.sleep import SleepTimer
from cogs.match.screens.hand import Extras, hand

DrawEnding = Callable[[Formatter, int, int, int, MatchView | None], Awaitable[Screen | None]]


class SoloEndings(commands.Cog):
    """The cog that deals solo hands extends this, to draw the last screen of one."""

    async def ending(
        self, fmt: Formatter, match: int, person: int, standings: int, seen: MatchView | None
    ) -> Screen | None:
        """None if that match is no finished solo hand of that person's."""
        raise NotImplementedError


async def ending_from(
    bot: UnoBot, fmt: Formatter, match: int, person: int, standings: int, seen: MatchView | None
) -> Screen | None:
    for cog in bot.cogs_of(SoloEndings):
        return await cog.ending(fmt, match, person, standings, seen)
    return None


class SoloMessage:
    """Does for a solo hand what `MatchMessages` does for a match in a channel."""

    def __init__(
        self,
        services: Services,
        table: Table,
        ending: DrawEnding,
        on_done: Callable[[], None],
        banner: Callable[[Formatter, int], Item | None] = lambda fmt, person: None,
    ) -> None:
        """`banner` draws what stands above that person's cards, if anything."""
        self.table, self._banner = table, banner
        self._tables, self._choices, self._tasks = services.tables, services.choices, services.tasks
        self._ending, self._on_done = ending, on_done
        self._person = table.match.at(SEAT).id
        self._hand = HandWriter(services.queue, table, self._person, self._draw, None, self._settle)
        self.hands = {self._person: self._hand}
        self.visited_from = table.match.venue.standings
        self._speaks_until = 0.0
        self._sleep = SleepTimer(self._tasks, self._tables, table, lambda: self._speaks_until, on_done)

    @property
    def editable(self) -> bool:
        """Whether the hand is still in play, and its message can be changed without a tap."""
        return self._hand.editable and self.table.match.phase != "over"

    def hand(self, person: int) -> HandWriter:
        return self.hands[person]

    def visited(self, permissions: discord.Permissions) -> None:
        self._sleep.put_off()

    def heard(self, token: Token) -> None:
        self._speaks_until = token.expires

    def changed(self) -> None:
        self._hand.changed()

    def redraw(self) -> None:
        self._hand.changed()

    def stop(self) -> None:
        self._hand.stop()
        self._sleep.stop()

    def _settle(self) -> None:
        if self.table.match.phase == "over" and self._hand.idle:
            self._on_done()
            self._tasks.start(self._retire())

    async def _retire(self) -> None:
        # What is left is deleted with the hands that have waited too long.
        with contextlib.suppress(StorageError):
            await self._tables.retire(self.table)

    async def _draw(self, match: Match, locale: str, extras: Extras) -> Screen:
        chosen = await self._choices.members.get(self._person)
        fmt, seen = self._choices.preferred(chosen, locale), seen_by(match, self._person)
        if match.phase != "over":
            extras = extras._replace(banner=self._banner(fmt, self._person))
            return hand(fmt, seen, extras, new_to_auto_draw=chosen.auto_draw is None)
        # A hand counts where it was dealt, but the daily deal has a board wherever it is opened.
        standings = self.visited_from if match.solo and match.solo.day else match.venue.standings
        ending = await self._ending(fmt, match.id, self._person, standings, seen)
        return ending or plain(fmt.say("You left the match."))
