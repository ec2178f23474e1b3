"""A server's home: setting it, what it tells, and what it costs."""

import itertools
import random

import discord
import pytest
from simcord.backend import serializers

from cogs.home.audience import seen_by_all_who_see
from tests.match.test_channel import deny

HIDDEN, SHOWN = (discord.PermissionOverwrite(view_channel=may) for may in (False, True))


def panel(club, channel):
    (only,) = club.messages(channel)
    return only


def requests(club, channel):
    return [each.method for each in club.env.http_requests if f"/channels/{channel.id}/" in each.path]


async def pick_channel(person, shown, channel):
    (menu,) = [menu for menu in shown.menus if menu["type"] == 8]
    data = {"component_type": 8, "custom_id": menu["custom_id"], "values": [str(channel.id)]}
    return await person.send(shown, data)


async def test_it_is_posted_once_moved_and_removed(club, manager, home):
    assert panel(club, home).labels[:5] == ["Play", "Solo", "Daily", "Standings", "Notify me"]
    first = panel(club, home).id
    answer = await manager.at(home).run("uno-admin home")
    await club.wait(70)
    assert panel(club, home).id == first and f"<#{home.id}>" in answer

    answer = await manager.run("uno-admin home")
    await club.wait(1)
    assert club.messages(home) == [] and "Play" in panel(club, club.channel).labels
    answer = await pick_channel(manager, answer, home)
    await club.wait(1)
    assert club.messages() == [] and "Play" in panel(club, home).labels

    for _ in range(2):
        assert "no home" in await manager.tap("Remove home", answer)
    await club.restart()
    await club.wait(120)
    assert club.messages(home) == club.messages() == []


async def test_moving_it_to_and_fro_at_once_leaves_one_panel(club, manager, home):
    for channel in (club.channel, home) * 3:
        await manager.run("uno-admin home", channel=channel)
    await club.wait(2)
    assert "Play" in panel(club, home).labels and club.messages() == []


async def test_a_home_that_is_closed_to_the_bot_costs_nothing_and_catches_up_when_it_opens(club, manager):
    await manager.run("uno-admin home")
    await club.wait(61)
    deny(club, view_channel=True)
    await club.person(channel=(elsewhere := club.other_channel())).run("uno start")
    await club.wait(61)
    before = requests(club, club.channel)
    await club.wait(400)
    assert requests(club, club.channel) == before
    deny(club)
    await club.wait(2)
    assert f"<#{elsewhere.id}>" in panel(club, club.channel)


async def test_it_speaks_the_language_of_whoever_set_it_until_the_server_chooses(club):
    manager = club.person(locale="it", manage_guild=True)
    await manager.run("uno-admin home")
    await club.wait(1)
    assert panel(club, club.channel).labels[0] == "Gioca"
    await manager.choose("English", await manager.run("uno-admin settings"))
    await club.wait(61)
    assert panel(club, club.channel).labels[0] == "Play"


async def test_a_channel_that_will_not_do_is_refused_with_its_cause(club, manager, home):
    mute = discord.PermissionOverwrite(send_messages=False)
    no_bot = club.other_channel(overwrites={club.guild.me: mute})
    no_manager = club.other_channel(overwrites={manager.actor: mute})
    assert "The bot needs" in await manager.run("uno-admin home", channel=no_bot)
    assert "You may not write" in await manager.run("uno-admin home", channel=no_manager)
    assert "not a thread" in await manager.at(club.thread()).run("uno-admin home")
    assert "Manage Server" in await club.person().tap(
        "Remove home", await manager.at(home).run("uno-admin home")
    )
    await club.wait(70)
    assert panel(club, home) and club.messages(no_bot) == club.messages(no_manager) == []


async def test_it_follows_a_table_with_at_most_one_edit_a_minute(club, home):
    here = f"<#{club.channel.id}>"
    ann, bob = club.people(2)
    await ann.run("uno start", target=0)
    await club.wait(1)
    assert f"Open to join: {here}" in panel(club, home)
    await bob.tap("Join", club.lobby)
    await ann.tap("Start", club.lobby)
    await club.wait(50)
    assert requests(club, home).count("PATCH") == 1
    await club.wait(10)
    assert f"In play: {here}" in panel(club, home) and "Open to join" not in panel(club, home)
    await club.arrange(["R5", "B9 BS"], top="R9")
    await ann.tap("R5")
    await club.wait(61)
    assert here not in panel(club, home) and ann.name in panel(club, home)
    assert requests(club, home).count("PATCH") == 3


async def test_an_idle_home_costs_nothing_and_a_restart_one_look(club, home):
    before = requests(club, home)
    await club.wait(6 * 3600)
    assert requests(club, home) == before
    await club.restart(down=60)
    await club.wait(3600)
    assert requests(club, home) == [*before, "GET"]


