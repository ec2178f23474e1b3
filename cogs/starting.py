"""Opening a lobby: `/uno start`, Rematch, and Resume in its place."""

from typing import cast

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.engine.rules import MAX_PLAYERS, MAX_TARGET, Mode
from bot.i18n import N_, language_for
from bot.players import Level
from bot.storage import ServerSettings
from bot.tables.lobby import Setup
from bot.tables.refusals import Refusal, Why
from bot.tables.saving import read_setup
from bot.tables.venue import Venue
from bot.tables.view import seen_by
from bot.ui import ids
from bot.ui.choices import default_options
from bot.ui.components import plain
from bot.ui.rule_words import CHOICES, LEVELS
from bot.ui.screens import notices
from bot.ui.screens.table import hand_button
from cogs.ask import Ask, Declined
from cogs.cog import Cog

cog = Cog()

_PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
}
WANTED = discord.Permissions(**dict.fromkeys([*_PERMISSIONS, "add_reactions", "read_message_history"], True))


@cog.command("uno start", N_("Open a lobby for a match in this channel"))
@app_commands.describe(
    target=N_("The points that end the match; 0 for a single hand"),
    mode=N_("Each for themselves, pairs or elimination"),
    computers=N_("How many computer players to seat"),
    level=N_("How well the computers play"),
)
@app_commands.choices(
    mode=[app_commands.Choice(name=name, value=mode) for mode, (name, _) in CHOICES["mode"].items()],
    level=[app_commands.Choice(name=name, value=str(level)) for level, (name, _) in LEVELS.items()],
)
async def start(
    ask: Ask,
    target: app_commands.Range[int, 0, MAX_TARGET] | None = None,
    mode: str | None = None,
    computers: app_commands.Range[int, 0, MAX_PLAYERS - 1] | None = None,
    level: str | None = None,
) -> None:
    if await _busy(ask):
        return
    wanted = [str(part) if part is not None else "" for part in (target, mode, computers, level)]
    if paused := await ask.tables.paused_at(ask.channel, ask.user):
        await ask.reply.send(
            notices.offer_resume(
                ask.fmt,
                seen_by(paused.match),
                ids.NewMatch(target, cast(Mode, mode), computers, cast(Level, level)),
            )
        )
    else:
        await new_match(ask, *wanted)


@cog.tap("new")
async def new_match(ask: Ask, target: str, mode: str, computers: str, level: str) -> None:
    settings = await _allowed(ask)
    options = default_options(settings)
    rules = replace(
        options.rules, target=int(target or options.rules.target), mode=cast(Mode, mode or options.rules.mode)
    )
    # Someone who names a level wants a computer to play.
    levels = (cast(Level, level or "normal"),) * int(computers or bool(level))
    await _open(ask, Setup(replace(options, rules=rules), levels))


@cog.tap("rematch")
async def rematch(ask: Ask, match: str) -> None:
    if await _busy(ask):
        return
    report = await ask.store.history.match(ask.guild, int(match))
    if report is None or not report.over:
        raise Refusal(Why.MATCH_OVER)
    await _allowed(ask)
    await _open(ask, read_setup(report.setup))


@cog.tap("resume")
async def resume(ask: Ask, match: str) -> None:
    seat = await ask.table(match)
    if not seat.table.match.paused:
        seat.table.match.seated(ask.user)
        await seat.hand.answer(ask.reply, in_place=False)
        return
    await _allowed(ask)
    await ask.tables.resume(seat.table, ask.user)
    if seat.table.match.phase == "between":
        await seat.hand.answer(ask.reply, in_place=ask.in_private)
    elif ask.in_private:
        await ask.reply.update(plain(ask.fmt.say("The match goes on.")))


async def _open(ask: Ask, setup: Setup) -> None:
    venue = Venue(ask.guild, ask.channel, bool(ask.parent), language_for(ask.interaction.locale.value))
    seat = ask.sit(await ask.tables.open(venue, ask.person, setup))
    allowed = ask.interaction.app_permissions
    seat.scene.board.may_react = allowed.add_reactions and allowed.read_message_history
    await seat.scene.board.answer(ask.reply)
    await seat.hand.answer(ask.reply, in_place=False)


async def _busy(ask: Ask) -> bool:
    table = await ask.tables.at(ask.channel)
    if table is None:
        return False
    await ask.visit(table)
    words, player = ask.fmt.say("This channel already has a match."), table.match.find(ask.user)
    if player and player.present:
        await ask.tell(words, hand_button(ask.fmt, seen_by(table.match)))
    else:
        await ask.reply.send(notices.offer_seat(ask.fmt, seen_by(table.match), ask.user, words))
    return True


async def _allowed(ask: Ask) -> ServerSettings:
    fmt = ask.fmt
    settings = await ask.choices.servers.stored(ask.guild)
    if not ask.may_play(settings):
        listed = ", ".join(f"<#{allowed}>" for allowed in settings.channels)
        raise Declined(fmt.say("On this server UNO is played in {channels}.", channels=listed))
    unneeded = "send_messages" if ask.parent else "send_messages_in_threads"
    missing = [
        f"**{fmt.say(words)}**"
        for name, words in _PERMISSIONS.items()
        if name != unneeded and not getattr(ask.interaction.app_permissions, name)
    ]
    if missing:
        raise Declined(
            fmt.say(
                "The bot needs more permissions in this channel. Ask an admin to allow: {permissions}.",
                permissions=", ".join(missing),
            )
        )
    return settings
