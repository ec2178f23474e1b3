from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.rules import Rules
from bot.engine.view import view
from bot.players import LEVELS, calls_uno, catch_delay, choose, jump_in, rank
from tests.players.situations import seen_after, unruly_states

STATES = [state for seed in range(60) for state in unruly_states(seed, every=20)]
every_level = pytest.mark.parametrize("level", LEVELS)
sound_levels = pytest.mark.parametrize("level", ["normal", "hard"])


def choices(level, seen, tries=10):
    return Counter(str(choose(level, seen, Random(seed))) for seed in range(tries))


@every_level
def test_a_computer_takes_over_any_seat_in_any_state_with_a_legal_move(level):
    for hand, history in STATES:
        for seat in hand.seats:
            seen = view(hand, seat, history)
            if seat == hand.turn:
                assert choose(level, seen, Random(0)) in seen.legal
            elif jump := jump_in(level, seen, Random(1)):
                assert jump[1] in seen.legal


@every_level
def test_every_legal_move_is_ranked_once_and_the_first_is_the_choice(level):
    for hand, history in STATES[::2]:
        seen = view(hand, hand.turn, history)
        moves, preferences = zip(*rank(level, seen, Random(3)), strict=True)
        assert Counter(moves) == Counter(seen.legal)
        assert list(preferences) == sorted(preferences, reverse=True)
        assert moves[0] == choose(level, seen, Random(3))


@sound_levels
def test_a_move_that_throws_a_won_hand_away_is_ranked_well_below_the_best(level):
    ranking = rank(level, seen_after(hands=["R5 RS", "B1"], top="R9"), Random(0))
    preference = {str(move): preference for move, preference in ranking}
    assert preference["0 play RS"] > max(preference["0 play R5"], preference["0 draw"]) + 1


def with_hidden_cards_shuffled(hand, history, rng):
    others = [seat for seat in hand.seats if seat != hand.turn]
    hidden = [*hand.draw, *(card for seat in others for card in hand.cards[seat])]
    rng.shuffle(hidden)
    cards = list(hand.cards)
    for seat in others:
        cards[seat] = tuple(hidden.pop() for _ in cards[seat])
    four = hand.four and replace(hand.four, held=("G0",), verdict=rng.choice(["held_colour", "no_colour"]))
    history = [e if e.seat == hand.turn else replace(e, secret=("B0",) * len(e.secret)) for e in history]
    return replace(hand, cards=tuple(cards), draw=tuple(hidden), four=four), history


def move_in(level, hand, history):
    return choose(level, view(hand, hand.turn, history), Random(7))


@every_level
def test_shuffling_the_hidden_cards_never_changes_the_move(level):
    for hand, history in STATES[::2]:
        shuffled = with_hidden_cards_shuffled(hand, history, Random(len(history)))
        assert move_in(level, *shuffled) == move_in(level, hand, history)


@sound_levels
def test_a_restart_changes_no_move_but_losing_the_history_would(level):
    states = STATES[1::3]
    moves = [move_in(level, *state) for state in states]
    loaded = msgspec.json.decode(msgspec.json.encode(states), type=list[tuple[Hand, list[Event]]])
    assert [move_in(level, *state) for state in reversed(loaded)] == moves[::-1]
    assert any(move_in(level, hand, []) != move for (hand, _), move in zip(states, moves, strict=True))


@every_level
@pytest.mark.parametrize("card", ["R5", "RS", "W", "W4"])
def test_a_last_card_that_fits_is_played(level, card):
    seen = seen_after(hands=[card, "B1 B2 B3"], top="R9")
    assert all(move.startswith("0 play") for move in choices(level, seen))


@sound_levels
def test_a_run_that_goes_out_is_started(level):
    seen = seen_after(hands=["R5 RS RD", "B1 B2 B3"], top="R9")
    assert choices(level, seen).keys() <= {"0 play RS", "0 play RD"}


