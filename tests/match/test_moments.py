"""The headline and picture for what people shout about, on the table and in the hand that it hit."""

import pytest

from bot.engine.decks import DECKS
from bot.tables.view import seen_by
from bot.ui import moments
from bot.ui.story import Story, count_words
from tests.club.alone import arrange
from tests.club.playing import play_out

FLIP_DRAW = "Y1/PE Y2/T1 Y3/V1 Y4/VF Y5/V9 Y6/OE Y7/O2 Y8/P1"
OTHERS = ["G1 G2 G5 B1", "G3 G4 G6 B2", "G7 G8 G9 B3"]


def alt_texts(shown):
    return [part["description"] for part in shown.parts if part["type"] == 11]


async def test_a_four_that_lands_stays_on_the_table_for_two_moves_and_in_the_hand_until_its_turn(club):
    ann, bob, cat, dan = await club.deal(["W4 G1 G2 B5", *OTHERS], "R9", choose=["Free +4"])
    await ann.tap("W4")
    await ann.tap("Green")
    assert "[hit] Bob drew 4!" in club.table and "Bob drew 4 cards" not in club.table
    hit = bob.hand
    assert "+4 for you!" in hit and "Cards landing with a bang" in alt_texts(hit)
    assert "for you" not in cat.hand

    await cat.tap("G3")
    await dan.tap("G7")
    assert "Bob drew 4!" in club.table and bob.hand.parts == hit.parts
    await ann.tap("G1")
    assert "Bob drew 4!" not in club.table and "+4 for you!" in bob.hand
    assert "for you" not in await bob.tap("G2")


async def test_a_single_draw_two_is_no_moment_but_a_stack_is(club):
    ann, bob, cat = await club.deal(["RD G1 G2", "B1 B2 B3", "B4 B5 B6"], "R9", choose=["Stack +2 and +4"])
    await ann.tap("RD")
    assert "[hit]" not in club.table and "You had to draw 2" in bob.hand
    await club.arrange(["RD G1 G2", "BD B2 B3", "B4 B5 B6"], "R9")
    await ann.tap("RD")
    await bob.tap("BD")
    assert "Cat drew 4!" in club.table and "+4 for you!" in cat.hand


async def test_a_stack_of_two_draw_ones_is_a_moment(club):
    hands = ["RD1/P3 G1/O5 G2/TE", "BD1/P6 B1/VE B2/O8", "B3/V8 B4/V1"]
    options = {"options": {"deck": "flip"}, "draw": FLIP_DRAW, "choose": ["Stack the same card"]}
    ann, bob, cat = await club.deal(hands, "R9/V5", **options)
    await ann.tap("RD1")
    await bob.tap("BD1")
    assert "Cat drew 2!" in club.table and "+2 for you!" in cat.hand


@pytest.mark.parametrize(
    ("held", "public", "challenger", "challenged"),
    [
        ("R2", "Challenge: Ann bluffed!", "Challenge won!", "Bluff called!"),
        ("G2", "Challenge: Ann was honest!", "Challenge lost!", "You were honest!"),
    ],
)
async def test_a_challenge_hits_both_hands(club, held, public, challenger, challenged):
    ann, bob, cat = await club.deal([f"W4 {held} G3", "B1 B2", "B3 B4"], "R9")
    await ann.tap("W4")
    await ann.tap("Green")
    answer = await bob.tap("Challenge")
    assert challenger in answer and f"[{held}] [G3]" in answer
    assert (
        public in club.table and challenged in ann.hand and f"[{held}]" not in club.table.text + cat.hand.text
    )


async def test_a_call_made_ahead_is_shouted_when_its_card_is_down(club):
    ann, *_ = await club.deal(["R5 G1", *OTHERS], "R9")
    await ann.tap("UNO!")
    assert "[uno]" not in club.table
    await ann.tap("R5")
    assert "[uno] Ann called UNO!" in club.table and "A shout of UNO" in alt_texts(ann.hand)


async def test_a_moment_that_another_follows_at_once_stays_for_its_two_moves_all_the_same(club):
    hands = ["W4 G1 G2 B5", "B1 B2", "G3 B3", "G7 G8 G9"]
    ann, _, cat, dan = await club.deal(hands, "R9", choose=["Free +4"])
    await ann.tap("W4")
    await ann.tap("Green")
    await cat.tap("UNO!")
    await cat.tap("G3")
    both = "-# [hit] **Bob drew 4!**\n## [uno] Cat called UNO!"
    assert both in club.table and "Bob drew 4 cards" not in club.table
    await dan.tap("G7")
    assert both in club.table
    await ann.tap("G1")
    assert "Bob drew 4!" not in club.table and "Cat called UNO!" in club.table


async def test_two_moments_of_one_move_are_both_told(club):
    ann, *_ = await club.deal(["W4 G1", *OTHERS], "R9", choose=["Free +4"])
    for tap in ("UNO!", "W4", "Green"):
        await ann.tap(tap)
    assert "[uno] **Ann called UNO!**\n## [hit] Bob drew 4!" in club.table


