"""Whether a server's ordinary members would see what is posted in a channel."""

import discord

from cogs.seasons.role import moderates


def open_to_all(guild: discord.Guild, channel_id: int) -> bool:
    channel = guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return channel is not None and channel.permissions_for(_ordinary_role(guild)).view_channel


def _ordinary_role(guild: discord.Guild) -> discord.Role:
    """@everyone, unless it takes a role to talk at all. Then it is the plain role that can talk in most."""

    def talks_in(role: discord.Role) -> int:
        return sum(channel.permissions_for(role).send_messages for channel in guild.text_channels)

    if talks_in(guild.default_role):
        return guild.default_role
    plain = (role for role in guild.roles if not role.managed and not moderates(role))
    return max(plain, key=talks_in, default=guild.default_role)
