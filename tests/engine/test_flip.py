from collections import Counter

import pytest

from bot.engine.deal import draw_for_dealer
from bot.engine.decks import DECKS
from bot.engine.position import BadPosition
from bot.engine.view import view
from tests.engine.playing import pick, played, result_of, sizes

FLIP = {"deck": "flip"}
OTHERS = ["Y2/T1 Y8/O2", "B2/O8 B3/V8"]


def after(first, top, *moves, others=OTHERS, rules=(), **position):
    return result_of([first, *others], top, *moves, rules=FLIP | dict(rules), **position)


@pytest.mark.parametrize(("side", "points"), [("light", 1280), ("dark", 1480)])
def test_each_side_has_two_of_every_coloured_face_and_four_of_each_wild(side, points):
    deck = DECKS["flip"][side]
    assert Counter(deck.ups(deck.cards)) == {code: 4 if face.wild else 2 for code, face in deck.faces.items()}
    assert (len(deck.cards), deck.points(deck.cards)) == (112, points)


def test_the_draw_for_dealer_goes_by_the_light_faces_and_shows_no_other():
    def stack(pile):
        pile[:] = ["RD1/P4", "R2/VD5", "Y1/W"]

    assert draw_for_dealer(3, stack, DECKS["flip"]["light"]) == (1, [{0: "RD1", 1: "R2", 2: "Y1"}])


def test_a_move_names_only_the_up_face_and_a_colour_of_that_side():
    result = after("W/P5 R1/P3", "R5/P2", "0 play R1/P3", "0 play P3", "0 play W P", "0 play W G")
    assert pick(result, "refused", "top") == ([0, 1, 2], "W/P5")


def test_when_the_player_of_a_flip_leaves_the_next_names_the_colour_and_takes_the_turn():
    result = after("RF/P8 G1/O5 G4/T9", "R3/WC", "0 play RF", "0 leave", "1 colour T")
    assert pick(result, "refused", "turn", "colour") == ([], 1, "T")


def test_while_the_colour_is_unnamed_a_catch_goes_on_but_no_jump_in():
    result = after("RF/P8 G1/O5", "R3/WC", "0 play RF", "1 play WC T", "2 catch", others=["Y6/WC", "B2/O8"])
    assert (result["refused"], sizes(result), result["turn"]) == ([1], [3, 1, 1], 0)


def test_naming_the_uncovered_colour_does_not_end_an_exposure():
    assert after("RF/P8 G1/O5", "R3/WC", "0 play RF", "0 colour T")["exposed"] == 0


def test_a_flip_that_jumps_in_names_an_uncovered_wild_and_play_goes_on_from_its_seat():
    table = {"others": ["RF/V3 Y8/O2 Y2/T1", "B2/O8"], "discard": "R3/WC", "rules": {"jump_in": True}}
    result = after("G1/O5", "RF/P8", "1 play RF", "1 colour O", **table)
    assert pick(result, "refused", "side", "turn") == ([], "dark", 2)


def test_a_last_flip_that_uncovers_a_wild_leaves_the_colour_unnamed():
    assert pick(after("RF/P8", "R3/WC", "0 play RF"), "winner", "colour", "scores") == (0, None, [19, 0, 0])


def test_a_last_wild_draw_colour_is_drawn_and_counts():
    result = after("R3/WC", "R5/P2", "0 play WC V", side="dark", draw="Y1/W G3/V2")
    assert pick(result, "scores", "until_colour") == ([61, 0, 0], False)


def test_a_bluffer_draws_until_the_colour_that_they_named():
    result = after("R3/WC R1/P3", "R5/P2", "0 play WC V", "1 challenge", side="dark", draw="G7/O6 G3/V2")
    assert (sizes(result), *pick(result, "turn", "colour", "until_colour")) == ([3, 2, 2], 1, "V", False)


def test_traditional_means_official_even_on_a_special_card():
    assert "1 challenge" in after("W2/O4 R1/P3", "RS/W", "0 play W2 G")["legal"]
    assert after("W2/O4 R1/P3", "RS/W", "0 play W2 G", rules={"wild_four": "free"})["turn"] == 2


