import random
import re

import pytest

from bot.tables.solo import SEAT
from cogs.solo import daily
from tests.club.alone import follow_hint, play_alone
from tests.club.playing import take_turn
from tests.club.spy import PICTURED

DAY = 24 * 3600


def like_one_another(seen):
    """Whoever is given this makes the same moves, and notes what they saw."""
    rng = random.Random(3)

    async def turn(person, shown):
        seen.append((shown.cards, re.findall(r"(?:Chip|Pixel) (?:played|drew).*", shown.text)))
        await take_turn(person, shown, rng, forgetful=1)

    return turn


async def test_it_is_the_same_on_every_server_and_across_a_restart_and_one_try_counts(club):
    ann, elsewhere = club.person(), club.other_channel(other_server=True)
    bob = club.person(channel=elsewhere)
    anns, bobs = [], []
    await ann.run("uno daily")
    end = await play_alone(club, ann, like_one_another(anns))

    dealt = await bob.run("uno daily")
    await club.restart()
    assert (await bob.run("uno daily")).cards == dealt.cards
    assert "1 player" in await play_alone(club, bob, like_one_another(bobs))
    assert anns == bobs and len(anns) > 3

    again = await ann.at(elsewhere).run("uno daily")
    assert not again.cards and "2 players" in again and again.text.count("`1.`") == 2
    assert "Bob" not in await ann.run("uno daily") and "Share" in end.labels


async def test_hints_win_it_in_hards_turns_and_are_owned_up_to_in_what_is_shared(club):
    ann, bob = club.people(2)
    await ann.run("uno daily")
    end = await play_alone(club, ann, follow_hint)
    turns = re.search(r"Won in \*\*(\d+)\*\* turns", end.text)[1]
    assert f"The hard computer wins it in **{turns}** turns" in end and "hints" in end
    assert club.messages() == []

    shared = await ann.tap("Share", end)
    assert not shared.private and f"Won in **{turns}** turns" in shared and "hints" in shared
    strip = "".join(re.findall("^[🃏📥✨💥📣🏆]+$", shared.text, re.M))
    assert (
        len(strip) == int(turns)
        and strip[-1] in "🏆✨"
        and f"par {turns}" in shared
        and "Streak: **1**" in shared
    )
    assert not re.search("Red|Yellow|Green|Blue|Wild|Skip|Reverse", shared.text)
    assert not PICTURED.search(str(shared.message.components)) and "Chip" not in shared
    assert (await bob.tap("Daily", shared)).private and bob.hand.cards
    assert "out of date" in await bob.send(
        shared, {"component_type": 2, "custom_id": end.button("Share").custom_id}
    )
    assert "No match has ended" in await bob.run("uno history")


async def test_a_try_outlasts_midnight_and_its_end_offers_the_new_deal(club):
    ann = club.person()
    await club.restart(down=(DAY - 600 - club.env.now().timestamp()) % DAY)
    dealt = await ann.run("uno daily")
    await club.wait(1200)
    assert (await ann.run("uno hand")).cards == dealt.cards
    end = await play_alone(club, ann)
    assert "next daily deal" not in end
    assert (await ann.tap("Today’s deal", end)).cards not in ([], dealt.cards)


async def test_giving_up_takes_a_question_and_brings_no_second_try(club):
    ann = club.person()
    await ann.run("uno daily")
    question = await ann.run("uno leave")
    assert "cannot try it again" in question
    assert "Review" not in (await ann.tap("Leave", question)).labels
    assert "Not finished" in await ann.run("uno daily") and ann.hand is None
    assert "Streak" not in ann.latest and "Streak" not in await ann.run("uno stats")


async def test_its_end_shows_the_board_of_where_it_ends(club):
    ann, bob = club.people(2)
    await bob.run("uno daily")
    await bob.leave()
    elsewhere = ann.at(club.other_channel(other_server=True))
    await ann.run("uno daily")
    await elsewhere.run("uno daily")
    end = await elsewhere.leave()
    assert "1 player" in end and "Bob" not in end


async def test_a_result_that_outlives_its_day_claims_no_figure_of_it(club):
    ann = club.person()
    await club.restart(down=(DAY - 600 - club.env.now().timestamp()) % DAY)
    await ann.run("uno daily")
    end = await ann.leave()
    await club.restart(down=6.5 * DAY)
    shared = await ann.tap("Share", end)
    assert "Not finished" in shared and "**0**" not in shared


def test_the_secret_decides_the_deal():
    assert daily.pick(b"one", 20_000) == daily.pick(b"one", 20_000) != daily.pick(b"two", 20_000)


@pytest.mark.slow
def test_fresh_random_play_mostly_loses_the_deals_that_are_picked():
    rng = random.Random(1)

    def any_play(seen):
        return rng.choice([move for move in seen.legal if move.kind == "play"] or seen.legal)

    for day in range(8):
        seed = daily.pick(b"secret", day).seed
        assert sum(daily.played(seed, any_play).dealt.hand.winner == SEAT for _ in range(40)) < 20
