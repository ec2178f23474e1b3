"""The computers with Flip and No Mercy."""

from collections import Counter
from random import Random

import pytest

from bot.engine.rules import Rules
from bot.engine.view import view
from bot.players import LEVELS, choose, jump_in, rank
from bot.simulate.games import Simulation, play_game
from bot.simulate.report import interval
from tests.players.situations import seen_after, unruly_states

FLIP, NO_MERCY = Rules(deck="flip"), Rules(deck="no_mercy")
other_decks = pytest.mark.parametrize("deck", ["flip", "no_mercy"])


def choices(*moves, **position):
    seen = seen_after(*moves, **position)
    return {str(choose("normal", seen, Random(seed))) for seed in range(10)}


@other_decks
def test_every_level_ranks_the_legal_moves_of_any_seat_in_any_state(deck):
    for hand, history in (state for seed in range(40) for state in unruly_states(seed, every=4, deck=deck)):
        seen, waiting = view(hand, hand.turn, history), view(hand, hand.after(hand.turn), history)
        for level in LEVELS:
            assert Counter(move for move, _ in rank(level, seen, Random(0))) == Counter(seen.legal)
            jump = jump_in(level, waiting, Random(1))
            assert jump is None or jump[1] in waiting.legal


@other_decks
@pytest.mark.slow
def test_hard_wins_most_hands_against_normal(deck):
    setup = Simulation(("hard", "normal"), Rules(target=0, deck=deck), 0)
    assert interval(sum(play_game(setup, number).winners == [0] for number in range(300)), 300)[0] > 0.56


@other_decks
def test_normal_wins_most_hands_against_random(deck):
    setup = Simulation(("normal", "random"), Rules(target=0, deck=deck), 0)
    assert interval(sum(play_game(setup, number).winners == [0] for number in range(200)), 200)[0] > 0.5


def test_a_match_goes_on_after_knock_outs_until_one_player_has_the_target():
    setup = Simulation(("easy", "rule", "random"), Rules(target=1000, deck="no_mercy"), 0, matches=True)
    games = [play_game(setup, number) for number in range(3)]
    assert all(len(game.winners) == 1 and game.hands > 1 for game in games)


def test_normal_flips_only_when_the_backs_that_it_sees_are_harmless():
    def move(other):
        return choices(hands=["RF/P8 R1/P3 G1/O5", other], top="R5/P2", rules=FLIP)

    assert (move("Y2/T1 Y6/OE"), move("Y2/T1 Y6/WC"), move("Y2/T1 Y7/O2")) == (
        {"0 play R1"},
        {"0 play R1"},
        {"0 play RF"},
    )


def test_of_two_players_normal_takes_the_stack_rather_than_reverse_it_onto_itself():
    table = {"top": "R5", "rules": NO_MERCY}
    assert choices("0 play RD4", hands=["RD4 R1 R2", "WR4 Y1 Y2"], **table) == {"1 draw"}
    assert "1 draw" not in choices("0 play RD4", hands=["RD4 R1 R2", "WR4 W6 Y1 Y2"], **table)


def test_on_a_roulette_normal_names_the_colour_that_it_has_seen_least():
    assert choices("0 play WX", hands=["WX R1 R2", "Y1 G1"], top="R5", rules=NO_MERCY) == {"1 colour B"}
