"""`/uno forget-me`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.clock import now
from bot.i18n import N_
from bot.storage import new_alias
from bot.storage.privacy import Privacy
from bot.storage.saved.matches import Matches
from bot.tables.registry import Tables
from bot.ui.ask import Ask
from bot.ui.components import plain
from bot.ui.hooks import home_changed, hooks
from bot.ui.router import on_tap
from cogs.standings import ids
from cogs.standings.screens import questions


class ForgettingCog(commands.Cog):
    """Removes a person's id and name from what every feature stores."""

    def __init__(self, privacy: Privacy, matches: Matches, tables: Tables) -> None:
        self._privacy, self._matches, self._tables = privacy, matches, tables

    @app_commands.command(
        name="forget-me", description=N_("Remove your name and id from everything this bot stores")
    )
    async def forget_me(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await ask.show(questions.forget(ask.fmt))

    @on_tap(ids.ForgetMe)
    async def forget(self, ask: Ask, tap: ids.ForgetMe) -> None:
        await ask.reply.defer()
        alias, privacy, client = new_alias(), self._privacy, ask.interaction.client
        roles, servers = await privacy.roles_of(ask.user), await privacy.servers_of(ask.user)
        async with self._tables.lock_for(ask.user):  # or they could begin the daily deal in between
            await privacy.keep_limits(ask.user, alias, now())
            was_seated = bool(await self._matches.of_person(ask.user))
            # In this order, or a new round or the end of a hand could store the name again.
            for cog in hooks(client):
                await cog.before_forgetting(ask.user, alias)
            await self._tables.forget(ask.user, alias)
            await privacy.forget(ask.user, alias, was_seated=was_seated)
        ask.choices.members.drop(ask.user)
        for server in servers:
            home_changed(client, server)
        warnings = [line for cog in hooks(client) for line in await cog.after_forgetting(ask, roles)]
        done = ask.fmt.say("Your name and id are removed. If you play again, you start afresh.")
        await ask.show(plain("\n".join([done, *warnings])))
