"""What `hard` works out about the other hands in Flip and No Mercy, and that it does not peek."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.engine.rules import Rules
from bot.engine.view import view
from bot.players import rank
from bot.players.decksets import side_up
from bot.players.holdings import last_flip, other_hands, unseen_cards
from tests.players.situations import seen_after, unruly_states

FLIP, NO_MERCY = Rules(deck="flip"), Rules(deck="no_mercy")


def holding(seen, seat):
    return other_hands(seen, unseen_cards(seen))[seat]


def test_a_back_leaves_two_cards_that_it_could_be():
    seen = seen_after(hands=["G1/O5 G3/V2", "R1/P3"], top="R5/P2", rules=FLIP)
    copies = side_up(seen).copies
    assert [holding(seen, 1).expected(copies[face]) for face in ("R1", "RD1", "R2")] == [0.5, 0.5, 0]


def test_a_flip_brings_the_last_flip_card_back_up():
    table = {"hands": ["RF/P8 G1/O5 G3/V2", "R4/OF Y1/PE Y2/T1"], "top": "R6/O9", "rules": FLIP}
    assert last_flip(seen_after(**table)) is None
    assert last_flip(seen_after("0 play RF", **table)) == seen_after("0 play RF", "1 play OF", **table).top


def test_cards_that_a_seat_drew_are_known_to_it_alone_after_a_swap():
    table = {"hands": ["G1 G2", "B1 B2", "Y1 Y2"], "top": "R9", "draw": "Y5 R7", "rules": NO_MERCY}
    views = [seen_after("0 draw", "0 play R7 1", seat=seat, **table) for seat in (0, 2)]
    sets = side_up(views[0])
    assert [holding(seen, 1).lacks(sets.copies["Y5"]) == 0 for seen in views] == [True, False]
    assert holding(views[1], 1).lacks(sets.colour["R"] | sets.wilds) == 1


def test_the_cards_of_a_roulette_are_known_to_all():
    seen = seen_after(
        "0 play WX", "1 colour G", hands=["WX R1 R2", "B1 B2"], top="R9", draw="W10 G5", rules=NO_MERCY
    )
    assert holding(seen, 1).lacks(side_up(seen).copies["W10"]) == 0


@pytest.mark.parametrize("deck", ["flip", "no_mercy"])
def test_every_hand_is_counted_rightly_however_long_the_history(deck):
    for seed in range(30):
        for hand, history in unruly_states(seed, every=10, deck=deck, house=seed % 2):
            seen = view(hand, hand.turn, history)
            sizes = {seat: each.size for seat, each in other_hands(seen, unseen_cards(seen)).items()}
            assert sizes == {seat: len(hand.cards[seat]) for seat in hand.seats if seat != hand.turn}


def test_in_flip_the_faces_behind_the_backs_change_nothing():
    changed = 0
    for hand, history in (state for seed in range(10) for state in unruly_states(seed, 10, deck="flip")):
        seat, sides = hand.after(hand.turn), hand.deck.sides
        held, draw = list(hand.cards[seat]), list(hand.draw)
        for place, card in enumerate(held):
            twin = next((n for n, each in enumerate(draw) if sides[each][1] == sides[card][1]), None)
            if twin is not None:
                held[place], draw[twin] = draw[twin], card
        cards = tuple(tuple(held) if each == seat else own for each, own in enumerate(hand.cards))
        other = replace(hand, cards=cards, draw=tuple(draw))
        changed += other != hand
        first, second = (rank("hard", view(each, hand.turn, history), Random(0)) for each in (hand, other))
        assert first == second
    assert changed > 20
