"""A screen as the arguments of discord.py's `send` and `edit`."""

from typing import Any

import discord

from bot.ui.components import Screen


def to_send(screen: Screen, *, private: bool = False) -> dict[str, Any]:
    """Only a message that mentions someone notifies anyone."""
    audience = {"ephemeral": True} if private else {"silent": not screen.mentions}
    files = {"files": screen.attachments()} if screen.files else {}
    return _shared(screen) | audience | files


def to_edit(screen: Screen) -> dict[str, Any]:
    return _shared(screen) | ({"attachments": screen.attachments()} if screen.files else {})


def _shared(screen: Screen) -> dict[str, Any]:
    # Given every time, as an edit would skip the client's default.
    users = [discord.Object(person) for person in screen.mentions]
    mentions = discord.AllowedMentions(everyone=False, users=users or False, roles=False, replied_user=False)
    content = {"content": screen.content} if screen.content else {}
    return {"view": screen.view, "allowed_mentions": mentions, **content}
