"""What the bot needs to be allowed, and the link that asks for it."""

import discord

from bot.delivery.token import member_lacks
from bot.i18n import N_

_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "connect": N_("Connect"),
    "create_public_threads": N_("Create Public Threads"),
    "use_external_apps": N_("Use External Apps"),
}
WANTED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)


def invite_link(application: int, guild: int | None = None) -> str:
    server = discord.Object(guild) if guild else discord.utils.MISSING
    return discord.utils.oauth_url(application, permissions=WANTED, guild=server)


def lacking_to_be_seen(interaction: discord.Interaction) -> list[str]:
    """The names, still to be translated, of what the asker needs for others to see their answers."""
    return [_NAMES[name] for name in member_lacks(interaction)]


def lacking(interaction: discord.Interaction, *, in_new_thread: bool = False) -> list[str]:
    """The names, still to be translated, of what a match cannot do without in that channel."""
    channel = interaction.channel
    needed = ["view_channel", "send_messages", "attach_files"]
    if in_new_thread or isinstance(channel, discord.Thread):
        needed[1] = "send_messages_in_threads"
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")
    needed += ["create_public_threads"] * in_new_thread
    return [_NAMES[name] for name in needed if not getattr(interaction.app_permissions, name)]
