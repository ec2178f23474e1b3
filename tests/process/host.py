"""The installed bot on the stand-in, with tables that keep playing and a witness to all that they see."""

import asyncio
import contextlib
import itertools
import math
import time

from bot.art import EMOJIS
from tests.process.nights import Crowd
from tests.process.witness import Witness
from tests.wire import Alone, Party
from tests.wire.alone import Climber
from tests.wire.chats import AMONG_PEOPLE
from tests.wire.front_door import AtHome, Challengers, Home

# People at the table, and the options of /uno start.
# The witness expects a record of every hand, so elimination must never leave two computers playing alone.
SETUPS = (
    (2, {"target": 100}),
    (4, {"target": 100, "mode": "pairs"}),
    (3, {"target": 50, "mode": "elimination"}),
    (2, {"target": 100, "computers": 1}),
    (3, {"target": 0}),
    (3, {"hands": 3}),
    (2, {"minutes": 2}),
    (2, {"hands": 2, "mode": "pairs", "computers": 2}),
)
OTHER_RULES = (
    (3, {"deck": "flip", "target": 0, "choose": ["Party rules"]}),
    (4, {"deck": "flip", "mode": "pairs", "target": 150, "choose": ["Stack the same card", "No challenges"]}),
    (3, {"deck": "flip", "mode": "elimination", "minutes": 2, "choose": ["Strict rules"]}),
    (4, {"deck": "no_mercy", "target": 300, "choose": ["Jump-in"]}),
    (2, {"deck": "no_mercy", "hands": 2, "computers": 2, "choose": ["UNO: no call", "Forced play"]}),
    (4, {"target": 150, "choose": ["Party rules", "Official +4"]}),
    (3, {"mode": "elimination", "hands": 2, "choose": ["Free +4", ("7-0", "Forced play")]}),
    (2, {"hands": 2, "computers": 1, "ranked": False, "choose": [("Jump-in", "Draw to match")]}),
    (3, {"hands": 2, "cards": 10, "choose": ["Party rules", "Several of a number"]}),
    (4, {"hands": 1, "cards": 3, "choose": [("Play on for places", "Several of a number")]}),
    (3, {"target": 0, "computers": 1, "cards": 5, "choose": ["Party rules", "Play on for places"]}),
    (2, {"deck": "flip", "hands": 3, "cards": 4, "choose": [("Several of a number", "Forced play")]}),
)
DECKS, LEVELS = ("standard", "flip", "no_mercy"), ("easy", "normal", "hard")
MANNER = {"grace": 0.3, "patience": 1.5}


async def until(condition, timeout=60):
    deadline = time.monotonic() + (timeout or math.inf)
    while not (value := condition()):
        assert time.monotonic() < deadline, f"it did not happen in {timeout} s"
        await asyncio.sleep(0.02)
    return value


