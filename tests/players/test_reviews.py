"""A review finds a seat's clear slips, and nothing else."""

import random

import pytest
from msgspec.structs import replace

from bot.engine.moves import parse_move
from bot.engine.position import BadPosition, Position
from bot.engine.rules import Rules
from bot.players import hint, review
from bot.players.reviews import MOST_REPLAYED, MOST_WEIGHED
from bot.ui.formatter import Formatter
from cogs.solo.screens.review import review_screen
from tests.players.recorded import as_level, at_random, line_of, recorded, sights
from tests.players.situations import any_rules

DECKS = ("standard", "flip", "no_mercy")
EIGHT = "R1 G1 G2 G3 G4 G5 G6 G7"


def reviewed(*moves, seat=0, skip=(), top="R9", draw="Y1 Y2 Y3 Y4 Y5 Y6", **position):
    return review(line_of(Position(top=top, draw=draw, moves=moves, **position)), seat, skip)


def any_hand(seed, player=at_random, limit=150):
    rng = random.Random(seed)
    rules = replace(any_rules(rng), deck=DECKS[seed % 3])
    rules = rules if rules.mode in rules.cards.modes else replace(rules, mode="classic")
    seats = rng.choice([count for count in (2, 3, 4) if rules.seats(count)])
    return recorded(seed, rules, [player] + [at_random] * (seats - 1), limit)


def test_a_wasted_wild_is_shown_with_the_cards_as_they_were():
    [lesson] = reviewed("0 play W B", "1 play B1", hands=("W R1 R2 R3 G4", "B1 B2 B3 B4 B5")).lessons
    assert (lesson.turn, str(lesson.made), lesson.preferred.card[0]) == (1, "0 play W B", "R")
    assert (lesson.seen.cards, lesson.seen.top, lesson.seen.counts) == (
        ("R1", "R2", "R3", "G4", "W"),
        "R9",
        (5, 5),
    )


def test_a_move_made_for_the_player_is_not_theirs():
    hands = (EIGHT, "B1 B2")
    assert len(reviewed("0 draw", hands=hands).lessons) == 1
    assert reviewed("0 draw", hands=hands, skip=[0]) == ((), 0, True)


def test_the_same_slip_turn_after_turn_is_one_lesson():
    findings = reviewed(*["0 draw", "1 draw"] * 3, hands=(EIGHT, "B1 B2"))
    assert (len(findings.lessons), findings.weighed) == (1, 3)


@pytest.mark.parametrize("colour", "RYGB")
def test_any_colour_will_do_for_the_winning_wild(colour):
    assert reviewed(f"0 play W {colour}", hands=("W", "B1 B2")) == ((), 1, True)


def test_a_run_that_wins_is_not_faulted_for_its_order():
    table = {"hands": ("RS RD RR GS GR G1", "B1 B2")}
    for order in ("RS RD RR GR GS G1", "RD RR RS GS GR G1", "RR RD RS GS GR G1", "RD RS RR GR GS G1"):
        assert reviewed(*(f"0 play {card}" for card in order.split()), **table).lessons == ()


def test_a_twin_card_is_the_same_move():
    assert reviewed("0 play R1", hands=("R1 R1 G2", "B1 B2")) == ((), 1, True)


def test_neither_a_bluff_nor_a_challenge_is_faulted():
    table = {"hands": ("W4 R1 R2 R3", "B1 B2")}
    assert reviewed("0 play W4 Y", **table).lessons == ()
    for answer in ("1 challenge", "1 draw"):
        assert reviewed("0 play W4 Y", answer, seat=1, **table) == ((), 1, True)


def test_a_leaver_is_reviewed_up_to_their_leaving():
    table = {"hands": (EIGHT, "B1 B2", "B3 B4 B5 B6 B7 B8 B9 R2")}
    moves = ("0 draw", "0 leave", "1 draw", "2 draw")
    assert [lesson.seen.counts for lesson in reviewed(*moves, **table).lessons] == [(8, 2, 8)]
    assert [lesson.seen.counts for lesson in reviewed(*moves, seat=2, **table).lessons] == [(None, 3, 8)]


