"""`/uno forget-me`."""

from functools import partial
from typing import cast

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import UnoBot
from bot.clock import now
from bot.delivery.failures import Failure
from bot.i18n import N_
from bot.storage import new_alias
from bot.ui.ask import Ask
from bot.ui.components import plain
from bot.ui.router import on_tap
from cogs.nights.live.saved import nights_for
from cogs.seasons.role import take_off
from cogs.standings import ids
from cogs.standings.screens import deleting


class ForgettingCog(commands.Cog):
    @app_commands.command(
        name="forget-me", description=N_("Remove your name and id from everything this bot stores")
    )
    async def forget_me(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await ask.show(deleting.forget(ask.fmt))

    @on_tap(ids.ForgetMe)
    async def forget(self, ask: Ask, tap: ids.ForgetMe) -> None:
        await ask.reply.defer()
        alias, privacy = new_alias(), ask.store.privacy
        roles = await privacy.roles_of(ask.user)
        async with ask.tables.door(ask.user):  # or they could begin the daily deal in between
            await privacy.keep_limits(ask.user, alias, now())
            was_seated = bool(await ask.store.matches.of_person(ask.user))
            # In this order, or a new round or the end of a hand could store the name again.
            await nights_for(ask).forget(ask.user, alias)
            await ask.tables.forget(ask.user, alias)
            await privacy.forget(ask.user, alias, was_seated=was_seated)
        ask.choices.members.drop(ask.user)
        lines = [ask.fmt.say("Your name and id are removed. If you play again, you start afresh.")]
        if not all([await _uncrown(ask, guild, role) for guild, role in roles]):
            lines.append(ask.fmt.say("The bot could not take off your champion’s role. Ask a manager to."))
        await ask.show(plain("\n".join(lines)))


async def _uncrown(ask: Ask, guild: int, role: int) -> bool:
    client = ask.interaction.client
    try:
        # The server may be on another process's shard.
        found = client.get_guild(guild) or await cast(UnoBot, ask.interaction.client).requests.by_bot(
            partial(client.fetch_guild, guild)
        )
    except Failure:
        return False
    return await take_off(cast(UnoBot, ask.interaction.client), found, ask.user, role)


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(ForgettingCog())
