"""Random hands under random options, checked after every move."""

import itertools
import random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.engine.deal import deal
from bot.engine.hand import Hand
from bot.engine.legal import legal_moves
from bot.engine.moves import IllegalMove, Move, parse_move
from bot.engine.play import apply
from bot.engine.rules import Rules
from bot.engine.view import view

OPTIONS = {
    "mode": ["classic", "pairs", "elimination"],
    "wild_four": ["traditional", "official", "free"],
    "stacking": ["off", "same", "any"],
    "seven_zero": [False, True],
    "jump_in": [False, True],
    "draw_to_match": [False, True],
    "forced_play": [False, True],
    "uno_call": ["caught", "automatic", "off"],
}
any_rules = st.builds(
    Rules, target=st.sampled_from([0, 1, 500]), **{key: st.sampled_from(v) for key, v in OPTIONS.items()}
)


def over_random_hands(examples):
    seeded = settings(max_examples=examples, derandomize=True, database=None, deadline=None)
    return lambda test: seeded(given(any_rules, st.integers(0, 2**32))(test))


def all_legal(hand):
    return [move for seat in hand.seats for move in legal_moves(hand, seat)]


def states(rules, seed, limit=250):
    """Each state of one random hand, with its history. Some hands are greedy, to empty the piles."""
    rng = random.Random(seed)
    players = rng.choice([n for n in range(2, 11) if rules.seats(n)])
    hand, history = deal(rules, (0,) * players, rng.randrange(players), rng.shuffle)
    asides = ["uno", "catch"] * 8 + ["leave"] + ["advice"] * rng.choice([1, 1, 60])
    for _ in range(limit):
        yield hand, history
        if hand.winner is not None:
            return
        moves = all_legal(hand)
        move = rng.choice([move for move in moves if move.kind != "draw" or rng.random() < 0.2] or moves)
        if rng.random() < 0.2:
            move = Move(rng.randrange(players), rng.choice(asides))
        try:
            hand, events = apply(hand, move, rng.shuffle)
        except IllegalMove:
            assert move not in moves
        else:
            history = history + events


def test_every_combination_of_options_keeps_108_cards_and_a_legal_move():
    for seed, values in enumerate(itertools.product(*OPTIONS.values())):
        for hand, _ in states(Rules(**dict(zip(OPTIONS, values, strict=True))), seed, limit=30):
            assert hand.has_whole_deck()
            assert bool(legal_moves(hand, hand.turn)) == (hand.winner is None)


@over_random_hands(100)
def test_whole_hands_keep_108_cards_and_a_legal_move(rules, seed):
    for hand, _ in states(rules, seed):
        assert hand.has_whole_deck()
        assert bool(all_legal(hand)) == (hand.winner is None)
        assert hand.exposed is None or len(hand.cards[hand.exposed]) == 1


@over_random_hands(40)
def test_exactly_the_legal_moves_are_accepted_and_no_move_changes_the_old_state(rules, seed):
    rng = random.Random(seed)
    for hand, _ in states(rules, seed, limit=80):
        legal, saved = all_legal(hand), msgspec.json.encode(hand)
        assert len(set(legal)) == len(legal)
        seats = range(-1, len(hand.cards) + 1)
        tries = list(legal)
        for seat in (hand.turn, rng.choice(seats)):
            tries += [Move(seat, kind) for kind in ("draw", "pass", "challenge")]
            tries.append(Move(seat, "colour", colour=rng.choice([*hand.deck.colours, "W"])))
            for card in {*hand.held(seat % len(hand.cards))[:12], hand.top}:
                tries.append(Move(seat, "play", card))
                tries.append(Move(seat, "play", card, rng.choice(hand.deck.colours)))
                tries.append(Move(seat, "play", card, target=rng.choice(seats)))
        for move in tries:
            try:
                apply(hand, move, rng.shuffle)
            except IllegalMove:
                assert move not in legal
            else:
                assert move in legal
                assert parse_move(str(move)) == move
        assert msgspec.json.encode(hand) == saved


@over_random_hands(50)
def test_a_state_survives_saving_and_loading(rules, seed):
    for hand, _ in states(rules, seed):
        assert msgspec.json.decode(msgspec.json.encode(hand), type=Hand) == hand


def scrambled(hand, history, viewer, rng):
    """The same hand, with every card that the viewer cannot see somewhere else."""
    others = [seat for seat in hand.seats if seat != viewer]
    hidden = [*hand.draw, *(card for seat in others for card in hand.cards[seat])]
    rng.shuffle(hidden)
    cards = list(hand.cards)
    for seat in others:
        cards[seat] = tuple(hidden.pop() for _ in cards[seat])
    drawn = hand.drawn if hand.drawn is None or hand.turn == viewer else cards[hand.turn][-1]
    four = hand.four and replace(hand.four, held=("G0",), verdict=rng.choice(["held_colour", "no_colour"]))
    history = [e if e.seat == viewer else replace(e, secret=("B0",) * len(e.secret)) for e in history]
    return replace(hand, cards=tuple(cards), draw=tuple(hidden), drawn=drawn, four=four), history


@over_random_hands(50)
def test_a_view_does_not_change_when_the_cards_hidden_from_it_are_shuffled(rules, seed):
    rng = random.Random(seed)
    for hand, history in states(rules, seed, limit=100):
        if hand.winner is None:
            for viewer in (None, hand.turn, rng.choice(hand.seats)):
                other, other_history = scrambled(hand, history, viewer, rng)
                assert view(other, viewer, other_history) == view(hand, viewer, history)
