"""Whether all who can see one channel can see another.

Without a privileged intent the bot does not know who has which roles, so it allows for any combination.
"""

from collections.abc import Collection
from itertools import product
from typing import NamedTuple

import discord


class _Access(NamedTuple):
    """Who may view a channel. A member's own overwrite beats their roles', and among roles an allow wins."""

    everyone: bool | None
    roles: dict[int, bool]
    members: dict[int, bool]

    def allows(self, roles: Collection[int], by_default: bool) -> bool:
        if overwritten := [self.roles[role] for role in roles if role in self.roles]:
            return any(overwritten)
        return by_default if self.everyone is None else self.everyone


def seen_by_all_who_see(home: discord.TextChannel, channel_id: int) -> bool:
    """`channel_id` may be a thread's."""
    guild = home.guild
    other = guild.get_channel_or_thread(channel_id)
    if isinstance(other, discord.Thread):
        other = None if other.is_private() else other.parent
    if other is None or other == home:
        return other is not None
    # The overwrites of a channel that is hidden from the bot are not the true ones.
    if not other.permissions_for(guild.me).view_channel or (getattr(other, "nsfw", False) and not home.nsfw):
        return False
    here, there = _access(home), _access(other)
    viewing = {role.id for role in guild.roles if role.permissions.view_channel and _ordinary(role)}

    def sees(access: _Access, roles: tuple[int, int]) -> bool:
        return access.allows(roles, not viewing.isdisjoint((guild.id, *roles)))

    # If any roles let someone see home and not the other, then two of them do: one that lets them in here,
    # and one that keeps them out there. The server's id stands for no role.
    letting_in = {guild.id, *viewing, *(role for role, allowed in here.roles.items() if allowed)}
    keeping_out = {guild.id, *(role for role, allowed in there.roles.items() if not allowed)}
    kept_out = [roles for roles in product(letting_in, keeping_out) if not sees(there, roles)]
    return not (
        any(sees(here, roles) for roles in kept_out)
        or any(here.members.get(one, True) for one, allowed in there.members.items() if not allowed)
        or (kept_out and any(one not in there.members for one, allowed in here.members.items() if allowed))
    )


def _access(channel: discord.abc.GuildChannel) -> _Access:
    guild = channel.guild
    access = _Access(channel.overwrites_for(guild.default_role).view_channel, {}, {})
    for target, overwrite in channel.overwrites.items():
        if overwrite.view_channel is None or target.id in (guild.id, guild.me.id):
            continue
        if (role := guild.get_role(target.id)) is None:
            access.members[target.id] = overwrite.view_channel
        elif _ordinary(role):
            access.roles[role.id] = overwrite.view_channel
    return access


def _ordinary(role: discord.Role) -> bool:
    """Not a bot's own role, and not one that sees every channel."""
    of_a_bot = role.is_bot_managed() or (role.managed and role in role.guild.me.roles)
    return not of_a_bot and not role.permissions.administrator
