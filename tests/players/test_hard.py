"""The parts of the hard player: its memory, its features and its network."""

import shutil
from random import Random

import pytest

from bot.engine.decks import DECKS
from bot.engine.rules import Rules
from bot.engine.view import view
from bot.players.cardsets import EVERY, FACE, SUITS, WILD_CARDS
from bot.players.deck_features import DeckFeatures
from bot.players.features import LARGEST, StandardFeatures
from bot.players.hard import NETWORKS, layers_of
from bot.players.history import REMEMBERED_EVENTS
from bot.players.memory import guess_hands
from bot.players.network import INPUT_BITS, WEIGHT_BITS
from bot.players.outcomes import left_after
from tests.players.situations import seen_after, unruly_states
from training import check_decks
from training.check import check

RED, YELLOW = SUITS[:2]
every_deck = pytest.mark.parametrize("deck", list(DECKS))


def test_a_seat_that_drew_on_a_colour_lacks_it_until_it_takes_more_cards():
    table = {"hands": ["RD R2 R3", "B1 B2"], "top": "R9", "turn": 1, "draw": "G1 G2 G3"}
    guess = guess_hands(seen_after("1 draw", **table))[1]
    assert guess.lacks(RED | WILD_CARDS | FACE["B9"], EVERY) == 1
    assert guess.lacks(YELLOW, EVERY) < 0.5
    assert guess_hands(seen_after("1 draw", "0 play RD", **table))[1].lacks(RED, EVERY) == pytest.approx(
        (83 / 108) ** 2
    )


def test_a_draw_by_choice_is_found_out():
    seen = seen_after(
        "1 draw", "0 play R2", "1 play R5", hands=["R2 R3", "R5 R6"], top="R9", turn=1, draw="G1"
    )
    guess = guess_hands(seen)[1]
    assert guess.surprises == 1
    # Either card may be red again, but still no wild and no 9 of another colour.
    assert guess.lacks(RED, EVERY) == pytest.approx((1 - 25 / (108 - 8 - 6)) ** 2)


def test_what_is_known_of_a_hand_goes_with_it_in_a_swap():
    table = {"hands": ["R7 R2 R3", "G5 G6", "B1 B2"], "top": "R9", "turn": 2, "draw": "G1"}
    guesses = guess_hands(seen_after("2 draw", "0 play R7 2", rules=Rules(seven_zero=True), **table))
    assert [guesses[seat].lacks(RED, EVERY) == 1 for seat in range(3)] == [True, False, False]


def test_the_cards_shown_to_a_challenger_are_remembered_by_them_alone():
    table = {"hands": ["W4 G3 G4", "B1 B2", "B3 B4"], "top": "R9"}
    known = [guess_hands(seen_after("0 play W4 G", "1 challenge", seat=seat, **table))[0] for seat in (1, 2)]
    assert [guess.could_be for guess in known] == [[FACE["G3"], FACE["G4"]], [EVERY, EVERY]]


def test_memory_keeps_count_of_every_hand_however_long_the_history():
    longest = 0
    for seed in range(100, 140):
        for hand, history in unruly_states(seed, every=30):
            guesses = guess_hands(view(hand, None, history))
            sizes = {seat: (len(guess.could_be), len(guess.suits)) for seat, guess in guesses.items()}
            assert sizes == {seat: (len(hand.cards[seat]),) * 2 for seat in hand.seats}
            longest = max(longest, len(history))
    assert longest > REMEMBERED_EVENTS


@every_deck
def test_features_stay_within_the_range_that_the_network_has_room_for(deck):
    for seed in range(200, 230):
        for hand, history in unruly_states(seed, every=30, deck=deck):
            seen = view(hand, hand.turn, history)
            features = StandardFeatures(seen) if deck == "standard" else DeckFeatures(seen)
            for move in seen.legal:
                row = features.table() + features.after(move, left_after(seen.deck, move.card, seen.cards))
                assert max(map(abs, row)) <= LARGEST


def by_floats(layers, inputs):
    for layer in layers:
        sums = [
            bias / 2**INPUT_BITS + sum(x * weight for x, weight in zip(inputs, column, strict=True))
            for bias, column in zip(layer.biases, zip(*layer.weights, strict=True), strict=True)
        ]
        inputs = [max(0, each / 2**WEIGHT_BITS) for each in sums]
    return sums[0] / 2**WEIGHT_BITS


@every_deck
def test_the_packed_network_agrees_with_plain_arithmetic_even_on_extreme_inputs(deck):
    rng, layers = Random(0), layers_of(deck)
    rows = [[rng.uniform(-1, LARGEST) for _ in layers[0].weights] for _ in range(5)]
    rows += [[LARGEST if row[unit] > 0 else -LARGEST for row in layers[0].weights] for unit in range(20)]
    for row in rows:
        assert NETWORKS[deck].scores(row[:30], [row[30:]]) == [
            pytest.approx(by_floats(layers, row), rel=0.005, abs=0.05)
        ]


@pytest.mark.skipif(not shutil.which("cc"), reason="the training simulator needs a C compiler")
def test_the_training_simulator_has_the_same_moves_and_features_as_the_bot():
    assert check(hands=6) > 500


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("cc"), reason="the training simulator needs a C compiler")
@pytest.mark.parametrize("deck", ["flip", "no_mercy"])
def test_so_has_the_simulator_of_the_other_decks(deck):
    assert check_decks.check(deck, hands=20) > 2000
