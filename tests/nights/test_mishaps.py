"""A night that is cancelled, deserted or damaged."""

import logging

import discord
import pytest

from tests.club.nights import arrive, board, home, planned, play, said, seated, sql, threads


@pytest.fixture
async def paced(open_club):
    async with open_club(pace=1) as club:
        yield club


@pytest.mark.slow
async def test_a_night_that_is_cancelled_before_the_deal_deals_nothing(paced):
    club = paced
    organiser, _ = await planned(club, 3, starts_in=1)
    early = await organiser.run("uno-night cancel")
    await club.wait(61)
    (thread,) = threads(club)

    again = await organiser.tap("Cancel the night", early)
    assert "Nobody wins it" in again and "cancelled" not in home(club)
    await organiser.tap("Cancel the night", again)
    await club.wait(60)

    assert club.match(thread) is None and "was cancelled" in club.messages(thread)[-1]
    assert sql(club, "SELECT * FROM snapshots") == sql(club, "SELECT * FROM nights") == []


@pytest.mark.slow
async def test_whoever_leaves_before_the_deal_gets_nothing_for_the_table_that_fails(paced):
    club = paced
    _, people = await planned(club, 6, starts_in=1, rounds=2)
    await club.wait(61)
    (stays, *leavers), others = await arrive(club, 1, people)
    for person in leavers:
        await person.leave()
    await club.wait(31)
    await play(club, [others], think=15)
    await club.wait(11)
    points = board(home(club))
    assert points[stays.name] == 13 and not any(person.name in points for person in leavers)


@pytest.mark.slow
async def test_at_an_aborted_table_only_the_one_who_came_scores_and_only_a_tie(paced):
    club = paced
    _, people = await planned(club, 3, starts_in=1, rounds=2, minutes=10)
    await club.wait(92)
    ((came, *_),) = await arrive(club, 1, people)
    await play(club, [[came]], think=15)
    await club.wait(2)
    assert board(home(club)) == {came.name: 13} and f"{came.name} (0)" in home(club)


@pytest.mark.slow
async def test_a_ban_that_is_lifted_in_the_last_round_gives_the_points_back(paced):
    club = paced
    _, (banned, *rest) = await planned(club, 4, starts_in=1, rounds=2)
    admin = club.person("Admin", manage_guild=True)
    await club.wait(92)
    await play(club, await arrive(club, 1, [banned, *rest]), think=15)
    await club.wait(2)
    points = board(home(club))[banned.name]
    await admin.run("uno-admin ban", member=banned)
    await club.wait(92)
    await admin.run("uno-admin ban", member=banned, days=0)
    await play(club, await arrive(club, 2, rest), think=15)
    assert said(club, " the night!") and board(home(club))[banned.name] == points


@pytest.mark.parametrize("damage", ["x'ff00'", "json_set(CAST(data AS TEXT), '$.id', 7)"])
async def test_a_night_that_cannot_be_read_is_set_aside(club, caplog, damage):
    organiser, (ann, *_) = await planned(club, 3, starts_in=30)
    sql(club, f"UPDATE nights SET data = CAST({damage} AS BLOB)")
    damaged = sql(club, "SELECT night, data FROM nights")

    await club.restart()

    assert [r.levelno for r in caplog.records if "set aside" in r.getMessage()][:1] == [logging.ERROR]
    caplog.clear()
    assert sql(club, "SELECT match, data FROM set_aside") == damaged
    assert "is planned" in await organiser.run("uno-night create", starts_in=30)
    await ann.tap("Forget me", await ann.run("uno forget-me"))
    assert sql(club, "SELECT * FROM set_aside") == []


async def test_an_organiser_who_may_not_make_threads_cannot_have_the_bot_make_them(club):
    organiser = club.person(manage_events=True)
    denied = club.other_channel(
        overwrites={organiser.actor: discord.PermissionOverwrite(create_public_threads=False)}
    )
    assert "Create Public Threads" in await organiser.at(denied).run("uno-night create", starts_in=30)
    assert sql(club, "SELECT * FROM nights") == []


async def test_only_a_moderator_removes_a_player_from_a_nights_table(club):
    _, people = await planned(club, 4, starts_in=1)
    await club.wait(62)
    ((ann, bob, *_),) = await arrive(club, 1, people)
    assert "starts and ends by itself" in await ann.run("uno kick", player=bob)
    assert club.match(ann.channel).votes == ()

    moderator = club.person(manage_messages=True).at(ann.channel)
    assert "out of this match" in await moderator.run("uno kick", player=bob)


async def test_whoever_is_knocked_out_before_their_first_turn_scores_for_their_place_and_plays_on(paced):
    club = paced
    _, people = await planned(club, 3, starts_in=1, rounds=2, deck="no_mercy")
    await club.wait(61)
    ((*table,),) = await arrive(club, 1, people)
    thread = table[0].channel
    await club.wait(31)
    by_id = {person.id: person for person in table}
    first, unlucky, third = (by_id[club.match(thread).at(seat).id] for seat in range(3))
    many = " ".join(f"{colour}{number}" for colour in "BG" for number in range(1, 9))
    draw = " ".join(f"Y{number}" for number in (*range(1, 7), *range(1, 7), 8, 9))
    await club.arrange(
        ["W10 R1 R1 R2 R2 R7 R7", many, "R3 R3 R4 R4 R6 R6"], "R5", channel=thread, draw=draw, begun=False
    )
    await first.tap("W10")
    await first.tap("Red")
    assert club.match(thread).dealt.hand.knocked_out == (1,)

    await play(club, [[first, third]], think=30)
    await club.wait(2)
    assert board(home(club))[unlucky.name] == 1
    await club.wait(61)
    assert len(seated(club, *threads(club, 2), people)) == 3


@pytest.mark.slow
async def test_whoever_is_removed_before_their_first_turn_runs_out_scores_nothing(paced):
    club = paced
    _, people = await planned(club, 3, starts_in=1, rounds=2)
    await club.wait(61)
    (table,) = await arrive(club, 1, people)
    await club.wait(51)
    thread = table[0].channel
    (idler,) = (person for person in table if person.id == club.match(thread).on_turn.id)
    await club.person(manage_messages=True).at(thread).run("uno kick", player=idler)
    await play(club, [[person for person in table if person is not idler]], think=30)
    await club.wait(2)
    assert len(points := board(home(club))) == 2 and idler.name not in points
