"""The daily deal and the ladder, for someone who taps twice, late, or in two places."""

import asyncio

from tests.club.alone import win_at_once
from tests.club.chats import group_chats
from tests.club.nights import sql
from tests.solo.test_days import DAY, manager, plays, with_deals


async def at_once(*taps):
    return await asyncio.gather(*(person.tap(label, shown) for person, label, shown in taps))


async def test_daily_tapped_in_three_places_at_once_is_one_try_and_one_share(club):
    await with_deals(club, 1)
    ann = club.person()
    with group_chats(club) as chat:
        places = [ann, ann.at(club.other_channel(other_server=True)), ann.at(chat())]
        await at_once(*[(place, "Daily", await place.run("uno help")) for place in places])
        assert sql(club, "SELECT count(*) FROM snapshots") == [(1,)]
        await ann.run("uno daily")
        await win_at_once(club, ann)
        ends = [await place.run("uno daily") for place in places]
        assert all("Won in **1** turn" in end and "1 player" in end for end in ends)
        await at_once(*[(place, "Share", end) for place, end in zip(places, ends, strict=True)])
        assert sum(len(club.messages(place.channel)) for place in places) == 1


async def test_a_wipe_gives_no_second_try(club):
    await with_deals(club, 1)
    boss = await manager(club)
    await plays(club, boss, wins=False)
    await boss.tap("Delete everything", await boss.tap("Delete all data…", await boss.run("uno-admin reset")))
    assert "Lost after" in await boss.run("uno daily")


async def test_a_try_that_is_only_begun_does_not_show_how_the_deal_was_won(club):
    await with_deals(club, 2)
    ann, bob = club.people(2)
    end = await plays(club, bob)
    await ann.run("uno daily")
    await club.wait(DAY - 60)
    await ann.tap("Hint")
    await club.wait(120)
    theirs = await bob.tap("Yesterday", end)
    assert "How it was won" in theirs.labels
    assert "How it was won" not in (await ann.tap("Yesterday", end)).labels
    assert "only to those who have had their try" in await ann.tap("How it was won", theirs)


async def test_next_opponent_tapped_twice_deals_one_hand(club):
    ann = club.person()
    await ann.run("uno solo")
    end = await win_at_once(club, ann)
    await at_once(*[(ann, "Next opponent", end)] * 2)
    assert sql(club, "SELECT count(*) FROM snapshots") == [(1,)] and "Zapbot" in ann.hand
    assert sql(club, "SELECT beaten FROM ladders") == [(1,)]
