"""The champion's role: which roles may be one, and keeping it on the last season's champions."""

import logging
from functools import partial

import discord

from bot.i18n import N_
from bot.ui.clock import now
from bot.ui.live.matches import LiveMatches
from bot.ui.permissions import WANTED
from bot.ui.transport.failures import Failure, Passing, retried

log = logging.getLogger(__name__)

# Each is still to be translated, and may name the `{role}`.
NO_PERMISSION = N_("The bot needs the Manage Roles permission to give {role}.")
_DELETED = N_("The champion’s role has been deleted. Choose another.")
_NOT_GIVEN = N_("{role} is a role that Discord gives out itself. Choose another.")
_ABOVE_BOT = N_("{role} is not below the bot’s own role. Move it lower in Server Settings, under Roles.")
_ABOVE_MANAGER = N_("You could not give {role} yourself: that takes Manage Roles, and a role above it.")
_MODERATES = N_(
    "{role} has a moderator’s permissions, which no game should hand out. Use a role without them."
)
_UNANSWERED = N_("Discord did not answer when the bot tried to move the champion’s role.")
_REFUSED = N_("Discord refused to move the champion’s role. The bot needs Manage Roles, and a role above it.")

_MODERATION = discord.Permissions.elevated() | discord.Permissions(
    view_audit_log=True,
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    pin_messages=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)
_MEMBER_GONE, _ROLE_GONE = 10007, 10011
_TRY_FOR = 10
_REASON = "The champion of the UNO season"


def invite_link(application: int, guild: int) -> str:
    """The ordinary invite, with Manage Roles added."""
    wanted = WANTED | discord.Permissions(manage_roles=True)
    return discord.utils.oauth_url(application, permissions=wanted, guild=discord.Object(guild))


def objection(role: discord.Role, manager: discord.Member | None = None) -> str | None:
    """Why it cannot be the champion's. Discord checks only the bot's rank, and not that of who chose it."""
    guild = role.guild
    if role.is_default() or role.managed:
        return _NOT_GIVEN
    granted = [role.permissions, *(channel.overwrites_for(role).pair()[0] for channel in guild.channels)]
    if any((each & _MODERATION & ~guild.default_role.permissions).value for each in granted):
        return _MODERATES
    if manager and manager.id != guild.owner_id:
        may_give = manager.guild_permissions.manage_roles and role < manager.top_role
        if not may_give:
            return _ABOVE_MANAGER
    if not guild.me.guild_permissions.manage_roles:
        return NO_PERMISSION
    return None if role < guild.me.top_role else _ABOVE_BOT


async def move_role(live: LiveMatches, guild: discord.Guild, role: int | None) -> str | None:
    """Leave the latest champions with this role, and nobody with any that the bot gave before.

    Gives what went wrong, if anything. When all is in place, no request is made.
    """
    seasons = live.tables.context.store.seasons
    held = await seasons.crowned(guild.id)
    due = {(person, role) for person in await seasons.champions(guild.id, now())} if role else set()
    trouble = None
    if role:
        found = guild.get_role(role)
        trouble = objection(found) if found else _DELETED
    for person, given in sorted(held - due) + ([] if trouble else sorted(due - held)):
        giving = (person, given) in due
        try:
            await retried(partial(_set, live, guild, person, given, giving), _TRY_FOR)
        except Failure as failure:
            if failure.code not in (_MEMBER_GONE, _ROLE_GONE):
                log.warning("server %s: the champion's role was not moved: %s", guild.id, failure)
                return trouble or (_UNANSWERED if isinstance(failure, Passing) else _REFUSED)
            giving = False
        await (seasons.note_crowned if giving else seasons.note_uncrowned)(guild.id, person, given)
    return trouble


async def _set(live: LiveMatches, guild: discord.Guild, person: int, role: int, giving: bool) -> None:
    member = await live.requests.by_bot(lambda: guild.fetch_member(person))
    change = member.add_roles if giving else member.remove_roles
    await live.requests.by_bot(lambda: change(discord.Object(role), reason=_REASON))
