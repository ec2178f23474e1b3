"""A hint is the move of `hard`, with a reason that the engine itself bears out."""

import random
from collections import Counter
from typing import get_args

import pytest
from msgspec.structs import replace

from bot.engine.legal import legal_moves
from bot.engine.moves import Move
from bot.engine.play import apply
from bot.engine.rules import Rules
from bot.engine.view import view
from bot.players import Reason, choose, hint
from bot.players.reasons import ReasonKind, reason_for
from tests.players.situations import seen_after, unruly_states

NO_MERCY = Rules(deck="no_mercy")
LONG = "B1 B2 B3 B4 B5 B6"


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        ({"hands": ("G1 G2", LONG)}, "0 draw", Reason("only_move")),
        ({"hands": ("R1", LONG)}, "0 play R1", Reason("goes_out")),
        ({"hands": ("R1 G2 Y3", LONG)}, "0 play R1", Reason("only_card")),
        ({"hands": ("R1 G9 G2 G3 G4", LONG)}, "0 play G9", Reason("longest", 3, colour="G")),
        ({"hands": ("R1 W G2 Y3 B4", LONG, "Y1 Y2 Y4 Y5")}, "0 play R1", Reason("saves", card="W")),
        ({"hands": ("R1 RD R3 G2", "B1")}, "0 play RD", Reason("hits", 1, 1)),
        (
            {"hands": ("R7 R1 G2 G3 G4", LONG, "Y1"), "rules": Rules(seven_zero=True)},
            "0 play R7 2",
            Reason("swaps", 1, 2),
        ),
        ({"hands": ("RA R1 R2 R3 G1", LONG), "rules": NO_MERCY}, "0 play RA", Reason("discards", 4)),
    ],
)
def test_a_hint_names_the_move_and_why(position, move, reason):
    given = hint(seen_after(top="R9", **position))
    assert (str(given.move), given.reason) == (move, reason)


def test_a_stack_is_passed_on():
    seen = seen_after("0 play RD", hands=("RD G1 G2", "BD B1 B2"), top="R9", rules=Rules(stacking="same"))
    assert hint(seen) == (Move(1, "play", "BD"), Reason("passes_on", 2))


def test_a_wild_names_the_colour_that_the_next_player_drew_on():
    seen = seen_after("1 draw", hands=("W G1 Y1", "B1"), top="G9", turn=1, draw="B2")
    assert reason_for(seen, Move(0, "play", "W", "G"), [Move(0, "play", "W", "Y")]) == (
        "lacked",
        0,
        1,
        "G",
        None,
    )


def test_a_jump_in_is_urged_unless_it_gives_away_the_shorter_hand():
    table = {"hands": (LONG, "Y1 Y2 Y3 Y4", "R7 G1"), "top": "R7", "seat": 2}
    assert hint(seen_after(**table, rules=Rules(jump_in=True))) == (Move(2, "play", "R7"), Reason("jumps_in"))
    assert hint(seen_after(**table, rules=Rules(jump_in=True, seven_zero=True))) == (
        None,
        Reason("stays_out"),
    )


def test_hard_makes_the_hinted_move_most_often_even_where_it_gambles():
    gambles = 0
    for seed in range(6):
        for hand, history in unruly_states(seed, every=3, limit=80):
            seen = view(hand, hand.turn, history)
            gamble = seen.bluff or seen.challengeable is not None
            rng, gambles = random.Random(seed), gambles + gamble
            made = Counter(choose("hard", seen, rng) for _ in range(30 if gamble else 1))
            assert made[hint(seen).move] >= made.total() / 3
            assert hint(seen) == hint(view(hand, hand.turn, history))
    assert gambles > 1


