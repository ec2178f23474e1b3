"""The champion's role: which roles may be one, and keeping it on the last season's champions."""

import asyncio
import logging
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.clock import now
from bot.delivery.failures import Failure, TemporaryFailure
from bot.delivery.requests import Requests
from bot.i18n import N_
from bot.jobs import retried
from bot.ui.permissions import WANTED
from cogs.seasons.queries import Seasons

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
_TWO_FACTOR = N_(
    "This server requires two-factor sign-in for moderation, so whoever hosts the bot must switch it on "
    "for the Discord account that owns the bot."
)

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
_MEMBER_GONE, _ROLE_GONE, _NEEDS_TWO_FACTOR = 10007, 10011, 60003
_TRY_FOR = 10
_REASON = "The champion of the UNO season"


def invite_link(application: int, guild: int) -> str:
    """The ordinary invite, with Manage Roles added."""
    wanted = WANTED | discord.Permissions(manage_roles=True)
    return discord.utils.oauth_url(application, permissions=wanted, guild=discord.Object(guild))


def moderates(role: discord.Role) -> bool:
    """As far as the bot can tell: see `has_unseen_channels`."""
    guild = role.guild
    granted = [role.permissions, *(channel.overwrites_for(role).pair()[0] for channel in guild.channels)]
    return any((each & _MODERATION & ~guild.default_role.permissions).value for each in granted)


def has_unseen_channels(guild: discord.Guild) -> bool:
    """Discord does not tell the bot what a role may do in a channel that the bot cannot view."""
    return any(not channel.permissions_for(guild.me).view_channel for channel in guild.channels)


def objection(role: discord.Role, manager: discord.Member | None = None) -> str | None:
    """Why it cannot be the champion's. Discord checks only the bot's rank, and not that of who chose it."""
    guild = role.guild
    if role.is_default() or role.managed:
        return _NOT_GIVEN
    if moderates(role):
        return _MODERATES
    if manager and manager.id != guild.owner_id:
        may_give = manager.guild_permissions.manage_roles and role < manager.top_role
        if not may_give:
            return _ABOVE_MANAGER
    if not guild.me.guild_permissions.manage_roles:
        return NO_PERMISSION
    return None if role < guild.me.top_role else _ABOVE_BOT


def advice(failure: Failure) -> str:
    if failure.code == _NEEDS_TWO_FACTOR:
        return _TWO_FACTOR
    return _UNANSWERED if isinstance(failure, TemporaryFailure) else _REFUSED


class ChampionRole:
    """Makes the role, gives it and takes it back."""

    def __init__(self, requests: Requests, seasons: Seasons) -> None:
        self._requests, self._seasons = requests, seasons
        self._moving: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def make(self, guild: discord.Guild, name: str) -> discord.Role:
        """With no permissions, and so new that no channel grants it any. Raises a `Failure`."""
        create = partial(guild.create_role, name=name, permissions=discord.Permissions.none(), reason=_REASON)
        return await self._requests.by_bot(create)

    async def move(self, guild: discord.Guild, role: int | None) -> str | None:
        """Leave the latest champions with this role, and nobody with any that the bot gave before.

        Gives what went wrong, if anything. The record says only whom to look at: Discord says who has what.
        """
        seasons = self._seasons
        async with self._moving.setdefault(guild.id, asyncio.Lock()):
            noted = await seasons.crowned(guild.id)
            due = {(person, role) for person in await seasons.champions(guild.id, now())} if role else set()
            trouble = None
            if role:
                found = guild.get_role(role)
                trouble = objection(found) if found else _DELETED
            failed = None
            for person, given in sorted(noted - due) + ([] if trouble else sorted(due)):
                giving = (person, given) in due
                if (person, given) not in noted:  # first, or after a crash it would never be taken back
                    await seasons.note_crowned(guild.id, person, given)
                if failure := await self._set(guild, person, given, giving=giving):
                    failed = failed or advice(failure)
                    if isinstance(failure, TemporaryFailure):
                        break
                elif not giving:
                    await seasons.note_uncrowned(guild.id, person, given)
            return trouble or failed

    async def take_off(self, client: discord.Client, server: int, person: int, role: int) -> bool:
        """False if Discord refused, or did not answer. The server may be on another process's shard."""
        try:
            guild = client.get_guild(server) or await self._requests.by_bot(
                partial(client.fetch_guild, server)
            )
        except Failure:
            return False
        return await self._set(guild, person, role, giving=False) is None

    async def _set(self, guild: discord.Guild, person: int, role: int, *, giving: bool) -> Failure | None:
        """It is no failure that the member or the role is gone."""

        async def put_right() -> None:
            member = await self._requests.by_bot(lambda: guild.fetch_member(person))
            if (member.get_role(role) is not None) != giving:
                change = member.add_roles if giving else member.remove_roles
                await self._requests.by_bot(lambda: change(discord.Object(role), reason=_REASON))

        try:
            await retried(put_right, _TRY_FOR)
        except Failure as failure:
            if failure.code not in (_MEMBER_GONE, _ROLE_GONE):
                log.warning("server %s: the champion's role was not moved: %s", guild.id, failure)
                return failure
        return None
