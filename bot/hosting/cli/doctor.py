"""`uno-bot doctor`: look at the settings, the database and the application, and change nothing."""

import argparse
import asyncio
import socket
from collections.abc import AsyncIterator, Iterator, Sequence
from functools import partial
from typing import Literal

import aiohttp
import discord
from discord.app_commands import AppCommand, AppCommandGroup, CommandTree

from bot.art import EMOJIS
from bot.client import UnoBot
from bot.config import ConfigError, Settings
from bot.hosting import logs
from bot.hosting.archive import Archive
from bot.hosting.cli.connection import (
    FAILURES,
    describe,
    explain_failure,
    log_in,
    point_at_discord,
)
from bot.hosting.cli.environment import misspelt_settings, read_settings
from bot.hosting.cli.install_settings import lacking_permissions
from bot.hosting.cli.misplaced_data import named_with_its_comment, wrong_folder
from bot.hosting.cli.platforms import cannot_listen, disk_faults, service_warning
from bot.hosting.cli.status import Status, look_at, span
from bot.hosting.cli.tokens import missing_token
from bot.hosting.inspection import inspect
from bot.hosting.starting import lost_database
from bot.storage import StorageError, Store
from bot.storage.db.address import locate
from bot.storage.db.opening import database_at

PATIENCE_SECONDS = 20
IN_PORTAL = "in the developer portal"

Verdict = Literal["ok", "note", "MEND"]
Finding = tuple[Verdict, str, str]  # with its subject, and what was found


def run(args: argparse.Namespace) -> int:
    logs.set_up("ERROR")
    return asyncio.run(_report())


async def _report() -> int:
    status = 0
    async for verdict, subject, text in _findings():
        print(logs.scrub(f"{verdict:<5}{subject:<12}{text}"))
        if verdict == "MEND":
            status = 2
    return status


async def _findings() -> AsyncIterator[Finding]:
    try:
        settings = read_settings()
    except ConfigError as error:
        yield "MEND", "settings", str(error)
        return
    yield "ok", "settings", "all readable"
    for name, meant in misspelt_settings().items():
        yield "note", "settings", f"{name} in .env is no setting, and is ignored: is it meant to be {meant}?"
    if mistake := named_with_its_comment(settings):
        yield "MEND", "settings", mistake
    if warning := service_warning():
        yield "MEND", "host", warning
    async for finding in _database(settings):
        yield finding
    for subject, fault in disk_faults(settings):
        yield "MEND", subject, fault
    async for finding in _running(settings):
        yield finding
    if settings.token is None:
        yield "MEND", "token", missing_token()
        return
    point_at_discord(settings)
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await asyncio.wait_for(log_in(client, settings.token), PATIENCE_SECONDS)
            yield "ok", "token", f"Discord knows it as {client.user}"
            tree = CommandTree(client)
            if mistake := await asyncio.wait_for(wrong_folder(tree, settings), PATIENCE_SECONDS):
                yield "MEND", "folder", mistake
            commands = partial(_commands, tree)
            for check in (_application, _invites, _install, _user_install, commands, _pictures, _logins):
                yield await asyncio.wait_for(check(client, settings), PATIENCE_SECONDS)
    except FAILURES as error:
        yield "MEND", "Discord", explain_failure(error, settings).replace("Discord cannot", "cannot")
    if settings.gateway_url:
        yield await _gateway(settings.gateway_url)


