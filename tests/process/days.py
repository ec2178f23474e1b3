"""Days that pass between kills: morning posts, streaks, late challenges, a greeting and a deleted home."""

import asyncio
import re
from collections import Counter

from tests.process.host import MANNER, until
from tests.wire import Alone
from tests.wire.front_door import Challengers, Home

DAY, HOUR = 24 * 3600, 3600
MORNING, EVENING = 8 * HOUR + 5, 20 * HOUR
HOMES = 3
# discord.py reports ready 2 seconds after connecting, and what is owed is posted then.
LONGEST_LIFE, AIMED = 5.0, 0.4
MOST_KILLS_A_STEP = 40


class Days:
    """A few servers with a home, where someone plays the daily deal each day."""

    def __init__(self, host, killer):
        self.days = 0
        discord = self._discord = host.discord
        self._killer = killer
        self._homes = [Home(discord) for _ in range(HOMES)]
        self._regulars = [Alone(discord, "uno daily", home.channel, **MANNER) for home in self._homes]
        self._late, self._ignored = Challengers(discord, **MANNER), Challengers(discord, **MANNER)
        self._mornings, self._greetings = Counter(), Counter()
        self._greeted = []
        host.homes += self._homes
        host.challengers += [self._late, self._ignored]
        discord.on_message.append(self._see)

    async def live(self, kills):
        """For at least two days, and until the bot has been killed so often. It is left dead."""
        await self._at(MORNING, self._ignored.challenge(), *(home.panel() for home in self._homes))
        while self.days < 2 or self._killer.kills < kills:
            self.days += 1
            await self._at(EVENING, self._late.challenge(), self._add_bot(), *map(self._play, self._regulars))
            await self._at(MORNING, self._accept_late(), until(self._all_have_their_post, None))
        assert "ran out" in self._ignored.challenges[-1].text
        # The next process that lives long enough must find it gone, and post it once.
        self._discord.messages.delete(self._homes[0].panels[0])
        self._discord.on_message.remove(self._see)
        assert set(self._mornings.values()) == {1}, f"a morning's post was doubled: {self._mornings}"
        assert self._greetings == Counter(self._greeted), "a greeting was doubled"

    async def _at(self, hour, *steps):
        """The next time that the clock shows that hour, those steps are taken while the bot is killed."""
        self._discord.let_time_pass((hour - self._discord.time()) % DAY)
        steps = asyncio.gather(*steps)
        try:
            for life in range(MOST_KILLS_A_STEP):
                await self._killer.start()
                # Lives grow longer, since each start gives a forgotten UNO its 4 seconds again.
                await self._killer.kill(LONGEST_LIFE * (1 + life // 8), AIMED)
                if steps.done():
                    return steps.result()
            raise AssertionError(f"day {self.days} stands still:\n{self._late.shown}\n{self._mornings}")
        finally:
            steps.cancel()
            await asyncio.gather(steps, return_exceptions=True)

    async def _play(self, regular):
        person = regular.host.person
        if post := person.newest(regular.channel, lambda message: "Yesterday’s best" in message.text):
            await person.follow(post, "Yesterday", "How it was won")
        await regular.start(None)
        result = await regular.play(None)
        assert re.search(rf"Streak: \*\*{self.days}\*\*", result.text), f"day {self.days}: {result.text}"
        await person.follow(result, "Share")

    async def _accept_late(self):
        await self._late.accept()
        await self._late.play(None)

    async def _add_bot(self):
        channel = self._discord.add_guild_with_system_channel()
        self._greeted.append(channel.id)
        await until(lambda: self._greetings[channel.id], None)

    def _all_have_their_post(self):
        return len(self._mornings) == HOMES * self.days

    def _see(self, change, message):
        if change == "create" and not message.ephemeral:
            if "Yesterday’s best" in message.text:
                assert f"Server streak: **{self.days}**" in message.text, message.text
                self._mornings[message.channel.id, self.days] += 1
            elif "Managers:" in message.text:
                self._greetings[message.channel.id] += 1
