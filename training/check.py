"""Play the same hands in the engine and in the training simulator, and compare moves and features.

python -m training.check
"""

import ctypes
import sys
from functools import partial
from random import Random
from typing import get_args, get_type_hints

from msgspec.structs import replace

from bot.engine.deal import lay_out, turn_up
from bot.engine.hand import Hand
from bot.engine.moves import Move, MoveKind
from bot.engine.play import apply
from bot.engine.rules import MAX_PLAYERS, Rules
from bot.engine.view import View, view
from bot.players.cardsets import COLOURS, FACES, WILD_FOUR
from bot.players.features import StandardFeatures
from bot.players.history import REMEMBERED_EVENTS
from bot.players.outcomes import left_after
from training.library import FEATURES, MAX_MOVES, library

_OPTIONS = {name: get_args(get_type_hints(Rules)[name]) for name in ("mode", "wild_four", "stacking")}
_simulator = partial(library, "-O0")  # compiles in a fraction of the time
_SWITCHES = ("seven_zero", "draw_to_match", "forced_play")


class Mismatch(Exception):
    pass


def check(hands: int) -> int:
    """The number of moves compared. Raises Mismatch."""
    return sum(_check_hand(Random(seed)) for seed in range(hands))


def _check_hand(rng: Random) -> int:
    hand, history = turn_up(_lay_out_in_both(rng), rng.shuffle)
    compared = 0
    # The two shuffle differently, and the simulator neither forgets nor knows secrets.
    while hand.winner is None and len(history) <= REMEMBERED_EVENTS:
        seen = view(hand, hand.turn, [replace(event, secret=()) for event in history])
        _compare(seen)
        compared += len(seen.legal)
        move = rng.choice([move for move in seen.legal if move.card or rng.random() < 0.2] or seen.legal)
        hand, events = apply(hand, move, rng.shuffle)
        if any(event.kind == "reshuffle" for event in events):
            break
        history += events
        _simulator().check_apply((ctypes.c_int * 4)(*_code(move)))
    return compared


def _lay_out_in_both(rng: Random) -> Hand:
    options = {name: rng.choice(values) for name, values in _OPTIONS.items()}
    switches = {name: rng.random() < 0.3 for name in _SWITCHES}
    rules = Rules(target=rng.choice((0, 500)), **options, **switches)
    seats = rng.choice([count for count in (2, 2, 2, 3, 4, 4, 5, 10) if rules.seats(count)])
    scores = tuple(rng.randrange(rules.target or 1) for _ in range(seats))
    while (hand := lay_out(rules, scores, rng.randrange(seats), rng.shuffle)).top == WILD_FOUR:
        pass
    mode, wild_four, stacking = (_OPTIONS[name].index(value) for name, value in options.items())
    fields = (seats, mode, rules.target, wild_four, stacking, *switches.values(), True)
    deck = [card for seat in hand.seats for card in hand.held(seat)] + [hand.top, *hand.draw]
    coded = (ctypes.c_int * (len(fields) + MAX_PLAYERS))(*fields, *scores)
    _simulator().check_deal(coded, bytes(map(FACES.index, reversed(deck))), hand.turn)
    return hand


def _compare(seen: View) -> None:
    moves, rows = (ctypes.c_int * 4 * MAX_MOVES)(), (ctypes.c_float * FEATURES * MAX_MOVES)()
    theirs = {tuple(moves[n]): rows[n] for n in range(_simulator().check_observe(moves, rows))}
    if theirs.keys() != set(map(_code, seen.legal)):
        raise Mismatch(f"the simulator allows {list(theirs)} in {seen}")
    features = StandardFeatures(seen)
    for move in seen.legal:
        ours = features.table() + features.after(move, left_after(seen.deck, move.card, seen.cards))
        for place, (one, other) in enumerate(zip(ours, theirs[_code(move)], strict=True)):
            if abs(one - other) > 0.002:
                raise Mismatch(f"feature {place} of {move} is {one}, but {other} in the simulator, in {seen}")


def _code(move: Move) -> tuple[int, ...]:
    return (
        get_args(MoveKind).index(move.kind),
        FACES.index(move.card) if move.card else -1,
        COLOURS.index(move.colour) if move.colour else -1,
        -1 if move.target is None else move.target,
    )


if __name__ == "__main__":
    try:
        print(f"The simulator agrees with the engine on {check(1000):,} moves.")
    except Mismatch as mismatch:
        sys.exit(str(mismatch))
