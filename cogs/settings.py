"""A server's settings, and a member's preferences."""

from functools import partial

import msgspec
from msgspec.structs import replace

from bot.i18n import LANGUAGES, N_
from bot.tables.options import adjusted
from bot.tables.refusals import Refusal, Why
from bot.ui import ids
from bot.ui.choices import default_options
from bot.ui.screens import options, settings
from cogs.ask import Ask
from cogs.cog import Cog

cog = Cog()


@cog.command("uno-admin settings", N_("Set this server’s language, channels and default rules"))
async def server_settings(ask: Ask) -> None:
    ask.require_manager()
    stored = await ask.choices.servers.stored(ask.guild)
    await ask.show(settings.server(ask.fmt, ask.guild, stored, default_options(stored)))


@cog.tap("setting")
async def set_for_server(ask: Ask, guild: str, setting: str) -> None:
    ask.require_manager()
    stored = await ask.choices.servers.stored(ask.guild)
    if setting == "ask":
        await ask.reply.form(
            options.target_form(ask.fmt, default_options(stored), partial(ids.SetForServer, ask.guild))
        )
        return
    if setting == "language":
        stored = replace(stored, language=_language(ask))
    elif setting == "channels":
        stored = replace(stored, channels=tuple(map(int, ask.values)))
    else:
        chosen = adjusted(default_options(stored), setting, ask.values, thread=True)
        stored = replace(stored, options=msgspec.json.encode(chosen))
    await ask.choices.servers.save(ask.guild, stored)
    ask.stage.redraw(guild=ask.guild)
    await server_settings(ask)


@cog.command("uno preferences", N_("Set your language, turn pings, and cards as plain words"), anywhere=True)
async def preferences(ask: Ask) -> None:
    await ask.show(settings.preferences(ask.fmt, await ask.choices.members.stored(ask.user)))


@cog.tap("prefer", anywhere=True)
async def prefer(ask: Ask, setting: str) -> None:
    stored = await ask.choices.members.stored(ask.user)
    if setting == "language":
        stored = replace(stored, language=_language(ask))
    elif setting in ("pings", "plain"):
        stored = replace(stored, **{setting: ask.values == ["on"]})
    await ask.choices.members.save(ask.user, stored)
    ask.stage.redraw(person=ask.user)
    ask.fmt = await ask.choices.private_formatter(ask.user, ask.interaction.locale.value)
    await preferences(ask)


def _language(ask: Ask) -> str | None:
    if ask.values == [settings.FOLLOW_DISCORD]:
        return None
    if len(ask.values) != 1 or ask.values[0] not in LANGUAGES:
        raise Refusal(Why.BAD_OPTION)
    return ask.values[0]
