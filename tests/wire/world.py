"""Users, servers and channels, and how Discord describes them."""

import asyncio
from dataclasses import dataclass, field

from discord import PermissionOverwrite, Permissions

DISCORD_EPOCH_MS = 1_420_070_400_000
JOINED = "2024-01-01T00:00:00+00:00"
PUBLIC_THREAD = 11
OBFUSCATED = 1 << 17
EVERYONE = Permissions(
    create_events=True,
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    add_reactions=True,
    read_message_history=True,
    use_application_commands=True,
    use_external_apps=True,
)


class Snowflakes:
    """Rising ids that carry the time, from which discord.py works out an interaction's age."""

    def __init__(self, clock):
        self._clock = clock
        self._last = 0

    def __call__(self):
        self._last = max(self._last + 1, (int(self._clock() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last


def user_payload(user_id, name, bot=False):
    return {
        "id": str(user_id),
        "username": name,
        "global_name": None if bot else name,
        "discriminator": "0",
        "avatar": None,
        "bot": bot,
    }


def member_payload(user, guild):
    roles = [str(role.id) for role in guild.roles_of(int(user["id"]))]
    return {"user": user, "roles": roles, "joined_at": JOINED, "deaf": False, "mute": False, "flags": 0}


def overwrite_payload(role_id, overwrite):
    allow, deny = overwrite.pair()
    return {"id": str(role_id), "type": 0, "allow": str(allow.value), "deny": str(deny.value)}


@dataclass(eq=False)
class Role:
    id: int
    name: str
    position: int
    permissions: Permissions
    holders: set = field(default_factory=set)  # their ids

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "position": self.position,
            "permissions": str(self.permissions.value),
            "colors": {"primary_color": 0},
        }


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    locale: str
    channels: list = field(default_factory=list, repr=False)
    threads: list = field(default_factory=list, repr=False)
    events: list = field(default_factory=list, repr=False)
    roles: dict = field(default_factory=dict, repr=False)  # by id, without @everyone
    left: set = field(default_factory=set, repr=False)  # the ids of people who are members no more
    two_factor: bool = False
    system_channel: object = field(default=None, repr=False)
    joined: str = JOINED  # when the bot did

    def roles_of(self, user_id):
        return [role for role in self.roles.values() if user_id in role.holders]

    def shard(self, count):
        return (self.id >> 22) % count

    def payload(self, bot):
        everyone = Role(self.id, "@everyone", 0, EVERYONE)
        return {
            "id": str(self.id),
            "name": self.name,
            "unavailable": False,
            "owner_id": "1",
            "preferred_locale": self.locale,
            "joined_at": self.joined,
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "member_count": 2,
            "mfa_level": int(self.two_factor),
            "roles": [role.payload() for role in (everyone, *self.roles.values())],
            "members": [member_payload(bot, self) | {"joined_at": self.joined}],
            "channels": [channel.seen_by_bot() for channel in self.channels],
            "threads": [thread.payload() for thread in self.threads],
        }


@dataclass(eq=False)
class Channel:
    id: int
    guild: Guild
    name: str
    bot_permissions: Permissions = field(default_factory=lambda: Permissions(EVERYONE.value), repr=False)
    messages: dict = field(default_factory=dict, repr=False)
    overwrites: dict = field(default_factory=dict, repr=False)  # a PermissionOverwrite for a role's id
    announces_threads: bool = False  # with a line of its own for each, as Discord does
    changes: int = 0
    _waiters: list = field(default_factory=list, repr=False)

    def payload(self):
        return {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "type": 0,
            "name": self.name,
            "position": 0,
            "permission_overwrites": [overwrite_payload(*each) for each in self.overwrites.items()],
        }

    def seen_by_bot(self):
        """As the gateway describes it. An interaction tells the truth."""
        if self.bot_permissions.view_channel:
            return self.payload()
        closed = overwrite_payload(self.guild.id, PermissionOverwrite(view_channel=False))
        return self.payload() | {
            "name": "___hidden___",
            "flags": OBFUSCATED,
            "permission_overwrites": [closed],
        }

    def changed(self):
        self.changes += 1
        self.wake()

    def wake(self):
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_result(None)

    async def until(self, condition, timeout):
        """The first true value of `condition()`, tried at each change or answer; None after `timeout`."""
        try:
            async with asyncio.timeout(timeout):
                while not (value := condition()):
                    waiter = asyncio.get_running_loop().create_future()
                    self._waiters.append(waiter)
                    try:
                        await waiter
                    finally:
                        self._waiters.remove(waiter)
                return value
        except TimeoutError:
            return None


@dataclass(eq=False)
class Thread(Channel):
    parent: Channel | None = None
    owner_id: int = 0
    archived: bool = False

    def payload(self):
        return super().payload() | {
            "type": PUBLIC_THREAD,
            "parent_id": str(self.parent.id),
            "owner_id": str(self.owner_id),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "auto_archive_duration": 60,
                "archive_timestamp": JOINED,
            },
        }
