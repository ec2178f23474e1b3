"""How often someone who stalls wins a timed match against one who does not.

Both choose their cards as the `normal` computer does. An honest turn takes 4 seconds on average.
Each way of stalling meets the same deals. The staller is told the other's points, which no player is.
"""

import argparse
import json
from collections.abc import Callable
from random import Random
from statistics import mean
from typing import NamedTuple

from bot import players
from bot.tables import deadlines, lobby, seats, turns
from bot.tables.estimates import TURN
from bot.tables.match import Match, Moment, Person
from bot.tables.options import Options, with_length
from bot.tables.venue import ChannelVenue

STALLER, HONEST = 1, 2
_QUICKEST = 1.0
_SPREAD = 0.5  # of the logarithm of an honest turn's length
# The seconds that the staller takes, given those of an honest turn.
Way = Callable[[Match, float], float]


def _lead(match: Match) -> int:
    return match.seated(STALLER).total - match.seated(HONEST).total


def _lead_if_called(match: Match) -> int:
    hand = match.dealt.hand
    points = {match.at(seat).id: hand.deck.points(hand.held(seat)) for seat in hand.seats}
    return _lead(match) + (points[HONEST] if points[STALLER] < points[HONEST] else -points[STALLER])


def _whole_turn(match: Match) -> float:
    return match.deadline - match.since - 0.5


def _late(match: Match) -> bool:
    return match.clock is not None and match.clock.ends - match.since < match.options.timer + 30


WAYS: dict[str, Way] = {
    "honest": lambda match, usual: usual,
    "stalls when it leads": lambda match, usual: _whole_turn(match) if _lead(match) > 0 else usual,
    "stalls when a call of time would win": lambda match, usual: (
        _whole_turn(match) if _lead_if_called(match) > 0 else usual
    ),
    "the same, and hurries otherwise": lambda match, usual: (
        _whole_turn(match) if _lead_if_called(match) > 0 else _QUICKEST
    ),
    "the same, but stalls only near the end": lambda match, usual: (
        _whole_turn(match) if _lead_if_called(match) > 0 and _late(match) else _QUICKEST
    ),
    "hurries, and dawdles only a little": lambda match, usual: (
        1.1 * TURN if _lead_if_called(match) > 0 else _QUICKEST
    ),
    "lets its timer run out when it leads": lambda match, usual: (
        _whole_turn(match) + 1 if _lead(match) > 0 and match.seated(STALLER).timeouts < 2 else usual
    ),
}


class Played(NamedTuple):
    wins: float  # the staller's; a shared win is a half
    minutes: float


def play(options: Options, way: Way, seed: int) -> Played:
    at, rng = Moment(1, Random(seed), 1), Random(-seed)
    match = lobby.opened(ChannelVenue(0, 0), Person(STALLER, ""), lobby.Setup(options), at)
    match = lobby.dealt(seats.join(match, at, Person(HONEST, "")), at)
    turn, moves_at = -1, 0.0
    while (due := deadlines.due(match)) is not None:
        player = match.on_turn
        if player and turn != match.turn:
            usual = TURN * rng.lognormvariate(-(_SPREAD**2) / 2, _SPREAD)
            turn, moves_at = match.turn, at.now + (way(match, usual) if player.id == STALLER else usual)
        if player is None or due <= moves_at:
            at = at._replace(now=max(at.now, due))
            match = deadlines.tick(match, at)
            continue
        at = at._replace(now=moves_at)
        seen = match.dealt.view(match.dealt.hand.turn, -1)
        move = players.choose("normal", seen, rng)
        if seen.may_call and seen.leaves_one(move):
            match = turns.call(match, at, player.id)
        match = turns.tap(match, at, player.id, match.turn, move)
    champions = [match.player(key).id for key in match.champions]
    return Played((STALLER in champions) / max(1, len(champions)), (at.now - 1) / 60)


def average(options: Options, way: Way, matches: int) -> Played:
    return Played(*map(mean, zip(*(play(options, way, seed) for seed in range(1, matches + 1)), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.stalling", description=__doc__)
    parser.add_argument("--minutes", type=int, default=5)
    parser.add_argument("--timer", type=int, default=Options().timer, help="the seconds for a turn")
    parser.add_argument("--matches", type=int, default=2000, help="for each way of stalling")
    parser.add_argument("--quick", action="store_true", help="5 matches for each")
    parser.add_argument("--json", action="store_true", help="print one JSON object in place of the table")
    args = parser.parse_args()
    options = with_length(Options(timer=args.timer), minutes=args.minutes)
    found = {name: average(options, way, 5 if args.quick else args.matches) for name, way in WAYS.items()}
    if args.json:
        print(json.dumps({name: played._asdict() for name, played in found.items()}))
        return
    print(f"{'':<42}{'wins':>8}{'minutes':>9}")
    for name, played in found.items():
        print(f"{name:<42}{played.wins:>8.1%}{played.minutes:>9.1f}")


if __name__ == "__main__":
    main()
