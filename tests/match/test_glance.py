"""The table and the hand at a glance: few words, few requests, and nothing that goes stale."""

import itertools
import random
import re

import pytest
from simcord.components import walk_components

from bot.art import EMOJIS
from bot.engine.decks import DECKS
from bot.tables import solo
from bot.tables.match import Moment, Person
from bot.tables.options import Options, with_deck
from bot.tables.venue import ChannelVenue
from bot.tables.view import seen_by
from bot.ui.components import beside, button, text
from bot.ui.formatter import Formatter
from cogs.match import ids
from cogs.match.screens.hand import Extras
from cogs.match.screens.hand import hand as hand_screen
from tests.club.club import arranged
from tests.club.playing import is_on_turn, on_turn, take_turn

HANDS = ["R2 R7 Y4 G8 GS B7 W", "R3 B3 Y6 G1 G2", "R4 R6 B9 Y5", "R1 YD B5 G3"]
TABLES = [("standard", []), ("standard", ["Party rules"]), ("flip", []), ("no_mercy", [])]


def words(shown):
    """Numbers count, and so does a countdown, as it is shown. Pictures do not."""
    said = re.sub(r"<t:\d+:R>", "in 60 seconds", re.sub(r"\[\w+\]", "", shown.text))
    return len(re.findall(r"[^\W_]\S*", said))


def looks(shown):
    return shown.text, shown.buttons


async def test_a_waiting_hand_is_bright_and_is_not_edited_until_its_turn(club):
    ann, bob, cat, dan = await club.deal(HANDS, "R9", turn=1)
    waiting = ann.hand
    assert waiting.cards == HANDS[0].split() and all(each.enabled for each in waiting.buttons)
    for person, card in ((bob, "R3"), (cat, "R4")):
        before = len(club.env.http_requests)
        await person.tap(card)
        assert len(club.env.http_requests) - before == 3  # the answer, the table and the next hand
        assert ann.hand.message.components is waiting.message.components
    await dan.tap("R1")
    assert "Your turn" in ann.hand and "[R1] Red 1" in ann.hand
    assert ann.hand.labels == waiting.labels


async def test_a_card_tapped_out_of_turn_changes_nothing_and_the_answer_goes_with_that_turn(club):
    ann, bob, *_ = await club.deal(HANDS, "R9", turn=1)
    before = club.match()
    for name in ("R2", "W", "Draw"):
        assert "It is not your turn, but **Bob**’s" in await ann.tap(name)
    assert club.match() == before
    await bob.tap("R3")
    assert "Bob" not in ann.hand


async def test_a_tap_on_a_hand_that_was_still_waiting_plays_nothing(club):
    ann, *_, dan = await club.deal(HANDS, "R9", turn=3)
    waiting = ann.hand
    await dan.tap("R1")
    answer = await ann.tap("R2", waiting)
    assert "Your turn" in answer and "R2" in answer.cards


async def test_a_jump_in_stands_out_for_as_long_as_it_is_possible(club):
    ann, bob, cat, dan = await club.deal(
        ["R3 G8 B7", "R3 B3 Y6", "G4 G6 B9", HANDS[3]], "R9", turn=1, choose=["Jump-in"]
    )
    await bob.tap("R3")
    offer = ann.hand
    assert "You can jump in!" in offer and [b.colour for b in offer.card_buttons] == ["green", "grey", "grey"]
    await cat.tap("Draw")
    assert "Your turn" in dan.hand and ann.hand.message.components is offer.message.components
    assert (await ann.tap("R3")).cards == ["G8", "B7"]
    assert "Ann jumped in" in club.table and "jump" not in ann.hand


async def test_on_turn_only_legal_moves_are_enabled(club):
    ann, _ = await club.deal(["R5 G1 G2", "B1 B2 B3"], top="W", dealer=1, draw="G3")
    assert not ann.hand.button("Draw").enabled
    await ann.tap("Green")
    hand = await ann.tap("Draw")
    assert [b.label for b in hand.buttons if b.enabled] == ["3", "Pass", "UNO!", "Catch!", "More"]


async def test_the_calls_keep_their_places_when_draw_grows(club):
    ann, bob = await club.deal(["W4 G1 G2", "B1 B2 B3"], "R9")
    await ann.tap("Green", await ann.tap("W4"))
    rows = [[each["label"] for each in part["components"]] for part in bob.hand.parts if part["type"] == 1]
    assert rows[-2:] == [["Draw 4", "Challenge"], ["More", "UNO!", "Catch!"]]


async def test_on_turn_the_hand_names_whoever_is_close_to_winning(club):
    ann, *_ = await club.deal([HANDS[0], "B1", "B2 B3 B4", "Y1 Y2"], "R9", draw="")
    assert "Bob has 1 card · Dan has 2 cards" in ann.hand and "Cat" not in ann.hand


async def test_the_hand_carries_the_table_while_that_cannot_be_kept_current(club):
    ann, bob, cat, _ = await club.deal(HANDS, "R9", turn=1)
    club.env.inject_error("*", f"/channels/{club.channel.id}/*", status=403, code=50013, times=None)
    await bob.tap("R3")
    assert "**Cat**’s turn" in ann.hand and "**4** Bob" in ann.hand and "Bob played [R3]" in ann.hand
    await cat.tap("R4")
    assert "**Dan**’s turn" in ann.hand


