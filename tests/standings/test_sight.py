"""A past match is for its players, and for those who can see its channel."""

import discord
import pytest
from simcord import ChannelHandle

from bot.ui import links
from cogs.standings import ids as standings_ids
from tests.club.past import WORTH_100, single_hand, stored_wins
from tests.storage.playing import night

NONE, NOT_THERE = "No match has ended", "not in this server’s history"


async def staff_channel(club, *staff):
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    let_in = [club.env.bot.user, *(person.actor for person in staff)]
    made = club.other_channel(
        overwrites=hidden | dict.fromkeys(let_in, discord.PermissionOverwrite(view_channel=True))
    )
    await club.env.settle()
    return made


async def thread_in(club, channel, kind=11, **options):
    made = club.backend.create_thread(channel.id, "game", club.guild.owner.id, type=kind, **options)
    await club.env.settle()
    return ChannelHandle(club.env, club.guild, made)


async def play(club, channel, ann, bob, hand=WORTH_100):
    people = [ann.at(channel), bob.at(channel)]
    await single_hand(club, people, people[0], hand)


async def sees(person):
    return NONE not in await person.run("uno history")


async def tap(person, id_):
    shown = await person.run("uno history")
    return await person.send(shown, {"component_type": 2, "custom_id": str(id_)})


async def test_no_way_leads_to_a_match_in_a_hidden_channel(club):
    ann, bob, cat, dan = club.people(4)
    await play(club, await staff_channel(club, ann, bob, cat), ann, bob, "W W W W W4 W4 W4 W4 BS BS GS GS YS")
    (match,) = (await club.inside(club.store.history.matches(club.guild.id))).items

    assert [await sees(person) for person in (ann, cat, dan)] == [True, True, False]
    for way in (
        standings_ids.PastMatch(match.id, 0, 0),
        standings_ids.PastHand(match.id, 1, 0),
        links.HandsFile(match.id),
    ):
        assert NOT_THERE in await tap(dan, way) and NOT_THERE not in await tap(cat, way)
    assert "You did not play" in await tap(dan, links.Review(match.id, 1))
    assert "+500" in await tap(cat, standings_ids.PastRace(1, 0, 0))
    race = await tap(dan, standings_ids.PastRace(1, 0, 0))
    assert "Ann won race 1" in race and "+500" not in race


async def test_the_pages_count_only_what_is_in_sight(club):
    ann = club.person()
    await stored_wins(club, {1001 + n: 5 for n in range(5)}, channel=club.channel)
    await stored_wins(club, {2001 + n: 5 for n in range(3)}, channel=await staff_channel(club))
    shown = await ann.run("uno history")
    assert shown.labels == ["Hands"] * 5 and "Page" not in shown


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_deleted_channel_leaves_its_matches_to_their_players(club, in_thread):
    ann, bob, cat = club.people(3)
    channel = await thread_in(club, club.channel) if in_thread else await staff_channel(club, ann, bob, cat)
    await play(club, channel, ann, bob)
    assert await sees(cat)
    club.backend.delete_channel(channel.id)
    await club.env.settle()
    assert [await sees(bob), await sees(cat)] == [True, False]


async def test_a_thread_is_as_hidden_as_its_channel(club):
    ann, bob, cat, dan = club.people(4)
    await play(club, await thread_in(club, await staff_channel(club, ann, bob, cat)), ann, bob)
    assert [await sees(cat), await sees(dan)] == [True, False]


async def test_a_private_thread_shows_to_those_in_it_and_to_moderators(club):
    ann, bob, cat = club.people(3)
    moderator, thread = club.person(manage_threads=True), await thread_in(club, club.channel, 12)
    for user in (ann, bob, cat, club.env.bot.user):
        club.backend.add_thread_member(thread.id, user.id)
    await play(club, thread, ann, bob)
    assert [await sees(p) for p in (ann, moderator, cat, cat.at(thread))] == [True, True, False, True]


async def test_a_thread_that_the_bot_was_not_told_of_is_looked_up_once(club):
    ann, thread = club.person(), await thread_in(club, club.channel, broadcast=False)
    assert club.env.bot.get_channel(thread.id) is None
    await stored_wins(club, {1001: 5}, channel=thread)
    assert await sees(ann) and await sees(ann)
    assert sum(str(thread.id) in str(request) for request in club.env.http_requests) == 1


async def test_a_night_in_a_hidden_channel_is_hidden_too(club):
    ann, bob, cat = club.people(3)
    staff = await staff_channel(club, bob)
    await club.inside(night(club.store, ann.id, 5, guild=club.guild.id, channel=staff.id))
    listed = ["won the night" in await tap(person, links.OpenHistory("nights")) for person in (ann, bob, cat)]
    assert listed == [True, True, False]
