"""Scripted players who reach their match without `/uno start`: from a server's home, or by a challenge."""

import asyncio
import itertools
import random
import re

from discord import Permissions

from tests.wire.alone import Alone
from tests.wire.party import Party
from tests.wire.players import enabled

CHALLENGE = re.compile("challenge|come back for your match")


class Home:
    """A new server whose manager gives the game a home."""

    def __init__(self, discord):
        self.channel = discord.add_channel()
        self.channel.bot_permissions.create_public_threads = self.channel.announces_threads = True
        self.manager = discord.add_person(admin=True)

    @property
    def panels(self):
        return _panels_in(self.channel)

    async def panel(self):
        """The command is sent again until the panel shows."""
        while not self.panels:
            if self.manager.discord.application.command("uno-admin", self.channel.guild):
                self.manager.command(self.channel, "uno-admin home")
            await self.channel.until(lambda: self.panels, 2)
        return self.panels[-1]


class MovingHome(Home):
    """Its manager keeps moving it between two channels, switching the morning post and removing it."""

    def __init__(self, discord):
        super().__init__(discord)
        self._channels = [self.channel, discord.add_channel(self.channel.guild, "other")]

    @property
    def panels(self):
        return [m for channel in self._channels for m in _panels_in(channel)]

    async def keep_moving(self, done):
        """It ends with a home. A doubled panel is never tidied away, so it would still be there."""
        for channel in itertools.cycle(self._channels):
            self.channel = channel
            settings = await self._move_here()
            if done():
                return
            await self.manager.choose(
                settings, random.choice(("Morning post: on", "Morning post: off"))
            ).answered()
            if random.random() < 0.3:
                await self.manager.follow(settings, "Remove home")

    async def _move_here(self):
        while True:
            asked = self.manager.command(self.channel, "uno-admin home")
            moved = await asked.answered() and await self.channel.until(lambda: _panels_in(self.channel), 2)
            if moved and asked.original and asked.original.control("Remove home"):
                return asked.original


def _panels_in(channel):
    return [m for m in channel.messages.values() if not m.ephemeral and m.control("Commands")]


class AtHome(Party):
    """Two who tap Play at home, and get a new thread. Every other time, the first plays while waiting."""

    def __init__(self, discord, home, **manner):
        super().__init__(discord, home.channel, 2, **manner)
        self._home, self._manner = home, manner
        self._onlooker = discord.add_person()
        self._waits = itertools.cycle((True, False))
        for player in self.players:
            player.person.permissions |= Permissions(create_public_threads=True)

    async def start(self, timeout=60):
        async with self._limit(timeout):
            self.forget_earlier_messages()
            for labels in (["Standings"], ["How to play"], ["Commands", "Back"], ["Notify me"]):
                await self._onlooker.follow(await self._home.panel(), *labels)
            await self._tap_play(self.host, self._find_lobby)
            if next(self._waits):
                await self._play_while_waiting()
            friend = self.players[1]
            await self._tap_play(friend, lambda: friend.person.name in self.lobby.text)
            one_hand, _ = self.lobby.controls[0].options[0]
            await self._tap_lobby(self.host, "Rules as last time")
            while one_hand not in self.lobby.text:
                await self.host.person.choose(self.lobby, one_hand).answered()
                await asyncio.sleep(self._grace)
            await self._deal()

    def _find_lobby(self):
        for thread in reversed(self._home.channel.guild.threads):
            if thread.id < self._since:
                break
            self.channel = thread
            if self.lobby:
                for player in self.players:
                    player.channel = thread
                return True
        return False

    async def _tap_play(self, player, done):
        while not done():
            await player.tap(await self._home.panel(), "Play")
            await asyncio.sleep(self._grace)

    async def _play_while_waiting(self):
        alone = Alone(self._discord, "uno solo", self.channel, self.host.person, **self._manner)
        while not (alone.host.hand or alone.result):
            await self._tap_lobby(self.host, "Play while you wait")
            await asyncio.sleep(self._grace)
        await alone.play(None)
        self.moves += alone.moves


class Challengers(Party):
    """Each challenge is between two new people, as one member may send only a few an hour."""

    def __init__(self, discord, **manner):
        super().__init__(discord, people=2, **manner)
        self.made = self.accepted = 0
        self.arranging = False  # a challenge is under way, and its match is not yet dealt
        self._posted = []
        discord.on_message.append(self._see)
        self._refusals = itertools.cycle(((1, "Decline"), (0, "Withdraw")))

    @property
    def challenges(self):
        """The message of each, open or ended. The channel itself forgets its oldest."""
        return [
            message for message in self._posted if not message.deleted and CHALLENGE.search(message.content)
        ]

    @property
    def waiting(self):
        return self._public("Decline")

    async def start(self, timeout=60):
        """One challenge comes to nothing, and the next is accepted."""
        self.arranging = True
        async with self._limit(timeout):
            await self.challenge()
            who, label = next(self._refusals)
            while waiting := self.waiting:
                await self.players[who].tap(waiting, label)
                await self.channel.until(lambda: not self.waiting, self._grace)
            await self.challenge()
            await self.accept()
        self.arranging = False

    async def challenge(self):
        """By the command and by the member's menu, in turn."""
        self.forget_earlier_messages()
        await self._registered()
        for player in self.players:
            player.person = self._discord.add_person()
        challenger, friend = (player.person for player in self.players)
        while not self.waiting:
            if self.made // 2 % 2:
                sent = challenger.menu_command(self.channel, "Challenge to UNO", friend)
            else:
                sent = challenger.command(self.channel, "uno start", friend=friend)
            # A busy bot may still be at it, and a repeat that it reads late would be a new challenge.
            await self.channel.until(
                lambda: self.waiting, self._patience * (6 if await sent.answered() else 1)
            )
        self.made += 1

    async def accept(self):
        """Whoever the challenge mentions says yes, until the cards are dealt."""
        while not (self.table or self.result):
            if waiting := self.waiting:
                called = next(player for player in self.players if f"<@{player.person.id}>" in waiting.text)
                await called.tap(waiting, "Accept" if enabled(waiting, "Accept") else "Start")
            await self.channel.until(lambda: self.table or self.result, self._patience)
        self.accepted += 1

    def _see(self, change, message):
        if change == "create" and message.channel is self.channel and not message.ephemeral:
            self._posted.append(message)
