"""`/uno-admin export` and `/uno-admin reset`, which asks first."""

from typing import cast

from discord import Interaction, app_commands

from bot.client import UnoBot
from bot.clock import now
from bot.i18n import N_
from bot.jobs import in_turn
from bot.ui.ask import Ask, Declined
from bot.ui.checks import ForManagers
from bot.ui.components import plain
from bot.ui.hooks import settings_changed
from bot.ui.router import on_tap
from bot.ui.tree import ADMIN
from cogs.seasons.queries import Seasons
from cogs.seasons.role import move_role
from cogs.standings import export, ids
from cogs.standings.queries.boards import Standings
from cogs.standings.screens import deleting, files

_LATER_RACE = N_("That question was about an earlier race, so nothing changed. Use `/uno-admin reset` again.")


class AdminCog(ForManagers):
    @app_commands.command(description=N_("Get every member’s figures as a spreadsheet (CSV)"), extras=ADMIN)
    async def export(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await ask.reply.defer()
        rows = await Standings(ask.store.database).export(ask.guild, now())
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
        await ask.show(deleting.reset(ask.fmt, await Standings(ask.store.database).current_race(ask.guild)))

    @on_tap(ids.ArchiveRace)
    async def archive(self, ask: Ask, tap: ids.ArchiveRace) -> None:
        number = await Standings(ask.store.database).reset(ask.guild, now(), only=tap.race)
        if number is None:
            raise Declined(ask.fmt.say(_LATER_RACE))
        await ask.show(
            plain(ask.fmt.say("Race {number} is archived. The next starts from 0.", number=number))
        )

    @on_tap(ids.AskWipe)
    async def ask_wipe(self, ask: Ask, tap: ids.AskWipe) -> None:
        race = await Standings(ask.store.database).current_race(ask.guild)
        await ask.show(deleting.wipe(ask.fmt, race, await _stakes_of_wipe(ask)))

    @on_tap(ids.Wipe)
    async def wipe(self, ask: Ask, tap: ids.Wipe) -> None:
        race, stakes = await Standings(ask.store.database).current_race(ask.guild), await _stakes_of_wipe(ask)
        if race.key != tap.race:
            raise Declined(ask.fmt.say(_LATER_RACE))
        if not stakes.were_told(tap.told):
            await ask.show(deleting.wipe(ask.fmt, race, stakes, again=True))
            return
        await ask.reply.defer()
        trouble = None
        if guild := ask.interaction.client.get_guild(ask.guild):
            trouble = await move_role(
                cast(UnoBot, ask.interaction.client), guild, None
            )  # while it is still known who has it
        try:
            await ask.store.privacy.wipe(ask.guild)
        finally:
            # The settings go in the first of many writes.
            ask.choices.servers.drop(ask.guild)
            settings_changed(ask)
        lines = [ask.fmt.say("This server’s standings, history and settings are deleted.")]
        if trouble:
            lines.append(ask.fmt.say("The bot could not take off the champion’s role. Take it off yourself."))
        await ask.show(plain("\n".join(lines)))


async def _stakes_of_wipe(ask: Ask) -> deleting.Stakes:
    return deleting.Stakes(
        unbanned=sorted(await ask.store.bans.everyone(ask.guild, now())),
        uncrowned=sorted({person for person, _ in await Seasons(ask.store.database).crowned(ask.guild)}),
    )


async def setup(bot: UnoBot) -> None:
    await bot.add_cog(AdminCog())
