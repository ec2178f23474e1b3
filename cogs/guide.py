"""The rules in force, and help for a newcomer."""

from bot.i18n import N_
from bot.tables.view import seen_by
from bot.ui.choices import default_options
from bot.ui.screens import guide, settings
from cogs.ask import Ask
from cogs.cog import Cog

cog = Cog()


@cog.command("uno rules", N_("Explain the rules in force here"), anywhere=True)
async def rules(ask: Ask) -> None:
    if table := await ask.tables.at(ask.channel):
        await ask.visit(table)
        await ask.reply.send(guide.rules(ask.fmt, table.match.options, at_table=True))
    else:
        options = default_options(await ask.choices.servers.get(ask.guild))
        await ask.reply.send(guide.rules(ask.fmt, options, at_table=False))


@cog.tap("rules")
async def lobby_rules(ask: Ask, match: str) -> None:
    """The host sets them; anyone else reads them."""
    lobby = (await ask.table(match)).table.match
    if lobby.phase == "lobby" and lobby.host and lobby.host.id == ask.user:
        await ask.reply.send(settings.lobby_rules(ask.fmt, seen_by(lobby)))
    else:
        await ask.reply.send(guide.rules(ask.fmt, lobby.options, at_table=True))


@cog.command("uno help", N_("How to play your first game"), anywhere=True)
async def help_page(ask: Ask) -> None:
    await ask.reply.send(guide.help_page(ask.fmt))
