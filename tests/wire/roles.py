"""A server's roles, who holds them, and when the bot may move one."""

from discord import Permissions

from tests.wire.gateway import GUILDS
from tests.wire.refusals import Refusal
from tests.wire.routes import Route
from tests.wire.world import Role, member_payload


class Roles:
    def __init__(self, discord):
        self._discord = discord

    def routes(self):
        member = "/guilds/{guild_id}/members/{user_id}"
        return [
            Route(f"GET {member}", self._member),
            Route(f"PUT {member}/roles/{{role_id}}", self._give),
            Route(f"DELETE {member}/roles/{{role_id}}", self._take),
            Route("GET /guilds/{guild_id}/roles/member-counts", self._counts),
        ]

    def add(self, guild, name, **permissions):
        """It ranks above those added before."""
        role = Role(self._discord.snowflake(), name, len(guild.roles) + 1, Permissions(**permissions))
        guild.roles[role.id] = role
        event = {"guild_id": str(guild.id), "role": role.payload()}
        self._discord.gateway.dispatch("GUILD_ROLE_CREATE", event, guild, GUILDS)
        return role

    def add_for_bot(self, guild, **permissions):
        role = self.add(guild, "UNO", **permissions)
        role.holders.add(self._discord.application_id)
        event = member_payload(self._discord.user, guild) | {"guild_id": str(guild.id)}
        self._discord.gateway.dispatch("GUILD_MEMBER_UPDATE", event, guild)
        return role

    def _person(self, call):
        person = self._discord.people.get(int(call.ids["user_id"]))
        if person is None or person.id in self._discord.guild_of(call).left:
            raise Refusal(10007)
        return person

    def _member(self, call):
        is_bot = int(call.ids["user_id"]) == self._discord.application_id
        user = self._discord.user if is_bot else self._person(call).user
        return member_payload(user, self._discord.guild_of(call))

    def _counts(self, call):
        return {str(role.id): len(role.holders) for role in self._discord.guild_of(call).roles.values()}

    def _give(self, call):
        self._movable(call).holders.add(self._person(call).id)

    def _take(self, call):
        self._movable(call).holders.discard(self._person(call).id)

    def _movable(self, call):
        guild, bot = self._discord.guild_of(call), self._discord.application_id
        role = guild.roles.get(int(call.ids["role_id"]))
        if role is None:
            raise Refusal(10011)
        own = guild.roles_of(bot)
        manages = any(each.permissions.manage_roles or each.permissions.administrator for each in own)
        if not manages or role.position >= max(each.position for each in own):
            raise Refusal(50013)
        if guild.two_factor and not self._discord.user["mfa_enabled"]:
            raise Refusal(60003)
        return role
