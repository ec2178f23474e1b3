"""The daily deal: the same solo hand for everyone, picked so that skill decides it."""

import asyncio
import hmac
from collections.abc import Callable
from itertools import count
from random import Random

from bot import players
from bot.engine.moves import Move
from bot.engine.view import View
from bot.tables import deadlines, solo, turns
from bot.tables.match import Match, Moment, Person
from bot.tables.options import Options
from bot.tables.venue import ChannelVenue
from cogs.solo.queries.daily import Daily
from cogs.solo.queries.reports import DailyDeal

SETUP = solo.setup(Options(), "normal", computers=2)
_RANDOM_TRIES, _MOST_RANDOM_WINS = 16, 2
_MOST_TURNS = 20
_NOBODY = Person(1, "")


class DailyDeals:
    """Gives each day's deal, and picks it if nobody has."""

    def __init__(self, stored: Daily) -> None:
        self._stored = stored
        self._picking = asyncio.Lock()

    async def of(self, day: int) -> DailyDeal:
        """The first to be stored stands, so that an upgrade in mid-day changes nobody's cards."""
        if deal := await self._stored.deal(day):
            return deal
        async with self._picking:
            return await self._stored.deal(day) or await self._stored.keep(
                await asyncio.to_thread(pick, await self._stored.secret(), day)
            )


def pick(secret: bytes, day: int) -> DailyDeal:
    """The first of that day's seeds that `hard` wins soon enough, and random play seldom does."""
    for attempt in count():
        seed = hmac.new(secret, f"{day} {attempt}".encode(), "sha256").hexdigest()
        best = played(seed, _hinted_move)
        if best.dealt.hand.winner == solo.SEAT and solo.turns(best) <= _MOST_TURNS and not _won_by_luck(seed):
            break
    return DailyDeal(day, seed, par=solo.turns(best), position=solo.result(best).position)


def solution(deal: DailyDeal) -> str | None:
    """How `hard` wins it, for `uno-bot replay`. If that was not kept, this blocks to play it again."""
    if deal.position:
        return deal.position
    result = solo.result(played(deal.seed, _hinted_move))
    return result.position if result.won else None


def played(seed: str, choose: Callable[[View], Move]) -> Match:
    """To its end, by someone who always calls UNO and catches nobody."""
    at = Moment(0, Random(0), pace=0)
    match = solo.dealt(ChannelVenue(0, 0), _NOBODY, SETUP, at, solo.Fixed(1, 1, seed))
    return played_out(match, at, choose)


def played_out(match: Match, at: Moment, choose: Callable[[View], Move], *, calls_uno: bool = True) -> Match:
    """Any solo hand, with `choose` making the person's moves."""
    person = match.at(solo.SEAT).id
    while match.phase == "hand":
        if match.call_due or match.dealt.hand.turn != solo.SEAT:
            at = at._replace(now=deadlines.due(match) or at.now)
            match = deadlines.tick(match, at)
            continue
        seen = match.dealt.view(solo.SEAT)
        move = choose(seen)
        if calls_uno and seen.may_call and seen.leaves_one(move):
            match = turns.call(match, at, person)
        match = turns.tap(match, at, person, match.turn, move)
    return match


def _hinted_move(seen: View) -> Move:
    return players.hint(seen).move or seen.legal[0]


def _won_by_luck(seed: str) -> bool:
    rng, wins = Random(seed), 0
    for _ in range(_RANDOM_TRIES):
        wins += played(seed, lambda seen: _any_play(seen, rng)).dealt.hand.winner == solo.SEAT
        if wins > _MOST_RANDOM_WINS:
            return True
    return False


def _any_play(seen: View, rng: Random) -> Move:
    """Nobody draws while they can play, so that would be too easy to beat."""
    return rng.choice([move for move in seen.legal if move.kind == "play"] or seen.legal)