@sound_levels
@pytest.mark.parametrize(("lacked", "other"), ["GB", "BG"])
def test_play_is_steered_to_the_colour_that_the_opponent_drew_on(level, lacked, other):
    hands = [f"{lacked}4 {lacked}5 {other}5 {lacked}1 {other}2", "Y4 Y5"]
    moves = ["1 draw", f"0 play {lacked}4", "1 play Y4", "0 draw", "1 play Y5"]
    seen = seen_after(*moves, hands=hands, top=f"{lacked}9", turn=1, draw="R7 R8")
    assert choices(level, seen).keys() == {f"0 play {lacked}5"}


@sound_levels
def test_a_seven_swaps_with_the_shortest_hand(level):
    hands = ["R7 B1 B2 G3 G4 Y5", "Y1 Y2 Y3 Y4 Y6", "G1", "G5 G6 G8 G9"]
    assert choices(level, seen_after(hands=hands, top="R9", rules=Rules(seven_zero=True))).keys() == {
        "0 play R7 2"
    }


@sound_levels
def test_a_long_hand_never_draws_with_a_card_to_play(level):
    seen = seen_after(hands=["R1 B1 B2 B3 BS BD G4 G5 W4", "Y1 Y2 Y3 Y4 Y5 Y6"], top="R9")
    assert "0 draw" not in choices(level, seen)


@every_level
def test_a_four_is_challenged_now_and_then(level):
    seen = seen_after("0 play W4 G", hands=["W4 R2 G3 G4 Y5", "B1 B2 B3"], top="R9")
    assert choices(level, seen, 100).keys() == {"1 challenge", "1 draw"}


@every_level
def test_a_four_is_bluffed_now_and_then(level):
    hands = [[own, other] for own in ("R1 W4 G5", "R1 W4 G5 G6 GS") for other in ("B1", "B1 B2 B3 B4")]
    views = [seen_after(hands=each, top="R9") for each in hands] * 25
    bluffed = [choose(level, seen, Random(seed)).card == "W4" for seed, seen in enumerate(views)]
    assert all(seen.bluff for seen in views)
    assert 0 < sum(bluffed) < len(bluffed) * 0.6


def test_easy_sometimes_forgets_uno_and_hard_never_does():
    rng = Random(0)
    calls = {level: sum(calls_uno(level, rng) for _ in range(500)) for level in LEVELS}
    assert 250 < calls["easy"] < calls["normal"] < calls["hard"] == 500


@every_level
def test_an_opponent_is_caught_after_their_two_seconds_and_a_partner_never(level):
    table = {"hands": ["R1 R2", "B1 B2", "G1 G2", "Y1 Y2"], "top": "R9", "rules": Rules(mode="pairs")}

    def delays(seat, *moves):
        seen = seen_after(*moves, seat=seat, **table)
        return {catch_delay(level, seen, Random(seed)) for seed in range(100)}

    assert None in delays(1, "0 play R1")
    caught = delays(1, "0 play R1") - {None}
    assert 2.2 <= min(caught) < max(caught) <= 3.8
    assert delays(2, "0 play R1") == delays(0, "0 play R1") == delays(1, "0 play R1", "0 uno") == {None}


@every_level
def test_a_jump_in_comes_after_a_human_delay(level):
    seen = seen_after(hands=["B1 B2", "G1 G2", "R9 Y2"], top="R9", seat=2, rules=Rules(jump_in=True))
    jumps = list(filter(None, (jump_in(level, seen, Random(seed)) for seed in range(20))))
    assert {str(move) for _, move in jumps} == {"2 play R9"}
    assert all(1 <= delay <= 3.5 for delay, _ in jumps)


@sound_levels
def test_no_jump_in_gives_away_the_shorter_hand(level):
    rules = Rules(jump_in=True, seven_zero=True)
    seen = seen_after(hands=["B1 B2 B3 B4", "R7 Y2"], top="R7", seat=1, rules=rules)
    assert not any(jump_in(level, seen, Random(seed)) for seed in range(20))