@pytest.mark.slow
@pytest.mark.parametrize(("deck", "rules"), TABLES)
async def test_through_a_hand_both_are_short_and_no_waiting_hand_is_out_of_date(club, deck, rules):
    people = await club.start(4, deck=deck, choose=rules)
    messages, moves, requests = club.live.messages(club.live_table()), 0, 0

    async def redraw():
        messages.redraw()

    while moves < 45 and club.match() and club.match().deal.number == 1:
        assert words(club.table) <= 28, club.table
        for person in people:
            if (hand := person.hand) and not is_on_turn(hand):
                assert words(hand) <= 12, hand
        before = len(club.env.http_requests)
        await club.inside(redraw())
        assert len(club.env.http_requests) == before, "a hand was not up to date"
        await take_turn(*on_turn(people), club.rng)
        moves, requests = moves + 1, requests + len(club.env.http_requests) - before
    assert moves > 20
    if (deck, rules) == ("standard", []):
        assert requests / moves <= 4


async def test_a_run_shows_only_its_number_and_pass(club):
    ann, bob = await club.deal(["R5 G5 B5 G1 G2", "B1 B2 B3"], "R9", choose=["Several of a number"])
    hand = await ann.tap("R5")
    assert hand.cards == hand.playable == ["G5", "B5"] and "Your turn" in hand
    assert hand.labels[2:] == ["Pass", "UNO!", "Catch!", "More"]
    await ann.tap("B5", hand)
    assert (await ann.tap("Pass", ann.latest)).cards == ["G1", "G2", "G5"]
    assert "Your turn" in bob.hand


async def test_whoever_is_out_sees_their_place_and_is_left_alone(club):
    ann, bob, cat = await club.deal(
        ["R5", "R1 B2 B3", "R2 G3 G4"], "R9", options={"target": 0}, choose=["Play on for places"]
    )
    out = await ann.tap("R5")
    assert "You finished first!" in out and "watch, or go" in out and "Leave" not in out.labels
    assert "🥇 Ann" in club.table
    await bob.tap("R1")
    assert looks(ann.latest) == looks(out) and "Your turn" in cat.hand
    assert "You finished first!" in await ann.tap("My hand", club.table)


async def test_more_has_the_scores_and_leads_to_all_that_took_a_command(club):
    ann, bob, cat, _ = await club.deal(HANDS, "R9", scores=[120, 0, 215, 64])
    hand, more = ann.hand, await ann.tap("More")
    assert more.private and looks(ann.hand) == looks(hand)
    assert re.findall(r"(\d+)` (\w+)", more.text) == [
        ("215", "Cat"),
        ("120", "Ann"),
        ("64", "Dan"),
        ("0", "Bob"),
    ]
    assert "Draw Two" in await ann.tap("Rules", await ann.tap("More"))
    assert (await ann.tap("Preferences", await ann.tap("More"))).menus
    assert "Leave this match?" in await ann.tap("Leave", await ann.tap("More"))
    await ann.tap("Stop", await ann.tap("More"))
    await bob.tap("Pause", await bob.tap("More"))
    more = await cat.tap("More")
    assert [[option["label"] for option in menu["options"]] for menu in more.menus] == [
        ["Ann", "Bob", "Dan"]
    ] * 2
    await cat.choose("Dan", more)
    assert [vote.kind for vote in club.match().votes] == ["stop", "pause", "kick"]
    assert ann.hand.cards == hand.cards


async def test_more_turns_back_into_the_one_hand(club):
    ann, *_ = await club.deal(HANDS, "R9")
    back = await ann.tap("My hand", await ann.tap("More"))
    assert [shown.id for shown in ann.sees() if shown.private] == [back.id]
    assert "G8" in (await ann.tap("R2")).cards


async def test_a_hand_under_more_comes_down_for_its_turn(club):
    ann, *_, dan = await club.deal(HANDS, "R9", turn=3)
    await ann.tap("More")
    await dan.tap("R1")
    assert "Your turn" in ann.latest


async def test_more_goes_when_the_match_ends(club):
    ann, bob = await club.deal(["R5", "B1 B2"], "R9", options={"target": 0})
    more = await bob.tap("More")
    await ann.tap("R5")
    assert more.id not in [shown.id for shown in bob.sees()]


async def test_more_in_a_solo_hand_offers_no_vote(club):
    ann = club.person()
    more = await ann.tap("More", await ann.run("uno solo"))
    assert more.labels == ["Rules", "Preferences", "Leave", "My hand"] and not more.menus


@pytest.mark.parametrize("deck", DECKS)
def test_a_hand_of_any_size_has_room_for_all_that_can_come_with_it(deck):
    """discord.py refuses a message of over 40 components."""
    fmt, at = Formatter("en", dict.fromkeys(EMOJIS, 1)), Moment(2e9, random.Random(1), 0)
    setup = solo.setup(with_deck(Options(), deck), "easy", 1)
    dealt = solo.dealt(ChannelVenue(1, 1), Person(1, "Ann"), setup, at)
    side = dealt.rules.cards
    faces = {side.up(card): card for card in side.cards}
    top, other = faces.pop("R5"), faces.pop("B1")
    fitting = side.playable["R5"]["R"]
    playable_first = sorted(faces.values(), key=lambda card: side.up(card) not in fitting)
    for cards, size, turn in itertools.product((playable_first, playable_first[::-1]), range(1, 25), (0, 1)):
        match = arranged(dealt, at, [" ".join(cards[:size]), other], top, draw="", turn=turn)
        banner = beside(text("Someone has joined"), button("Go", ids.MyHand(2)))
        extras = Extras(notice="No", backs=True, banner=banner)
        screen = hand_screen(fmt, seen_by(match, 1), extras, new_to_auto_draw=True)
        assert len(list(walk_components(screen.components))) <= 40
