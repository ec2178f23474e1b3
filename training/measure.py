"""Measure what the review's advice gains, and the CPU time of a move by `hard`.

python -m training.measure review flip --hands 600 --seed 2028
python -m training.measure speed flip --hands 300 --seats 4
"""

import argparse
import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from statistics import quantiles

from bot import players
from bot.engine.deal import deal
from bot.engine.decks import DECKS
from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.moves import Move
from bot.engine.play import apply
from bot.engine.rules import Rules
from bot.engine.view import View, view
from bot.players.history import REMEMBERED_EVENTS
from bot.players.reviews import preferred_to
from bot.simulate import yardsticks

Player = Callable[[View, Random], Move]
Turn = tuple[Hand, list[Event], View, Move]

_NORMAL, _HARD = partial(players.choose, "normal"), partial(players.choose, "hard")
_LEADS = (1, 1.5, 2)  # in units of the clear lead


def review_gain(rules: Rules, seats: int, hands: int, seed: int) -> None:
    """`random` plays `normal`. Each faulted move and the preferred one are both played out by `normal`."""
    choices, gains = 0, []
    for number in range(hands):
        rng = Random(f"{seed} {number}")
        gains.append([])
        for hand, history, seen, made in _new_hand(rules, [yardsticks.random] + [_NORMAL] * (seats - 1), rng):
            if seen.seat == 0 and len(seen.legal) > 1:
                choices += 1
                better, lead = preferred_to(seen, made)
                if lead >= _LEADS[0]:
                    luck = rng.random()
                    gain = _wins_after(better, hand, history, luck) - _wins_after(made, hand, history, luck)
                    gains[-1].append((lead, gain))
    for least in _LEADS:
        by_hand = [[gain for lead, gain in each if lead >= least] for each in gains]
        if faults := sum(map(len, by_hand)):
            mean = sum(map(sum, by_hand)) / faults
            # The faults of one hand share its cards, so the interval counts hands.
            margin = 1.96 * math.hypot(*(sum(each) - mean * len(each) for each in by_hand)) / faults
            print(f"lead {least}: {faults / choices:.0%} faulted, gain {100 * mean:.1f} ± {100 * margin:.1f}")


def move_times(rules: Rules, seats: int, hands: int, seed: int) -> None:
    """Only moves with a choice count, as the others take no time."""
    times = []

    def timed(seen: View, rng: Random) -> Move:
        start = time.process_time()
        move = _HARD(seen, rng)
        if len(seen.legal) > 1:
            times.append(1000 * (time.process_time() - start))
        return move

    for number in range(hands):
        list(_new_hand(rules, [timed] + [_NORMAL] * (seats - 1), Random(f"{seed} {number}")))
    cuts = quantiles(times, n=100)
    print(f"{len(times):,} moves: median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms, worst {max(times):.1f} ms")


def _new_hand(rules: Rules, seated: Sequence[Player], rng: Random) -> Iterator[Turn]:
    return _turns(*deal(rules, (0,) * len(seated), rng.randrange(len(seated)), rng.shuffle), seated, rng)


def _turns(hand: Hand, history: list[Event], seated: Sequence[Player], rng: Random) -> Iterator[Turn]:
    """Each move to the end of the hand, before it is made. `history` grows. Nobody is caught."""
    while hand.winner is None:
        seen = view(hand, hand.turn, history[-REMEMBERED_EVENTS:])
        move = seated[hand.turn](seen, rng)
        yield hand, history, seen, move
        hand, events = apply(hand, move, rng.shuffle)
        history += events


def _wins_after(move: Move, hand: Hand, history: list[Event], luck: float) -> bool:
    rng = Random(luck)
    hand, events = apply(hand, move, rng.shuffle)
    history = history + events
    list(_turns(hand, history, [_NORMAL] * len(hand.cards), rng))
    return history[-1].seat == move.seat


def main() -> None:
    measures = {"review": review_gain, "speed": move_times}
    parser = argparse.ArgumentParser(description="Measure the review's advice, or the time of a move.")
    parser.add_argument("what", choices=measures)
    parser.add_argument("deck", choices=DECKS)
    parser.add_argument("--hands", type=int, default=600)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    measures[args.what](Rules(target=0, deck=args.deck), args.seats, args.hands, args.seed)


if __name__ == "__main__":
    main()
