"""Registering the commands with Discord, so that every server has exactly one `/uno`."""

import contextlib
import logging
from functools import partial

import discord
from discord.ext import commands
from discord.http import Route

from bot.client import UnoBot
from bot.delivery.failures import Failure, Forbidden, Rejected, TemporaryFailure
from bot.delivery.requests import Call, T
from bot.jobs import retried

log = logging.getLogger(__name__)

# A bot in more servers finds a leftover copy only when someone uses it.
_MOST_SERVERS_SEARCHED = 100
_ENTRY_POINT, _ENTRY_POINT_LEFT_OUT = 4, 50240


class RegistrationCog(commands.Cog):
    """Registers the commands at each start, and removes a server's own copy of them."""

    def __init__(self, bot: UnoBot) -> None:
        self.bot = bot
        self._kept = {bot.settings.dev_guild_id}  # servers whose own copy is not to be looked for

    @commands.Cog.listener()
    async def on_set_up(self) -> None:
        if self.bot.leads:
            self.bot.background.start(self._register())

    @commands.Cog.listener()
    async def on_app_command_completion(self, interaction: discord.Interaction, command: object) -> None:
        if interaction.guild and "guild_id" in (interaction.data or {}):
            await self._remove_copy(interaction.guild)

    async def _register(self) -> None:
        bot, tree = self.bot, self.bot.tree
        guild = discord.Object(bot.settings.dev_guild_id) if bot.settings.dev_guild_id else None
        try:
            everywhere = await self._request(tree.fetch_commands) if guild else []
            if any(command.type is discord.AppCommandType.chat_input for command in everywhere):
                log.warning(
                    "DEV_GUILD_ID is ignored, as the commands are already registered for every server"
                )
                guild, self._kept = None, set()
            if guild:
                tree.copy_global_to(guild=guild)
            elif (
                (app := bot.application) and app.guild_integration_config and not app.user_integration_config
            ):
                log.info("User Install is off, so friends cannot play in their chats: see `uno-bot doctor`")
            else:
                tree.offer_to_users()
            await self._sync(guild)
        except Forbidden:
            log.error(
                "The commands are not registered: invite the bot to DEV_GUILD_ID's server, then restart"
            )
            return
        log.info("The commands are registered")
        await bot.wait_until_ready()
        for server in bot.guilds if len(bot.guilds) <= _MOST_SERVERS_SEARCHED else ():
            await self._remove_copy(server)

    async def _sync(self, guild: discord.Object | None) -> None:
        try:
            await self._request(partial(self.bot.tree.sync, guild=guild))
        except Rejected as failure:
            if failure.code != _ENTRY_POINT_LEFT_OUT:
                raise
            await self._sync_beside_entry_point()

    async def _sync_beside_entry_point(self) -> None:
        """Activities add a command that every sync must repeat, and that discord.py's tree cannot hold."""
        http, tree, application = self.bot.http, self.bot.tree, self.bot.application_id
        assert application is not None and tree.translator is not None
        listing = Route("GET", "/applications/{application_id}/commands", application_id=application)
        listed = await self._request(lambda: http.request(listing, params={"with_localizations": "true"}))
        kept = [command for command in listed if command["type"] == _ENTRY_POINT]
        own = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
        await self._request(lambda: http.bulk_upsert_global_commands(application, own + kept))

    async def _remove_copy(self, guild: discord.Guild) -> None:
        """An earlier DEV_GUILD_ID may have left one."""
        if guild.id not in self._kept:
            self._kept.add(guild.id)
            with contextlib.suppress(Failure):
                if await self._request(partial(self.bot.tree.fetch_commands, guild=guild)):
                    await self._request(partial(self.bot.tree.sync, guild=guild))
                    log.info("server %s: its own copy of the commands is removed", guild.id)

    async def _request(self, call: Call[T]) -> T:
        async def attempt() -> T:
            try:
                return await self.bot.requests.by_bot(call, patience=30, chore=True)
            except TemporaryFailure as failure:
                log.warning("The commands are not registered yet (%s); trying again", failure)
                raise

        return await retried(attempt)
