"""Where the bot meets Discord: notifications, installing, and what is gone."""

import sqlite3
from contextlib import closing, contextmanager

import discord
import pytest
from simcord.backend import serializers

from bot.storage import ServerSettings
from tests.match.test_channel import deny

HANDS = ["R5 G1 G2", "R1 B2 B5"]


def posts(club):
    """The bodies of the public messages that the bot has sent."""
    bodies = [r.json.get("data", r.json) for r in club.env.http_requests if r.method == "POST" and r.json]
    return [body for body in bodies if "components" in body and not body.get("flags", 0) & 64]


async def test_only_the_ping_notifies_and_its_notification_has_text(club):
    ann, _ = await club.deal(["R5", "B1"], top="R9")
    await ann.run("uno stop")
    await club.wait(21)
    flags = [discord.MessageFlags._from_value(body.get("flags", 0)) for body in posts(club)]
    assert [each.suppress_notifications for each in flags] == [True, True, True, False]
    assert not flags[-1].components_v2
    assert posts(club)[-1]["content"] == f"<@{ann.id}>, it is your turn."
    await ann.tap("R5")
    records = [body for body in posts(club) if "wins hand 1" in str(body)]
    assert [bool(body["flags"] & 1 << 12) for body in records] == [True]


async def test_a_server_with_the_commands_but_no_bot_is_given_the_invite_link(club):
    ann = club.person()
    club.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    deny(club, view_channel=True)
    answer = await ann.run("uno start")
    (button,) = [part for part in answer.parts if part["type"] == 2]
    assert "not the bot itself" in answer and "permissions in this channel" not in answer
    assert "scope=bot" in button["url"] and f"guild_id={club.guild.id}" in button["url"]


async def test_a_voice_channels_chat_needs_connect(club):
    club.channel = club.guild.create_voice_channel("lounge")
    deny(club, connect=True)
    assert "**Connect**" in await club.person().run("uno start")
    deny(club)
    assert "Start" in (await club.person().run("uno start")).labels


@pytest.mark.parametrize("asker", ["the host", "someone else"])
async def test_start_brings_back_a_lobby_whose_message_was_deleted(club, asker):
    ann, bob = club.people(2)
    await ann.run("uno start", computers=1)
    club.backend.delete_message(club.channel.id, club.lobby.id)
    await (ann if asker == "the host" else bob).run("uno start")
    await ann.tap("Start", club.lobby)
    assert club.table


@pytest.mark.parametrize("bot_was", ["up", "down"])
async def test_no_setting_keeps_pointing_at_a_deleted_channel(club, bot_was):
    first, second = club.other_channel(), club.other_channel()
    await club.inside(
        club.env.bot.choices.servers.save(club.guild.id, ServerSettings(None, (first.id, second.id)))
    )
    ann = club.person()

    async def delete(channel):
        if bot_was == "down":
            await club.env.bot.remove_cog("Events")
        club.backend.delete_channel(channel.id)
        await club.restart()

    await delete(first)
    assert f"played in <#{second.id}>." in await ann.run("uno start")
    await delete(second)
    assert "Start" in (await ann.run("uno start")).labels
    assert (await club.store.settings.server(club.guild.id)).channels == ()


@contextmanager
def unwritable(tmp_path):
    with closing(sqlite3.connect(tmp_path / "uno.db", isolation_level=None)) as other:
        other.execute("ALTER TABLE seated RENAME TO away")
        other.execute("ALTER TABLE removals RENAME TO gone")
        yield other
        other.execute("ALTER TABLE away RENAME TO seated")
        other.execute("ALTER TABLE gone RENAME TO removals")


async def test_a_channel_deleted_while_the_database_is_down_is_not_forgotten(club, tmp_path):
    await club.start(2)
    with unwritable(tmp_path):
        club.backend.delete_channel(club.channel.id)
        await club.wait(5)
    await club.wait(10)
    assert await club.store.matches.in_channel(club.channel.id) == []


async def test_servers_that_come_and_go_while_the_database_is_down_are_not_forgotten(club, tmp_path):
    with unwritable(tmp_path) as database:
        joined = club.env.create_guild("Back again")
        database.execute("INSERT INTO gone VALUES (?, 0)", (joined.id,))
        # SimCord tells of a new server as of one that is back after an outage.
        event = serializers.guild_create_payload(club.backend, club.backend.guilds[joined.id])
        club.backend.emit("GUILD_CREATE", event | {"unavailable": None})
        club.backend.remove_guild(club.guild.id)
        await club.wait(5)
    await club.wait(10)
    with closing(sqlite3.connect(tmp_path / "uno.db")) as database:
        assert database.execute("SELECT guild FROM removals").fetchall() == [(club.guild.id,)]


async def test_refusals_of_the_tables_buttons_are_told_in_the_one_hand(club):
    ann, _ = await club.deal(HANDS, top="R9")
    for label in ("UNO!", "Catch!", "Catch!", "UNO!"):
        await ann.tap(label, club.table)
    assert [shown.id for shown in ann.sees() if shown.private] == [ann.hand.id]
    assert "Call UNO on your turn" in ann.hand


async def test_an_ignored_reaction_is_explained_in_the_hand_until_play_goes_on(club):
    ann, bob = await club.deal(HANDS, top="R9")
    await bob.react()
    assert "Call UNO on your turn" in bob.hand
    await ann.tap("R5")
    assert "Call UNO on your turn" not in bob.hand


async def test_an_open_seats_menu_shows_newcomers(club):
    ann, bob = club.people(2)
    await ann.run("uno start")
    await ann.tap("Seats", club.lobby)
    await bob.tap("Join", club.lobby)
    await ann.choose("Bob", ann.newest(lambda shown: "Seats" in shown and shown.private))
    assert "Bob" not in club.lobby


async def test_a_lobby_speaks_the_language_that_its_host_prefers(club):
    ann = club.person()
    await ann.choose("Italiano", await ann.run("uno preferences"))
    assert "Join" not in (await ann.run("uno start")).labels
