"""A UNO night on the stand-in, played by scripted people and checked against what its messages showed.

python -m tests.process.nights --people 100 --rounds 3     # planned by the command, in real time
"""

import argparse
import asyncio
import random
import re
import tempfile
import time
from collections import Counter

from bot.art import EMOJIS
from bot.tables.match import Person
from bot.tables.options import Options, with_deck, with_length
from bot.tables.table import TableContext
from bot.tables.venue import ChannelVenue
from cogs.nights.registry import Nights
from cogs.nights.rules import entering, planning
from tests.process import saved
from tests.process.recount import Recount
from tests.stores import WholeStore
from tests.wire import Party, StandIn

CALL, BOARD, DAY = "This is your table", "## 🌙", 24 * 3600


class Crowd:
    def __init__(self, discord, people, rounds):
        self.discord, self.rounds, self.series = discord, rounds, False
        self.channel = discord.add_channel()
        self.channel.bot_permissions.create_public_threads = True
        self.people = [discord.add_person() for _ in range(people)]
        self.parties, self.matches = {}, {}  # by thread
        self.posted, self.first_words = [], []
        discord.on_message.append(self._see)

    @property
    def result(self):
        return next(iter(self._public(self.channel, " the night!")), None)

    async def save_plan(self, database_url, starts_in, deck="standard"):
        """Before the bot starts. A round is one hand, as the command's shortest would take minutes.

        With no `starts_in` it is a series, days away, whose organiser skips a week, then moves and starts it.
        """
        self.series = starts_in is None
        store = await WholeStore.open(database_url)
        try:
            context = TableContext(store, self.discord.time, rng=random.Random(self.channel.id))
            venue, at = ChannelVenue(self.channel.guild.id, self.channel.id), context.moment()
            options = with_length(with_deck(Options(), deck), hands=1)
            starts = (at.now // DAY + 3.5) * DAY if self.series else round(at.now) + starts_in
            # As if planned long ago, so that its reminder is due.
            night = planning.planned(venue, at._replace(now=0), options, self.rounds, starts)
            night = planning.weekly(night, "UTC") if self.series else night
            sign_up = entering.sign_up_weekly if self.series else entering.sign_up
            for person in self.people:
                night = sign_up(night, at, Person(person.id, person.name))
            await Nights(store.database, context.moment).create(night)
        finally:
            await store.close()

    async def plan(self, **options):
        while not self.discord.application.command("uno-night", self.channel.guild):
            await asyncio.sleep(0.1)
        organiser = self.discord.add_person(admin=True)
        organiser.command(self.channel, "uno-night create", rounds=self.rounds, **options)
        (home,) = await self.channel.until(lambda: self._public(self.channel, BOARD), 30)
        assert all(await asyncio.gather(*(person.tap(home, "Sign up").answered() for person in self.people)))

    async def play(self, think=0.0):
        """Until the winner is named."""
        async with asyncio.TaskGroup() as tables:
            if self.series:
                tables.create_task(self._organise())
            while not self.result:
                for thread in self.channel.guild.threads:
                    if thread not in self.parties and (calls := self._public(thread, CALL)):
                        seated = [person for person in self.people if f"<@{person.id}>" in calls[0].text]
                        self.parties[thread] = Party(self.discord, thread, seated, grace=0.3, patience=1.5)
                        tables.create_task(self._play_at(self.parties[thread], think))
                await asyncio.sleep(0.05)

    async def audit(self, database_url):
        """No thread, seat, point or announcement is doubled or lost."""
        names, guild = [person.name for person in self.people], self.channel.guild
        tables = range(1, -(-len(names) // 4) + 1)
        wanted = [f"UNO · Round {n} · Table {table}" for n in range(1, self.rounds + 1) for table in tables]
        assert sorted(thread.name for thread in guild.threads) == sorted(wanted)
        seats, points, match_points = Counter(), Counter(), Counter()
        recount = Recount(await saved.read(database_url))
        for thread, party in self.parties.items():
            assert len(self._public(thread, CALL)) == 1, f"{thread.name} was not called once"
            seats.update((thread.name.split(" · ")[1], player.person.name) for player in party.players)
            ranks = recount.merits(self.matches[thread])
            for name, rank in ranks.items():
                match_points[name] -= rank[0]
                ahead = sum((other < rank) + (other == rank) / 2 for other in ranks.values()) - 1 / 2
                points[name] += 25 - 24 * ahead / (len(ranks) - 1)
        assert (len(seats), set(seats.values())) == (len(names) * self.rounds, {1})
        store = await WholeStore.open(database_url)
        try:
            (past,) = (await store.past_nights.page(guild.id)).items
            won = await store.standings.board(guild.id, "nights", self.discord.time())
        finally:
            await store.close()
        assert {place.name: place.points for place in past.places} == points, "the night's points differ"
        assert {place.name: place.match_points for place in past.places} == dict(match_points)
        assert {e.id: e.score for e in won.items} == {p.id: 1 for p in past.places if p.place == 1}
        await self.channel.until(lambda: len(self._public(self.channel, BOARD)) > 2 * self.series, 30)
        boards = self._public(self.channel, BOARD)
        assert (len(boards), len(self._public(self.channel, " the night!"))) == (3 if self.series else 1, 1)
        for words in ("night starts", "has moved", "is skipped"):
            told = Counter(
                re.findall(r"<@\d+>", " ".join(text for text in self.first_words if words in text))
            )
            assert set(told.values()) <= {1}, f"someone was told twice: {words}"
            assert words == "night starts" or len(told) == len(names) * self.series, words
        if self.series:
            assert "is skipped" in boards[0].text and f"Signed up: {len(names)}" in boards[2].text
        assert len(guild.events) <= 1

    async def _organise(self):
        """Each step is tried until it shows, as the bot may be killed in the middle of any."""
        organiser = self.discord.add_person(admin=True)

        async def step(week, label, done):
            while not done():
                board = next(iter(self._public(self.channel, BOARD)[week:]), None)
                if (
                    board
                    and label in board.labels
                    and await (asked := organiser.tap(board, label)).answered()
                ):
                    if asked.form:
                        day = next(
                            o for o in asked.form["components"][0]["component"]["options"] if o["default"]
                        )
                        organiser.submit(asked, day["value"], "1:15pm")
                    elif asked.original and label in asked.original.labels:
                        organiser.tap(asked.original, label)
                await asyncio.sleep(0.5)

        await step(0, "Skip this one", lambda: self._public(self.channel, BOARD)[1:])
        await step(1, "Move", lambda: any("has moved" in text for text in self.first_words))
        await step(1, "Start now", lambda: self.channel.guild.threads)

    async def _play_at(self, party, think):
        for player in party.players:
            await player.ask_for_hand()
        await party.play(None, think=think)

    def _see(self, change, message):
        if change == "create" and not message.ephemeral and message.channel.guild is self.channel.guild:
            self.posted.append(message)
            self.first_words.append(message.text)
            if CALL in message.text:
                self.matches[message.channel] = int(message.control("My hand").custom_id.split(":")[2])

    def _public(self, channel, words):
        return [message for message in self.posted if message.channel is channel and words in message.text]


async def main(people, rounds, minutes):
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(rate_limits=True, log=1_000_000) as discord:
            for name in EMOJIS:
                discord.application.add_emoji(name)
            crowd = Crowd(discord, people, rounds)
            bot = await (await discord.launch(folder, pace=1)).connected(120)
            await crowd.plan(starts_in=1, minutes=minutes)
            await crowd.play(think=2)
            await crowd.audit(f"sqlite:///{folder}/uno.db")
            assert not discord.violations and " ERROR " not in bot.log, (discord.violations, bot.log)
    print(f"Tables: {len(crowd.parties)}")
    print(f"Moves: {sum(party.moves for party in crowd.parties.values())}")
    print(f"Taps with no answer: {sum(p.unanswered for t in crowd.parties.values() for p in t.players)}")
    print(f"Requests, by status: {dict(discord.meters.statuses)}")
    print(f"Told to wait: {dict(Counter(r.route for r in discord.meters.requests if r.status == 429))}")
    print(f"Time: {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description="Play a UNO night on the stand-in, with Discord's rate limits."
    )
    parser.add_argument("--people", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--minutes", type=int, default=2)
    asyncio.run(main(**vars(parser.parse_args())))
