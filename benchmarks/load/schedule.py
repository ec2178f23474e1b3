"""One table's people, who tap by the clock, and how long each move took to reach the others."""

import asyncio
import bisect
import contextlib
import itertools
import math
import re
import time
from typing import NamedTuple

from cogs.match.screens.hand_buttons import WAITING
from tests.wire import Party
from tests.wire.messages import Message
from tests.wire.players import DRAW, Player, enabled

EVERY = 5.0
_DEADLINE = re.compile(r"⏳ <t:(\d+)")
_SEAT = re.compile(r"\*\*(\d+)\*\* \**([^\s*]+)")
_TURN_ENDERS = ("uno:draw:", "uno:play:")


class Moved(NamedTuple):
    """A move that ended a turn, timed from its last tap."""

    at: float
    mover: Player
    turn: int
    deadline: float
    won: bool


class TableSeen(NamedTuple):
    """What the table showed from a certain time."""

    at: float
    deadline: float
    headline: str
    counts: dict[str, str]  # by name


class Schedule:
    """Offers a table a move every five seconds, and notes when each message changes."""

    def __init__(self, party: Party) -> None:
        self.party = party
        self.offered = self.made = self.behind = 0
        self.last_tap: dict[int, float] = {}
        self.last_move = 0.0
        self._owed = 0
        self._rematching = False
        self._moved: list[Moved] = []
        self._hands: list[tuple[float, int, float, bool]] = []  # time, person, turn, on turn
        self._tables: list[TableSeen] = []
        self._taps: list[float] = []

    def tapped(self, person: int, at: float) -> None:
        self.last_tap[person] = at
        bisect.insort(self._taps, at)

    def saw(self, message: Message) -> None:
        if message.ephemeral:
            on_turn = "Your turn" in message.text
            self._hands.append((message.changed_at, message.viewer_id, _turn(message), on_turn))
        elif enabled(message, "Catch!") or enabled(message, "Rematch"):
            counts = {name: count for count, name in _SEAT.findall(message.text)}
            headline = message.text.partition("\n")[0]
            self._tables.append(TableSeen(message.changed_at, _deadline(message), headline, counts))

    async def run(self, first: float, end: float) -> None:
        """No tick waits for an earlier one. Moves that a pause took are made up between the ticks."""
        async with asyncio.TaskGroup() as taps:
            for tick in itertools.count():
                if (due := first + tick * EVERY / 2) >= end:
                    break
                await asyncio.sleep(due - time.monotonic())
                if tick % 2 == 0:
                    self.offered += 1
                    self._owed += 1
                if self._owed:
                    taps.create_task(self._offer(regardless=tick % 2 == 0))

    def to_next_hand(self) -> list[float]:
        return [self._to_next_hand(move) for move in self._moved if not move.won]

    def to_every_hand(self) -> list[float]:
        """Until the last of the hands that the move changes."""
        return [
            max(
                0 if move.won else self._to_next_hand(move),
                *(self._to_hand_of(player, move) for player in self.party.players),
            )
            for move in self._moved
        ]

    def to_table(self) -> list[float]:
        return [
            _first(move, (table.at for table in self._tables if _shows(table, move))) for move in self._moved
        ]

    def _to_next_hand(self, move: Moved) -> float:
        return _first(move, (at for at, _, turn, on_turn in self._hands if on_turn and turn > move.turn))

    def _to_hand_of(self, player: Player, move: Moved) -> float:
        """A hand must change if the table shows that its number of cards has, and then it counts however late
        it is. Any other counts if it changes before the next tap.
        """
        person = player.person
        lag = _first(move, (at for at, whose, *_ in self._hands if whose == person.id))
        before = next((table for table in reversed(self._tables) if table.at <= move.at), None)
        after = next((table for table in self._tables if table.at > move.at and _shows(table, move)), None)
        resized = before and after and before.counts.get(person.name) != after.counts.get(person.name)
        next_tap = next(iter(self._taps[bisect.bisect(self._taps, move.at) :]), math.inf)
        return lag if move.won or resized or move.at + lag < next_tap else 0

    async def _offer(self, *, regardless: bool) -> None:
        party = self.party
        # A message can go between the look and the tap.
        with contextlib.suppress(LookupError):
            if player := party.on_turn:
                await self._move(player)
            elif hands := [(p, p.hand) for p in party.players if p.hand and _turn(p.hand) < math.inf]:
                if regardless and len(hands) == len(party.players):
                    await self._tap_regardless(hands)
            elif party.result and not self._rematching:
                await self._rematch()

    async def _move(self, player: Player) -> None:
        turn, deadline = _turn(player.hand), _deadline(player.hand)
        self._owed -= 1
        if not await player.move():
            self._owed += 1
            return
        self.made += 1
        self.last_move = time.monotonic()
        after = _turn(player.hand) if player.hand else math.inf
        if after > turn or after == WAITING:
            self._moved.append(
                Moved(self.last_tap[player.person.id], player, turn, deadline, after == math.inf)
            )

    async def _tap_regardless(self, hands: list[tuple[Player, Message]]) -> None:
        """The bot is behind, and is not spared the tap: it comes from the stalest hand."""
        self.behind += 1
        player, hand = min(hands, key=lambda each: each[1].changed_at)
        await player.tap(hand, next((c for c in hand.controls if DRAW.fullmatch(c.label)), "Back"))

    async def _rematch(self) -> None:
        party, self._rematching = self.party, True
        try:
            if not party.lobby:
                party.forget_earlier_messages()
                await party.host.tap(party.host.person.newest(party.channel, _offers_rematch), "Rematch")
            if lobby := await party.channel.until(lambda: party.lobby, 3):
                for player in party.players[1:]:
                    await player.tap(party.lobby or lobby, "Join")
                await party.channel.until(lambda: party.lobby and enabled(party.lobby, "Start"), 3)
                await party.host.tap(party.lobby or lobby, "Start")
        finally:
            self._rematching = False


def _shows(table: TableSeen, move: Moved) -> bool:
    passed_on = f"**{move.mover.person.name}**" not in table.headline
    return table.deadline > move.deadline or (table.deadline == move.deadline and passed_on)


def _offers_rematch(message: Message) -> bool:
    return enabled(message, "Rematch")


def _turn(hand: Message) -> float:
    """The turn that its buttons were drawn for; infinite once the hand is over."""
    for control in hand.controls:
        if control.custom_id.startswith(_TURN_ENDERS):
            return int(control.custom_id.split(":")[3])
    return math.inf


def _deadline(message: Message) -> float:
    found = _DEADLINE.search(message.text)
    return int(found[1]) if found else math.inf


def _first(move: Moved, times) -> float:
    return next((at for at in times if at > move.at), math.inf) - move.at
