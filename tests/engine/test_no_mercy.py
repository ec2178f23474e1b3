import itertools

import pytest

from bot.engine.decks import DECKS
from bot.engine.position import BadPosition
from bot.engine.view import view
from tests.engine.playing import pick, played, result_of, sizes

NO_MERCY = {"deck": "no_mercy"}
_FILLERS = [colour + digit for colour in "GB" for digit in "1234689"] * 2


def full(size):
    return " ".join(_FILLERS[:size])


def after(hands, *moves, top="R5", rules=(), **position):
    return result_of(hands, top, *moves, rules=NO_MERCY | dict(rules), **position)


def test_the_deck_has_168_cards():
    deck = DECKS["no_mercy"]["light"]
    assert (len(deck.cards), len(deck.wilds), deck.points(deck.cards)) == (168, 4, 360 + 64 * 20 + 24 * 50)


def test_the_options_that_it_ignores_change_nothing():
    hands, moves = ["W6 R7 R1", "RD W10 Y2", "Y3"], ["0 play W6 R", "1 draw", "2 draw"]
    values = (["official", "free"], ["same", "any"], [True], [True], [True])
    for chosen in itertools.product(*values):
        rules = dict(zip(DECKS["no_mercy"]["light"].ignores, chosen, strict=True))
        assert after(hands, *moves, rules=rules) == after(hands, *moves) | {"out": []}


def test_a_seven_swaps_and_a_zero_passes_the_hands_on():
    assert after(["R7 R1", "Y1 Y2", "Y3"], "0 play R7", "0 play R7 2")["hands"] == ["Y3", "Y1 Y2", "R1"]
    assert after(["R0 R1", "Y1 Y2", "Y3"], "0 play R0")["hands"] == ["Y3", "R1", "Y1 Y2"]


def test_a_draw_four_does_not_match_a_draw_two_or_a_four():
    assert after(["GD G4 GD4", "Y1"], top="RD4")["legal"] == ["0 play GD4", "0 draw"]


def test_with_two_players_an_unanswered_wild_reverse_draw_four_costs_its_player_the_whole_stack():
    result = after(["RD4 R1 R2", "WR4 Y1"], "0 play RD4", "1 play WR4 G")
    assert (sizes(result), *pick(result, "turn", "direction", "exposed")) == ([2, 9], 0, -1, None)


def test_a_last_wild_reverse_draw_four_reverses_and_a_last_roulette_names_no_colour():
    assert pick(after(["WR4", "Y1"], "0 play WR4 G"), "direction", "scores") == (-1, [1, 0])
    assert pick(after(["WX", "Y1"], "0 play WX"), "colour", "until_colour", "winner") == (None, False, 0)


def test_a_roulette_cannot_be_answered_and_its_colour_counts_as_a_draw():
    result = after(["WX R1", "W10 WX", "Y1"], "0 play WX")
    assert pick(result, "exposed", "until_colour", "legal") == (0, True, [f"1 colour {c}" for c in "RYGB"])
    assert after(["WX R1", "W10 WX", "Y1"], "0 play WX", "1 colour R")["exposed"] is None


@pytest.mark.parametrize("out", ["1 leave", "1 advice"])
def test_if_a_roulettes_victim_is_out_first_the_next_player_names_the_colour_and_plays(out):
    result = after(["WX R1 R2", full(22), "Y1 Y2"], "0 play WX", out, "2 colour Y")
    assert (sizes(result), *pick(result, "turn", "until_colour")) == ([2, None, 2], 2, False)


def test_a_roulette_that_knocks_out_stops_at_25_and_its_colour_stands():
    result = after(["WX R1 R2", full(23), "Y1"], "0 play WX", "1 colour Y", draw="R3 R4 Y5")
    assert pick(result, "aside", "colour", "turn") == (25, "Y", 2)


def test_everyone_sees_a_roulettes_cards_and_those_under_a_discard_all():
    moves = ("0 play RA", "1 play WX", "0 colour B")
    hand, history = played(["RA R2 R1 G1 G2", "WX Y1 Y2"], "R5", *moves, rules=NO_MERCY, draw="W6 B4")
    shown = [(event.kind, event.shown) for event in view(hand, None, history).history if event.shown]
    assert shown == [("discard_all", ("R1", "R2")), ("roulette", ("W6", "B4"))]


def test_discard_all_can_win_and_can_expose():
    assert after(["RA R7 RD", "Y1"], "0 play RA")["winner"] == 0
    assert after(["RA R7 RD G1", "Y1"], "0 play RA")["exposed"] == 0
    assert after(["Y1", "RA R7 G1"], "1 play RA", top="RA", rules={"jump_in": True})["exposed"] == 1


@pytest.mark.parametrize(("cards", "refused"), [("GA G1 R1", []), ("GA G1 G2", [0]), ("GA R1 R2", [0])])
def test_a_call_ahead_needs_a_discard_all_that_would_leave_one_card_playable_or_not(cards, refused):
    assert after([cards, "Y1"], "0 uno")["refused"] == refused


def test_a_knock_out_off_turn_leaves_the_turn_and_refuses_every_later_move_of_that_seat():
    result = after(["R1", "Y1", full(21)], "2 advice", "2 leave", "2 time", "2 advice")
    assert pick(result, "turn", "knocked_out", "refused") == (0, [2], [1, 2, 3])


def test_after_a_knock_out_the_last_two_play_by_the_two_player_rules():
    assert after(["RR R1 R2", "Y1", full(21)], "2 advice", "0 play RR")["turn"] == 0


def test_no_reshuffle_comes_for_cards_that_a_knocked_out_player_never_draws():
    result = after(["W10 R1 R2", full(24), "Y1"], "0 play W10 R", draw="Y2", rest="discard")
    assert pick(result, "aside", "piles") == (25, [0, 140])


@pytest.mark.parametrize("end", ["0 play R1", "0 time", "1 leave"])
def test_a_knock_out_is_worth_250_however_the_hand_ends(end):
    assert pick(after(["R1", "Y9", full(21)], "2 advice", end), "scores", "champions") == ([259, 0, 0], [])


def test_leaving_wins_the_match_outright_only_with_nobody_knocked_out():
    assert after(["R1", "Y9"], "1 leave")["champions"] == [0]
    assert pick(after(["R1", "Y9", full(21)], "1 leave", "2 advice"), "scores", "champions") == (
        [250, 0, 0],
        [],
    )


def test_forced_play_and_jump_in_still_apply():
    result = after(["R1 G1", "R5 Y1"], rules={"forced_play": True, "jump_in": True})
    assert result["legal"] == ["0 play R1", "1 play R5"]


@pytest.mark.parametrize(
    ("hands", "position", "cause"),
    [
        (["R1", "R2"], {"rules": {"mode": "elimination"}}, "not played in elimination"),
        ([f"Y{n}" for n in range(7)], {}, "2 to 6 players"),
        (["R1", full(25)], {}, "25 knock a player out"),
        (["R1", "R2"], {"rest": 1}, "25 knock a player out"),
        (["R1", "R2"], {"side": "light"}, "has only one"),
        (["R1", "R2"], {"top": "RS", "dealer": 0, "draw": "W6", "rest": "discard"}, "no card that can start"),
        (["R1", "W"], {}, "unknown card 'W'"),
    ],
)
def test_an_impossible_position_is_named(hands, position, cause):
    with pytest.raises(BadPosition, match=cause):
        after(hands, **position)
