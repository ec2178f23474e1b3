"""`uno-bot setup`, as a process of its own, against the stand-in."""

import asyncio
import os
import pty
import shutil
import sys
from pathlib import Path

import pytest

from bot.hosting.cli.environment import read_env_file, write_setting
from bot.hosting.inspection import inspect
from bot.ui.permissions import WANTED, invite_link
from tests.hosting.cli.shell import UNO_BOT, environment, settings_for, uno_bot
from tests.wire import Party, StandIn

FIRST_RELEASE = Path(__file__).parents[2] / "frozen" / "0.1.0.db"
EDIT = "PATCH /applications/@me"
slow = pytest.mark.slow


@pytest.fixture
async def discord():
    """With the application as the portal makes it."""
    async with StandIn() as discord:
        app = discord.application
        app.install = app.user_install_link = {"scopes": ["applications.commands"], "permissions": "0"}
        app.user_install = True
        yield discord
        assert not discord.violations


def addresses(discord, **more):
    return {name: url for name, url in settings_for(discord).items() if name != "DISCORD_TOKEN"} | more


async def set_up(discord, folder, *lines, **settings):
    typed = "".join(f"{line}\n" for line in lines).encode()
    ended = await uno_bot(folder, "setup", stdin=typed, **addresses(discord, **settings))
    assert discord.token not in ended.out + ended.err
    return ended


def files(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


async def test_a_token_is_all_it_takes(discord, tmp_path):
    (tmp_path / ".env").write_text("# mine\nDISCORD_TOKEN=\nBACKUP_KEEP=3 # a few\n")
    ended = await set_up(discord, tmp_path, discord.token)
    assert (ended.status, ended.err) == (0, "")
    assert "Reset Token" in ended.out and "ask for Add Reactions, View Channel" in ended.out
    assert ended.out.endswith(
        f"{invite_link(discord.application_id)}\nStart it, in this folder:\n  python -m bot\n"
    )
    assert discord.application.install == {
        "scopes": ["applications.commands", "bot"],
        "permissions": str(WANTED.value),
    }
    env = tmp_path / ".env"
    assert env.read_text() == f"# mine\nDISCORD_TOKEN={discord.token}\nBACKUP_KEEP=3 # a few\n"
    assert env.stat().st_mode & 0o777 == 0o600
    assert (await inspect(f"sqlite:///{tmp_path}/data/uno.db")).up_to_date


@slow
@pytest.mark.parametrize("answer", ["yes", "no"])
async def test_run_again_it_changes_nothing_and_the_bot_then_plays(discord, tmp_path, answer):
    party = Party(discord, people=2)
    await set_up(discord, tmp_path, discord.token, answer)
    before = files(tmp_path)
    for lines in ([], [discord.token], ["", answer]):
        assert "right already" in (await set_up(discord, tmp_path, *lines)).out
    assert files(tmp_path) == before and discord.meters.routes[EDIT] == 1
    bot = await discord.launch(tmp_path, env={"DATABASE_URL": ""})
    await party.start(target=0)
    assert (await set_up(discord, tmp_path)).status == 0
    await party.play(moves=2)
    assert "(as it was left)" in bot.log


@slow
@pytest.mark.parametrize(
    ("public", "answer", "advice"),
    [(True, "n", "switch off Public Bot"), (False, "y", "switch on Public Bot"), (False, "", "")],
)
async def test_a_private_bot_gets_no_install_link(discord, tmp_path, public, answer, advice):
    app = discord.application
    app.public, app.user_install = public, False
    app.install = app.older_link = app.install if public else None
    ended = await set_up(discord, tmp_path, discord.token, answer)
    assert ended.status == 0 and invite_link(discord.application_id) in ended.out
    assert (app.install, app.user_install_link, app.older_link, app.user_install) == (None, None, None, True)
    assert advice in ended.out and ("Public Bot" in ended.out) == bool(advice)


@slow
async def test_what_a_host_has_added_is_kept_and_an_older_database_is_not_touched(discord, tmp_path):
    discord.application.install = {"scopes": ["bot"], "permissions": str(1 << 28)}
    (tmp_path / "data").mkdir()
    shutil.copy(FIRST_RELEASE, tmp_path / "data/uno.db")
    ended = await set_up(discord, tmp_path, discord.token, DISCORD_TOKEN="another")
    assert int(discord.application.install["permissions"]) == WANTED.value | 1 << 28
    assert (tmp_path / "data/uno.db").read_bytes() == FIRST_RELEASE.read_bytes()
    assert "wins over .env" in ended.out


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        (["123456789012345678"], "looks like the Application ID"),
        pytest.param(["a" * 26 + ".bbbbbb." + "c" * 38], "has been reset since", marks=slow),
        pytest.param([], "no token was given", marks=slow),
        pytest.param(["two words"], "holds a space", marks=slow),
        pytest.param(["x" * 5000], "over 1,000 characters", marks=slow),
        pytest.param([None, "perhaps"], "yes or no", marks=slow),
    ],
)
async def test_bad_input_is_named_and_changes_nothing(discord, tmp_path, lines, named):
    ended = await set_up(discord, tmp_path, *(line or discord.token for line in lines))
    assert named in ended.complaint and not any(line and line in ended.out + ended.err for line in lines)
    assert not list(tmp_path.iterdir()) and not discord.meters.routes[EDIT]


