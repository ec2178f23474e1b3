"""The mentions that fetch people to a lobby. Each is removed or reworded once it would be untrue."""

import contextlib
from collections.abc import Callable, Sequence

from bot.clock import now
from bot.delivery.failures import Gone
from bot.delivery.message import PublicSlot
from bot.delivery.posts import Posts
from bot.tables.clocks import HOST_WAITED_FOR
from bot.tables.match import Match
from bot.tables.public import Player
from bot.tables.table import Table
from bot.tables.view import seen_by
from bot.ui.choices import Choices
from cogs.match.live.services import MatchWriter
from cogs.match.screens import notices

_COMPANY = "company"


class InvitationWriter(MatchWriter):
    """Sends each mention at most once, and only while the lobby is open.

    Whom they name is not saved, so one that was still owed at a restart is not sent.
    """

    def __init__(
        self,
        table: Table,
        posts: Posts,
        choices: Choices,
        sees_hand: Callable[[int], bool],
        sees_solo: Callable[[int], bool],
        on_idle: Callable[[], None],
    ) -> None:
        """`sees_hand` and `sees_solo` tell whether a person's private messages can still be edited."""
        super().__init__(posts.queue, table, on_idle)
        self._posts, self._choices, self._sees_hand, self._sees_solo = posts, choices, sees_hand, sees_solo
        self._rematch, self._table_open = PublicSlot(posts, "rematch"), PublicSlot(posts, "table open")
        self._company = PublicSlot(posts, _COMPANY)
        self._to_rematch: Sequence[int] = ()
        self._to_table: Sequence[int] = ()
        self._to_thread: list[int] = []

    @property
    def taken_back(self) -> bool:
        """None of them is left that would have to be changed."""
        slots = (self._rematch, self._table_open, self._company)
        return not (self.running or any(slot.key is not None or slot.in_doubt for slot in slots))

    def call_to_rematch(self, people: Sequence[int]) -> None:
        self._to_rematch = people
        self.changed()

    def call_to_table(self, people: Sequence[int]) -> None:
        self._to_table = people
        self.changed()

    def add_to_thread(self, person: int) -> None:
        self._to_thread.append(person)
        self.changed()

    def changed(self) -> None:
        if self.match.phase == "lobby" or not self.taken_back:
            self.poke()

    async def write(self) -> None:
        try:
            await self._greet()
            await (
                self._invite() if self.match.phase == "lobby" and not self.match.full else self._take_back()
            )
            await self._tell_of_company()
        finally:
            await self._posts.save()

    async def _greet(self) -> None:
        while self._to_thread and (match := self.match).phase == "lobby":
            if player := match.find(self._to_thread[0]):
                screen = notices.your_table(await self._choices.public_formatter(match), player)
                await self._posts.once("greeting", screen, str(player.key))
            del self._to_thread[0]

    async def _invite(self) -> None:
        fmt, match = await self._choices.public_formatter(self.match), seen_by(self.match)
        if self._to_rematch:
            await self._rematch.publish(notices.rematch(fmt, match, self._to_rematch), "")
            self._to_rematch = ()
        if self._to_table:
            await self._table_open.publish(notices.table_open(fmt, match, self._to_table), "")
            self._to_table = ()

    async def _take_back(self) -> None:
        """Whoever was told of the table still finds out why, and how to stop being told."""
        self._to_rematch = self._to_table = ()
        self._rematch.remove()
        if self._table_open.post:
            with contextlib.suppress(Gone):
                fmt = await self._choices.public_formatter(self.match)
                await self._table_open.edit(notices.table_was_open(fmt))
            self._table_open.post = None
        self._table_open.remove()

    async def _tell_of_company(self) -> None:
        """Tell a host who waited alone that someone has come."""
        match, host = self.match, self.match.host
        gathered = match.phase == "lobby" and not match.night and len(match.people) > 1
        if host is None or not gathered or self._company.key not in (None, str(host.key)):
            self._company.remove()
        elif self._company.post or (self._company.key is None and await self._needs_mention(match, host)):
            screen = notices.company(await self._choices.public_formatter(match), seen_by(match), host)
            if self._company.post is None:
                await self._company.publish(screen, str(host.key))
            else:
                with contextlib.suppress(Gone):
                    await self._company.edit(screen)
        elif self._company.key is None:
            self._posts.note(_COMPANY, 0, str(host.key))

    async def _needs_mention(self, match: Match, host: Player) -> bool:
        if match.waiter == host.key:
            return not self._sees_solo(host.id)
        wandered_off = now() - match.opened > HOST_WAITED_FOR and not self._sees_hand(host.id)
        return wandered_off and bool(await self._choices.mentionable([host.id]))
