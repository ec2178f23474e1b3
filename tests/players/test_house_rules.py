"""Computers, hints and reviews under `multiples`, `play_on` and `hand_size`."""

from collections import Counter
from random import Random

import pytest

from bot.engine.decks import DECKS
from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.engine.view import view
from bot.players import LEVELS, Reason, choose, hint, jump_in, rank, review
from bot.players.memory import guess_hands
from tests.players.recorded import as_level, at_random, line_of, recorded
from tests.players.situations import seen_after, unruly_states

MULTIPLES, PLAY_ON = Rules(multiples=True), Rules(target=0, play_on=True)
LONG = "B1 B2 B3 B4 B6 B7"


@pytest.mark.parametrize("deck", DECKS)
def test_every_level_ranks_the_legal_moves_in_any_state(deck):
    met = set()
    for seed in range(25):
        for hand, history in unruly_states(seed, every=8, deck=deck, house=True):
            seen, waiting = view(hand, hand.turn, history), view(hand, hand.after(hand.turn), history)
            met |= {name for name in ("in_run", "out") if getattr(hand, name)}
            for level in LEVELS:
                assert Counter(move for move, _ in rank(level, seen, Random(0))) == Counter(seen.legal)
                jump = jump_in(level, waiting, Random(1))
                assert jump is None or jump[1] in waiting.legal
    assert met == ({"in_run", "out"} if deck == "standard" else {"in_run"})


@pytest.mark.parametrize("level", LEVELS)
def test_a_run_is_played_on(level):
    seen = seen_after("0 play R5", hands=["R5 Y5 R1 R2", LONG], top="R9", rules=MULTIPLES)
    assert {str(choose(level, seen, Random(seed))) for seed in range(10)} == {"0 play Y5"}


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("kept", "other"), ["GY", "YG"])
def test_a_run_ends_on_the_colour_that_is_kept(level, kept, other):
    hands = [f"R5 Y5 G5 {kept}1 {kept}2 {kept}3", LONG]
    seen = seen_after("0 play R5", hands=hands, top="R9", rules=MULTIPLES)
    assert str(choose(level, seen, Random(0))) == f"0 play {other}5"


def test_a_hint_says_that_a_card_opens_a_run():
    given = hint(seen_after(hands=["R5 Y5 G5 R1 G2", LONG], top="R9", rules=MULTIPLES))
    assert (str(given.move), given.reason) == ("0 play R5", Reason("runs_on", 2))


def test_a_run_is_one_turn_and_breaking_it_off_is_faulted():
    moves = ("0 play R5", "0 play Y5", "0 pass")
    table = Position(hands=("R5 Y5 G5 G1", LONG), top="R9", rules=MULTIPLES, moves=moves)
    [lesson] = review(line_of(table), 0).lessons
    assert (lesson.turn, str(lesson.made), str(lesson.preferred)) == (1, "0 pass", "0 play G5")


def test_only_the_first_to_go_out_is_told_that_it_wins():
    table = {"hands": ["R1", "R2", LONG, "G1 G2"], "top": "R9", "rules": PLAY_ON}
    assert hint(seen_after(**table)).reason == Reason("goes_out")
    assert hint(seen_after("0 play R1", **table)).reason == Reason("takes_place")


def test_a_seat_that_went_out_is_forgotten():
    seen = seen_after("0 play R1", hands=["R1", "R2 R3", LONG], top="R9", rules=PLAY_ON)
    assert guess_hands(seen).keys() == {1, 2}


def test_a_run_that_goes_out_is_not_faulted_though_the_others_play_on():
    moves = ("0 play R1", "1 play W Y", "2 draw", "3 draw", "1 play W B", "2 play B1", "3 draw")
    table = Position(
        hands=("R1", "W W", LONG, "G1 G2"), top="R9", draw="G3 G4 G6", rules=PLAY_ON, moves=moves
    )
    assert all(lesson.turn == 1 for lesson in review(line_of(table), 1).lessons)
    assert review(line_of(table), 1).weighed == 2


@pytest.mark.parametrize("deck", DECKS)
def test_hard_is_never_faulted(deck):
    for seed, size in enumerate((3, 10)):
        rules = Rules(target=0, deck=deck, multiples=True, play_on=True, hand_size=size)
        position, _ = recorded(seed, rules, [as_level("hard"), at_random, at_random])
        assert review(line_of(position), 0).lessons == ()
