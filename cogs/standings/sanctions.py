"""`/uno-admin strike`, `ban` and `bans`. They also take someone who has left the server."""

from typing import cast

import discord
from discord import Interaction, app_commands

from bot.client import UnoBot
from bot.clock import now
from bot.i18n import N_
from bot.storage import Ban
from bot.ui.ask import Ask, Declined
from bot.ui.checks import ForManagers
from bot.ui.components import plain, small
from bot.ui.router import on_tap
from bot.ui.tree import ADMIN
from cogs.nights.live.saved import nights_for
from cogs.nights.rules import entering
from cogs.seasons.queries import Seasons
from cogs.seasons.role import move_role
from cogs.seasons.screens import to_mend
from cogs.standings import ids
from cogs.standings.queries.boards import Standings
from cogs.standings.screens import bans, deleting

_DAY = 24 * 3600


class SanctionsCog(ForManagers):
    @app_commands.command(
        description=N_("Take a member off every board, with their titles and rating"), extras=ADMIN
    )
    @app_commands.describe(member=N_("Who; for someone who has left the server, paste their id"))
    async def strike(self, interaction: Interaction, member: discord.User) -> None:
        ask = Ask.of(interaction)
        if not await Standings(ask.store.database).knows(ask.guild, member.id):
            name = ask.fmt.name(member.display_name)
            raise Declined(ask.fmt.say("{name} has not finished a hand on this server yet.", name=name))
        await ask.show(
            deleting.strike(
                ask.fmt, member.id, ask.fmt.name(member.display_name), await _stakes(ask, member.id)
            )
        )

    @on_tap(ids.Strike)
    async def confirm_strike(self, ask: Ask, tap: ids.Strike) -> None:
        if not (stakes := await _stakes(ask, tap.member)).were_told(tap.told):
            await ask.show(deleting.strike(ask.fmt, tap.member, f"<@{tap.member}>", stakes, again=True))
            return
        await nights_for(ask).act_in(ask.guild, entering.strike, tap.member)
        await Standings(ask.store.database).strike(ask.guild, tap.member)
        role, trouble = (await Seasons(ask.store.database).current(ask.guild, now())).settings.role, None
        if guild := ask.interaction.client.get_guild(ask.guild):
            trouble = await move_role(cast(UnoBot, ask.interaction.client), guild, role)
        words = ask.fmt.say("{name} is off every board.", name=f"<@{tap.member}>")
        await ask.show(plain(f"{words}\n{to_mend(ask.fmt, role, trouble)}" if trouble else words))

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
        fmt, name = ask.fmt, ask.fmt.name(member.display_name)
        if days == 0:
            await ask.store.bans.lift(ask.guild, member.id)
            await nights_for(ask).act_in(ask.guild, entering.readmit, {member.id})
            await ask.tell(fmt.say("{name} may play UNO on this server.", name=name))
            return
        until = None if days is None else now() + days * _DAY
        # The ban comes first, or they could join again in between.
        await ask.store.bans.impose(ask.guild, member.id, Ban(until))
        await nights_for(ask).act_in(ask.guild, entering.expel, {member.id})
        await ask.tables.expel(ask.guild, member.id, by=ask.user)
        if until is None:
            words = fmt.say("{name} is banned from UNO on this server until you lift the ban.", name=name)
        else:
            when = f"<t:{round(until)}:f>"
            words = fmt.say("{name} is banned from UNO on this server until {when}.", name=name, when=when)
        await ask.tell(f"{words}\n{small(fmt.say('To lift it, use `/uno-admin ban` with `days: 0`.'))}")

    @app_commands.command(description=N_("List who is banned from UNO on this server"), extras=ADMIN)
    async def bans(self, interaction: Interaction) -> None:
        await self.list_bans(Ask.of(interaction), ids.ListBans(0))

    @on_tap(ids.ListBans)
    async def list_bans(self, ask: Ask, tap: ids.ListBans) -> None:
        await ask.show(
            bans.listed(ask.fmt, await ask.store.bans.page(ask.guild, now(), tap.page, bans.LISTED))
        )


async def _stakes(ask: Ask, member: int) -> deleting.Stakes:
    seasons = Seasons(ask.store.database)
    role = (await seasons.current(ask.guild, now())).settings.role
    holders = {person for person, _ in await seasons.crowned(ask.guild)}
    due = await seasons.champions(ask.guild, now(), without=member) if role else set()
    night = await nights_for(ask).live_in(ask.guild)
    return deleting.Stakes(
        scores=list((await Standings(ask.store.database).held(ask.guild, member, now())).items()),
        at_night=bool(night and night.find(member)),
        uncrowned=sorted(holders - due),
        crowned=sorted(due - holders),
    )


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(SanctionsCog())
