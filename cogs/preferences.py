"""What a member chooses for themselves, on every server, and being forgotten."""

from discord import Interaction, app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.i18n import N_
from bot.storage import new_alias
from bot.ui import ids
from bot.ui.asks.ask import Ask
from bot.ui.asks.router import on_tap
from bot.ui.asks.tree import ANYWHERE
from bot.ui.choices import chosen_language
from bot.ui.components import plain
from bot.ui.screens import deleting, settings


class Preferences(commands.Cog):
    @app_commands.command(
        description=N_("Set your language, turn pings, and cards as plain words"), extras=ANYWHERE
    )
    async def preferences(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await ask.show(settings.preferences(ask.fmt, await ask.choices.members.stored(ask.user)))

    @on_tap(ids.Prefer, anywhere=True)
    async def prefer(self, ask: Ask, tap: ids.Prefer) -> None:
        stored = await ask.choices.members.stored(ask.user)
        if tap.setting == "language":
            stored = replace(stored, language=chosen_language(ask.values))
        elif tap.setting in ("pings", "plain"):
            stored = replace(stored, **{tap.setting: ask.values == ["on"]})
        await ask.choices.members.save(ask.user, stored)
        for messages in ask.live:
            if ask.user in messages.hands:
                messages.redraw()
        fmt = await ask.choices.private_formatter(ask.user, ask.interaction.locale.value)
        await ask.show(settings.preferences(fmt, stored))

    @app_commands.command(
        name="forget-me",
        description=N_("Remove your name and id from everything this bot stores"),
        extras=ANYWHERE,
    )
    async def forget_me(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await ask.show(deleting.forget(ask.fmt))

    @on_tap(ids.ForgetMe, anywhere=True)
    async def forget(self, ask: Ask, tap: ids.ForgetMe) -> None:
        await ask.reply.defer()
        alias = new_alias()
        # The tables come first, or the end of a hand could store the name again.
        await ask.tables.forget(ask.user, alias)
        await ask.store.privacy.forget(ask.user, alias)
        ask.choices.members.drop(ask.user)
        await ask.show(
            plain(ask.fmt.say("Your name and id are removed. If you play again, you start afresh."))
        )

    @on_tap(ids.Cancel, anywhere=True)
    async def cancel(self, ask: Ask, tap: ids.Cancel) -> None:
        await ask.show(plain(ask.fmt.say("Cancelled. Nothing changed.")))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Preferences())
