"""Opening a lobby: `/uno start`, Rematch, and Resume in its place."""

from typing import cast

from discord import Interaction, app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.engine.rules import MAX_PLAYERS, MAX_TARGET, Mode
from bot.i18n import N_
from bot.players import Level
from bot.storage import ServerSettings
from bot.tables.lobby import Setup
from bot.tables.refusals import Refusal, Why
from bot.tables.saving import read_setup
from bot.tables.venue import Venue
from bot.tables.view import seen_by
from bot.ui import ids, permissions
from bot.ui.asks.ask import Ask, Declined
from bot.ui.asks.router import on_tap
from bot.ui.choices import default_options
from bot.ui.components import link, plain
from bot.ui.rule_words import CHOICES, LEVELS
from bot.ui.screens import notices
from bot.ui.screens.table import hand_button


class Starting(commands.Cog):
    @app_commands.command(description=N_("Open a lobby for a match in this channel"))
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
        self,
        interaction: Interaction,
        target: app_commands.Range[int, 0, MAX_TARGET] | None = None,
        mode: str | None = None,
        computers: app_commands.Range[int, 0, MAX_PLAYERS - 1] | None = None,
        level: str | None = None,
    ) -> None:
        ask = Ask.of(interaction)
        wanted = ids.NewMatch(target, cast(Mode | None, mode), computers, cast(Level | None, level))
        if await _busy(ask):
            return
        if paused := await ask.tables.paused_at(ask.channel, ask.user):
            await ask.reply.send(notices.offer_resume(ask.fmt, seen_by(paused.match), wanted))
        else:
            await self.new_match(ask, wanted)

    @on_tap(ids.NewMatch)
    async def new_match(self, ask: Ask, wanted: ids.NewMatch) -> None:
        options = default_options(await _allowed(ask))
        target = options.rules.target if wanted.target is None else wanted.target
        rules = replace(options.rules, target=target, mode=wanted.mode or options.rules.mode)
        # Someone who names a level wants a computer to play.
        computers = bool(wanted.level) if wanted.computers is None else wanted.computers
        await _open(ask, Setup(replace(options, rules=rules), (wanted.level or "normal",) * computers))

    @on_tap(ids.Rematch)
    async def rematch(self, ask: Ask, tap: ids.Rematch) -> None:
        if await _busy(ask):
            return
        report = await ask.store.history.match(ask.guild, tap.match)
        if report is None or not report.over:
            raise Refusal(Why.MATCH_OVER)
        await _allowed(ask)
        await _open(ask, read_setup(report.setup))

    @on_tap(ids.Resume)
    async def resume(self, ask: Ask, tap: ids.Resume) -> None:
        visit = await ask.table(tap.match)
        if not visit.match.paused:
            visit.match.seated(ask.user)
            await visit.hand.answer(ask.reply, in_place=False)
            return
        await _allowed(ask)
        await ask.tables.resume(visit.table, ask.user)
        if visit.match.phase == "between":
            await visit.hand.answer(ask.reply, in_place=ask.in_private)
        elif ask.in_private:
            await ask.reply.update(plain(ask.fmt.say("The match goes on.")))


async def _open(ask: Ask, setup: Setup) -> None:
    venue = Venue(ask.guild, ask.channel, bool(ask.parent), ask.fmt.language)
    visit = await ask.visit(await ask.tables.open(venue, ask.person, setup))
    await visit.messages.public.answer(ask.reply)
    await visit.hand.answer(ask.reply, in_place=False)


async def _busy(ask: Ask) -> bool:
    table = await ask.tables.at(ask.channel)
    if table is None:
        return False
    visit = await ask.visit(table)
    words, match = ask.fmt.say("This channel already has a match."), visit.view
    if match.viewer and match.viewer.present:
        await ask.tell(words, hand_button(ask.fmt, match))
    else:
        await ask.reply.send(notices.offer_seat(ask.fmt, match, ask.user, words))
    visit.messages.public.bring_back()
    return True


async def _allowed(ask: Ask) -> ServerSettings:
    fmt, interaction = ask.fmt, ask.interaction
    if interaction.client.get_guild(ask.guild) is None:
        invite = permissions.invite_link(interaction.application_id, ask.guild)
        raise Declined(
            fmt.say(
                "Only the commands were added to this server, and not the bot itself. "
                "Someone with Manage Server can add it: {link}",
                link=f"<{invite}>",
            ),
            link(fmt.say("Add the bot"), invite),
        )
    settings = await ask.settings()
    if not ask.may_play(settings):
        listed = ", ".join(f"<#{allowed}>" for allowed in settings.channels)
        raise Declined(fmt.say("On this server UNO is played in {channels}.", channels=listed))
    if missing := permissions.lacking(interaction):
        raise Declined(
            fmt.say(
                "The bot needs more permissions in this channel. Ask an admin to allow: {permissions}.",
                permissions=", ".join(f"**{fmt.say(name)}**" for name in missing),
            )
        )
    return settings


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Starting())
