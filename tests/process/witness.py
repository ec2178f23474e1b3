"""Remembers all that the messages ever showed, and holds the database to it."""

import asyncio
import re
import time
from collections import Counter, defaultdict

import cogs.match
import cogs.solo  # noqa: F401
from bot.ui.ids import InMatch
from tests.process import saved
from tests.process.nights import CALL
from tests.process.recount import Recount
from tests.process.sights import shown_by, sights_of
from tests.wire.chats import Chat

BUTTON_ID = re.compile(r"uno:(\w+):(\d+)(?::(\d+))?")
RECORD = re.compile(r"### .* wins? hand (\d+)(?: · \+(\d+))?")
CREDIT = re.compile(r"(?:Server|This chat’s) race: (\w+) \+(\d+)")
SEATED = re.compile(r"Players: (\d+) of")
ENDS = re.compile(r"The match ends <t:(\d+)")
# A timed match deals no hand with less than this left.
LEAST_FOR_A_HAND = 30


def _tags(kind):
    return {kind.__struct_config__.tag}.union(*map(_tags, kind.__subclasses__()))


# The buttons whose id begins with a match's, and the one that ends a night's table.
NAMING_A_MATCH = _tags(InMatch) | {"night"}


class Witness:
    def __init__(self, discord, database_url):
        self.sights = defaultdict(set)
        self.records = defaultdict(list)
        self.results = Counter()
        self.outages = []  # when the bot was killed, and when the next had connected
        self._discord = discord
        self._url = database_url
        self._turns = Counter()
        self._seated = Counter()
        self._ends = Counter()
        self._playing = {}
        self._channels = {}
        self._aborted = set()
        self._friendly = set()
        self._in_chats = set()
        self._unchecked = set()
        discord.on_message.append(self._see)

    async def check_nothing_is_lost(self, *, everything=False):
        """Whatever was shown is in the saved history: of the matches that changed since, or of all."""
        wanted, self._unchecked = {*self._seated, *self.sights} if everything else self._unchecked, set()
        shown = {
            match: (set(self.sights[match]), self._turns[match], self._seated[match], self._ends[match])
            for match in wanted
        }
        records = list(self.records)
        stored = await saved.read(self._url)
        for match, (sights, turn, seated, ends) in shown.items():
            if state := stored.matches.get(match):
                assert state.turn >= turn, f"match {match} showed turn {turn}, and is saved at {state.turn}"
                assert len(state.players) >= seated, f"match {match} has lost a player"
                if ends:
                    # Loading a match gives back the time since its turn began, and saves nothing.
                    given_back = self._discord.time() - state.since
                    assert round(state.clock.ends + given_back) >= ends, f"match {match} has lost time"
            elif match in stored.aborted or match in stored.given_up:
                continue  # its hand was never scored, so no moves are kept
            else:
                assert match in stored.finished or match in stored.solo_hands, f"match {match} has vanished"
            for states in stored.deals(match).values():
                sights = sights.difference(*map(sights_of, states))
            assert not sights, f"match {match} showed what is not saved: {sights}"
        assert set(records) <= set(stored.hands), "a hand was shown as won, and is not scored"

    async def check_all_is_current(self, *, hands=(), timeout=60):
        """Waits until the public messages, and those players' hands, show just what is saved."""
        deadline = time.monotonic() + timeout
        while True:
            stored = await saved.read(self._url)
            try:
                self._check_posts(stored)
                self._check_messages(stored, hands)
                return stored
            except AssertionError:
                if time.monotonic() > deadline:
                    raise
            await asyncio.sleep(0.2)

    def matches_in(self, channel):
        return sum(where == channel.id for where in self._channels.values())

    def check_lengths(self, stored, options):
        """Each finished match lasted as long as was asked for, by the `options` of its channel."""
        for match in stored.finished:
            asked = options.get(self._channels[match], {})
            if hands := asked.get("hands"):
                assert len(stored.deals(match)) == hands, f"match {match} did not have {hands} hands"
            if minutes := asked.get("minutes"):
                began, ended = stored.times[match]
                down = sum(max(0, min(back, ended) - max(gone, began)) for gone, back in self.outages)
                played = ended - began - down
                assert played >= 60 * minutes - LEAST_FOR_A_HAND, f"match {match} had only {played:.0f} s"

    def recount(self, stored):
        """What is saved, and what each hand's record said, is what the cards give."""
        recount = Recount(stored, self._friendly)
        recount.check()
        for key, texts in self.records.items():
            for text in texts:
                assert RECORD.match(text)[2] in (None, str(recount.endings[key].points)), f"{key}: {text}"
                credits = Counter({name: int(credit) for name, credit in CREDIT.findall(text)})
                assert credits == recount.credits[key], f"{key} is worth {recount.credits[key]}: {text}"
        daily = [hand for hand in stored.solo_hands.values() if hand.day]
        assert len({(hand.day, hand.person) for hand in daily}) == len(daily), "a daily deal had two tries"
        assert len({(hand.day, hand.states[0]) for hand in daily}) == len({hand.day for hand in daily})

    def _check_posts(self, stored):
        """A private chat's posts wait for a tap, and Discord cannot tell a second try from the first."""
        waiting = self._in_chats - set(+self.results)
        for key in stored.hands.keys() | self.records.keys():
            posts = len(self.records.get(key, ()))
            assert key in stored.hands, f"{key} has a record, and is not scored"
            assert posts or key[0] in waiting, f"{key} is scored, and has no record in its channel"
            assert posts <= 1 or key[0] in self._in_chats, f"the record of {key} was posted twice"
        results = Counter({m: min(n, 1) if m in self._in_chats else n for m, n in self.results.items()})
        ended = (stored.finished | stored.aborted) - waiting
        assert results == Counter(ended), "a result is missing, or was posted twice"
        assert self._aborted == stored.aborted, "a result and the database disagree about an abort"
        assert stored.aborted.isdisjoint(match for match, _ in stored.hands), "an aborted match was scored"

    def _check_messages(self, stored, hands):
        states = {match.channel: match.deal.hand for match in stored.matches.values() if match.deal}
        for channel in self._discord.channels.values():
            if isinstance(channel, Chat):
                continue  # a table there outlives the token that could remove it
            tables = [shown for m in channel.messages.values() if not m.ephemeral and (shown := shown_by(m))]
            assert len(tables) == (channel.id in states), f"channel {channel.id} has the tables {tables}"
            assert not tables or tables[0] in sights_of(states[channel.id]), f"{tables[0]} is out of date"
        for player in hands:
            if (state := states.get(player.channel.id)) and state.winner is None:
                assert player.hand, f"{player.person.name} has no hand"
                assert shown_by(player.hand) in sights_of(state), f"{player.hand.text!r} is out of date"

    def _see(self, change, message):
        if change not in ("create", "update"):
            return
        buttons = [found.groups() for c in message.controls if (found := BUTTON_ID.match(c.custom_id))]
        buttons = [button for button in buttons if button[0] in NAMING_A_MATCH]
        if not buttons:
            return
        action, match = buttons[0][0], int(buttons[0][1])
        if change == "create" and (record := RECORD.match(message.text)):
            self.records[match, int(record[1])].append(message.text)
        if isinstance(message.channel, Chat):
            self._in_chats.add(match)
        if CALL in message.text:
            self._playing[message.channel.id], self._channels[match] = match, message.channel.id
            self._seated[match] = message.text.count("<@")
        if action == "night":
            if message.channel.id not in self._playing:
                return  # its home, or its end
            action, match = "rematch", self._playing[message.channel.id]
        if action == "rematch":
            self.results[match] += change == "create"
            if "Match aborted" in message.text:
                self._aborted.add(match)
        if ends := ENDS.search(message.text):
            self._ends[match] = max(self._ends[match], int(ends[1]))
        if seated := SEATED.search(message.text):
            self._playing[message.channel.id], self._channels[match] = match, message.channel.id
            self._seated[match] = max(self._seated[match], int(seated[1]))
            if "Friendly" in message.text:
                self._friendly.add(match)
        if sight := shown_by(message):
            self.sights[match].add(sight)
            if not message.ephemeral:
                self._channels[match] = message.channel.id
        turns = [int(turn) for action, _, turn in buttons if turn and action in ("play", "draw", "colour")]
        self._turns[match] = max([self._turns[match], *turns])
        self._unchecked.add(match)