@slow
async def test_what_stands_in_the_way_is_named_and_nothing_is_written(discord, tmp_path):
    async def complaint():
        return (await set_up(discord, tmp_path, discord.token)).complaint

    with discord.outage():
        assert "Discord cannot be reached" in await complaint()
    discord.faults.refuse(EDIT, 50013)
    assert "Missing Permissions" in await complaint()
    discord.application.commands[None] = {"uno": discord.application.stored({"name": "uno"})}
    assert "this bot has run before" in await complaint()
    assert not list(tmp_path.iterdir())
    (tmp_path / "data/backups").mkdir(parents=True)
    shutil.copy(FIRST_RELEASE, tmp_path / "data/backups/uno-2026-01-01T000000Z-daily.db")
    assert "yet it has backups" in await complaint()
    assert not (tmp_path / "data/uno.db").exists()


async def test_a_token_given_as_an_argument_is_not_repeated(discord, tmp_path):
    ended = await uno_bot(tmp_path, "setup", "--token", "s3cret", **addresses(discord))
    assert ended.status == 2 and "s3cret" not in ended.err and "asks for the token" in ended.err


@slow
async def test_at_a_terminal_the_token_is_not_shown(discord, tmp_path):
    async def until(words):
        nonlocal shown
        while words not in shown:
            shown += (await asyncio.wait_for(asyncio.to_thread(os.read, terminal, 4096), 60)).decode()

    (terminal, its_end), shown = pty.openpty(), ""
    # A session of its own, or the prompt would go to the terminal that runs the tests.
    process = await asyncio.create_subprocess_exec(
        *UNO_BOT,
        "setup",
        cwd=tmp_path,
        env=environment(**addresses(discord)),
        stdin=its_end,
        stdout=its_end,
        stderr=its_end,
        start_new_session=sys.platform != "win32",
    )
    os.close(its_end)
    try:
        for prompt, typed in (("not shown", discord.token), ("[Y/n]", "maybe"), ("Answer yes or no", "n")):
            await until(prompt)
            os.write(terminal, f"{typed}\n".encode())
        await until("-m bot")
        assert await process.wait() == 0
    finally:
        if process.returncode is None:
            process.kill()
        os.close(terminal)
    assert "maybe" in shown and discord.token not in shown
    assert read_env_file(tmp_path / ".env") == {"DISCORD_TOKEN": discord.token}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, "DISCORD_TOKEN=new\n"),
        ("PACE=2", "PACE=2\nDISCORD_TOKEN=new\n"),
        ("#DISCORD_TOKEN=old\n", "#DISCORD_TOKEN=old\nDISCORD_TOKEN=new\n"),
        (
            "A='é\nb'\n\nexport discord_token=old\nDISCORD_TOKEN=older\nB=2\n",
            "A='é\nb'\n\nDISCORD_TOKEN=new\nB=2\n",
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_setting_is_written_once_among_the_other_lines(tmp_path, monkeypatch, before, after, encoding):
    monkeypatch.chdir(tmp_path)
    if before:
        (tmp_path / "kept").write_text(before, encoding)
    (tmp_path / ".env").symlink_to("kept")
    write_setting("DISCORD_TOKEN", "new")
    assert (tmp_path / "kept").read_text("utf-8") == after
    assert sorted(os.listdir()) == [".env", "kept"]
