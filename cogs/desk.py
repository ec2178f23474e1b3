"""Where every command and tap arrives, and the one place that words a refusal or a failure."""

import asyncio
import contextlib
import functools
import inspect
import logging
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.i18n import N_
from bot.storage import StorageError
from bot.tables.refusals import Refusal
from bot.ui.failures import Barred, Failure, Gone, Passing
from bot.ui.live.stage import Stage
from bot.ui.refusals import OUT_OF_DATE, worded
from bot.ui.reply import Reply
from cogs.ask import Ask, Declined
from cogs.cog import Cog, Command

log = logging.getLogger(__name__)

_REMEMBERED = 4096
_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Desk:
    def __init__(self, stage: Stage, cogs: Sequence[Cog]) -> None:
        self._stage = stage
        self._commands = [command for cog in cogs for command in cog.commands]
        self._taps = {action: tap for cog in cogs for action, tap in cog.taps.items()}
        self._seen: OrderedDict[int, None] = OrderedDict()

    def groups(self) -> list[app_commands.Group]:
        servers = app_commands.AppInstallationType(guild=True)
        groups = {
            "uno": app_commands.Group(
                name="uno",
                description=N_("Play UNO"),
                allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
                allowed_installs=servers,
            ),
            "uno-admin": app_commands.Group(
                name="uno-admin",
                description=N_("Set up UNO for this server"),
                allowed_contexts=app_commands.AppCommandContext(guild=True),
                allowed_installs=servers,
                default_permissions=discord.Permissions(manage_guild=True),
            ),
        }
        for command in self._commands:
            group, name = command.name.split()
            made: Any = app_commands.Command(
                name=name, description=command.description, callback=self._wrap(command)
            )
            groups[group].add_command(made)
        return list(groups.values())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _TAPS:
            return
        action, *parts = str(dict(interaction.data or {}).get("custom_id")).removeprefix("uno:").split(":")
        tap = self._taps.get(action)

        async def handle(ask: Ask) -> None:
            if tap is None or not _takes(tap.handler, len(parts)):
                raise Declined(ask.fmt.say(OUT_OF_DATE))
            await tap.handler(ask, *parts)

        await self._serve(interaction, handle, tap is None or tap.anywhere)

    def _wrap(self, command: Command) -> Any:
        # discord.py reads the options from the handler's own signature, which `wraps` lends.
        @functools.wraps(command.handler)
        async def callback(interaction: discord.Interaction, **options: Any) -> None:
            await self._serve(interaction, lambda ask: command.handler(ask, **options), command.anywhere)

        return callback

    async def _serve(
        self, interaction: discord.Interaction, handle: Callable[[Ask], Awaitable[None]], anywhere: bool
    ) -> None:
        stage = self._stage
        if stage.closing or self._repeated(interaction.id):
            return
        if task := asyncio.current_task():
            stage.asks.adopt(task)
        tapped = interaction.message.id if interaction.message else None
        reply = Reply(stage.transport, stage.tasks, interaction.id, interaction.token, tapped)
        ask = None
        try:
            fmt = await stage.choices.private_formatter(interaction.user.id, interaction.locale.value)
            ask = Ask(interaction, stage, reply, fmt)
            if words := await _trouble(ask, handle, anywhere):
                with contextlib.suppress(Failure):
                    await ask.tell(words)
        finally:
            reply.close()
            if ask:
                ask.finish()

    def _repeated(self, interaction: int) -> bool:
        """The gateway can deliver an event twice."""
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False


async def _trouble(ask: Ask, handle: Callable[[Ask], Awaitable[None]], anywhere: bool) -> str | None:
    """Handle it, and say what went wrong, if anything that the asker should hear of."""
    fmt = ask.fmt
    if not ask.guild and not anywhere:
        return fmt.say("UNO is played in a server’s channel. Use this command there.")
    try:
        await handle(ask)
        if not ask.reply.answered:
            await ask.reply.defer()
    except Refusal as refusal:
        return worded(fmt, refusal.why)
    except Declined as declined:
        return str(declined)
    except (Passing, Gone, Barred) as failure:
        log.info("%s: an answer did not get through: %s", _place(ask), failure)
    except StorageError as error:
        reference = secrets.token_hex(3)
        log.warning("%s: reference %s: the database failed: %s", _place(ask), reference, error)
        return fmt.say(
            "The bot cannot save right now, so that was not done. Try again in a moment. "
            "(Reference {reference})",
            reference=reference,
        )
    except Exception:
        reference = secrets.token_hex(3)
        log.exception("%s: reference %s: a command or tap failed", _place(ask), reference)
        return fmt.say(
            "Something went wrong. If it happens again, "
            "give whoever hosts the bot this reference: {reference}",
            reference=reference,
        )
    return None


def _place(ask: Ask) -> str:
    return str(ask.seat.scene) if ask.seat else f"server {ask.guild}"


@functools.cache
def _takes(handler: Callable[..., object], parts: int) -> bool:
    try:
        inspect.signature(handler).bind(None, *[""] * parts)
    except TypeError:
        return False
    return True
