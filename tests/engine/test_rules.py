"""Corners of the rules that the worked cases leave out."""

import random

import pytest

from bot.engine.blocking import blocked
from bot.engine.deal import deal, draw_for_dealer
from bot.engine.decks import STANDARD
from bot.engine.effects import lost_turns
from bot.engine.moves import parse_move
from bot.engine.play import apply
from bot.engine.position import BadPosition, read_position, set_up
from bot.engine.rules import Rules
from bot.engine.view import view
from tests.engine.playing import played, result_of, sizes


def after(hands, top, *moves, draw="Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8", **position):
    return result_of(hands, top, *moves, draw=draw, **position)


def test_a_plus_four_does_not_match_a_four():
    assert after(["R4 B1", "G1"], "W4", colour="G")["legal"] == ["0 draw"]


def test_a_last_reverse_changes_the_direction():
    assert after(["RR", "G1", "G2"], "R9", "0 play RR")["direction"] == -1


def test_a_reverse_skips_once_only_two_are_left():
    assert after(["RR R1 R2", "G1", "G2"], "R9", "2 leave", "0 play RR")["turn"] == 0


def test_a_challenge_cancels_a_call_made_beforehand():
    result = after(["W4 R2 G3", "G1 G2"], "R9", "0 play W4 G", "1 uno", "1 challenge", "1 play G1")
    assert (result["refused"], result["exposed"]) == ([], 1)


def test_naming_the_first_colour_keeps_a_call():
    result = after(["R1 R2", "G1"], "W", "0 uno", "0 colour R", "0 play R1", dealer=1)
    assert (result["refused"], result["exposed"]) == ([], None)


def test_one_players_call_does_not_cover_anothers_jump_in():
    result = after(["R1 R2", "R9 G1"], "R9", "0 uno", "1 play R9", rules={"jump_in": True})
    assert result["exposed"] == 1


def test_a_player_deciding_on_a_drawn_card_cannot_jump_in():
    result = after(["R9 G1", "B1"], "R9", "0 draw", "0 play R9", draw="R1", rules={"jump_in": True})
    assert result["refused"] == [1]


def test_advice_ends_exposure_and_leaves_a_drawn_card_open():
    assert after(["R1 R2", "G1"], "R9", "0 play R1", "0 advice")["exposed"] is None
    assert after(["G1 G2", "B1"], "R9", "0 draw", "0 advice", draw="R1")["legal"] == ["0 play R1", "0 pass"]


def test_with_calls_off_nobody_is_exposed():
    result = after(["R1 R2", "G1"], "R9", "0 uno", "0 play R1", "1 catch", rules={"uno_call": "off"})
    assert (result["refused"], result["exposed"]) == ([0, 2], None)


def test_the_victim_draws_at_once_when_the_player_of_a_plus_four_leaves():
    result = after(["W4 R2 G3", "B1", "B2"], "R9", "0 play W4 G", "0 leave")
    assert (sizes(result), result["turn"]) == ([None, 5, 1], 2)


def test_a_victim_who_can_stack_keeps_the_choice_when_the_player_of_a_plus_four_leaves():
    result = after(["W4 R2 G3", "GD B1", "B2"], "R9", "0 play W4 G", "0 leave", rules={"stacking": "any"})
    assert result["legal"] == ["1 play GD", "1 draw"]


def test_a_last_stacked_card_passes_on_the_whole_sum():
    result = after(["RD R1", "GD", "BD"], "R9", "0 play RD", "1 play GD", rules={"stacking": "same"})
    assert (sizes(result), result["winner"]) == ([1, 0, 5], 1)


def test_a_last_seven_names_nobody():
    result = after(["R7", "G1"], "R9", "0 play R7 1", "0 play R7", rules={"seven_zero": True})
    assert (result["refused"], result["winner"]) == ([0], 0)


@pytest.mark.parametrize(("mode", "scores"), [("classic", [0, 0, 52]), ("elimination", [0, 0, 0])])
def test_the_last_player_left_wins_the_match(mode, scores):
    result = after(["R9", "W G2", "B1"], "R1", "0 leave", "1 leave", rules={"mode": mode})
    assert (result["scores"], result["champions"], result["eliminated"]) == (scores, [2], [])


def test_an_unreadable_move_is_only_refused():
    assert after(["R1 R2", "G1"], "R9", "", 5, "x draw", "0 play", "٠ draw", "9 draw")["refused"] == [
        *range(6)
    ]


