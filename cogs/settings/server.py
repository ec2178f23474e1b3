"""`/uno-admin settings`: a server's language, channels and default rules."""

from functools import partial

import msgspec
from discord import Interaction, app_commands
from msgspec.structs import replace

from bot.i18n import N_
from bot.tables.options import adjusted
from bot.ui import rule_menus
from bot.ui.ask import Ask
from bot.ui.checks import ForManagers
from bot.ui.choices import default_options
from bot.ui.hooks import settings_changed
from bot.ui.router import on_tap
from bot.ui.tree import ADMIN
from cogs.settings import ids, screens
from cogs.settings.screens import chosen_language


class ServerSettingsCog(ForManagers):
    """Shows a server's settings to its managers, and saves each choice."""

    @app_commands.command(
        description=N_("Set this server’s language, channels and default rules"), extras=ADMIN
    )
    async def settings(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        stored = await ask.settings()
        await ask.show(screens.server(ask.fmt, ask.guild, stored, default_options(stored)))

    @on_tap(ids.SetForServer)
    async def set_for_server(self, ask: Ask, tap: ids.SetForServer) -> None:
        stored = await ask.settings()
        if tap.setting == "ask":
            id_for = partial(ids.SetForServer, ask.guild)
            await ask.reply.form(rule_menus.target_form(ask.fmt, default_options(stored), id_for))
            return
        more = rule_menus.is_behind_more(tap.setting)
        if tap.setting in rule_menus.PAGE_TURNS:
            await ask.show(screens.server(ask.fmt, ask.guild, stored, default_options(stored), more))
            return
        if tap.setting == "language":
            stored = replace(stored, language=chosen_language(ask.values))
        elif tap.setting == "channels":
            stored = replace(stored, channels=tuple(map(int, ask.values)))
        else:
            chosen = adjusted(default_options(stored), tap.setting, ask.values, thread=True)
            stored = replace(stored, options=msgspec.json.encode(chosen))
        await ask.choices.servers.save(ask.guild, stored)
        settings_changed(ask)
        await ask.show(screens.server(ask.fmt, ask.guild, stored, default_options(stored), more))
