"""The real process, watched, backed up and restored as a host would."""

import asyncio
import re
import shutil
import socket
import time
from pathlib import Path

import aiohttp
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from prometheus_client.parser import text_string_to_metric_families

from bot import __version__
from bot.art import EMOJIS
from bot.config import load
from bot.hosting.cli.connection import point_at_discord
from bot.hosting.cli.service import Service
from bot.hosting.inspection import inspect
from tests.databases import database_url  # noqa: F401
from tests.hosting.cli.shell import UNO_BOT, settings_for, status_becomes, uno_bot
from tests.process.host import until
from tests.wire import Party, StandIn

pytestmark = pytest.mark.slow
FIRST_RELEASE = Path(__file__).parents[2] / "frozen" / "0.1.0.db"


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        for name in EMOJIS:
            discord.application.add_emoji(name)
        yield discord


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def test_a_match_is_seen_in_status_and_plays_on_from_a_restored_backup(discord, database_url, tmp_path):  # noqa: F811
    party = Party(discord, people=2)
    bot = await discord.launch(tmp_path, database_url=database_url, env={"BACKUP_DIR": "backups"})
    await party.start(target=0)
    await party.play(moves=2)
    await bot.logged("Backed up to")
    assert re.search(rf"uno-bot {__version__}, on the database \S+ \(newly made\)", bot.log)
    status = await status_becomes(tmp_path, bot.settings, healthy=True, servers=1, live_tables=1)
    assert status["version"] == __version__ and 0 <= status["backup_age_seconds"] < 60

    assert (await uno_bot(tmp_path, "backup", "mid-match.db", **bot.settings)).status == 0
    assert "is running" in (await uno_bot(tmp_path, "restore", "mid-match.db", **bot.settings)).complaint
    await bot.kill()
    await status_becomes(tmp_path, bot.settings, healthy=False, up=False)
    (daily,) = (tmp_path / "backups").glob("*-daily.db")
    for file in (daily, "mid-match.db"):
        assert "Set the present data aside" in (await uno_bot(tmp_path, "restore", file, **bot.settings)).out

    bot = await (await discord.launch(tmp_path, database_url=database_url)).connected()
    assert await party.play()
    assert await bot.stop() == 0
    assert "(as it was left)" in bot.log
    assert not list(tmp_path.glob("*-wal"))


async def test_no_migration_runs_without_its_backup(discord, tmp_path):
    shutil.copy(FIRST_RELEASE, tmp_path / "uno.db")
    (tmp_path / "backups").touch()
    bot = await discord.launch(tmp_path)
    assert await bot.wait() == 2 and "was not upgraded" in bot.log
    assert (tmp_path / "uno.db").read_bytes() == FIRST_RELEASE.read_bytes()

    (tmp_path / "backups").unlink()
    bot = await discord.launch(tmp_path)
    await bot.logged("upgraded from schema 0001")
    (file,) = (tmp_path / "backups").iterdir()
    assert (await inspect(f"sqlite:///{file}")).revision == "0001"


async def test_metrics_count_play_and_faults_and_name_nobody(discord, tmp_path):
    async def health():
        return (await http.get("/healthz")).status

    port, party = free_port(), Party(discord, people=2)
    (tmp_path / "file").touch()
    bot = await discord.launch(tmp_path, env={"METRICS_PORT": str(port), "BACKUP_DIR": "file"})
    await party.start(target=0)
    for fault in ("429", "503"):
        discord.faults.plan(fault, "/channels/")
    await party.play(moves=4)
    await bot.logged("THE BACKUP FAILED")
    await status_becomes(tmp_path, bot.settings, healthy=True)
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
        assert await health() == 200
        page = await (await http.get("/metrics")).text()
        with discord.outage():
            await status_becomes(tmp_path, bot.settings, up=True, connected=False, healthy=False)
            assert await health() == 503

    samples = [sample for family in text_string_to_metric_families(page) for sample in family.samples]
    values = {sample.name: sample.value for sample in samples}
    assert values["uno_answer_seconds_count"] == sum(
        n for r, n in discord.meters.routes.items() if "callback" in r
    )
    assert values["uno_commit_seconds_count"] >= 4 and 0 < values["uno_commit_seconds_sum"] < 20
    for name in (
        "tables",
        "servers",
        "connected",
        "rate_limited_total",
        "request_errors_total",
        "errors_total",
    ):
        assert values[f"uno_{name}"] == 1, name
    assert {label for sample in samples for label in sample.labels} == {"le", "version"}
    assert await bot.stop() == 0


async def test_a_metrics_port_that_is_taken_is_a_wrong_setting(discord, tmp_path):
    settings = settings_for(
        discord, METRICS_PORT=str(discord.port), DATABASE_URL=f"sqlite:///{tmp_path}/uno.db"
    )
    ended = await uno_bot(tmp_path, command=UNO_BOT, **settings)
    assert "already in use" in ended.complaint


async def test_a_wait_to_reconnect_is_cut_short(discord, quick_database, monkeypatch, caplog):
    """With the minute scaled down to half a second, which discord.py's waits soon pass."""
    settings = load(settings_for(discord, DATABASE_URL=quick_database, PACE="0"))
    for owner, name in ((Route, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    point_at_discord(settings)
    service = Service(settings, discord.token, longest_wait=0.5)
    running = asyncio.create_task(service.stay_connected())
    try:
        await until(lambda: service.heartbeat().connected)
        first = service.bot
        await asyncio.sleep(1)
        assert service.bot is first
        with discord.outage():
            await until(lambda: "connecting afresh" in caplog.text, 10)
            await asyncio.sleep(2)
        back = time.monotonic()
        await until(discord.gateway.connected)
        assert time.monotonic() - back < 5
        assert (len(discord.gateway.connected()), discord.gateway.identifies) == (1, 2)
    finally:
        running.cancel()
        await asyncio.wait([running])