def bears_out(hand, history, move, reason):
    """Judged by making the move on the whole hand, and not by the coach's own reckoning."""
    seat, deck, n = move.seat, hand.deck, reason.cards
    after, events = apply(hand, move, random.Random(0).shuffle)
    held, kept, legal = hand.held(seat), after.held(seat), legal_moves(hand, seat)
    colours = Counter(deck.face(card).colour for card in kept if card not in deck.wilds)
    holds = reason.seat is not None and len(hand.held(reason.seat)) == n

    def playing(card):
        return [apply(hand, m, random.Random(0).shuffle)[0] for m in legal if m.card == card]

    def hit(victim):
        struck = any(e.seat == victim and e.kind in ("skipped", "take") for e in events)
        return struck or (after.turn == victim and (after.owed or after.until_colour))

    match reason.kind:
        case "only_move":
            return legal == [move] and seat == hand.turn
        case "only_card":
            return {m.card for m in legal} - {None} == {move.card}
        case "goes_out":
            return after.winner == seat or after.out == (seat,)
        case "takes_place":
            return seat in after.out[1:]
        case "runs_on":
            return after.in_run and sum(card in deck.of_same_number[move.card] for card in kept) == n
        case "jumps_in":
            return events[0].kind == "jump"
        case "passes_on":
            return n == hand.owed > 0 and any(hit(other) for other in hand.seats if other != seat)
        case "suspects":
            return holds and events[0].kind == "challenge" and events[0].other == reason.seat
        case "no_risk":
            return move.kind == "draw" and Move(seat, "challenge") in legal
        case "spares_self":
            again = (other for other in playing(reason.card) if other.turn == seat and other.owed)
            return any(again) or all(len(other.held(seat)) != len(held) - 1 for other in playing(reason.card))
        case "soonest":
            seen = Counter(deck.face(card).colour for card in hand.discard + held)
            return move.colour == reason.colour and all(seen[move.colour] <= seen[c] for c in deck.colours)
        case "swaps":
            return kept == hand.held(reason.seat) and len(kept) == n < len(held) - 1
        case "keeps_hand":
            return any(len(other.held(seat)) >= len(held) for other in playing(reason.card))
        case "discards":
            return len(held) - len(kept) == n
        case "knocks_out":
            owing = after.turn == reason.seat and n + after.owed >= deck.knock_out
            return holds and (owing or reason.seat in after.knocked_out)
        case "hits":
            return holds and hit(reason.seat) and reason.seat != hand.rules.partner(seat, len(hand.cards))
        case "turns_away":
            return holds and hand.after(seat) == reason.seat and len(hand.held(after.turn)) > n
        case "plays_again":
            return after.turn == seat
        case "lacked":
            draws = [e for e in history if e.kind == "draw" and e.seat == reason.seat]
            return after.turn == reason.seat and draws[-1].colour == after.colour == reason.colour
        case "longest" | "follows":
            own = colours.pop(after.colour)
            most = own > max(colours.values(), default=0)
            return not after.in_run and (own, after.colour, most) == (
                n,
                reason.colour,
                reason.kind == "longest",
            )
        case "honest":
            return all(other.four is None or "held" in other.four.verdict for other in playing(reason.card))
        case "saves":
            return reason.card in deck.ups(kept) and playing(reason.card)
        case "points":
            shed = deck.points(held) - deck.points(kept)
            return shed > deck.face(reason.card).points and playing(reason.card)
        case "sheds":
            return len(kept) == n < len(held)
        case "judgement":
            return len(legal) > 1


def reasons_checked(seeds):
    kinds, rng = set(), random.Random(0)
    for seed in seeds:
        deck = ("standard", "flip", "no_mercy")[seed % 3]
        for hand, history in unruly_states(seed, every=2, deck=deck, house=seed % 4 == 3):
            for seat in (seat for seat in hand.seats if legal_moves(hand, seat)):
                seen = view(hand, seat, history)
                given = hint(seen)
                if given.move is None:
                    jumped = (apply(hand, move, rng.shuffle)[0] for move in seen.legal)
                    assert all(len(after.held(seat)) > len(seen.cards) for after in jumped)
                    kinds.add(given.reason.kind)
                    continue
                # A review sets the move against any one other.
                rival = rng.sample([move for move in seen.legal if move != given.move] or [None], 1)
                for reason in (given.reason, *([reason_for(seen, given.move, rival)] if rival[0] else ())):
                    assert bears_out(hand, history, given.move, reason), (
                        given,
                        reason,
                        replace(seen, history=()),
                    )
                    kinds.add(reason.kind)
    return kinds


def test_every_reason_is_true_under_any_deck_and_rules():
    assert len(reasons_checked(range(18))) > 12


@pytest.mark.slow
def test_every_kind_of_reason_comes_up_and_is_true():
    assert reasons_checked(range(18, 400)) == set(get_args(ReasonKind))
