"""Where a podium may go, and keeping the champion's role right whatever Discord says of it."""

import sqlite3
from contextlib import closing

import discord
import pytest
from simcord import ChannelHandle

from tests.club.past import single_hand, stored_wins
from tests.seasons.test_seasons import edit, holders, news, own_role, to_the_end, with_role

SEES, BLIND = (discord.PermissionOverwrite(view_channel=may, send_messages=may) for may in (True, False))


@pytest.mark.slow
@pytest.mark.parametrize("place", ["staff channel", "its thread", "private thread"])
async def test_the_podium_waits_for_a_match_that_everyone_can_see(club, place):
    ann, _ = people = club.people(2, administrator=True)
    staff = club.other_channel(overwrites={club.guild.default_role: BLIND, own_role(club): SEES})
    hidden = staff
    if place != "staff channel":
        parent, kind = (staff, 11) if place == "its thread" else (club.channel, 12)
        made = club.backend.create_thread(parent.id, "between us", ann.id, type=kind)
        hidden = ChannelHandle(club.env, club.guild, made)
    await stored_wins(club, {ann.id: 5})
    await to_the_end(club)
    there = [person.at(hidden) for person in people]

    assert await single_hand(club, there, there[0], "B7")
    assert news(club, hidden) == []
    await single_hand(club, people, ann, "B7")
    assert len(news(club)) == 1


async def test_where_it_takes_a_role_to_talk_the_podium_goes_where_that_role_is(club):
    talks = discord.Permissions(view_channel=True, send_messages=True)
    club.guild.create_role("Member", permissions=talks)
    ann, _ = people = club.people(2, administrator=True)
    await edit(club, own_role(club), permissions=discord.Permissions.text().value | 1 << 10)
    await edit(club, club.guild.default_role, permissions=0)
    await stored_wins(club, {ann.id: 5})
    await to_the_end(club)
    await single_hand(club, people, ann, "B7")
    assert len(news(club)) == 1


async def test_a_manager_cannot_send_the_podium_where_they_could_not_post(club):
    reads = discord.PermissionOverwrite(send_messages=False)
    hall = club.other_channel(overwrites={club.guild.default_role: reads, own_role(club): SEES})
    assert "could not post" in await club.person(manage_guild=True).run("uno-admin season", channel=hall)


async def crowned(club):
    role, ann, bob, cat = await with_role(club)
    await ann.run("uno-admin season", channel=club.channel, role=role)
    await stored_wins(club, {bob.id: 5})
    return role, ann, bob, cat


async def test_a_champion_who_has_lost_the_role_gets_it_back(club):
    role, ann, bob, _ = await crowned(club)
    await to_the_end(club)
    club.backend.get_member(club.guild.id, bob.id).role_ids.remove(role.id)
    assert "⚠️" not in await ann.run("uno-admin season")
    assert holders(club, role) == {"Bob"}


@pytest.mark.slow
async def test_no_role_is_given_that_could_not_be_taken_back_after_a_crash(club, tmp_path):
    role, _, _, cat = await crowned(club)
    with closing(sqlite3.connect(tmp_path / "uno.db")) as database:
        database.execute(
            "CREATE TRIGGER fault BEFORE INSERT ON crowned BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
        await to_the_end(club)
        await stored_wins(club, {cat.id: 5})
        await club.restart(down=27 * 24 * 3600)
        await to_the_end(club)
        database.execute("DROP TRIGGER fault")
    await club.restart()
    assert holders(club, role) == {"Cat"}


async def test_on_a_server_that_requires_two_factor_sign_in_the_advice_names_it(club):
    await crowned(club)
    club.env.inject_error("PUT", "*/roles/*", status=403, code=60003, times=None)
    await to_the_end(club)
    (told,) = news(club)
    assert "two-factor" in told and "Manage Roles" not in told


@pytest.mark.parametrize("answer", ["Make a new role", "I have checked: use it"])
async def test_a_role_that_cannot_be_checked_in_a_hidden_channel_is_not_given_unasked(club, answer):
    role, ann, bob, _ = await with_role(club)
    # All that Discord tells of such a channel, whatever the role may do there.
    club.other_channel(overwrites={club.guild.default_role: discord.PermissionOverwrite(view_channel=False)})
    await stored_wins(club, {bob.id: 5})
    await to_the_end(club)
    roles = club.backend.get_guild(club.guild.id).roles
    before = set(roles)

    question = await ann.run("uno-admin season", role=role)

    assert "cannot check" in question and "Role: not set" in question and holders(club, role) == set()
    for _ in range(2):
        shown = await ann.tap(answer, question)
    made = [roles[number] for number in set(roles) - before]
    assert [(new.name, new.permissions) for new in made] == [("UNO champion", 0)] * (
        answer == "Make a new role"
    )
    (chosen,) = made or [role]
    assert f"Role: <@&{chosen.id}>" in shown and "⚠️" not in shown and holders(club, chosen) == {"Bob"}