async def _gateway(url: str) -> Finding:
    """It does not identify, so it costs no login."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS), aiohttp.ClientSession() as session:
            await (await session.ws_connect(url, params={"v": "10", "encoding": "json"})).close()
    except FAILURES as error:
        return "MEND", "gateway", f"cannot be reached ({describe(error)}): check DISCORD_GATEWAY_URL"
    return "ok", "gateway", "DISCORD_GATEWAY_URL answers"


async def _database(settings: Settings) -> AsyncIterator[Finding]:
    try:
        found = await inspect(settings.database_url)
    except StorageError as error:
        yield "MEND", "database", str(error)
        return
    verdict: Verdict = "note" if "database" in dict(disk_faults(settings)) else "ok"
    if found.revision is None:
        if loss := lost_database(settings):
            yield "MEND", "database", loss
        else:
            yield verdict, "database", f"{found.name} is not set up yet"
        return
    counts = f"live matches {found.live}, paused {found.paused}, servers with standings {found.servers}"
    yield verdict, "database", f"{found.name}: {counts}"
    if not found.up_to_date:
        backup = ", after a backup" if settings.backup_dir else ": back it up first"
        yield "note", "database", f"it is from an older version, and the next start migrates it{backup}"
    if found.set_aside:
        yield (
            "note",
            "database",
            f"unreadable matches and nights set aside: {found.set_aside}; the log says why",
        )


async def _running(settings: Settings) -> AsyncIterator[Finding]:
    status = await look_at(settings)
    yield "ok" if status.healthy else "note", "bot", status.problem or "up and connected"
    if (archive := Archive.of(settings)) is None:
        yield "note", "backups", "none is made: set BACKUP_DIR for one a day, and one before each upgrade"
    elif not any(disk_faults(settings)):
        yield _backups(archive, status)
    if settings.metrics_port and not status.up:
        address = settings.metrics_host, settings.metrics_port
        try:
            socket.create_server(
                address, family=socket.AF_INET6 if ":" in address[0] else socket.AF_INET
            ).close()
        except OSError as error:
            yield "MEND", "metrics", cannot_listen(*address, error)


def _backups(archive: Archive, status: Status) -> Finding:
    try:
        archive.check_writable()
    except StorageError as error:
        return "MEND", "backups", str(error)
    if status.backup_age_seconds is None:
        return "note", "backups", f"none in {archive.folder} yet; the bot makes one as it starts"
    last = f"the last in {archive.folder} is {span(status.backup_age_seconds)} old"
    if status.backup_overdue and status.up:
        return "MEND", "backups", f"{last}: search the log for THE BACKUP FAILED"
    return "ok", "backups", last


async def _application(client: discord.Client, settings: Settings) -> Finding:
    application = client.application or await client.application_info()
    if application.interactions_endpoint_url:
        cure = f"clear Interactions Endpoint URL under General Information {IN_PORTAL}"
        return "MEND", "application", f"Discord sends every tap to a web address, not to the bot: {cure}"
    if application.bot_require_code_grant:
        cure = f"switch off Requires OAuth2 Code Grant under Bot {IN_PORTAL}"
        return "MEND", "application", f"the invite link cannot work: {cure}"
    if not application.approximate_guild_count:
        return "note", "application", "in no server yet: open the invite link that the bot logs as it starts"
    return "ok", "application", f"servers: about {application.approximate_guild_count}"


async def _invites(client: discord.Client, settings: Settings) -> Finding:
    application = client.application or await client.application_info()
    if not application.bot_public:
        return "ok", "invites", "only you can add the bot to a server"
    cure = f"answer no in `uno-bot setup`, to remove the Install Link, and switch off Public Bot {IN_PORTAL}"
    return "note", "invites", f"anyone can add the bot to a server. To keep strangers out, {cure}"


async def _user_install(client: discord.Client, settings: Settings) -> Finding:
    application = client.application or await client.application_info()
    if application.user_integration_config is not None:
        return "ok", "chats", "people can add the app to their account, and play in private chats"
    cure = "run `uno-bot setup`, which switches on User Install, and restart the bot"
    return "note", "chats", f"to let people play in group chats and on servers without the bot, {cure}"


async def _install(client: discord.Client, settings: Settings) -> Finding:
    application = client.application or await client.application_info()
    config = application.guild_integration_config
    asked = config and config.oauth2_install_params
    if not asked or application.custom_install_url:
        return "ok", "install", "the Add App button on the bot's profile is off, or uses your own link"
    if "bot" not in asked.scopes:
        return (
            "MEND",
            "install",
            "Add App installs the commands without the bot: run `uno-bot setup`",
        )
    if lacking := lacking_permissions(asked.permissions):
        return "note", "install", f"Add App does not ask for {', '.join(lacking)}: run `uno-bot setup`"
    return "ok", "install", "Add App installs the bot with its permissions"


async def _commands(tree: CommandTree, client: discord.Client, settings: Settings) -> Finding:
    registered, guild = set(_full_names(await tree.fetch_commands())), None
    if settings.dev_guild_id and not registered:
        guild = discord.Object(settings.dev_guild_id)
        registered = set(_full_names(await tree.fetch_commands(guild=guild)))
    async with UnoBot(settings) as bot:
        await bot.load_features(Store(database_at(locate(bot.settings.database_url))))
        wanted = {f"/{command.qualified_name}" for command in bot.tree.walk_commands() if command.parent}
        wanted |= {command.name for command in bot.tree.get_commands(type=discord.AppCommandType.user)}
    where = f"in server {guild.id} only" if guild else "for every server"
    if registered == wanted:
        return "ok", "commands", f"all {len(wanted)} are registered, {where}"
    if not registered:
        return "MEND", "commands", f"none is registered {where}: start the bot, which registers them"
    differences = [f"{name} is missing" for name in sorted(wanted - registered)]
    differences += [f"{name} is not ours" for name in sorted(registered - wanted)]
    return "MEND", "commands", f"{', '.join(differences)}: restart the bot, which registers them"


def _full_names(commands: Sequence[AppCommand | AppCommandGroup], above: str = "/") -> Iterator[str]:
    for command in commands:
        if isinstance(command, AppCommand) and command.type is not discord.AppCommandType.chat_input:
            if command.type is discord.AppCommandType.user:  # not the one that Discord adds for Activities
                yield command.name
            continue
        below = [option for option in command.options if isinstance(option, AppCommandGroup)]
        if below:
            yield from _full_names(below, f"{above}{command.name} ")
        else:
            yield above + command.name


async def _pictures(client: discord.Client, settings: Settings) -> Finding:
    names = {emoji.name for emoji in await client.fetch_application_emojis()}
    count = len(names.intersection(EMOJIS))
    if count == len(EMOJIS):
        return "ok", "pictures", f"all {count} are uploaded"
    return "note", "pictures", f"{count} of {len(EMOJIS)} are uploaded; the running bot uploads the rest"


async def _logins(client: discord.Client, settings: Settings) -> Finding:
    advised, _, limit = await client.http.get_bot_gateway()
    count = settings.shard_count or advised
    left = f"{limit['remaining']} of {limit['total']} logins are left today"
    if limit["remaining"] < max(count, limit["total"] // 10):
        return "MEND", "shards", f"only {left}, and then Discord resets the token: stop what keeps restarting"
    if count < advised:
        return "note", "shards", f"SHARD_COUNT is {count}, and Discord advises {advised}; {left}"
    return "ok", "shards", f"{count} in all; {left}"
