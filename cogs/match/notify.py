"""`/uno notify`: being told when a table opens."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.i18n import N_
from bot.ui.ask import Ask
from bot.ui.components import plain
from bot.ui.router import on_tap
from cogs.match import ids
from cogs.match.queries import Notify
from cogs.match.screens import notices

_NOT_NOTIFIED = N_("You will no longer be told when a table opens. `/uno notify` switches it on again.")


class NotifyCog(commands.Cog):
    @app_commands.command(description=N_("Be told, or no longer, when a table opens on this server"))
    async def notify(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        ask.require_server()
        if await Notify(ask.store.database).toggle(ask.guild, ask.user):
            words = ask.fmt.say(
                "You will be mentioned when a table opens on this server, at most every 30 minutes."
            )
            await ask.tell(words, notices.stop_notifying_button(ask.fmt))
        else:
            await ask.tell(ask.fmt.say(_NOT_NOTIFIED))

    @on_tap(ids.StopNotifying)
    async def stop_notifying(self, ask: Ask, tap: ids.StopNotifying) -> None:
        await Notify(ask.store.database).stop(ask.guild, ask.user)
        await ask.show(plain(ask.fmt.say(_NOT_NOTIFIED)))
