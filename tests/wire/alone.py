"""A scripted player at a solo hand or the daily deal, which is all in one private message."""

import asyncio
import itertools
import time

from tests.wire.party import Party
from tests.wire.players import enabled

AT_THE_END = ("Another hand", "Share", "Opponents")
ONWARDS = ("Next opponent", "Try again", "Another hand")


class Alone(Party):
    """`command` is "uno solo" or "uno daily"."""

    def __init__(self, discord, command, channel=None, person=None, **manner):
        super().__init__(discord, channel, [person or discord.add_person()], **manner)
        self._command = command
        self._options = {}

    @property
    def result(self):
        def ends(message):
            return message.id > self._since and any(enabled(message, label) for label in AT_THE_END)

        return self.host.person.newest(self.channel, ends)

    async def start(self, timeout=60, **options):
        self._options = options
        async with self._limit(timeout):
            self.forget_earlier_messages()
            await self._registered()
            while not (self.result or (self.host.hand and self.host.hand.id > self._since)):
                await self.recover()
                await asyncio.sleep(self._grace)

    async def recover(self, players=None):
        """The same command brings a waiting hand back.

        One that crosses an ending deals again with the old options. The bot then asks, and that hand is kept.
        """
        asked = self.host.person.command(self.channel, self._command, **self._options)
        if await asked.answered() and asked.original and enabled(asked.original, "Give up and deal"):
            await self.host.tap(asked.original, "My hand")


class Climber(Alone):
    """Plays the ladder, and goes from one hand to the next by the buttons."""

    def __init__(self, discord, **manner):
        super().__init__(discord, "uno solo", **manner)
        self._began = 0.0
        self._by_the_list = itertools.cycle((True, False))

    @property
    def result(self):
        """A hand can take the place of the last one's ending, so it goes by time and not by id."""
        ending = super().result
        return ending if ending and ending.changed_at > self._began else None

    async def start(self, timeout=60):
        person = self.host.person
        async with self._limit(timeout):
            await self._registered()
            if self.result and next(self._by_the_list):
                await person.follow(self.result, "Opponents")
            self._began = time.monotonic()
            while not (self.result or (self.host.hand and self.host.hand.changed_at > self._began)):
                newest = person.newest(self.channel, lambda message: message.controls)
                label = newest and next((label for label in ONWARDS if enabled(newest, label)), None)
                await (self.host.tap(newest, label) if label else self.recover())
                await asyncio.sleep(self._grace)
