"""`/uno-admin`: a server's settings, its export, and archiving or deleting, which ask first."""

from functools import partial

import msgspec
from discord import Interaction, app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.i18n import N_
from bot.tables.options import adjusted
from bot.tasks import in_turn
from bot.ui import export, ids
from bot.ui.asks.ask import Ask, Declined
from bot.ui.asks.managers import ForManagers
from bot.ui.asks.router import on_tap
from bot.ui.asks.tree import ADMIN
from bot.ui.choices import chosen_language, default_options
from bot.ui.clock import now
from bot.ui.components import plain
from bot.ui.screens import deleting, files, options, settings
from bot.ui.seasons.role import move_role

_LATER_RACE = N_("That question was about an earlier race, so nothing changed. Use `/uno-admin reset` again.")


class Admin(ForManagers):
    @app_commands.command(
        description=N_("Set this server’s language, channels and default rules"), extras=ADMIN
    )
    async def settings(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        stored = await ask.settings()
        await ask.show(settings.server(ask.fmt, ask.guild, stored, default_options(stored)))

    @on_tap(ids.SetForServer)
    async def set_for_server(self, ask: Ask, tap: ids.SetForServer) -> None:
        stored = await ask.settings()
        if tap.setting == "ask":
            id_for = partial(ids.SetForServer, ask.guild)
            await ask.reply.form(options.target_form(ask.fmt, default_options(stored), id_for))
            return
        if tap.setting == "language":
            stored = replace(stored, language=chosen_language(ask.values))
        elif tap.setting == "channels":
            stored = replace(stored, channels=tuple(map(int, ask.values)))
        else:
            chosen = adjusted(default_options(stored), tap.setting, ask.values, thread=True)
            stored = replace(stored, options=msgspec.json.encode(chosen))
        await ask.choices.servers.save(ask.guild, stored)
        _redraw(ask)
        await ask.show(settings.server(ask.fmt, ask.guild, stored, default_options(stored)))

    @app_commands.command(description=N_("Get every member’s figures as a spreadsheet (CSV)"), extras=ADMIN)
    async def export(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await ask.reply.defer()
        rows = await ask.store.standings.export(ask.guild, now())
        if not rows:
            raise Declined(
                ask.fmt.say("Nobody has played on this server yet, so there is nothing to export.")
            )
        file = await in_turn(export.standings_file, ask.fmt, rows, interaction.filesize_limit)
        await ask.reply.send(files.standings(ask.fmt, len(rows), file))

    @app_commands.command(
        description=N_("Archive the race and start a new one, or delete this server’s data"), extras=ADMIN
    )
    async def reset(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await ask.show(deleting.reset(ask.fmt, await ask.store.standings.current_race(ask.guild)))

    @on_tap(ids.ArchiveRace)
    async def archive(self, ask: Ask, tap: ids.ArchiveRace) -> None:
        number = await ask.store.standings.reset(ask.guild, now(), only=tap.race)
        if number is None:
            raise Declined(ask.fmt.say(_LATER_RACE))
        await ask.show(
            plain(ask.fmt.say("Race {number} is archived. The next starts from 0.", number=number))
        )

    @on_tap(ids.AskWipe)
    async def ask_wipe(self, ask: Ask, tap: ids.AskWipe) -> None:
        race = await ask.store.standings.current_race(ask.guild)
        await ask.show(deleting.wipe(ask.fmt, race, await _stakes_of_wipe(ask)))

    @on_tap(ids.Wipe)
    async def wipe(self, ask: Ask, tap: ids.Wipe) -> None:
        race, stakes = await ask.store.standings.current_race(ask.guild), await _stakes_of_wipe(ask)
        if race.key != tap.race:
            raise Declined(ask.fmt.say(_LATER_RACE))
        if not stakes.were_told(tap.told):
            await ask.show(deleting.wipe(ask.fmt, race, stakes, again=True))
            return
        await ask.reply.defer()
        trouble = None
        if guild := ask.interaction.client.get_guild(ask.guild):
            trouble = await move_role(ask.live, guild, None)  # while it is still known who has it
        try:
            await ask.store.privacy.wipe(ask.guild)
        finally:
            # The settings go in the first of many writes.
            ask.choices.servers.drop(ask.guild)
            _redraw(ask)
        lines = [ask.fmt.say("This server’s standings, history and settings are deleted.")]
        if trouble:
            lines.append(ask.fmt.say("The bot could not take off the champion’s role. Take it off yourself."))
        await ask.show(plain("\n".join(lines)))


async def _stakes_of_wipe(ask: Ask) -> deleting.Stakes:
    return deleting.Stakes(
        unbanned=sorted(await ask.store.bans.everyone(ask.guild, now())),
        uncrowned=sorted({person for person, _ in await ask.store.seasons.crowned(ask.guild)}),
    )


def _redraw(ask: Ask) -> None:
    for messages in ask.live.in_server(ask.guild):
        messages.redraw()


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Admin())
