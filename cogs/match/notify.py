"""`/uno notify` and Notify me: being told when a table opens."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.delivery.screen import Screen
from bot.i18n import N_
from bot.ui import links
from bot.ui.ask import Ask
from bot.ui.components import plain
from bot.ui.formatter import Formatter
from bot.ui.router import on_tap
from cogs.match import ids
from cogs.match.queries import Notify
from cogs.match.screens import notices


class NotifyCog(commands.Cog):
    """Switches a member's mentions for new tables on and off."""

    @app_commands.command(description=N_("Be told, or no longer, when a table opens on this server"))
    async def notify(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        ask.require_server()
        await _tell(ask, on=await Notify(ask.store.database).toggle(ask.guild, ask.user))

    @on_tap(links.NotifyMe)
    async def notify_me(self, ask: Ask, tap: links.NotifyMe) -> None:
        ask.require_server()
        await Notify(ask.store.database).start(ask.guild, ask.user)
        await _tell(ask, on=True)

    @on_tap(ids.StopNotifying)
    async def stop_notifying(self, ask: Ask, tap: ids.StopNotifying) -> None:
        await Notify(ask.store.database).stop(ask.guild, ask.user)
        await _tell(ask, on=False, in_place=True)


async def _tell(ask: Ask, *, on: bool, in_place: bool = False) -> None:
    await ask.notice(partial(_answer, ask.fmt, on=on), "notify", in_place=in_place)


def _answer(fmt: Formatter, *, on: bool) -> Screen:
    if on:
        words = fmt.say(
            "You will be mentioned when a table opens on this server, at most every 30 minutes, "
            "and once when a UNO night is planned."
        )
        return plain(words, notices.stop_notifying_button(fmt))
    return plain(fmt.say("You will no longer be told when a table opens."), links.notify_button(fmt))
