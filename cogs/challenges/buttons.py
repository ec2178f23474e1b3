"""A challenge's buttons: **Accept**, **Start**, **Decline** and **Withdraw**."""

import contextlib

from discord.ext import commands

from bot.clock import now
from bot.i18n import N_
from bot.tables import seats
from bot.ui.ask import Ask, Declined
from bot.ui.checks import allowed_here
from bot.ui.components import plain
from bot.ui.router import on_tap
from cogs.challenges import ids, screens
from cogs.challenges.challenge import Challenge, Ending, Party, arrived, dealt, ended
from cogs.challenges.live import LiveChallenges
from cogs.challenges.queries import NoSuchChallenge, SavedChallenges
from cogs.match import Starter

_OVER = N_("That challenge is no longer open.")
_FRIEND_ONLY = N_("Only {name} could answer that challenge.")


class ChallengeButtonsCog(commands.Cog):
    """Checks who tapped, changes the challenge, and deals its match when both are there."""

    def __init__(self, saved: SavedChallenges, live: LiveChallenges, starter: Starter) -> None:
        self._saved, self._live, self._starter = saved, live, starter
        self._being_dealt: set[int] = set()  # taps on these change nothing

    @on_tap(ids.Accept)
    async def accept(self, ask: Ask, tap: ids.Accept) -> None:
        challenge = await self._tapped(ask, tap)
        allowed = (
            (challenge.friend.id, challenge.challenger.id) if challenge.calls else (challenge.friend.id,)
        )
        if ask.user not in allowed or ask.channel != challenge.channel:
            raise _not_theirs(ask, _FRIEND_ONLY, challenge.awaited)
        await allowed_here(ask)
        if tap.challenge in self._being_dealt:
            return
        if ask.user == challenge.awaited.id and challenge.other_is_there(now()):
            await self._deal(ask, tap.challenge)
            return
        party = Party(ask.user, ask.person.name, ask.person.auto_draw, ask.interaction.locale.value)
        with contextlib.suppress(NoSuchChallenge):
            self._live.of(await self._saved.act(tap.challenge, arrived, party)).changed()
        if ask.user != challenge.awaited.id:
            name = ask.fmt.name(challenge.awaited.name)
            await ask.tell(
                ask.fmt.say("{name} was called. It takes a tap from each of you to deal.", name=name)
            )

    @on_tap(ids.Decline)
    async def decline(self, ask: Ask, tap: ids.Decline) -> None:
        challenge = await self._tapped(ask, tap)
        if ask.user == challenge.challenger.id and challenge.calls:  # they were called, and say no
            await self._end(ask, challenge, "withdrawn")
        elif ask.user == challenge.friend.id:
            await self._end(ask, challenge, "declined")
        else:
            raise _not_theirs(ask, _FRIEND_ONLY, challenge.friend)

    @on_tap(ids.Withdraw)
    async def withdraw(self, ask: Ask, tap: ids.Withdraw) -> None:
        challenge = await self._tapped(ask, tap)
        if ask.user == challenge.friend.id and challenge.calls:  # they take back their yes
            await self._end(ask, challenge, "declined")
        elif ask.user == challenge.challenger.id:
            await self._end(ask, challenge, "withdrawn")
        else:
            raise _not_theirs(ask, N_("Only {name} could withdraw that challenge."), challenge.challenger)

    async def _tapped(self, ask: Ask, tap: ids.OnChallenge) -> Challenge:
        """The challenge, if it is open. Its message gets the tap's token, and so can say if it is not."""
        await ask.reply.defer()
        challenge = await self._saved.current(tap.challenge)
        if challenge and ask.channel == challenge.channel:
            message, tapped = self._live.of(challenge), ask.interaction.message
            message.heard(ask.reply.token, tapped.id if tapped else None)
            message.changed()
        if challenge is None or not challenge.is_open(now()):
            raise _over(ask)
        return challenge

    async def _end(self, ask: Ask, challenge: Challenge, ending: Ending) -> None:
        if challenge.id in self._being_dealt:
            raise _over(ask)
        try:
            challenge = await self._saved.act(challenge.id, ended, ending)
        except NoSuchChallenge:
            raise _over(ask) from None
        self._live.of(challenge).changed()
        if ask.in_private:
            await ask.show(plain(ask.fmt.say(_OVER), *screens.other_ways(ask.fmt)))

    async def _deal(self, ask: Ask, key: int) -> None:
        """The match comes first, so that a failure leaves the challenge open."""
        self._being_dealt.add(key)
        try:
            async with self._saved.lock_for(key):  # another tap may be ending it
                challenge = await self._saved.get(key)
            if challenge is None or challenge.ending:
                raise _over(ask)
            message, other = self._live.of(challenge), challenge.other
            table = await self._starter.deal_for_two(
                ask, other.person, challenge.setup, message.tokens.get(other.id), other.locale, match_id=key
            )
            if table is None:
                return
            with contextlib.suppress(NoSuchChallenge):
                if (await self._saved.act(key, dealt, table.match.channel)).ending == "cancelled":
                    await table.act(seats.stop)  # one of them was banned or forgotten meanwhile
            message.changed()
        finally:
            self._being_dealt.remove(key)


def _over(ask: Ask) -> Declined:
    return Declined(ask.fmt.say(_OVER), *screens.other_ways(ask.fmt))


def _not_theirs(ask: Ask, words: str, party: Party) -> Declined:
    return Declined(ask.fmt.say(words, name=ask.fmt.name(party.name)), *screens.other_ways(ask.fmt))
