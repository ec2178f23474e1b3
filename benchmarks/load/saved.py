"""Matches in mid-play, as an earlier process left them: a row in the database, and a table with no token."""

import asyncio
import time
from random import Random

from msgspec.structs import replace

from bot.engine.moves import Move
from bot.engine.rules import Rules
from bot.storage import Store
from bot.storage.posts import Posted, PostLog
from bot.tables import lobby, saving, turns
from bot.tables.clocks import restarted
from bot.tables.match import Match, Moment, Person
from bot.tables.options import Options
from bot.tables.venue import ChannelVenue
from bot.tables.view import seen_by
from bot.ui.formatter import Formatter
from cogs.match.screens.table import CALL, table
from tests.wire import Party, StandIn
from tests.wire.messages import COMPONENTS_V2

PEOPLE = 4
_TABLE_AGE = 20 * 60
# On a busy machine, more new matches than this can take longer than the store waits for a commit.
_AT_ONCE = 10


def hand_played(rng: Random, target: int = 500, totals: range = range(400)) -> list[Match]:
    """Each position of one random hand, up to the one before the winning move."""
    at = Moment(time.time(), rng, 1)
    match = lobby.opened(ChannelVenue(0, 0), Person(1, ""), lobby.Setup(Options(Rules(target=target))), at)
    for person in range(2, PEOPLE + 1):
        match = lobby.with_person(match, Person(person, ""))
    match = replace(match, players=tuple(replace(p, total=rng.choice(totals)) for p in match.players))
    match, positions = lobby.start(match, at, 1), []
    while match.phase == "hand":
        positions.append(match)
        seat = match.dealt.hand.turn
        seen = match.dealt.view(seat, -1)
        move = rng.choice([move for move in seen.legal if move.kind == "play"] or seen.legal)
        if move.kind == "play" and len(seen.cards) == 2:
            match = turns.make(match, at, Move(seat, "uno"))
        match = turns.make(match, at, move)
    return positions


def positions(rng: Random, count: int) -> list[Match]:
    """Spread over the hand and the match, so that hands and matches end at their usual rate."""
    return rng.choices([match for _ in range(200) for match in hand_played(rng)], k=count)


class Shelf:
    """Saves matches in mid-play, and posts their tables."""

    def __init__(self, discord: StandIn, store: Store, rng: Random) -> None:
        self._discord, self._store, self._rng = discord, store, rng
        ids = {emoji["name"]: number for number, emoji in discord.application.emojis.items()}
        self._fmt = Formatter("en", ids)

    async def put(self, party: Party, position: Match, *, pinged: bool = True) -> Match:
        """With `pinged`, the player on turn has had their reminder."""
        discord, channel, now = self._discord, party.channel, time.time()
        people = [player.person for player in party.players]
        match = replace(
            restarted(position, Moment(now, self._rng, 1)),
            id=self._rng.randrange(1, 1 << 62),
            guild=channel.guild.id,
            channel=channel.id,
            players=tuple(
                replace(player, id=person.id, name=person.name)
                for player, person in zip(position.players, people, strict=True)
            ),
        )
        body = {"components": table(self._fmt, seen_by(match)).components, "flags": COMPONENTS_V2}
        message = discord.messages.create(channel, discord.user, body)
        message.reactions.add(CALL)
        posted = {"table": Posted(message.id, now - _TABLE_AGE, str(match.sitting))}
        if pinged:
            posted["ping"] = Posted(0, now, f"{match.sitting} {match.turn}")
        match = replace(match, posts=PostLog(posted))
        await self._store.matches.commit(saving.change(None, match, now))
        return match

    async def put_all(self, parties: list[Party], *, pinged: bool = True) -> list[Match]:
        placed, matches = list(zip(parties, positions(self._rng, len(parties)), strict=True)), []
        for first in range(0, len(placed), _AT_ONCE):
            matches += await asyncio.gather(
                *(self.put(*each, pinged=pinged) for each in placed[first : first + _AT_ONCE])
            )
        return matches


async def sit_down(party: Party, match: Match) -> None:
    """Everyone taps My hand, the player on turn first."""
    for player in sorted(party.players, key=lambda player: player.person.id != match.on_turn.id):
        await player.ask_for_hand()
