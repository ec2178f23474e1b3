"""What a strike, a wipe and being forgotten do to the champion's role."""

from collections.abc import Collection, Sequence

import discord

from bot.clock import now
from bot.ui.ask import Ask
from bot.ui.formatter import Formatter
from bot.ui.hooks import Hooks
from cogs.seasons import screens
from cogs.seasons.queries import Seasons
from cogs.seasons.role import ChampionRole
from cogs.standings import mentions


class RoleHooks(Hooks):
    """Says beforehand who will lose or gain the role, and then moves it."""

    def __init__(self, client: discord.Client, seasons: Seasons, role: ChampionRole) -> None:
        self._client, self._seasons, self._role = client, seasons, role

    async def strike_effects(self, ask: Ask, member: int) -> list[str]:
        role = (await self._seasons.current(ask.guild, now())).settings.role
        due = await self._seasons.champions(ask.guild, now(), without=member) if role else set()
        holders = await self._holders(ask.guild)
        return _moves(ask.fmt, holders - due, due - holders)

    async def after_strike(self, ask: Ask, member: int) -> list[str]:
        role = (await self._seasons.current(ask.guild, now())).settings.role
        guild = self._client.get_guild(ask.guild)
        trouble = await self._role.move(guild, role) if guild else None
        return [screens.to_mend(ask.fmt, role, trouble)] if trouble else []

    async def wipe_effects(self, ask: Ask) -> list[str]:
        return _moves(ask.fmt, await self._holders(ask.guild), ())

    async def before_wipe(self, ask: Ask) -> list[str]:
        guild = self._client.get_guild(ask.guild)
        if guild and await self._role.move(guild, None):
            return [ask.fmt.say("The bot could not take off the champion’s role. Take it off yourself.")]
        return []

    async def after_forgetting(self, ask: Ask, roles: Sequence[tuple[int, int]]) -> list[str]:
        if all([await self._role.take_off(self._client, guild, ask.user, role) for guild, role in roles]):
            return []
        return [ask.fmt.say("The bot could not take off your champion’s role. Ask a manager to.")]

    async def _holders(self, guild: int) -> set[int]:
        return {person for person, _ in await self._seasons.crowned(guild)}


def _moves(fmt: Formatter, losing: Collection[int], gaining: Collection[int]) -> list[str]:
    lines = []
    if losing:
        lines.append(fmt.say("The champion’s role is taken from {names}.", names=mentions(sorted(losing))))
    if gaining:
        lines.append(fmt.say("The champion’s role goes to {names}.", names=mentions(sorted(gaining))))
    return lines