async def test_a_call_is_not_shouted_once_its_caller_has_had_to_draw(club):
    ann, bob = await club.deal(["R5 G1", "RD B1 B2"], "R9")
    await ann.tap("UNO!")
    await ann.tap("R5")
    await bob.tap("RD")
    assert "[uno]" not in club.table and "A shout of UNO" not in alt_texts(ann.hand)


async def test_a_catch_hits_whoever_forgot(club):
    ann, bob, cat, _ = await club.deal(["R5 G1", *OTHERS], "R9")
    await ann.tap("R5")
    await club.wait(2.5)
    await cat.tap("Catch!")
    assert "[catch] Ann forgot UNO!" in club.table
    assert "Caught!" in ann.hand and "Cat caught you" in ann.hand and "Caught!" not in bob.hand


async def test_a_zero_swaps_every_hand(club):
    people = await club.deal(["R0 B8 B9 B7", *OTHERS], "R9", choose=["7-0"])
    await people[0].tap("R0")
    assert "[swap] Swap!" in club.table and all("Swap!" in person.hand for person in people)


async def test_a_flip_can_still_be_read_after_computers_have_moved(open_club):
    async with open_club(pace=1) as club:
        ann = club.person()
        await ann.run("uno solo", deck="flip", computers=3, level="normal")
        hands = ["RF/P8 G1/O5 G2/TE", "Y2/T8 B1/VE B2/O8", "G4/T9 B3/V8 B4/V1", "Y9/T5 B5/P9 B7/O3"]
        await arrange(club, ann, hands, "R9/V5", discard="B3/T2", draw=FLIP_DRAW)
        await ann.tap("RF")
        for _ in range(8):
            assert "Flip!" in ann.latest
            await club.wait(0.5)


async def test_a_knock_out_and_a_win_have_their_pictures(open_club):
    async with open_club(pace=1) as club:
        many = " ".join([colour + digit for colour in "GB" for digit in "123468"] * 2)
        ann, bob, cat = await club.deal(["RD4 R1 R2", many, "R3"], "R9", options={"deck": "no_mercy"})
        await ann.tap("RD4")
        await club.wait(1)
        assert "[knock_out] Bob is knocked out!" in club.table
        assert "You are knocked out" in bob.latest and "A skull" in alt_texts(bob.latest)
        await cat.tap("R3")
        await club.wait(1)
        assert "**Cat** wins the hand" in club.table
        assert "A trophy" in alt_texts(club.table) and "A trophy" in alt_texts(cat.latest)


async def test_in_plain_words_a_moment_has_no_picture_and_says_as_much(club):
    ann, bob = await club.deal(["W4 G1 G2", "B1 B2"], "R9", choose=["Free +4"])
    await bob.choose("Cards as plain words", await bob.run("uno preferences"))
    await ann.tap("W4")
    await ann.tap("Green")
    assert "### +4 for you!\nYou drew **Yellow** 1, 2, 3, 4" in bob.hand and alt_texts(bob.hand) == []


async def test_a_run_is_told_as_one_line(club):
    ann, _ = await club.deal(["R5 B5 G5 Y5 G1 G2", "B1 B2"], "R9", choose=["Several of a number"])
    for tap in ("R5", "B5", "G5", "Pass"):
        await ann.tap(tap)
    assert "Ann played [R5][B5][G5] 5 ×3" in club.table
    assert club.table.text.count("Ann played") == 1 and "passed" not in club.table


async def test_someone_who_goes_out_is_given_their_place(club):
    hands, options = ["R5", "R6", "B1 B2", "B3 B4"], {"hands": 1}
    ann, bob, *_ = await club.deal(hands, "R9", options=options, choose=["Play on for places"])
    await ann.tap("R5")
    assert "Ann finished first!" in club.table
    await bob.tap("R6")
    assert "[out] Bob finished second!" in club.table and "second" in bob.latest


@pytest.mark.slow
@pytest.mark.parametrize("deck", DECKS)
async def test_through_a_whole_hand_a_waiting_players_news_is_short_and_changes_only_when_it_hits_them(
    club, deck
):
    people = await club.start(4, deck=deck, hands=1, choose=["Party rules"])
    fmt, last, told = club.env.bot.choices.formatter("en").with_deck(deck), {}, set()

    async def check(mover, card):
        if (table := club.live_table()) is None or table.match.phase != "hand":
            return
        match = table.match
        for person in people:
            view = seen_by(match, person.id)
            seat, headline = view.dealt.seen.seat, moments.in_hand(fmt, view)
            if seat is None:
                continue
            news = Story(fmt, view, headline).news(12)
            words = [headline.words if headline else "", *news]
            assert view.dealt.seen.turn == seat or count_words(" ".join(words)) <= 12, words
            own = [e for e in match.deal.events if seat in (e.seat, e.other) or e.kind in ("flip", "rotate")]
            assert last.setdefault((seat, len(own)), words) == words
            told.add(headline and headline.kind)

    await play_out(club, people, after_turn=check)
    assert len(told) > 2
