"""scripts/check-discord, as a process of its own, against the stand-in."""

import asyncio
import json
import re
import sys
from pathlib import Path

import pytest

from bot.art import EMOJIS
from bot.ui.formatter import Formatter
from tests.hosting.cli.shell import settings_for, started, uno_bot
from tests.screens.largest import every_screen
from tests.wire import Party, StandIn

pytestmark = pytest.mark.slow
CHECK = (sys.executable, "-m", "tests.discord_check")
ROOT = {"PYTHONPATH": str(Path(__file__).parents[2])}
POST, EDIT = "POST /channels/{channel_id}/messages", "PATCH /channels/{channel_id}/messages/{message_id}"


@pytest.fixture
async def discord():
    async with StandIn(log=100_000) as discord:
        yield discord
        assert not discord.violations


@pytest.fixture
def channel(discord):
    """Where someone taps the check's button."""
    channel, host = discord.add_channel(), discord.add_person()
    channel.bot_permissions.create_public_threads = True

    def tap(change, message):
        if change == "create" and message.control("Tap me"):
            asyncio.get_running_loop().call_later(0.5, host.tap, message, "Tap me")

    discord.on_message.append(tap)
    return channel


def start(discord, folder, channel, *more):
    return started(folder, str(channel.id), *more, command=CHECK, **settings_for(discord), **ROOT)


async def check(discord, folder, channel, *more):
    async with start(discord, folder, channel, "--language", "en", *more) as process:
        out, err = await asyncio.wait_for(process.communicate(), 200)
    report = out.decode()
    assert "Refused: " in report, err.decode()
    assert not re.search(r"\d{15}|aW50ZXJhY3Rpb246|127\.0\.0\.1", report) and discord.token not in report
    return process.returncode, re.sub(" +", " ", report)


def assert_nothing_is_left(discord, channel):
    assert not channel.messages and not channel.guild.events
    assert all(thread.archived and not thread.messages for thread in channel.guild.threads)
    assert not discord.application.commands.get(channel.guild.id)
    assert {emoji["name"] for emoji in discord.application.emojis.values()} <= set(EMOJIS)


async def test_it_tries_every_screen_within_the_limits_and_leaves_nothing(discord, channel, tmp_path):
    def note(_time, route, _ids, _query, body, _files, _status):
        if route.name in (POST, EDIT) or (not route.bot_token and body):
            sent = json.loads(body)
            mentions.append(sent.get("data", sent)["allowed_mentions"])

    mentions = []
    discord.on_request.append(note)
    discord.limits.enabled, discord.limits.overall, discord.limits.channel = True, (500, 1.0), (20, 0.5)
    status, report = await check(discord, tmp_path, channel)
    assert status == 0, report
    screens = len(dict(every_screen(Formatter("en", {}), ["Ann"])))
    for verb in ("post", "edit"):
        assert sum(map(int, re.findall(rf"screens: {verb} \| (\d+) of \1 \| ok", report))) == screens
    tried = "emoji: upload,reaction: add,file: upload,thread: open,event: move,command: create"
    assert all(re.search(rf"\| {kind} \| (\d+) of \1 \| ok", report) for kind in tried.split(",")), report
    assert re.search(r"\| POST /channels/ID/messages \| \d+ \| 20 in 0.5\d* s \| \d+ \| 0 \|", report), report
    assert "private answer: edit | 2 of 2 | ok" in report
    assert set(discord.meters.statuses) <= {200, 201, 204}
    assert len(mentions) > 2 * screens and all(allowed == {"parse": []} for allowed in mentions)
    assert_nothing_is_left(discord, channel)
    assert len(channel.guild.threads) == 1 and not list(tmp_path.iterdir())


async def test_each_refusal_is_given_in_discords_words(discord, channel, tmp_path):
    channel.bot_permissions.add_reactions = False
    discord.faults.refuse(POST, 50035, f"No {channel.id} | here", holding="uno-standings.xlsx")
    discord.faults.refuse(EDIT, 200000, holding="rating.png")
    discord.faults.refuse("POST /channels/{channel_id}/threads", 160006)
    discord.faults.refuse("POST /applications/{application_id}/emojis", 30008)
    discord.faults.refuse(
        "POST /applications/{application_id}/guilds", 50035, "Too long", holding="starts_in"
    )
    discord.faults.refuse("DELETE /guilds/{guild_id}/scheduled-events", 50013)
    discord.faults.refuse("PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}", 50027)
    discord.faults.plan("429", EDIT)
    status, report = await check(discord, tmp_path, channel)
    assert status == 1
    for row in (
        "reaction: add | 403, code 50013: Missing Permissions",
        "standings screens: post, export | 400, code 50035: Invalid Form Body In body: No ID \\| here",
        "standings screens: edit, stats | 400, code 200000: Message was blocked by automatic moderation",
        "thread: open | 400, code 160006: Maximum number of active threads reached",
        "emoji: upload | 400, code 30008: Maximum number of emojis reached (2000)",
        "command: create, uno-night | 400, code 50035: Invalid Form Body In body: Too long",
        "| 401, code 50027: Invalid Webhook Token",
        "event: delete | 0 of 1 | REFUSED",
        "the event uno-check | 1",
        "| 1, up to 1 s |",
    ):
        assert row in report, report
    channel.guild.events.clear()
    assert_nothing_is_left(discord, channel)


async def test_beside_a_running_bot_it_leaves_the_match_and_the_commands_alone(discord, channel, tmp_path):
    for name in EMOJIS:
        discord.application.add_emoji(name)
    party = Party(discord, channel, people=2)
    await discord.launch(tmp_path, env={"DEV_GUILD_ID": str(channel.guild.id)})
    await party.start(target=0)
    commands = json.dumps(list(discord.application.commands.items()))
    discord.faults.refuse(EDIT, 50013, holding=str(2**62))
    _, report = await check(discord, tmp_path, channel)
    assert "private answer: send | 1 of 1 | ok" in report and "10 in a row had a refusal" in report, report
    assert json.dumps(list(discord.application.commands.items())) == commands
    assert len(discord.application.emojis) == len(EMOJIS)
    await party.play(moves=2)


async def test_with_no_tap_it_goes_on_and_when_stopped_it_tidies_up(discord, tmp_path):
    channel = discord.add_channel()
    discord.limits.enabled = True
    async with start(discord, tmp_path, channel, "--wait", "0", "--language", "en") as process:
        await asyncio.wait_for(process.stderr.readuntil(b"Screens: 0"), 120)
        process.terminate()
        out, _ = await asyncio.wait_for(process.communicate(), 30)
    assert process.returncode == 1 and b"nobody tapped" in out and b"the check was stopped" in out
    assert_nothing_is_left(discord, channel)


async def test_a_wrong_channel_or_token_is_named(discord, channel, tmp_path):
    async def run(*arguments, **changes):
        return await uno_bot(tmp_path, *arguments, command=CHECK, **settings_for(discord, **changes), **ROOT)

    assert "cannot see that channel (Unknown Channel)" in (await run("1" * 18)).complaint
    assert "Discord rejected DISCORD_TOKEN" in (await run(str(channel.id), DISCORD_TOKEN="x")).complaint
    as_argument = await run(discord.token)
    assert (
        as_argument.status == 2
        and "Copy Channel ID" in as_argument.err
        and discord.token not in as_argument.err
    )
    channel.bot_permissions.send_messages = False
    status, report = await check(discord, tmp_path, channel)
    assert status == 1 and "cannot post in the channel" in report and discord.meters.statuses[403] == 1
