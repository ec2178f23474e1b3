"""Discord's waits and faults, on the wire: each is honoured, and harms only what it must."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest

from bot.art import EMOJIS
from tests.process import saved
from tests.process.host import until
from tests.wire import Party

TIMER = 15


def registered(discord, guild=None):
    return sorted(discord.application.commands.get(guild and guild.id, ()))


@pytest.mark.slow
async def test_after_cloudflares_429_no_request_is_made_until_its_wait_is_over(host, discord):
    await host.start()
    first, second = await host.one_match(), await host.one_match()
    await host.audit(hands=first.players + second.players)
    discord.faults.block(4)
    await first.host.ask_for_hand()
    discord.meters.reset()
    second.host.person.command(second.channel, "uno table")
    await until(lambda: not discord.faults.blocked_for)
    assert not discord.meters.faults
    await second.play(moves=1)
    await host.audit()


@pytest.mark.slow
async def test_cloudflares_wait_is_honoured_when_registering_the_commands(host, discord):
    def block(arrived, route, *_):
        if route.name == "GET /oauth2/applications/@me":
            discord.faults.block(3)

    discord.on_request.append(block)
    await host.launch(SHARD_COUNT="1")
    await until(lambda: registered(discord))
    # The commands and the pictures are asked for at the same moment.
    assert 1 <= discord.meters.faults["blocked"] <= 2


async def test_cloudflares_wait_is_honoured_when_logging_in(host, discord):
    discord.faults.block(3600)
    bot = await host.launch()
    await bot.logged("trying again in 3")
    assert "trying again in 1 s" not in bot.log and discord.meters.faults["blocked"] == 1


@pytest.mark.slow
async def test_a_long_rate_limit_doubles_no_message_and_stops_no_clock(host, discord):
    await host.start()
    party = Party(discord, people=2)
    discord.faults.retry_after = 10
    discord.faults.plan("429", "POST /channels")
    await party.start(target=0, choose=[f"{TIMER} seconds a turn"])
    (dealt,) = (await saved.read(host.database_url)).matches.values()
    await asyncio.sleep(dealt.deadline + 3 - time.time())
    (later,) = (await saved.read(host.database_url)).matches.values()
    assert later.turn > dealt.turn and discord.meters.faults["429"] == 1
    assert "tried again" not in host.bots[0].log


@pytest.mark.slow
async def test_a_follow_up_that_empties_its_bucket_is_not_sent_twice(host, discord):
    await host.start()
    discord.limits.enabled, discord.limits.token = True, (1, 9.0)
    party = Party(discord, people=1)
    await until(lambda: registered(discord))
    created = []
    discord.on_message.append(lambda change, m: change == "create" and m.ephemeral and created.append(m))
    party.host.person.command(party.channel, "uno start")
    await asyncio.sleep(13)
    assert len(created) == 1 and "did not get through" not in host.bots[0].log


@pytest.mark.slow
async def test_one_sick_channel_stops_no_other_clock(host, discord):
    await host.start()
    sick = await host.one_match()
    idle = await host.one_match(choose=[f"{TIMER} seconds a turn"])
    discord.faults.rate, discord.faults.kinds, discord.faults.channel = 1, ["503"], sick.channel
    await sick.play(moves=1)
    assert await idle.channel.until(lambda: "ran out of time" in idle.table.text, TIMER + 5)
    assert discord.meters.faults["503"] >= 4


@pytest.mark.slow
@pytest.mark.parametrize(
    "faults",
    [
        [("reset", "PATCH /webhooks")] * 2,
        [("reset after", "callback"), ("reset", "callback")],
        pytest.param([("reset", "PATCH /webhooks")] * 5, marks=pytest.mark.slow),
    ],
    ids=["the edit fails twice", "the deferral is in doubt", "the edit keeps failing"],
)
async def test_the_bot_never_thinks_for_ever(host, discord, faults):
    await host.start()
    party = Party(discord, people=1)
    await party.start(target=0, computers=1)
    await party.play()
    await host.audit()
    for fault in faults:
        discord.faults.plan(*fault)
    asked = discord.add_person(admin=True).command(party.channel, "uno-admin export")
    shown = await until(lambda: asked.original and asked.original.text)
    assert ("did not get through" if len(faults) == 5 else "1 member has played") in shown


@pytest.mark.slow
async def test_a_lobby_that_is_ready_while_thinking_is_on_its_way_is_public(host, discord):
    await host.start()
    party = Party(discord, people=2)
    await until(lambda: discord.application.command("uno", party.channel.guild))
    discord.faults.delay = (0.7, 0.7)
    # The lock must go after "thinking…" has left, at 1.8 s, and before the save gives up, at 2.
    for _ in range(5):
        with closing(sqlite3.connect(host.folder / "uno.db")) as file:
            file.execute("BEGIN IMMEDIATE")
            asked = party.host.person.command(party.channel, "uno start")
            await asyncio.sleep(1.85)
        await party.channel.until(lambda asked=asked: asked.original and asked.original.text, 10)
        if "cannot save" not in asked.original.text:
            break
    assert await party.channel.until(lambda: party.lobby, 10), party.shown


@pytest.mark.slow
async def test_each_picture_is_used_as_it_arrives_and_the_cards_come_first(host, discord):
    def slow_down(arrived, route, *_):
        if route.name.endswith("/emojis") and len(discord.application.emojis) == 54:
            discord.faults.plan("429", "/emojis")

    discord.application.emojis.clear()
    discord.faults.retry_after = 3600
    discord.on_request.append(slow_down)
    await host.start()
    await until(lambda: discord.meters.faults["429"])
    party = await host.one_match()
    cards = [control for control in party.on_turn.hand.controls if ":play:" in control.custom_id]
    assert all(control.picture for control in cards) and len(discord.application.emojis) < len(EMOJIS)


@pytest.mark.slow
async def test_whatever_dev_guild_id_was_and_is_a_server_has_one_uno(host, discord):
    first, second = discord.add_guild(), discord.add_guild()
    for dev, has_them in ((first.id, first), (second.id, second), ("", None), (first.id, None)):
        bot = await host.start(DEV_GUILD_ID=str(dev))
        await bot.logged("The commands are registered")
        await until(lambda at=has_them: [g for g in (None, first, second) if registered(discord, g)] == [at])
        await bot.stop()
