"""`uno-bot setup`: from a token to a bot that is ready to start. It checks all before it changes anything."""

import argparse
import asyncio
import getpass
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

import discord
from discord.app_commands import CommandTree

from bot.config import NAMES, PORTAL, ConfigError, Settings, load
from bot.hosting import logs
from bot.hosting.cli.connection import (
    FAILURES,
    describe,
    explain_failure,
    log_in,
    point_at_discord,
)
from bot.hosting.cli.environment import ENV_FILE, check_env_file_writable, read_settings, write_setting
from bot.hosting.cli.install_settings import apply_install, has_install_link, plan_install
from bot.hosting.cli.misplaced_data import named_with_its_comment, wrong_folder
from bot.hosting.cli.platforms import check_disk
from bot.hosting.cli.tokens import current_token, token_in, what_is_wrong
from bot.hosting.inspection import Inspection, inspect
from bot.hosting.starting import lost_database
from bot.storage import StorageError, Store
from bot.storage.db.files import make_private
from bot.ui.permissions import invite_link

_PATIENCE = 30  # seconds
_LONGEST_LINE = 1000


def run(args: argparse.Namespace) -> int:
    logs.set_up("ERROR")
    # Without the token, since a bad one is what setup is there to replace.
    settings = read_settings(only=set(NAMES) - {"DISCORD_TOKEN"})
    point_at_discord(settings)
    try:
        database = asyncio.run(_check_database(settings))
        typed = _ask_for_token(current_token())
        settings = replace(settings, token=typed or current_token())
        if new_token := typed != token_in(ENV_FILE) and typed:
            check_env_file_writable()
        application = asyncio.run(_check_token(settings))
        strangers = _ask_about_strangers(application)

        asyncio.run(_set_up_installs(settings, application, strangers))
        _keep_token(new_token or None)
        asyncio.run(_make_database(settings, database))
    except StorageError as error:
        raise ConfigError(str(error)) from None
    _say_what_is_next(application, strangers, settings)
    return 0


async def _check_database(settings: Settings) -> Inspection:
    """An empty database must not be made where it would hide, or soon lose, the real one."""
    check_disk(settings)
    found = await inspect(settings.database_url, every_page=False)
    if mistake := named_with_its_comment(settings) or (found.revision is None and lost_database(settings)):
        raise ConfigError(mistake)
    return found


def _ask_for_token(current: str | None) -> str | None:
    """None to keep the current one."""
    print(f"To get a token, open your application at {PORTAL},")
    print("or make one there with New Application. Choose Bot, then Reset Token, and copy it.")
    keep = ", or press Enter to keep the one that is set" if current else ""
    text = _read_line(f"Paste the token (it is not shown){keep}: ", hidden=True)
    try:
        token = load({"DISCORD_TOKEN": text.removeprefix("DISCORD_TOKEN=")}).token
    except ConfigError:
        raise ConfigError(
            "that holds a space or a character that no token has: copy the token again"
        ) from None
    logs.hide(token or current)
    if not token and not current:
        raise ConfigError("no token was given: paste it when asked, or send it as a line on standard input")
    return token


def _ask_about_strangers(application: discord.AppInfo) -> bool:
    """With no answer, it stays as it is."""
    # User Install with no link is what an earlier "no" leaves, until Public Bot is switched off.
    said_no = application.user_integration_config is not None and not has_install_link(application)
    usual = application.bot_public and not said_no
    while True:
        answer = _read_line(f"May strangers invite the bot to their servers? [{'Y/n' if usual else 'y/N'}] ")
        if answer.lower() in ("", "y", "yes", "n", "no"):
            return answer.lower().startswith("y") if answer else usual
        if not _at_a_terminal():
            raise ConfigError("the second line on standard input must be yes or no, or be left out")
        print("Answer yes or no.")


def _read_line(prompt: str, *, hidden: bool = False) -> str:
    if _at_a_terminal():
        try:
            return (getpass.getpass if hidden else input)(prompt).strip()
        except EOFError:
            raise KeyboardInterrupt from None
    print(prompt.strip())
    line = sys.stdin.buffer.readline(_LONGEST_LINE + 1) if sys.stdin else b""
    if len(line) > _LONGEST_LINE:
        raise ConfigError(
            f"a line on standard input is over {_LONGEST_LINE:,} characters: send only the token"
        )
    return line.decode("utf-8-sig", errors="replace").strip()


def _at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


async def _check_token(settings: Settings) -> discord.AppInfo:
    async with _logged_in(settings) as client:
        print(f"Discord knows the token as {client.user}.")
        if mistake := await wrong_folder(CommandTree(client), settings):
            raise ConfigError(mistake)
        return client.application or await client.application_info()


async def _set_up_installs(settings: Settings, application: discord.AppInfo, strangers: bool) -> None:
    # Discord refuses an install link on a private application.
    with_link = strangers and application.bot_public
    plan = plan_install(application, with_link=with_link)
    if not plan.changes:
        print("The application's install settings are right already.")
        return
    print("In the application's install settings, setup will now:", *plan.changes, sep="\n  - ")
    async with _logged_in(settings) as client:
        left = plan_install(await apply_install(client, plan), with_link=with_link).changes
    if left:
        print(f"Discord did not keep it all. Under Installation at {_page(application, 'installation')},")
        print(*left, sep="\n")


def _keep_token(new: str | None) -> None:
    if new:
        write_setting("DISCORD_TOKEN", new)
        print(f"Saved the token in {ENV_FILE.absolute()}, which only you can read.")
    elif os.path.isfile(ENV_FILE):
        make_private(ENV_FILE, spare_group=True)


async def _make_database(settings: Settings, found: Inspection) -> None:
    if found.revision is None:
        await (await Store.open(settings.database_url)).close()
        print(f"Made the database {found.name}.")
    else:  # not opened: an older version may be running on it, and only a start makes the backup first
        print(f"The database {found.name} is there already, and is left as it is.")


def _say_what_is_next(application: discord.AppInfo, strangers: bool, settings: Settings) -> None:
    print()
    if strangers != application.bot_public:
        aim = "let strangers invite it, switch on" if strangers else "keep strangers out, switch off"
        print(f"To {aim} Public Bot at {_page(application, 'bot')}")
        print("Then run setup again.\n" if strangers else "Only you can do that, in the portal.\n")
    if current_token() != settings.token:
        print(f"DISCORD_TOKEN is also set in the environment, which wins over {ENV_FILE}: unset it there.\n")
    print(f"Invite the bot to your server:\n  {invite_link(application.id)}")
    print(f"Start it, in this folder:\n  {_own_command()}")


@asynccontextmanager
async def _logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    token = settings.token or ""
    try:
        async with asyncio.timeout(_PATIENCE), discord.Client(intents=discord.Intents(guilds=True)) as client:
            await log_in(client, token)
            yield client
    except discord.LoginFailure:
        cure = "in the developer portal, choose Bot, then Reset Token, and give setup that"
        raise ConfigError(f"Discord rejected the token{what_is_wrong(token, cure)}") from None
    except FAILURES as error:
        if isinstance(error, discord.HTTPException) and error.code and error.status < 500:
            raise ConfigError(f"Discord refused a request ({describe(error)}); nothing was changed") from None
        raise ConfigError(explain_failure(error, settings)) from None


def _page(application: discord.AppInfo, name: str) -> str:
    return f"{PORTAL}/{application.id}/{name}"


def _own_command() -> str:
    started_as = {
        "launch.py": "scripts/run",
        "__main__.py": f"{'py' if os.name == 'nt' else 'python'} -m bot",
    }
    return started_as.get(os.path.basename(sys.argv[0]), "uno-bot")
