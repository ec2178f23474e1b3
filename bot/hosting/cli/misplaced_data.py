"""Signs that the bot's data is in another file than the one that it is about to use."""

import os
from contextlib import suppress

import discord
from discord.app_commands import CommandTree

from bot.art import EMOJIS
from bot.config import Settings, sqlite_file
from bot.hosting.starting import AFRESH


def may_be_elsewhere(settings: Settings) -> bool:
    file = settings.database_file
    return file is not None and not file.is_absolute() and not os.path.exists(file)


async def wrong_folder(tree: CommandTree, settings: Settings) -> str | None:
    """Looks again after asking Discord, as a process for other shards may have been first."""
    file = settings.database_file
    if file and may_be_elsewhere(settings) and await _has_run(tree, settings) and may_be_elsewhere(settings):
        return (
            f"there is no database at {file.absolute()}, yet this bot has run before. Start it in the "
            f"folder that holds {file}, or give the whole path in DATABASE_URL. {AFRESH}"
        )
    return None


def named_with_its_comment(settings: Settings) -> str | None:
    """Up to 0.3.0, a comment that another program passed on became part of the file's name."""
    whole = sqlite_file(os.environ.get("DATABASE_URL", "").strip())
    if whole and whole != settings.database_file and os.path.isfile(whole):
        return (
            f"the bot's data is in '{whole.absolute()}', whose name has the comment after DATABASE_URL in "
            f"it. Rename that file and any -wal beside it to {settings.database_file}, or put the whole "
            "value in quotes"
        )
    return None


async def _has_run(tree: CommandTree, settings: Settings) -> bool:
    commands = await tree.fetch_commands()
    if settings.dev_guild_id:
        with suppress(discord.Forbidden):  # it has not been invited there yet
            commands += await tree.fetch_commands(guild=discord.Object(settings.dev_guild_id))
    if any(command.name == "uno" for command in commands):
        return True
    return any(emoji.name in EMOJIS for emoji in await tree.client.fetch_application_emojis())
