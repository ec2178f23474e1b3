import re
import socket

import pytest

from bot.ui.permissions import WANTED
from tests.hosting.cli.shell import UNO_BOT, settings_for, status_becomes, uno_bot
from tests.wire import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


async def doctor(folder, **settings):
    ended = await uno_bot(folder, "doctor", **settings)
    assert ended.err == ""
    lines = re.findall(r"(?m)^(\w+) +(\w+) +(.*)$", ended.out)
    return ended.status, {subject: f"{verdict} {text}" for verdict, subject, text in lines}


@pytest.mark.slow
async def test_a_running_bot_is_found_well(discord, tmp_path):
    discord.add_channel()
    bot = await discord.launch(tmp_path, command=UNO_BOT)
    await bot.logged("The commands are registered")
    await status_becomes(tmp_path, bot.settings, healthy=True)
    status, found = await doctor(tmp_path, **bot.settings)
    assert status == 0, found
    registered = sum(len(each.get("options", [each])) for each in discord.application.commands[None].values())
    assert found["commands"].startswith(f"ok all {registered} are registered")
    assert found["database"].startswith("ok") and "live matches 0" in found["database"]
    assert found["bot"] == "ok up and connected"


@pytest.mark.slow
async def test_notes_and_faults_around_the_bot_are_told_apart(discord, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / ".env").write_text("BACKUPS_KEEP=3\nBACKUP_DIR=file/backups\nEDITOR=vi\n")
    _, found = await doctor(tmp_path, **settings_for(discord, METRICS_PORT=str(discord.port)))
    assert re.fullmatch(r"note BACKUPS_KEEP .* BACKUP_KEEP\?", found["settings"])
    assert re.match("MEND .*file is not a writable folder", found["backups"])
    assert re.match("MEND .*already in use.*METRICS_PORT", found["metrics"])
    assert found["bot"].startswith("note there is no database yet")
    assert re.match("note .*Install Link.*Public Bot", found["invites"])


async def test_sqlite_on_a_disk_that_is_wiped_is_not_called_ok(tmp_path):
    ended = await uno_bot(tmp_path, "doctor", RENDER="true", RENDER_SERVICE_TYPE="web")
    assert "MEND database    SQLite on Render" in ended.out and "ok   database" not in ended.out
    assert "run it as a worker" in ended.out


@pytest.mark.slow
async def test_a_blocked_address_is_not_laid_on_the_token(discord, tmp_path):
    discord.faults.block(3600)
    _, found = await doctor(tmp_path, **settings_for(discord))
    assert re.match("MEND .*Cloudflare.*not at fault", found["Discord"])


async def test_wrong_commands_and_spent_logins_are_found_and_nothing_is_changed(discord, tmp_path):
    begin = {"type": 1, "name": "begin", "description": "-"}
    uno = begin | {"id": "1", "application_id": "2", "name": "uno", "options": [begin]}
    discord.application.commands[None] = {"uno": uno}
    discord.gateway.identifies = 990
    status, found = await doctor(tmp_path, **settings_for(discord))
    assert status == 2
    assert found["token"].startswith("ok")
    assert re.match("MEND .*/uno start is missing.*/uno begin is not ours", found["commands"])
    assert found["shards"].startswith("MEND only 10 of 1000")
    assert not list(tmp_path.iterdir())
    assert {route.split()[0] for route in discord.meters.routes} == {"GET"}


async def test_one_fault_does_not_hide_the_next(discord, tmp_path):
    (tmp_path / "data").touch()
    status, found = await doctor(tmp_path, **settings_for(discord, DISCORD_TOKEN="revoked-token"))
    assert status == 2
    assert found["database"].startswith("MEND") and "not a writable folder" in found["database"]
    assert found["Discord"].startswith("MEND Discord rejected DISCORD_TOKEN")


async def test_a_gateway_that_does_not_answer_is_found(discord, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"ws://127.0.0.1:{closed.getsockname()[1]}"
        status, found = await doctor(tmp_path, **settings_for(discord, DISCORD_GATEWAY_URL=url))
    assert status == 2
    assert re.match("MEND .*DISCORD_GATEWAY_URL", found["gateway"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scopes", "permissions", "verdict"),
    [
        (["applications.commands"], 0, "MEND Add App installs the commands without the bot"),
        (
            ["applications.commands", "bot"],
            WANTED.value & ~(1 << 15),
            "note Add App does not ask for Attach Files:",
        ),
        (["applications.commands", "bot"], WANTED.value, "ok"),
    ],
)
async def test_the_install_settings_are_checked(discord, tmp_path, scopes, permissions, verdict):
    discord.application.install = {"scopes": scopes, "permissions": str(permissions)}
    _, found = await doctor(tmp_path, **settings_for(discord))
    assert found["install"].startswith(verdict)
