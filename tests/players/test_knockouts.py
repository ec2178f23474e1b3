"""No hint, and no move of `normal` or `hard`, is a certain knock-out while another could survive."""

from random import Random

import pytest

from bot.engine.decks import DECKS
from bot.engine.legal import legal_moves
from bot.engine.play import apply
from bot.engine.position import Position, set_up
from bot.engine.rules import Rules
from bot.engine.view import view
from bot.players import choose, hint, review
from bot.players.knockouts import survivable
from tests.players.recorded import line_of
from tests.players.situations import seen_after

NO_MERCY = Rules(deck="no_mercy")
DECK = DECKS["no_mercy"]["light"]
MISFITS = [colour + digit for colour in "YGB" for digit in "123468"] * 2


def misfits(count):
    return " ".join(MISFITS[:count])


def sound_moves(seen):
    return {hint(seen).move, *(choose(level, seen, Random(0)) for level in ("normal", "hard"))}


def test_with_22_cards_against_one_a_wild_reverse_four_is_not_played():
    seen = seen_after(hands=[f"WR4 {misfits(21)}", "R1 R2"], top="R9", rules=NO_MERCY)
    assert set(map(str, sound_moves(seen))) == {"0 draw"}
    assert hint(seen).reason.kind == "spares_self"


def test_a_review_faults_it():
    table = Position(hands=(f"WR4 {misfits(21)}", "R1 R2"), top="R9", rules=NO_MERCY, moves=("0 play WR4 Y",))
    assert [str(lesson.preferred) for lesson in review(line_of(table), 0).lessons] == ["0 draw"]


def test_a_roulette_is_not_given_a_colour_that_is_all_gone():
    reds = " ".join(card for card in DECK.cards if card[0] == "R" and card != "R9")
    seen = seen_after("0 play WX", hands=["WX Y9", "R9 G9"], top="R9", discard=reds, rules=NO_MERCY)
    assert [move.colour for move in survivable(seen)] == ["Y", "G", "B"]


def dies(hand, move):
    """Judged by the engine: whatever the seat answers to its own card, it is knocked out."""
    after, _ = apply(hand, move, Random(0).shuffle)
    if move.seat in after.knocked_out:
        return True
    hit = after.winner is None and after.turn == move.seat and after.owed
    return bool(hit) and all(dies(after, answer) for answer in legal_moves(after, move.seat))


def near_the_limit(rng):
    """Seat 1 has a few cards that matter, and may owe for a draw card. The first card to be drawn fits."""
    sharp = rng.sample(["WR4", "WR4", "WR4", "W6", "GD4", "GD", "R3", "WX"], rng.randint(1, 3))
    hands = ["RD RD4 W10 R1 R2", f"{' '.join(sharp)} {misfits(rng.randint(12, 24) - len(sharp))}"]
    hands += ["B9 G9"] * (rng.random() < 0.2)
    hand = set_up(Position(hands=tuple(hands), top="R9", draw="R5", rules=NO_MERCY))
    opening = rng.choice([move for move in legal_moves(hand, 0) if move.card and move.colour in (None, "R")])
    return apply(hand, opening, rng.shuffle)


@pytest.mark.parametrize("seeds", [range(150), pytest.param(range(150, 2000), marks=pytest.mark.slow)])
def test_the_engine_agrees_on_which_moves_are_fatal(seeds):
    spared = set()
    for seed in seeds:
        hand, history = near_the_limit(Random(seed))
        if hand.winner is None and hand.turn == 1:
            seen = view(hand, 1, history)
            safe = [move for move in seen.legal if not dies(hand, move)] or list(seen.legal)
            assert list(survivable(seen)) == safe
            assert sound_moves(seen) <= set(safe)
            spared |= {(move.card, seen.owed > 0) for move in seen.legal if move not in safe}
    assert spared == {(card, owing) for card in ("WR4", None) for owing in (False, True)}
