"""Who cannot be challenged, how often one may challenge, and what calls a challenge off."""

import discord
import pytest
from simcord import ChannelHandle

from bot.storage import Preferences
from bot.storage.db.schema import recent_challenges
from cogs.challenges.queries import MOST_AN_HOUR
from tests.challenges.test_challenges import DAY, HOUR, MINUTE, challenge, from_menu, posted, stored
from tests.standings.test_privacy import NAME, on_disk


async def is_sent(challenger, friend):
    return "Accept" in (await challenge(challenger, friend)).labels


async def forget(person):
    await person.tap("Forget me", await person.run("uno forget-me"))


async def test_oneself_a_bot_the_banned_and_the_unwilling_are_refused_with_the_reason(club):
    ann, bob, cat = club.people(3, manage_guild=True)
    robot = club.person()
    club.backend.get_user(robot.id).bot = True
    await ann.run("uno-admin ban", member=bob)
    await club.inside(club.env.bot.choices.members.save(cat.id, Preferences(challenges=False)))

    for friend, reason in ((ann, "yourself"), (robot, "a bot"), (bob, "banned"), (cat, "get no challenges")):
        for way in (challenge, from_menu):
            refusal = await way(ann, friend)
            assert refusal.private and reason in refusal
    assert "You are banned" in await challenge(bob, ann)
    assert club.messages() == [] and await stored(club) == []


async def test_someone_who_cannot_see_the_channel_is_refused(club):
    ann, bob = club.person(administrator=True), club.person()
    own_role = club.env.bot.get_guild(club.guild.id).me.top_role
    blind, sees = (discord.PermissionOverwrite(view_channel=may) for may in (False, True))
    staff = club.other_channel(overwrites={club.guild.default_role: blind, own_role: sees})
    await club.env.settle()
    assert "Bob could not see this channel" in await challenge(ann.at(staff), bob)


async def test_a_challenge_brings_nobody_into_a_private_thread(club):
    ann, bob, cat = club.people(3)
    made = club.backend.create_thread(club.channel.id, "between us", ann.id, type=12)
    await club.env.settle()
    thread = club.env.bot.get_channel(made.id)
    await club.inside(thread.add_user(discord.Object(cat.id)))
    inside = ann.at(ChannelHandle(club.env, club.guild, made))
    assert "Bob could not see this channel" in await challenge(inside, bob)
    assert await is_sent(inside, cat)


async def test_a_pair_has_one_waiting_challenge_and_can_end_it_from_anywhere(club):
    ann, bob = club.people(2)
    sent = await challenge(ann, bob)
    elsewhere = club.other_channel()

    again, back = await challenge(ann.at(elsewhere), bob), await challenge(bob, ann)

    assert "already had one waiting" in again and again.labels == ["Go to it", "Withdraw"]
    assert back.labels == ["Go to it", "Decline"]
    assert back.parts[-2]["url"].endswith(f"/{club.guild.id}/{club.channel.id}/{sent.id}")
    await ann.at(elsewhere).tap("Withdraw", again)
    assert "no longer open" in ann.at(elsewhere).latest
    assert not any("had one waiting" in shown for shown in bob.sees())
    assert "withdrew" in posted(club) and await is_sent(bob, ann)


async def test_after_a_decline_that_challenger_waits_an_hour_wherever_and_whatever(club):
    ann, bob, cat = club.people(3)
    sent = await challenge(ann, bob)
    await club.wait(2 * HOUR)
    await bob.tap("Decline", sent)
    await forget(ann)
    await club.restart(down=HOUR - MINUTE)
    abroad = club.other_channel(other_server=True)
    there = ann.at(abroad), bob.at(abroad)
    await club.env.settle()

    assert "Bob declined your challenge" in await challenge(ann, bob)
    assert "Bob declined your challenge" in await challenge(*there)
    assert await is_sent(ann, cat) and await is_sent(cat, bob)
    await club.wait(2 * MINUTE)
    assert await is_sent(ann, bob)


async def test_one_withdrawal_is_free_and_a_second_costs_an_hour(club):
    ann, bob = club.people(2)
    for _ in range(2):
        await ann.tap("Withdraw", await challenge(ann, bob))
        await club.wait(50 * MINUTE)
    assert "You withdrew two challenges to Bob" in await challenge(ann, bob)
    await club.wait(11 * MINUTE)
    assert await is_sent(ann, bob)


@pytest.mark.parametrize("sending", [True, False])
async def test_a_member_sends_and_gets_only_a_few_an_hour(club, sending):
    ann, *others, last = club.people(MOST_AN_HOUR + 2)

    def pair(other):
        return (ann, other) if sending else (other, ann)

    for other in others:
        assert await is_sent(*pair(other))
        await club.wait(MINUTE)
    assert "5 challenges in an hour" in await challenge(*pair(last))
    await club.wait(HOUR - MOST_AN_HOUR * MINUTE + 1)
    assert await is_sent(*pair(last))


@pytest.mark.parametrize("who", [0, 1])
@pytest.mark.parametrize("how", ["ban", "forget", "wipe"])
async def test_a_ban_being_forgotten_and_a_wipe_call_it_off_and_leave_no_name(club, how, who):
    manager = club.person("Kim", manage_guild=True)
    ann, bob = people = club.people(2)
    sent = await challenge(ann, bob)
    await club.restart()
    if how == "ban":
        await manager.run("uno-admin ban", member=people[who])
    elif how == "forget":
        await forget(people[who])
    else:
        question = await manager.tap("Delete all data…", await manager.run("uno-admin reset"))
        assert "Challenges that are waiting are called off" in question
        await manager.tap("Delete everything", question)

    assert posted(club).text == "This challenge was called off." and await stored(club) == []
    assert "no longer open" in await bob.tap("Accept", sent)


async def test_a_deleted_challenge_is_not_posted_again_and_blocks_no_other(club):
    ann, bob = club.people(2)
    sent = await challenge(ann, bob)
    club.backend.delete_message(club.channel.id, sent.id)
    await club.env.settle()
    assert club.messages() == [] and await is_sent(ann, bob)


async def test_the_record_of_recent_challenges_has_no_id_and_is_purged(club):
    ann, bob = club.people(2)
    await bob.tap("Decline", await challenge(ann, bob))
    (row,) = await club.inside(club.store.database.rows(recent_challenges.select()))
    assert not {ann.id, bob.id} & set(row)
    await club.restart(down=DAY)
    assert await club.inside(club.store.database.rows(recent_challenges.select())) == []


async def test_being_forgotten_leaves_no_byte_of_a_challenge(club, tmp_path):
    ann, zeb = club.person(), club.person(NAME)
    await challenge(ann, zeb)
    assert on_disk(tmp_path, zeb.id, NAME)
    await forget(zeb)
    await club.wait(6 * HOUR + MINUTE)  # the next clearing of unused space
    assert not on_disk(tmp_path, zeb.id, NAME)
