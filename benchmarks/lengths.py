"""How long each length of match lasts, and how many taps it takes, at 4 seconds a turn.

People play as the `normal` computer does, and always call UNO. The rules are classic, unless told otherwise.
"""

import argparse
import json
from random import Random
from statistics import mean
from typing import NamedTuple, get_args

from bot import players
from bot.engine.decks import DECKS
from bot.engine.rules import MAX_HAND_SIZE, MIN_HAND_SIZE, Mode, Rules
from bot.tables import deadlines, lobby, seats, turns
from bot.tables.estimates import TURN
from bot.tables.match import Moment, Person
from bot.tables.options import Options, with_length
from bot.tables.venue import ChannelVenue

LENGTHS = {
    "one hand": {"hands": 1},
    "3 hands": {"hands": 3},
    "5 minutes": {"minutes": 5},
    "10 minutes": {"minutes": 10},
    "to 500": {"target": 500},
}


class Played(NamedTuple):
    minutes: float
    hands: float
    taps: float  # for each person
    forced_draws: float  # of those


def play(options: Options, people: int, rng: Random) -> Played:
    at = Moment(1, rng, 1)
    match = lobby.opened(ChannelVenue(0, 0), Person(1, ""), lobby.Setup(options), at)
    for person in range(2, people + 1):
        match = seats.join(match, at, Person(person, ""))
    match, taps, forced = lobby.dealt(match, at), 0, 0
    while (due := deadlines.due(match)) is not None:
        player, moves_at = match.on_turn, max(at.now, match.since + TURN)
        if player is None or due <= moves_at:
            at = at._replace(now=due)
            match = deadlines.tick(match, at)
            continue
        at = at._replace(now=moves_at)
        seen = match.dealt.view(match.dealt.hand.turn, -1)
        move = players.choose("normal", seen, rng)
        if calls := seen.may_call and seen.leaves_one(move):
            match = turns.call(match, at, player.id)
        taps += 1 + calls + (move.kind == "play" and move.colour is not None)
        forced += seen.must_draw
        match = turns.tap(match, at, player.id, match.turn, move)
    return Played((at.now - 1) / 60, match.dealt.number, taps / people, forced / people)


def average(options: Options, people: int, matches: int) -> Played:
    rng = Random(people)
    return Played(*map(mean, zip(*(play(options, people, rng) for _ in range(matches)), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.lengths", description=__doc__)
    parser.add_argument("--mode", choices=get_args(Mode), default="classic")
    parser.add_argument("--deck", choices=DECKS, default="standard")
    parser.add_argument("--cards", type=int, choices=range(MIN_HAND_SIZE, MAX_HAND_SIZE + 1), default=7)
    parser.add_argument("--multiples", action="store_true")
    parser.add_argument("--play-on", action="store_true")
    parser.add_argument("--quick", action="store_true", help="2 matches of each kind, in place of 60")
    parser.add_argument("--json", action="store_true", help="print one JSON object in place of the table")
    args = parser.parse_args()
    rules = Rules(
        args.mode, deck=args.deck, hand_size=args.cards, multiples=args.multiples, play_on=args.play_on
    )
    found = {
        f"{name}, {people} people": average(
            with_length(Options(rules), **length), people, 2 if args.quick else 60
        )
        for name, length in LENGTHS.items()
        for people in (2, 4, 6, 10)
        if rules.seats(people)
    }
    if args.json:
        print(json.dumps({name: played._asdict() for name, played in found.items()}))
        return
    print(f"{'':<24}{'minutes':>8}{'hands':>8}{'taps each':>12}{'forced draws':>14}")
    for name, played in found.items():
        print(
            f"{name:<24}{played.minutes:>8.1f}{played.hands:>8.1f}{played.taps:>12.0f}{played.forced_draws:>14.0f}"
        )


if __name__ == "__main__":
    main()