async def test_a_restart_keeps_the_message_and_its_tables(club, home):
    await club.person().run("uno start")
    await club.wait(61)
    before = panel(club, home)
    await club.restart(down=5)
    await club.wait(90)
    assert (panel(club, home).id, panel(club, home).text) == (before.id, before.text)
    assert "Open to join" in before


@pytest.mark.parametrize("heard", [True, False], ids=["while running", "while down"])
async def test_it_is_posted_again_if_deleted(club, home, heard):
    if heard:
        club.backend.delete_message(home.id, panel(club, home).id)
    else:
        club.backend.messages[home.id].clear()
        await club.restart()
    await club.wait(30)
    assert "Play" in panel(club, home).labels


async def test_it_does_not_race_a_bot_that_clears_the_channel(club, home):
    for _ in range(30):
        for shown in club.messages(home):
            club.backend.delete_message(home.id, shown.id)
        await club.wait(5)
    assert requests(club, home).count("POST") <= 4


async def test_a_deleted_channel_is_no_home_and_another_can_be_set(club, manager, home):
    club.backend.delete_channel(home.id)
    await club.wait(70)
    assert (await club.store.settings.server(club.guild.id)).home is None
    assert "could not delete" not in await manager.run("uno-admin home")
    await club.wait(1)
    assert "Play" in panel(club, club.channel).labels


async def test_deleting_the_servers_data_says_that_home_goes_and_removes_it(club, manager, home):
    question = await manager.run("uno-admin reset")
    question = await manager.tap(question.labels[-1], question)
    assert f"home in <#{home.id}> is removed" in question
    await manager.tap(question.labels[0], question)
    await club.wait(70)
    assert club.messages(home) == []


async def test_the_morning_post_can_be_switched_off(club, manager, home):
    await manager.choose("Morning post: off", await manager.run("uno-admin home", channel=home))
    assert not (await club.store.settings.server(club.guild.id)).morning_post


async def test_a_table_leaves_home_when_its_channel_is_hidden(club, home):
    staff = club.other_channel(overwrites={club.guild.default_role: HIDDEN, club.guild.me: SHOWN})
    await club.person(channel=staff, administrator=True).run("uno start")
    await club.person().run("uno start")
    await club.wait(61)
    assert str(staff.id) not in panel(club, home) and str(club.channel.id) in panel(club, home)
    overwrites = club.backend.get_channel(staff.id).overwrites
    club.backend.edit_channel(club.channel.id, {}, overwrites=overwrites)
    await club.wait(61)
    assert "Open to join" not in panel(club, home)


async def test_who_sees_home_sees_what_it_lists_by_discord_pys_own_reckoning(club):
    """Three roles, and a member for each set of them. Two of those also get overwrites of their own."""
    rng, guild = random.Random(1), club.guild
    view = discord.Permissions(view_channel=True)
    roles = [guild.create_role(name, permissions=view if name == "a" else None) for name in "abc"]
    sets = [some for size in range(4) for some in itertools.combinations(roles, size)]
    people = [guild.add_member(club.env.create_user(f"m{n}"), roles=some) for n, some in enumerate(sets)]
    named = [guild.add_member(club.env.create_user(f"n{n}"), roles=sets[n * 3]) for n in range(2)]

    def channel(number):
        targets = [guild.default_role, *roles, *(named if number % 3 == 0 else ())]
        drawn = {target: rng.choice([HIDDEN, SHOWN]) for target in targets if rng.random() < 0.45}
        return guild.create_text_channel(f"c{number}", overwrites=drawn | {guild.me: SHOWN}).id

    ids = [channel(number) for number in range(30)]
    for everyone in (view, discord.Permissions.none()):
        club.backend.edit_role(guild.id, guild.id, {"permissions": everyone.value})
        await club.wait(0)
        known = club.env.bot.get_guild(guild.id)
        members = [
            discord.Member(data=data, guild=known, state=known._state)
            for data in (member_data(club, person) for person in (*people, *named))
        ]
        channels = [known.get_channel(each) for each in ids]
        seeing = {each: {m for m in members if each.permissions_for(m).view_channel} for each in channels}
        for (n, here), (m, there) in itertools.permutations(enumerate(channels), 2):
            listed, safe = seen_by_all_who_see(here, there.id), seeing[here] <= seeing[there]
            # A named member might have any roles, so with those it may only err on the safe side.
            assert listed == safe if n % 3 and m % 3 else safe or not listed, (
                everyone,
                here.overwrites,
                there.overwrites,
            )


def member_data(club, person):
    guild = club.backend.guilds[club.guild.id]
    return serializers.member_payload(club.backend, guild, guild.members[person.id])
