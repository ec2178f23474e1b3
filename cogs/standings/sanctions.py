"""`/uno-admin strike`, `ban` and `bans`. They also take someone who has left the server."""

import discord
from discord import Interaction, app_commands

from bot.clock import now
from bot.i18n import N_
from bot.storage.bans import Ban, Bans
from bot.tables.registry import Tables
from bot.ui.ask import Ask, Declined
from bot.ui.checks import ForManagers
from bot.ui.components import plain, small
from bot.ui.hooks import home_changed, hooks
from bot.ui.router import on_tap
from bot.ui.tree import ADMIN
from cogs.standings import ids
from cogs.standings.queries.boards import Standings
from cogs.standings.screens import bans, questions
from cogs.standings.screens.boards import as_of

_DAY = 24 * 3600


class SanctionsCog(ForManagers):
    """What managers can do about one member."""

    def __init__(self, standings: Standings, stored_bans: Bans, tables: Tables) -> None:
        self._standings, self._bans, self._tables = standings, stored_bans, tables

    @app_commands.command(
        description=N_("Take a member off every board, with their titles and rating"), extras=ADMIN
    )
    @app_commands.describe(member=N_("Who; for someone who has left the server, paste their id"))
    async def strike(self, interaction: Interaction, member: discord.User) -> None:
        ask = Ask.of(interaction)
        name = ask.fmt.name(member.display_name)
        if not await self._standings.knows(ask.guild, member.id):
            words = ask.fmt.say("{name} has not finished a hand on this server yet.", name=name)
            raise Declined(f"{words}\n{as_of(ask.fmt, now())}")
        await ask.show(questions.strike(ask.fmt, member.id, name, await self._stakes(ask, member.id)))

    @on_tap(ids.Strike)
    async def confirm_strike(self, ask: Ask, tap: ids.Strike) -> None:
        name, client = f"<@{tap.member}>", ask.interaction.client
        if not (stakes := await self._stakes(ask, tap.member)).were_told(tap.told):
            await ask.show(questions.strike(ask.fmt, tap.member, name, stakes, again=True))
            return
        for cog in hooks(client):
            await cog.before_strike(ask.guild, tap.member)
        await self._standings.strike(ask.guild, tap.member)
        home_changed(client, ask.guild)
        warnings = [line for cog in hooks(client) for line in await cog.after_strike(ask, tap.member)]
        done = ask.fmt.say("{name} is off every board.", name=name)
        await ask.show(plain("\n".join([done, *warnings])))

    @app_commands.command(description=N_("Keep a member from playing UNO on this server"), extras=ADMIN)
    @app_commands.describe(
        member=N_("Who; for someone who has left the server, paste their id"),
        days=N_("For how many days; 0 lifts the ban. If left out, until it is lifted"),
    )
    async def ban(
        self,
        interaction: Interaction,
        member: discord.User,
        days: app_commands.Range[int, 0, 3650] | None = None,
    ) -> None:
        ask = Ask.of(interaction)
        fmt, name, client = ask.fmt, ask.fmt.name(member.display_name), interaction.client
        if days == 0:
            await self._bans.lift(ask.guild, member.id)
            for cog in hooks(client):
                await cog.ban_lifted(ask.guild, member.id)
            await _tell_of_ban(ask, member.id, fmt.say("{name} may play UNO on this server.", name=name))
            return
        until = None if days is None else now() + days * _DAY
        # The ban comes first, or they could join again in between.
        await self._bans.impose(ask.guild, member.id, Ban(until))
        for cog in hooks(client):
            await cog.member_banned(ask.guild, member.id)
        await self._tables.expel(ask.guild, member.id, by=ask.user)
        if until is None:
            words = fmt.say("{name} is banned from UNO on this server until you lift the ban.", name=name)
        else:
            when = f"<t:{round(until)}:f>"
            words = fmt.say("{name} is banned from UNO on this server until {when}.", name=name, when=when)
        lifting = small(fmt.say("To lift it, use `/uno-admin ban` with `days: 0`."))
        await _tell_of_ban(ask, member.id, words, lifting)

    @app_commands.command(description=N_("List who is banned from UNO on this server"), extras=ADMIN)
    async def bans(self, interaction: Interaction) -> None:
        await self.list_bans(Ask.of(interaction), ids.ListBans(0))

    @on_tap(ids.ListBans)
    async def list_bans(self, ask: Ask, tap: ids.ListBans) -> None:
        await ask.show(bans.listed(ask.fmt, await self._bans.page(ask.guild, now(), tap.page, bans.LISTED)))

    async def _stakes(self, ask: Ask, member: int) -> questions.Stakes:
        features = hooks(ask.interaction.client)
        effects = [line for cog in features for line in await cog.strike_effects(ask, member)]
        return questions.Stakes(effects, list((await self._standings.held(ask.guild, member, now())).items()))


async def _tell_of_ban(ask: Ask, member: int, *lines: str) -> None:
    """It takes the place of the last answer about that member's ban."""
    words = "\n".join([*lines, as_of(ask.fmt, now())])
    await ask.notice(lambda: plain(words), f"ban of {member}")
