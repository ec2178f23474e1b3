"""Private chats: wherever the app works because a user installed it, with the bot itself no member."""

import discord


def in_private_chat(interaction: discord.Interaction) -> bool:
    """A direct message, a group chat, or a server that has not installed the app."""
    on_server = interaction.client.get_guild(interaction.guild_id or 0) is not None
    return not (on_server or interaction.is_guild_integration())


def member_lacks(interaction: discord.Interaction, *, with_file: bool = False) -> list[str]:
    """On a server without the bot, the permissions for want of which Discord makes an answer private."""
    if interaction.guild_id is None or not in_private_chat(interaction):
        return []
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = ["use_external_apps", "send_messages_in_threads" if in_thread else "send_messages"]
    needed += ["attach_files"] * with_file
    return [name for name in needed if not getattr(interaction.permissions, name)]
