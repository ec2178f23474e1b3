"""What one member can make the bot do."""

import asyncio
import threading
import time

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.ui.formatter import Formatter
from cogs.solo.coaching import Coach
from tests.club.past import single_hand


def forbid(club, member, **permissions):
    denied = discord.Permissions(**permissions).value
    club.backend.set_overwrite(club.channel.id, Overwrite(member.id, 1, allow=0, deny=denied))


def threads(club):
    return [channel for channel in club.backend.channels.values() if channel.parent_id == club.channel.id]


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_no_thread_is_made_for_a_member_who_could_not_make_it(club, permission, name):
    await club.start(2)
    cat = club.person()
    forbid(club, cat, **{permission: True})
    answer = await cat.tap("New table", await cat.run("uno start"))
    assert f"you need these permissions in this channel: **{name}**." in answer
    assert threads(club) == []


async def test_no_thread_is_made_for_a_table_that_there_is_no_room_for(club):
    ann, _ = await club.start(2)
    offer = await ann.run("uno start")
    for _ in range(4):
        assert "You took a seat in" in await ann.tap("New table", offer)
    assert "You can have 5 tables" in await ann.tap("New table", offer)
    assert len(threads(club)) == 4


async def test_a_member_who_may_not_post_opens_no_lobby_by_a_button(club):
    people = club.people(2)
    result, cat = await single_hand(club, people, people[0], "B1"), club.person()
    forbid(club, cat, send_messages=True)
    assert "**Send Messages**" in await cat.tap("Rematch", result)
    assert club.match() is None


async def test_but_they_can_resume_a_match_that_they_are_in(club):
    ann, _ = await club.start(2)
    await club.person(manage_messages=True).run("uno pause")
    forbid(club, ann, send_messages=True)
    await ann.tap("Resume", club.table)
    assert club.match().live


async def test_rematch_mentions_the_players_once_for_a_result(club):
    people = club.people(2)
    result, cat = await single_hand(club, people, people[0], "B1"), club.person()
    calls = set()
    for _ in range(3):
        await cat.tap("Rematch", result)
        calls |= {shown.id for shown in club.messages() if "rematch?" in shown}
        await cat.tap("Leave", club.lobby)
    assert len(calls) == 1


async def test_many_reviews_at_once_keep_one_thread_busy_and_no_more():
    line = '{"hands": ["R1 R2", "B1"], "top": "R9", "moves": ["0 play R1"]}'
    coach, used = Coach(), set()

    def skipped():
        used.add(threading.get_ident())
        time.sleep(0.005)
        yield 99

    asked = [coach.review(person, line, 0, skipped(), fmt=Formatter("en")) for person in range(20)]
    assert [found.weighed for found in await asyncio.gather(*asked)] == [1] * 20
    assert len(used) == 1
