"""Scripted players who share a channel, from the lobby to the end of the match."""

import asyncio
import contextlib
import random
import re

from tests.wire.players import Player, enabled

TURN = re.compile(r"\*\*([^\n*]+)\*\*’s turn")


def _offers(menus, label):
    return any(label == offered for menu in menus.controls for offered, _ in menu.options)


class Party:
    """`grace` is how long a hand may trail the table, and `patience` how long all may stand still.

    After the share `browses` of their moves, a player looks behind More.
    """

    def __init__(
        self, discord, channel=None, people=4, *, seed=0, grace=0.5, patience=3.0, forgets=0.0, browses=0.0
    ):
        self.channel = channel or discord.add_channel()
        if isinstance(people, int):
            people = [discord.add_person() for _ in range(people)]
        self._rng = rng = random.Random(f"{seed} {self.channel.id}")
        self.players = [Player(person, self.channel, rng, patience, forgets) for person in people]
        self.host = self.players[0]
        self.moves = 0
        self.recoveries = 0
        self._discord = discord
        self._grace = grace
        self._browses = browses
        self._patience = patience
        self._since = 0
        self._past_results = set()

    @property
    def lobby(self):
        return self._public("Join", "Players: ")

    @property
    def table(self):
        return self._public("My hand", "\n-# ")

    @property
    def result(self):
        """The message that ends the match."""
        result = self._public("Rematch")
        # After a crash, a private chat may get the last match's result again.
        if result and result.control("Rematch").custom_id not in self._past_results:
            return result
        return self._public("Standings of the night")

    @property
    def named(self):
        """The player whose turn the table says it is; None for a computer."""
        turn = self.table and TURN.search(self.table.text)
        name = turn and turn[1].replace("\\", "")
        return next((player for player in self.players if player.person.name == name), None)

    @property
    def on_turn(self):
        """The player whose hand says `Your turn`; the freshest hand, if a stale one does too."""
        ready = [player for player in self.players if not player.busy and player.on_turn]
        return max(ready, key=lambda player: player.hand.changed_at, default=None)

    @property
    def shown(self):
        """The last messages, for a report of what went wrong."""
        recent = list(self.channel.messages.values())[-8:]
        return "\n".join(f"[for {m.viewer_id or 'all'}] {m.text!r} {m.labels}" for m in recent)

    def forget_earlier_messages(self):
        """So that the last match's result is not taken for the next one's."""
        if result := self._public("Rematch"):
            self._past_results.add(result.control("Rematch").custom_id)
        self._since = self._discord.snowflake()

    async def start(self, timeout=60, *, choose=(), **options):
        """Sends `/uno start` with `options`, seats everyone, picks `choose` under Rules and starts.

        Each of `choose` is a label, or a tuple of them from one menu.
        """
        async with self._limit(timeout):
            self.forget_earlier_messages()
            await self._registered()
            wait = self._discord.interactions.answer_within + self._grace
            while not self.lobby:
                self.host.person.command(self.channel, "uno start", **options)
                await self.channel.until(lambda: self.lobby, wait)
            for player in self.players[1:]:
                await self._join(player)
            for labels in choose:
                await self._choose((labels,) if isinstance(labels, str) else labels)
            await self._deal()

    async def play(self, timeout=120, *, moves=None, think=0.0):
        """Plays to the end of the match, which it returns, or for so many more `moves`."""
        last = None if moves is None else self.moves + moves
        async with self._limit(timeout):
            while not self.result and self.moves != last:
                if jumper := next((p for p in self.players if not p.busy and p.may_jump_in), None):
                    await self._move(jumper)
                elif self.on_turn:
                    await asyncio.sleep(think)
                    await self.step()
                else:
                    await self._wait_for_turn()
        return self.result

    async def desert(self):
        """The host of a match of two leaves it, and says yes to the question."""
        person = self.host.person
        while not self.result:
            asked = person.command(self.channel, "uno leave")

            def question(since=asked.id):
                return person.newest(self.channel, lambda shown: shown.id > since and enabled(shown, "Leave"))

            if await self.channel.until(question, self._patience):
                await self.host.tap(question(), "Leave")
                await self.channel.until(lambda: self.result, self._patience)

    async def step(self):
        """One move by the player on turn, who is returned; None if there is none, or it did not take."""
        player = self.on_turn
        if player is None:
            return None
        if await self._move(player):
            return player
        await asyncio.sleep(self._grace)
        if not player.on_turn and not self.result:
            await self.recover([player])
        return None

    async def recover(self, players=None):
        """Has `players`, or everyone, tap My hand."""
        self.recoveries += 1
        for player in players or self.players:
            if self.result or not await player.ask_for_hand() or self.on_turn:
                return

    async def _registered(self):
        while not self._discord.application.command("uno", self.channel.guild):
            await asyncio.sleep(0.02)

    async def _deal(self):
        while not (self.table or self.result):
            await self._tap_lobby(self.host, "Start")
            await self.channel.until(lambda: self.table or self.result, self._patience)

    async def _join(self, player):
        """An answer is not a seat: it may be a refusal, or a deferral by a process that then dies."""

        def confirms(message):
            named = re.search(rf"\b{player.person.name}\b", message.text) and message.control("Join")
            return message.id > self._since and (named or "You have a seat" in message.text)

        def seated():
            return self.table or player.person.newest(self.channel, confirms)

        while not seated():
            answered = await self._tap_lobby(player, "Join")
            await self.channel.until(seated, self._patience if answered else self._grace)

    async def _choose(self, labels):
        while not all(label in self.lobby.text for label in labels):
            rules = self.host.person.tap(self.lobby, "Rules")
            if await rules.answered() and (menus := self._menus(rules)):
                if menus.control("More") and not _offers(menus, labels[0]):
                    await self.host.person.tap(menus, "More").answered()
                    menus = self._menus(rules)
                # The bot may have been killed before it turned the page.
                if menus and (_offers(menus, labels[0]) or not menus.control("More")):
                    await self.host.person.choose(menus, *labels).answered()
            await self.channel.until(lambda: labels[0] in self.lobby.text, self._grace)

    async def _move(self, player):
        """After a forgotten UNO someone taps: its player to call, or another to catch."""
        if not await player.move():
            return False
        self.moves += 1
        if player.forgot:
            quickest = self._rng.choice(self.players)
            label = "UNO!" if quickest is player else "Catch!"
            if (hand := quickest.hand) and enabled(hand, label):
                await quickest.tap(hand, label)
        if self._browses and self._rng.random() < self._browses:
            await player.person.follow(
                player.hand, "More", self._rng.choice(("My hand", "Rules", "Preferences"))
            )
        return True

    async def _wait_for_turn(self):
        seen = self.channel.changes
        if await self.channel.until(lambda: self.channel.changes != seen, self._grace):
            return
        named = self.named
        if named and (named.hand is None or named.hand.changed_at < self.table.changed_at):
            await self.recover([named])
        if await self.channel.until(lambda: self.channel.changes != seen, self._patience):
            return
        if paused := self._public("Resume"):
            await self.host.tap(paused, "Resume")
        await self.recover()

    async def _tap_lobby(self, player, label):
        lobby = self.lobby
        return lobby is not None and enabled(lobby, label) and await player.tap(lobby, label)

    def _menus(self, since):
        return self.host.person.newest(
            self.channel, lambda message: message.id > since.id and any(c.options for c in message.controls)
        )

    def _public(self, label, words=""):
        for message in reversed(self.channel.messages.values()):
            if message.id < self._since:
                break
            if not message.ephemeral and enabled(message, label) and words in message.text:
                return message
        return None

    @contextlib.asynccontextmanager
    async def _limit(self, timeout):
        try:
            async with asyncio.timeout(timeout):
                yield
        except TimeoutError:
            raise TimeoutError(f"not done in {timeout} s, after {self.moves} moves:\n{self.shown}") from None
