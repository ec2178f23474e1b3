"""`/uno-admin export`, and `/uno-admin reset`, which archives the race or deletes the server's data."""

from discord import Interaction, app_commands

from bot.clock import now
from bot.i18n import N_
from bot.jobs import in_turn
from bot.storage.bans import Bans
from bot.storage.privacy import Privacy
from bot.ui.ask import Ask, Declined
from bot.ui.checks import ForManagers
from bot.ui.components import plain
from bot.ui.hooks import home_changed, hooks, settings_changed
from bot.ui.router import on_tap
from bot.ui.tree import ADMIN
from cogs.standings import ids
from cogs.standings.files import spreadsheets
from cogs.standings.queries.boards import Standings
from cogs.standings.screens import files, questions
from cogs.standings.screens.boards import as_of

_LATER_RACE = N_("That question was about an earlier race, so nothing changed. Use `/uno-admin reset` again.")


class AdminCog(ForManagers):
    """What managers can do with a server's figures as a whole."""

    def __init__(self, standings: Standings, bans: Bans, privacy: Privacy) -> None:
        self._standings, self._bans, self._privacy = standings, bans, privacy

    @app_commands.command(description=N_("Get every member’s figures as a spreadsheet"), extras=ADMIN)
    async def export(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await ask.reply.defer()
        rows = await self._standings.export(ask.guild, now())
        if not rows:
            words = ask.fmt.say("Nobody has played on this server yet, so there is nothing to export.")
            raise Declined(f"{words}\n{as_of(ask.fmt, now())}")
        made = await in_turn(spreadsheets, ask.fmt, rows, interaction.filesize_limit)
        await ask.reply.send(files.standings(ask.fmt, len(rows), made))

    @app_commands.command(
        description=N_("Archive the race and start a new one, or delete this server’s data"), extras=ADMIN
    )
    async def reset(self, interaction: Interaction) -> None:
        ask = Ask.of(interaction)
        await ask.show(questions.reset(ask.fmt, await self._standings.current_race(ask.guild)))

    @on_tap(ids.ArchiveRace)
    async def archive(self, ask: Ask, tap: ids.ArchiveRace) -> None:
        number = await self._standings.reset(ask.guild, now(), only=tap.race)
        if number is None:
            raise Declined(ask.fmt.say(_LATER_RACE))
        home_changed(ask.interaction.client, ask.guild)
        await ask.show(
            plain(ask.fmt.say("Race {number} is archived. The next starts from 0.", number=number))
        )

    @on_tap(ids.AskWipe)
    async def ask_wipe(self, ask: Ask, tap: ids.AskWipe) -> None:
        race = await self._standings.current_race(ask.guild)
        await ask.show(questions.wipe(ask.fmt, race, await self._stakes(ask)))

    @on_tap(ids.Wipe)
    async def wipe(self, ask: Ask, tap: ids.Wipe) -> None:
        race, stakes = await self._standings.current_race(ask.guild), await self._stakes(ask)
        if race.key != tap.race:
            raise Declined(ask.fmt.say(_LATER_RACE))
        if not stakes.were_told(tap.told):
            await ask.show(questions.wipe(ask.fmt, race, stakes, again=True))
            return
        await ask.reply.defer()
        warnings = [line for cog in hooks(ask.interaction.client) for line in await cog.before_wipe(ask)]
        try:
            await self._privacy.wipe(ask.guild)
        finally:
            # The settings go in the first of many writes.
            ask.choices.servers.drop(ask.guild)
            settings_changed(ask)
        done = ask.fmt.say("This server’s standings, history and settings are deleted.")
        await ask.show(plain("\n".join([done, *warnings])))

    async def _stakes(self, ask: Ask) -> questions.Stakes:
        effects = []
        if banned := sorted(await self._bans.everyone(ask.guild, now())):
            effects.append(ask.fmt.say("**Every ban is lifted:** {names}", names=questions.mentions(banned)))
        for cog in hooks(ask.interaction.client):
            effects += await cog.wipe_effects(ask)
        return questions.Stakes(effects, unbanned=banned)
