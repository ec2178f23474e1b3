"""The panel: asked for, posted on a new server, and given for a mention."""

import discord
import pytest
from simcord.backend import serializers

from bot.storage import ServerSettings
from cogs.home.queries import Greetings
from tests.club.chats import group_chats

FIVE = ["Play", "Solo", "Daily", "Standings", "Notify me"]


def panels(club, channel):
    return [shown for shown in club.messages(channel) if "go" in shown.actions]


async def added_to(club, *, silenced=False):
    """A server with a system channel, and the event with which Discord tells that it has added the bot."""
    guild = club.env.create_guild("New")
    muted = {guild.default_role: discord.PermissionOverwrite(send_messages=False)} if silenced else {}
    channel = guild.create_text_channel("general", overwrites=muted)
    club.backend.guilds[guild.id].system_channel_id = channel.id
    event = serializers.guild_create_payload(club.backend, club.backend.guilds[guild.id])
    return channel, event | {"unavailable": None}


async def test_help_is_the_panel_in_few_words_under_a_picture(club):
    shown = await club.person().run("uno help")
    assert shown.private and shown.labels == [*FIVE, "How to play", "Commands"]
    assert len(" ".join([shown.text, *shown.labels]).split()) <= 70
    assert [part["description"] for part in shown.parts if part["type"] == 11]


async def test_the_commands_are_those_that_the_asker_can_use(club, manager):
    ann = club.person()
    listed = await ann.tap("Commands", await ann.run("uno help"))
    assert "`/uno start`" in listed and "`/uno notify`" in listed and "uno-admin" not in listed
    assert (await ann.tap("Back", listed)).labels[:5] == FIVE
    listed = await manager.tap("Commands", await manager.run("uno help"))
    assert "`/uno-admin home`" in listed and "`/uno-night create`" in listed


async def test_in_a_chat_it_offers_only_what_works_there(club, manager):
    with group_chats(club) as make:
        there = manager.at(make())
        shown = await there.run("uno help")
        assert shown.labels[:5] == [*FIVE[:4], "How to play"]
        assert "Join" in (await there.tap("Play", shown)).labels
        listed = await there.tap("Commands", shown)
        assert "uno notify" not in listed and "uno-admin" not in listed


@pytest.mark.parametrize("label", [*FIVE, "How to play", "Commands"])
async def test_no_tap_changes_a_public_panel_or_is_refused(club, label):
    ann = club.person()
    await ann.actor.send(club.channel, club.guild.me.mention)
    (before,) = panels(club, club.channel)
    answer = await ann.tap(label, before)
    assert answer.id != before.id and "out of date" not in answer
    assert club.shown(club.backend.get_message(club.channel.id, before.id)).parts == before.parts


async def test_a_new_server_is_greeted_once_whatever_follows(club):
    channel, event = await added_to(club)
    for _ in range(2):
        club.backend.emit("GUILD_CREATE", event)
    await club.wait(1)
    (shown,) = panels(club, channel)
    assert (
        "/uno-admin home" in shown and shown.message.flags & discord.MessageFlags.suppress_notifications.flag
    )
    await club.restart(down=600)
    club.backend.emit("GUILD_CREATE", event)
    await club.wait(120)
    assert len(club.messages(channel)) == 1


async def test_a_server_where_the_bot_may_not_write_costs_no_request(club):
    channel, event = await added_to(club, silenced=True)
    club.backend.emit("GUILD_CREATE", event)
    await club.wait(120)
    assert not [request for request in club.env.http_requests if f"/{channel.id}/" in request.path]


@pytest.mark.parametrize(("upgraded", "greetings"), [(-60, 1), (60, 0)], ids=["added since", "had the bot"])
async def test_a_start_greets_only_the_servers_that_came_while_it_was_down(club, upgraded, greetings):
    channel, _ = await added_to(club)
    at = int(club.env.now().timestamp())
    await club.inside(Greetings(club.store.database).paid_until(at + upgraded))
    await club.restart(down=120)
    await club.wait(1)
    assert len(panels(club, channel)) == greetings
    await club.inside(club.store.privacy.wipe(channel.guild.id))
    await club.restart(down=600)
    await club.wait(1)
    assert len(panels(club, channel)) == greetings


async def test_a_bare_mention_gets_the_panel_once_a_minute_in_a_channel(club):
    (ann, bob), other, me = club.people(2), club.other_channel(), club.guild.me.mention
    for words in (f"{me} is fun", bob.actor.mention, "uno"):
        await ann.actor.send(club.channel, words)
    assert panels(club, club.channel) == []
    for person, channel in ((ann, club.channel), (bob, club.channel), (bob, other)):
        await person.actor.send(channel, f" {me} ")
    await club.wait(55)
    await ann.actor.send(club.channel, me)
    assert (len(panels(club, club.channel)), len(panels(club, other))) == (1, 1)
    await club.wait(6)
    await ann.actor.send(club.channel, me)
    assert len(panels(club, club.channel)) == 2


async def test_a_banned_members_mention_gets_nothing(club, manager):
    ann = club.person()
    await manager.run("uno-admin ban", member=ann, days=1)
    await ann.actor.send(club.channel, club.guild.me.mention)
    assert panels(club, club.channel) == []


async def test_a_mention_brings_no_panel_where_play_is_not_allowed(club):
    ann, other, thread = club.person(), club.other_channel(), club.thread()
    only_here = ServerSettings(channels=(club.channel.id,))
    await club.inside(club.env.bot.choices.servers.save(club.guild.id, only_here))
    for channel in (other, thread):
        await ann.actor.send(channel, club.guild.me.mention)
    assert (len(panels(club, other)), len(panels(club, thread))) == (0, 1)


async def test_a_server_that_could_not_be_greeted_is_not_greeted_at_a_restart(club):
    await club.wait(60)
    channel, event = await added_to(club)
    stored = club.backend.guilds[channel.guild.id]
    club.backend.emit("GUILD_CREATE", event | {"system_channel_id": None})
    await club.wait(1)
    await club.restart(down=600)
    await club.wait(1)
    assert stored.system_channel_id == channel.id and panels(club, channel) == []