def test_when_the_player_of_a_wild_draw_colour_leaves_it_is_drawn_at_once():
    result = after("R3/WC R1/P3", "R5/P2", "0 play WC V", "0 leave", side="dark", draw="G7/O6 G3/V2")
    assert (sizes(result), result["turn"]) == ([None, 4, 2], 2)


def test_a_leaver_takes_a_draw_until_a_colour_away_with_them():
    result = after("R3/WC R1/P3", "R5/P2", "0 play WC V", "1 leave", side="dark")
    assert pick(result, "turn", "until_colour", "legal") == (2, False, ["2 play V8", "2 draw"])


@pytest.mark.parametrize(
    ("stacking", "move", "answers"),
    [
        ("same", "0 play RD1", {"GD1", "BD1"}),
        ("any", "0 play RD1", {"GD1", "BD1", "W2"}),
        ("same", "0 play W2 G", {"W2"}),
        ("any", "0 play W2 G", {"W2", "GD1"}),
    ],
)
def test_draw_one_and_wild_draw_two_stack_as_draw_two_and_the_plus_four(stacking, move, answers):
    result = after(
        "RD1/P3 W2/O4", "R5/P2", move, others=["GD1/O6 BD1/P6 W2/O7"], rules={"stacking": stacking}
    )
    assert {move.split()[2] for move in result["legal"] if "play" in move} == answers


def test_wild_draw_colour_neither_answers_nor_is_answered():
    table = {"others": ["Y6/WC R2/VD5"], "side": "dark", "rules": {"stacking": "any", "forced_play": True}}
    assert after("Y3/PD5 R3/WC", "R5/P2", "0 play PD5", **table)["legal"] == ["1 play VD5", "1 draw"]
    assert after("Y3/PD5 R3/WC", "R5/P2", "0 play WC V", **table)["legal"] == ["1 draw", "1 challenge"]


def test_a_turned_draw_one_takes_one_card_and_a_turned_wild_draw_two_goes_under():
    result = after("R1/P3", "W2/O4", dealer=0, draw="GD1/O6")
    assert (sizes(result), *pick(result, "top", "turn", "piles")) == ([1, 3, 2], "GD1/O6", 2, [105, 1])


def test_after_a_turned_flip_the_first_player_names_the_colour_and_keeps_the_turn():
    assert pick(after("R1/P3", "GF/WC", "1 colour T", dealer=0), "turn", "colour") == (1, "T")


def test_time_counts_the_side_that_is_up():
    assert after("R1/P3", "R5/P2", "0 time", others=["Y8/P1"], side="dark")["scores"] == [0, 3]


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"side": "dark", "dealer": 0}, "light side up"),
        ({"draw": "R5"}, "unknown card 'R5'"),
        ({"discard": "R1/P3"}, "too many copies"),
        ({"side": "dark", "colour": "R"}, "P, T, O, V"),
    ],
)
def test_an_impossible_position_is_named(position, cause):
    with pytest.raises(BadPosition, match=cause):
        after("R1/P3", "Y1/W", **position)


def test_a_seat_sees_its_own_up_faces_the_others_down_faces_and_the_piles():
    hand, _ = played(["G1/O5 R1/P3", *OTHERS], "R5/P2", rules=FLIP, draw="R3/WC", discard="G7/O6")
    seen, public = view(hand, 0), view(hand)
    assert (seen.cards, seen.backs) == (("R1", "G1"), ((), ("T1", "O2"), ("O8", "V8")))
    assert (public.cards, public.backs, public.draw_back, public.discard) == ((), (), "WC", ("R5",))


def test_after_a_flip_the_history_no_longer_tells_what_a_seat_drew():
    table = {"rules": FLIP, "draw": "G7/O6", "turn": 1}

    def secrets(*moves):
        hand, history = played(["RF/P8 R1/P3", "Y2/T1"], "R5/P2", *moves, **table)
        return [event.secret for event in view(hand, 1, history).history if event.secret]

    assert (secrets("1 draw"), secrets("1 draw", "0 play RF")) == ([("G7",)], [])
