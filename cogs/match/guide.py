"""The rules in force, and help for a newcomer."""

from discord import Interaction, app_commands

from bot.i18n import N_
from bot.ui.ask import Ask
from bot.ui.choices import default_options
from bot.ui.router import on_tap
from cogs.match import ids
from cogs.match.screens import guide
from cogs.match.screens.lobby import lobby_rules
from cogs.match.visits import AtTables


class GuideCog(AtTables):
    @app_commands.command(description=N_("Explain the rules in force here"))
    async def rules(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        if table := await ask.tables.at(ask.channel):
            await self.visits.to(ask, table)
            await ask.reply.send(
                guide.rules(ask.fmt, table.match.options, at_table=True, in_chat=ask.in_chat)
            )
        elif paused := await ask.tables.paused_at(ask.channel, ask.user):
            await ask.reply.send(
                guide.rules(ask.fmt, paused.match.options, at_table=True, in_chat=ask.in_chat, paused=True)
            )
        elif alone := await ask.tables.solo_of(ask.user, or_daily=True):
            await ask.reply.send(guide.rules(ask.fmt, alone.match.options, at_table=True, solo=True))
        else:
            options = default_options(await ask.choices.servers.get(ask.guild))
            await ask.reply.send(guide.rules(ask.fmt, options, at_table=False, in_chat=ask.in_chat))

    @app_commands.command(description=N_("How to play your first game"))
    async def help(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        if table := await ask.tables.at(ask.channel):
            lobby, options = await ask.choices.public_formatter(table.match), table.match.options
        else:
            server = await ask.choices.servers.get(ask.guild)
            lobby, options = (
                ask.choices.formatter(server.language or ask.fmt.language),
                default_options(server),
            )
        await ask.reply.send(guide.help_page(ask.fmt, lobby, options.rules.deck))

    @on_tap(ids.OpenRules)
    async def lobby_rules(self, ask: Ask, tap: ids.OpenRules) -> None:
        """The host sets them; anyone else reads them."""
        match = (await self.visits.named(ask, tap.match)).view
        if match.phase == "lobby" and match.viewer == match.host:
            await ask.reply.send(lobby_rules(ask.fmt, match))
        else:
            await ask.reply.send(guide.rules(ask.fmt, match.options, at_table=True, in_chat=ask.in_chat))