class Host:
    def __init__(self, discord, folder, database_url):
        self.discord = discord
        self.folder = folder
        self.database_url = database_url
        self.witness = Witness(discord, database_url)
        self.parties = []
        self.homes = []
        self.challengers = []
        self.bots = []
        self._options = {}
        self._matches = {}  # how a party plays a match, if not in the ordinary way
        self._solo_hands = itertools.cycle(itertools.product((1, 3), LEVELS, DECKS))
        self._playing = []
        self._winding_up = False
        for name in EMOJIS:
            discord.application.add_emoji(name)

    async def launch(self, *, command="uno-bot", pace=0, **env):
        bot = await self.discord.launch(
            self.folder, command=command, database_url=self.database_url, pace=pace, env=env
        )
        self.bots.append(bot)
        return bot

    async def start(self, **options):
        bot = await (await self.launch(**options)).connected(120)
        self.discord.interactions.give_up()
        return bot

    def seat(self, tables, setups=SETUPS, **habits):
        """Each in a server of its own."""
        for people, options in itertools.islice(itertools.cycle(setups), tables):
            self._add(Party(self.discord, people=people, **habits, **MANNER), **options)
        return self.parties

    def seat_every_kind(self):
        """Each setup, deserters, a private chat, each kind of solo hand, a home and challenges."""
        self.seat(len(SETUPS), browses=0.05)
        self.seat(len(OTHER_RULES), OTHER_RULES, forgets=0.2)
        self._matches[self._add(Party(self.discord, people=2, **MANNER), hands=3)] = self._desert
        self.discord.application.user_install = True
        people = [self.discord.add_person() for _ in range(3)]
        self._add(
            Party(self.discord, self.discord.add_chat(people[0], AMONG_PEOPLE), people, **MANNER), hands=2
        )
        self._matches[self._add(Alone(self.discord, "uno solo", forgets=0.2, **MANNER))] = self._solo
        self._matches[self._add(Alone(self.discord, "uno daily", **MANNER))] = self._daily
        self._add(Climber(self.discord, **MANNER))
        self.homes.append(Home(self.discord))
        self._add(AtHome(self.discord, self.homes[-1], **MANNER))
        self.challengers.append(self._add(Challengers(self.discord, **MANNER)))

    async def plan_night(self, people, rounds, starts_in, deck="standard"):
        """While no bot is running."""
        crowd = Crowd(self.discord, people, rounds)
        await crowd.save_plan(self.database_url, starts_in, deck)
        return crowd

    @property
    def players(self):
        return [player for party in self.parties for player in party.players]

    @property
    def moves(self):
        return sum(party.moves for party in self.parties)

    @contextlib.asynccontextmanager
    async def playing(self, think=0.0):
        """Every party plays one match after another, whatever becomes of the bot."""
        self._playing = [asyncio.create_task(self._play(party, think)) for party in self.parties]
        try:
            yield
        finally:
            for task in self._playing:
                task.cancel()
            await asyncio.wait(self._playing)
            self._raise_failures()

    async def all_move(self, moves=2, timeout=120):
        wanted = {party: party.moves + moves for party in self.parties}

        def moved():
            self._raise_failures()
            return all(party.moves >= count for party, count in wanted.items())

        try:
            await until(moved, timeout)
        except AssertionError:
            stuck = [party.shown for party, count in wanted.items() if party.moves < count]
            raise AssertionError(f"{len(stuck)} tables stand still:\n" + "\n\n".join(stuck)) from None

    async def all_finish(self, timeout=300):
        self._winding_up = True
        await asyncio.wait(self._playing, timeout=timeout)
        self._raise_failures()
        stuck = [party.shown for party in self.parties if not party.result]
        assert not stuck, f"{len(stuck)} matches did not finish:\n" + "\n\n".join(stuck)

    async def audit(self, *, hands=()):
        """Once nobody is tapping. Gives what is saved."""
        stored = await self.witness.check_all_is_current(hands=hands)
        await self.witness.check_nothing_is_lost(everything=True)
        await self._audit_front_door()
        self.witness.recount(stored)
        self.witness.check_lengths(stored, {p.channel.id: asked for p, asked in self._options.items()})
        assert not self.discord.violations, self.discord.violations
        return stored

    async def begin(self, party, moves):
        await party.start(120, **self._options[party])
        await party.play(moves=moves)

    async def one_match(self, people=2, **options):
        """A party whose match is a few moves old, and where a person is to move."""
        party = Party(self.discord, people=people, **MANNER)
        await party.start(target=0, **options)
        await party.play(moves=2)
        await until(lambda: party.on_turn)
        return party

    def errors(self):
        """Apart from a lost connection, which discord.py logs as one."""
        lines = (line for bot in self.bots for line in bot.log.splitlines())
        return [line for line in lines if " ERROR " in line and "Attempting a reconnect" not in line]

    async def _audit_front_door(self):
        with contextlib.suppress(AssertionError):  # the checks below say what is wrong
            await until(
                lambda: (
                    all(home.panels for home in self.homes) and not any(p.waiting for p in self.challengers)
                )
            )
        assert [len(home.panels) for home in self.homes] == [1] * len(self.homes), (
            "a home is missing or doubled"
        )
        for party in self.challengers:
            assert not any(message.control("Decline") for message in party.challenges), party.shown
            assert len(party.challenges) == party.made, f"a challenge is missing or doubled:\n{party.shown}"
            assert self.witness.matches_in(party.channel) == party.accepted, "a challenge was not dealt once"

    def _add(self, party, **options):
        self.parties.append(party)
        self._options[party] = options
        return party

    async def _play(self, party, think):
        while not (self._winding_up and party.result):
            await self._matches.get(party, self._match)(party, think)

    async def _match(self, party, think):
        await party.start(None, **self._options[party])
        await party.play(None, think=think)

    async def _desert(self, party, think):
        """One of two people leaves after the first move, which aborts the match."""
        await party.start(None, **self._options[party])
        await party.play(None, moves=1, think=think)
        await party.desert()

    async def _solo(self, party, think):
        self._options[party] = dict(zip(("computers", "level", "deck"), next(self._solo_hands), strict=True))
        await self._match(party, think)

    async def _daily(self, party, think):
        """Each has one try, so it is always someone new."""
        party.host.person = self.discord.add_person()
        await self._match(party, think)

    def _raise_failures(self):
        for task in self._playing:
            if task.done() and not task.cancelled():
                task.result()
