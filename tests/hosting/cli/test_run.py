import asyncio
import json
import shlex
import signal
import time
import tomllib
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.hosting import lease
from tests.hosting.cli.shell import UNO_BOT, settings_for, started, uno_bot
from tests.wire import Party, StandIn

ROOT = Path(__file__).parents[3]


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


async def stops_cleanly(bot, number):
    began = time.monotonic()
    bot.signal(number)
    assert await bot.wait() == 0, bot.log
    assert time.monotonic() - began < 5
    assert "Traceback" not in bot.log and "stuck" not in bot.log, bot.log


async def test_the_version_is_the_projects(tmp_path):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert await uno_bot(tmp_path, "--version") == (0, f"uno-bot {version}\n", "")


async def test_replay_reads_standard_input(tmp_path):
    position = '{"hands": ["R5", "B1 W"], "top": "R9", "moves": ["0 play R5"]}'
    ended = await uno_bot(tmp_path, "replay", "-", stdin=position.encode("utf-16"))
    assert (ended.status, json.loads(ended.out)["scores"]) == (0, [51, 0])


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "revoked-token"}, "Discord rejected DISCORD_TOKEN"),
        ({"DATABASE_URL": "sqlite:///file/uno.db"}, "DATABASE_URL"),
    ],
)
async def test_a_start_that_cannot_work_prints_one_line_and_exits_2(discord, tmp_path, wrong, named):
    (tmp_path / "file").touch()
    ended = await uno_bot(tmp_path, **settings_for(discord, **wrong))
    assert named in ended.complaint
    assert "revoked-token" not in ended.err


@pytest.mark.slow
async def test_a_web_page_at_the_apis_address_is_a_wrong_setting(discord, tmp_path):
    async def page(request):
        return web.Response(text="<h1>It works</h1>", content_type="text/html")

    async with RawTestServer(page, host="127.0.0.1") as server:
        settings = settings_for(discord, DISCORD_API_URL=str(server.make_url("/api/v10")))
        assert "no Discord API at DISCORD_API_URL" in (await uno_bot(tmp_path, **settings)).complaint
        assert "no Discord API at DISCORD_API_URL" in (await uno_bot(tmp_path, "doctor", **settings)).out


@pytest.mark.slow
async def test_the_procfile_outlasts_an_outage_and_logs_no_secret_at_debug(discord, tmp_path):
    party = Party(discord, people=2)
    tokens = [discord.token]
    discord.on_answer.append(lambda interaction: tokens.append(interaction.token))
    command = shlex.split((ROOT / "Procfile").read_text().removeprefix("worker:"))
    with discord.outage():
        bot = await discord.launch(tmp_path, command=command, env={"LOG_LEVEL": "DEBUG"})
        await bot.logged("trying again in 1 s")
        await bot.logged("trying again in 2 s")
    await bot.connected()
    await party.start(target=0)
    await party.play(moves=3)
    await stops_cleanly(bot, signal.SIGTERM)
    assert len(tokens) > 3
    for secret in (*tokens, "custom_id", "[hidden]"):
        assert secret not in bot.log


async def test_a_signal_stops_the_wait_for_another_process(discord, tmp_path):
    async with lease.hold(f"sqlite:///{tmp_path}/uno.db", None, None):
        bot = await discord.launch(tmp_path, command=UNO_BOT)
        await bot.logged("waiting for it to stop")
        await stops_cleanly(bot, signal.SIGINT)
    assert not discord.meters.requests


async def test_a_signal_stops_a_login_that_hangs(tmp_path):
    asked = asyncio.Queue()
    async with await asyncio.start_server(lambda _, writer: asked.put_nowait(writer), "127.0.0.1") as silent:
        address = f"127.0.0.1:{silent.sockets[0].getsockname()[1]}"
        async with started(
            tmp_path,
            DISCORD_TOKEN="any-token",
            DISCORD_API_URL=f"http://{address}/api/v10",
            DISCORD_GATEWAY_URL=f"ws://{address}",
        ) as running:
            writer = await asyncio.wait_for(asked.get(), 30)
            running.terminate()
            _, err = await asyncio.wait_for(running.communicate(), 5)
        writer.close()
    assert running.returncode == 0
    assert err.decode().endswith("Stopping\n")
