"""The Review button, and the coach's limits."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.ui.ask import Declined
from bot.ui.formatter import Formatter
from cogs.solo.coaching import HINTS_A_MINUTE, REVIEWS_A_MINUTE, Coach
from tests.players.situations import seen_after

ENGLISH = Formatter("en")


async def a_hand_with_a_wasted_wild(club, **options):
    ann, bob = await club.start(2, **options)
    await club.arrange(["W R1 R2 R3 G4", "BS BR BD B1 B2"], "R9", dealer=1, draw="Y3 Y4 Y5")
    await ann.tap("W")
    await ann.tap("Blue")
    for tap in ("BS", "BR", "BD", "UNO!", "B1"):
        await bob.tap(tap)
    await ann.tap("Draw")
    await bob.tap("B2")
    return ann, bob, club.public("Review")


async def test_a_review_is_private_and_of_the_asker_alone_while_the_match_goes_on(club):
    ann, bob, record = await a_hand_with_a_wasted_wild(club)
    await club.restart()

    review = await ann.tap("Review", record)

    assert review.private
    assert "Review of hand 1" in review
    assert "**Turn 1**, on [R9] Red 9\n-# Cards, in the order of play: You 5, Bob 5" in review
    assert "Your cards: [R1] [R2] [R3] [G4] [W]\nYou chose: [W_B] Wild (Blue)\nIt preferred: **[R" in review
    assert "[B" not in review
    assert "no move that it clearly preferred" in await bob.tap("Review", record)
    assert "You did not play that hand" in await club.person().tap("Review", record)


async def test_a_past_hand_offers_a_review_to_those_who_played_it(club):
    async def past_hand(person):
        return await person.choose("Hand 1", await person.tap("Hands", await person.run("uno history")))

    ann, _, _ = await a_hand_with_a_wasted_wild(club, target=0)

    past = await past_hand(ann)
    review = await ann.tap("Review", past)

    assert "You chose: [W_B] Wild (Blue)" in review
    assert review.id != past.id
    assert "Review" not in (await past_hand(club.person())).labels


async def test_a_hand_of_another_server_is_not_found(club):
    ann, _, record = await a_hand_with_a_wasted_wild(club)
    abroad = ann.at(club.other_channel(other_server=True))
    tap = {"component_type": 2, "custom_id": record.button("Review").custom_id}
    assert "no longer in the history" in await abroad.send(await abroad.run("uno help"), tap)


async def test_a_leaver_in_pairs_is_not_shown_what_the_computer_held_after_them(club):
    people = await club.start(4, mode="pairs")
    seated = sorted(people, key=lambda person: club.match().deal.seat(club.match().find(person.id).key))
    await club.arrange(["R5", "B1 B2", "G1 G2", "Y8 Y9"], "R9", dealer=3, draw="")
    await seated[1].leave()
    await seated[0].tap("R5")

    record = club.public("Review")
    assert "A computer took over your seat" in await seated[1].tap("Review", record)
    assert "Review of hand 1" in await seated[2].tap("Review", record)


async def test_reviews_are_limited_for_each_person_and_come_back(club):
    ann, bob, record = await a_hand_with_a_wasted_wild(club, target=0)
    for _ in range(REVIEWS_A_MINUTE):
        assert "Review of hand 1" in await ann.tap("Review", record)

    assert "Ask again <t:" in await ann.tap("Review", record)
    assert "Review of hand 1" in await bob.tap("Review", record)
    await club.wait(61)
    assert "Review of hand 1" in await ann.tap("Review", record)


async def test_the_coach_thinks_for_a_person_once_at_a_time():
    coach, seen = Coach(), seen_after(hands=("R1 G2", "B1"), top="R9")
    # The thread is kept busy, or the first hint could be ready before the second is asked for.
    thread, all_asked = ThreadPoolExecutor(1), threading.Event()
    asyncio.get_running_loop().set_default_executor(thread)
    thread.submit(all_asked.wait, 10)
    asked = [asyncio.create_task(coach.hint(person, seen, fmt=ENGLISH)) for person in (1, 1, 2)]
    await asyncio.sleep(0)
    all_asked.set()

    first, second, other = await asyncio.gather(*asked, return_exceptions=True)

    assert first.move.card == other.move.card == "R1"
    assert "still thinking" in str(second)
    for _ in range(HINTS_A_MINUTE - 1):
        assert await coach.hint(1, seen, fmt=ENGLISH) == first
    with pytest.raises(Declined, match="short rest"):
        await coach.hint(1, seen, fmt=ENGLISH)


async def test_there_is_no_hint_without_a_move():
    with pytest.raises(Declined, match="no move to make"):
        await Coach().hint(1, seen_after(hands=("R1", "B1"), top="R9", seat=1), fmt=ENGLISH)


async def test_moves_made_for_someone_who_ran_out_of_time_are_not_held_against_them(club):
    ann, bob = await club.deal(["W R5", "G1 B2"], "R9", draw="B7 B8", options={"target": 0})
    await club.wait(61)
    assert len(ann.hand.cards) == 3
    await bob.leave()
    replay = await club.inside(club.store.replays.secret(club.guild.id, _match_of(club), 1))
    assert replay.unchosen == {0}
    assert "You drew" not in await ann.tap("Review", club.public("Review"))


def _match_of(club):
    return int(club.public("Review").button("Review").custom_id.split(":")[2])
