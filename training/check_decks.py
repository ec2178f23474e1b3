"""Play the same hands of Flip and No Mercy in the engine and in decks/, and compare moves and features.

python -m training.check_decks
"""

import ctypes
import sys
from random import Random
from typing import get_args

from bot.engine.deal import lay_out, turn_up
from bot.engine.decks import Deck, DeckName
from bot.engine.hand import Hand
from bot.engine.moves import Move, MoveKind
from bot.engine.play import apply
from bot.engine.rules import Rules
from bot.engine.view import View, view
from bot.players.deck_features import DeckFeatures
from bot.players.history import REMEMBERED_EVENTS
from bot.players.outcomes import left_after
from training.check import Mismatch
from training.library import deck_library
from training.train_decks import FEATURES, MAX_MOVES

_STACKING = ("off", "same", "any")


def check(deck: DeckName, hands: int) -> int:
    """The number of moves compared. Raises Mismatch."""
    simulator = deck_library(deck, "-O0")
    return sum(_check_hand(simulator, deck, Random(seed)) for seed in range(hands))


def _check_hand(simulator: ctypes.CDLL, deck: DeckName, rng: Random) -> int:
    hand, history = _deal_in_both(simulator, deck, rng)
    compared = 0
    # The two shuffle differently, and the simulator does not forget.
    while hand.winner is None and len(history) <= REMEMBERED_EVENTS:
        seen = view(hand, hand.turn, history)
        _compare(simulator, seen)
        compared += len(seen.legal)
        move = rng.choice([move for move in seen.legal if move.card or rng.random() < 0.2] or seen.legal)
        hand, events = apply(hand, move, rng.shuffle)
        if any(event.kind == "reshuffle" for event in events):
            break
        history += events
        simulator.check_apply((ctypes.c_int * 4)(*_code(seen.deck, move)))
    return compared


def _deal_in_both(simulator: ctypes.CDLL, deck: DeckName, rng: Random) -> tuple[Hand, list]:
    flip, seats = deck == "flip", rng.choice((2, 2, 2, 3, 4, 4, 6))
    rules = Rules(
        deck=deck,
        mode="pairs" if flip and seats > 3 and rng.random() < 0.5 else "classic",
        wild_four=rng.choice(("traditional", "free")),
        stacking=rng.choice(_STACKING),
        **{name: rng.random() < 0.3 for name in ("seven_zero", "draw_to_match", "forced_play")},
    )
    while (hand := lay_out(rules, (0,) * seats, 0, rng.shuffle)).deck.face(hand.top).effect != "number":
        pass
    fields = (
        seats,
        rules.mode == "pairs",
        rules.honesty == "free",
        flip * _STACKING.index(rules.stacking),
        rules.moves_hands,
        flip and rules.draw_to_match,
        rules.forced_play,
    )
    unused = list(rules.cards.cards)
    pile = []
    for card in (*(card for seat in hand.seats for card in hand.held(seat)), hand.top, *hand.draw):
        pile.append(unused.index(card))
        unused[pile[-1]] = ""
    simulator.check_deal((ctypes.c_int * len(fields))(*fields), bytes(reversed(pile)), 1)
    return turn_up(hand, rng.shuffle)


def _compare(simulator: ctypes.CDLL, seen: View) -> None:
    moves, rows = (ctypes.c_int * 4 * MAX_MOVES)(), (ctypes.c_float * FEATURES * MAX_MOVES)()
    theirs = {tuple(moves[n]): rows[n] for n in range(simulator.check_observe(moves, rows))}
    if theirs.keys() != {_code(seen.deck, move) for move in seen.legal}:
        raise Mismatch(f"the simulator allows {list(theirs)} in {seen}")
    features = DeckFeatures(seen)
    for move in seen.legal:
        ours = features.table() + features.after(move, left_after(seen.deck, move.card, seen.cards))
        for place, (one, other) in enumerate(zip(ours, theirs[_code(seen.deck, move)], strict=True)):
            if abs(one - other) > 0.002:
                raise Mismatch(f"feature {place} of {move} is {one}, but {other} in the simulator, in {seen}")


def _code(deck: Deck, move: Move) -> tuple[int, ...]:
    return (
        get_args(MoveKind).index(move.kind),
        deck.ups(deck.cards).index(move.card) if move.card else -1,
        deck.colours.index(move.colour) if move.colour else -1,
        -1 if move.target is None else move.target,
    )


if __name__ == "__main__":
    try:
        for name in ("flip", "no_mercy"):
            print(f"In {name} the simulator agrees with the engine on {check(name, 200):,} moves.")
    except Mismatch as mismatch:
        sys.exit(str(mismatch))