def test_a_draw_and_its_play_are_one_turn():
    moves = ("0 draw", "0 play R2", "1 draw", "0 play B2", "1 draw", "0 draw")
    findings = reviewed(*moves, hands=("B2 B1 B3 B4 B5 B6 B7 B8 B8", "G7 G8"), draw="R2 Y1 Y3 Y4")
    assert findings.lessons[-1].turn == 3


def test_a_reshuffle_that_is_not_listed_is_refused():
    with pytest.raises(BadPosition, match="reshuffle"):
        reviewed("0 draw", hands=("G1", "B1"), draw="", rest="discard")


@pytest.mark.parametrize("turns", [MOST_WEIGHED + 1, MOST_REPLAYED // 2 + 1])
def test_a_very_long_hand_is_weighed_in_part_and_says_so(turns):
    findings = reviewed(*["0 draw", "1 draw"] * turns, hands=("R1 G1", "B1"), draw="", rest=1)
    assert (findings.weighed, findings.whole) == (MOST_WEIGHED, False)
    assert "only some of your choices" in str(review_screen(Formatter("en"), findings, 1, "AB").components)


@pytest.mark.parametrize("deck", DECKS)
def test_hard_is_never_faulted_and_nor_is_whoever_follows_the_hints(deck):
    for seed, player in enumerate([as_level("hard"), lambda seen, _: hint(seen).move] * 2):
        position, _ = recorded(seed, Rules(deck=deck), [player, at_random])
        assert review(line_of(position), 0).lessons == ()


def test_each_lesson_is_a_move_that_was_made_from_that_view():
    shown = set()
    for seed in range(15):
        position, views = any_hand(seed)
        made = [(replace(v, history=()), parse_move(m)) for v, m in zip(views, position.moves, strict=True)]
        lessons = review(line_of(position), 0).lessons
        places = [made.index((lesson.seen, lesson.made)) for lesson in lessons]
        assert len(places) <= 3
        assert places == sorted(places)
        assert all(lesson.made != lesson.preferred in lesson.seen.legal for lesson in lessons)
        shown |= {(lesson.seen.rules.deck, lesson.seen.side) for lesson in lessons}
    assert len(shown) == 4


def with_hidden_cards_moved(position, views, rng):
    """Cards that the seat never saw trade places, wherever that leaves all that it did see as it was."""
    piles = [text.split() for text in (*position.hands, position.draw)]
    hidden = [(pile, place) for pile in piles[1:] for place in range(len(pile))]
    moved = 0
    for _ in range(25):
        (one, here), (other, there) = rng.choice(hidden[: rng.choice([7, None])]), rng.choice(hidden)
        one[here], other[there] = other[there], one[here]
        tried = replace(position, hands=tuple(map(" ".join, piles[:-1])), draw=" ".join(piles[-1]))
        if sights(tried, 0) == views:
            moved, position = moved + (one[here] != other[there]), tried
        else:
            one[here], other[there] = other[there], one[here]
    return position, moved


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 90), marks=pytest.mark.slow)])
def test_a_review_is_the_same_wherever_the_hidden_cards_lay(seeds):
    fmt, proved = Formatter("en"), set()
    for seed in seeds:
        position, _ = any_hand(seed, limit=30)
        other, moved = with_hidden_cards_moved(position, sights(position, 0), random.Random(seed))
        findings = [review(line_of(each), 0) for each in (position, other)]
        screens = [review_screen(fmt, each, 1, "ABCD").components for each in findings]
        assert findings[0] == findings[1]
        assert screens[0] == screens[1]
        if moved and findings[0].lessons:
            proved.add(position.rules.deck)
    assert proved
    assert len(seeds) < 10 or proved == set(DECKS)