def test_a_recorded_reshuffle_is_followed_and_a_wrong_one_is_named():
    position = {"draw": "", "rest": 2}
    moves = ("0 play R1", "1 play R2", "2 play R3", "0 draw")
    hands = ["R1 G5", "R2 G6", "R3"]
    assert after(hands, "R9", *moves, reshuffles=["R2 R9 R1"], **position)["hands"][0] == "R2 G5"
    with pytest.raises(BadPosition, match="reshuffle 1"):
        after(hands, "R9", *moves, reshuffles=["R2 R9"], **position)


def test_only_the_challenger_is_shown_the_hand_as_it_was():
    hand, history = set_up(read_position('{"hands": ["W4 R2", "B1", "B2"], "top": "R9"}')), []
    assert view(hand, 0).bluff
    for move in ("0 play W4 G", "2 catch", "1 challenge"):
        hand, events = apply(hand, parse_move(move), random.shuffle)
        history += events
    shown = [
        next(event.secret for event in view(hand, seat, history).history if event.kind == "challenge")
        for seat in (None, 0, 1, 2)
    ]
    assert shown == [(), (), ("R2",), ()]


def test_special_cards_count_nothing_in_the_draw_for_dealer_and_ties_draw_again():
    decks = [["R8", "W4", "G8"], ["B0", "Y1"]]

    def stack(deck):
        deck[:] = decks.pop(0)

    assert draw_for_dealer(3, stack, STANDARD) == (2, [{0: "R8", 1: "W4", 2: "G8"}, {0: "B0", 2: "Y1"}])


def test_everyone_is_dealt_seven_cards():
    hand, _ = deal(Rules(), (0,) * 10, 0, lambda deck: None)
    assert [len(cards) for cards in hand.cards] == [7] * 10


@pytest.mark.parametrize("line", ["```", "```json", ' ```{"hands": ["R1", "G1"], "top": "R9"}```', b"`{}`"])
def test_a_markdown_fence_is_named(line):
    with pytest.raises(BadPosition, match="Markdown code fence"):
        read_position(line)


def test_the_unnamed_cards_lie_between_the_discards_named_and_the_top():
    hand, _ = played(["R1", "G1"], "R9", discard="B1 B2", rest="discard")
    assert (hand.discard[:2], hand.top, len(hand.discard)) == (("B1", "B2"), "R9", 106)


@pytest.mark.parametrize(("card", "lost"), [("R1", set()), ("RS", {2}), ("RD", {2}), ("RE", {0, 2})])
def test_who_loses_a_turn_to_a_card(card, lost):
    hands, moves = ["G1", f"{card} B1", "G2", "G3"], ("3 leave", f"1 play {card}")
    assert lost_turns(*played(hands, "R9", *moves, turn=1, rules={"deck": "no_mercy"})) == lost


def test_time_is_an_event_before_the_win():
    _, history = played(["R9", "G1"], "R5", "0 time")
    assert [(event.kind, event.seat) for event in history] == [("time", 0), ("win", 1)]


def test_at_time_a_full_tie_goes_to_the_seat_on_turn_and_then_follows_the_play():
    hands = ["R5", "G5", "B9", "Y5"]
    assert after(hands, "R1", "0 time", turn=1)["winner"] == 1
    assert after(hands, "R1", "0 time", turn=2)["winner"] == 3
    assert after(hands, "R1", "0 time", turn=2, direction=-1)["winner"] == 1


def test_at_time_partners_score_together_and_a_leaver_cannot_call_it():
    assert after(["R1", "G5", "W", "Y5"], "R9", "3 time", rules={"mode": "pairs"})["scores"] == [10, 0, 10, 0]
    assert after(["R1", "G5", "B2"], "R9", "0 leave", "0 time", "1 time")["refused"] == [1]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([], False),
        (["0 draw", "1 draw"], False),
        (["0 draw", "1 draw", "2 draw"], True),
        (["0 draw", "1 uno", "0 advice", "1 draw", "2 draw"], True),
        (["0 draw", "1 draw", "2 leave"], False),
        (["0 draw", "1 draw", "2 draw", "0 time"], False),
        (["0 play R1", "1 draw", "1 pass", "2 draw", "0 draw"], False),
        (["0 play R1", "1 draw", "1 pass", "2 draw", "0 draw", "1 draw"], True),
    ],
)
def test_a_hand_is_blocked_once_every_seat_in_a_row_has_drawn_nothing(moves, expected):
    assert blocked(*played(["R1 G1 G2", "B1 B2", "Y1"], "R9", *moves, rest=2)) == expected
