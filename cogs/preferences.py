"""What a member chooses for themselves, on every server, and being forgotten."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.i18n import N_
from bot.storage import new_alias
from bot.ui import ids
from bot.ui.asks.ask import Ask
from bot.ui.asks.router import on_tap
from bot.ui.choices import chosen_language
from bot.ui.clock import now
from bot.ui.components import plain
from bot.ui.nights.saved import nights_for
from bot.ui.screens import deleting, notices, settings
from bot.ui.seasons.role import take_off
from bot.ui.transport.failures import Failure

_NOT_NOTIFIED = N_("You will no longer be told when a table opens. `/uno notify` switches it on again.")


class Preferences(commands.Cog):
    @app_commands.command(description=N_("Set your language, turn pings, and cards as plain words"))
    async def preferences(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await ask.show(settings.preferences(ask.fmt, await ask.choices.members.stored(ask.user)))

    @on_tap(ids.Prefer)
    async def prefer(self, ask: Ask, tap: ids.Prefer) -> None:
        if tap.setting == "language":
            await ask.prefer(language=chosen_language(ask.values))
        elif tap.setting in ("pings", "plain", "auto_draw"):
            await ask.prefer(**{tap.setting: ask.values == ["on"]})
        await ask.show(settings.preferences(ask.fmt, ask.preferences))

    @app_commands.command(description=N_("Be told, or no longer, when a table opens on this server"))
    async def notify(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        ask.require_server()
        if await ask.store.notify.toggle(ask.guild, ask.user):
            words = ask.fmt.say(
                "You will be mentioned when a table opens on this server, at most every 30 minutes."
            )
            await ask.tell(words, notices.stop_notifying_button(ask.fmt))
        else:
            await ask.tell(ask.fmt.say(_NOT_NOTIFIED))

    @on_tap(ids.StopNotifying)
    async def stop_notifying(self, ask: Ask, tap: ids.StopNotifying) -> None:
        await ask.store.notify.stop(ask.guild, ask.user)
        await ask.show(plain(ask.fmt.say(_NOT_NOTIFIED)))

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

    @on_tap(ids.Cancel)
    async def cancel(self, ask: Ask, tap: ids.Cancel) -> None:
        await ask.show(plain(ask.fmt.say("Cancelled. Nothing changed.")))


async def _uncrown(ask: Ask, guild: int, role: int) -> bool:
    client = ask.interaction.client
    try:
        # The server may be on another process's shard.
        found = client.get_guild(guild) or await ask.live.requests.by_bot(partial(client.fetch_guild, guild))
    except Failure:
        return False
    return await take_off(ask.live, found, ask.user, role)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Preferences())
