"""Making a challenge: `/uno start friend:`, and **Challenge to UNO** in a member's menu."""

import asyncio
import secrets
from functools import partial

import discord
from discord import Interaction, app_commands
from msgspec.structs import replace

from bot.clock import now
from bot.delivery.failures import Forbidden
from bot.delivery.requests import Requests
from bot.engine.rules import Rules
from bot.i18n import N_
from bot.storage import ServerSettings
from bot.storage.bans import Bans
from bot.tables.lobby import Setup
from bot.tables.options import longest_timer
from bot.tables.refusals import Refusal, Why
from bot.ui import links
from bot.ui.ask import Ask, Declined
from bot.ui.checks import allowed_here
from bot.ui.components import plain
from bot.ui.hooks import Hooks
from bot.ui.notices import REFUSAL
from cogs.challenges import screens
from cogs.challenges.challenge import OPEN_FOR, Challenge, Party
from cogs.challenges.live import LiveChallenges, about_to_be_posted
from cogs.challenges.queries import SavedChallenges
from cogs.match import setup_for

User = discord.User | discord.Member

# Each is worded to stay true, as a private answer cannot be changed for long.
_ONESELF = N_("You cannot challenge yourself.")
_A_BOT = N_("You cannot challenge a bot, but you can play against a computer.")
_CANNOT_SEE = N_("No challenge was sent: {name} could not see this channel.")
_BANNED = N_("No challenge was sent: {name} was banned from UNO on this server.")
_WANTS_NONE = N_("No challenge was sent: {name} had chosen to get no challenges.")
_ONE_WAITS = N_("No challenge was sent: you and {name} already had one waiting.")


class ChallengingCog(Hooks):
    """Decides whether one member may challenge another, and then posts the challenge."""

    def __init__(self, saved: SavedChallenges, live: LiveChallenges, bans: Bans, requests: Requests) -> None:
        self._saved, self._live, self._bans, self._requests = saved, live, bans, requests
        self._counting = asyncio.Lock()  # or two at once could both get under a limit

    def member_menu(self) -> app_commands.ContextMenu:
        """discord.py has no decorator for a context menu in a cog."""
        on_servers = app_commands.AppCommandContext(guild=True)
        return app_commands.ContextMenu(
            name=N_("Challenge to UNO"), callback=self._from_menu, allowed_contexts=on_servers
        )

    async def _from_menu(self, interaction: Interaction, friend: discord.User) -> None:
        await self.challenge(Ask.of(interaction), friend, links.NewMatch(None, None, None, None))

    async def challenge(self, ask: Ask, friend: User, wanted: links.NewMatch) -> None:
        setup = _setup(await allowed_here(ask), wanted, thread=bool(ask.parent))
        fmt, name = ask.fmt, ask.fmt.name(friend.display_name)
        if why := await self._objection(ask, friend):
            raise Declined(fmt.say(why, name=name), *screens.other_ways(fmt))
        challenge = _made(ask, friend, setup)
        async with self._counting:
            if (waiting := await self._saved.open_between(ask.user, friend.id)) is None:
                if limit := await self._saved.limit(ask.user, friend.id):
                    raise Declined(screens.limited(fmt, limit, name), *screens.other_ways(fmt))
                await self._saved.write(None, about_to_be_posted(challenge), self._saved.moment())
        if waiting:
            await self._point_to(ask, waiting, name)
            return
        if not await self._live.of(challenge).answer(ask.reply):
            await ask.tell(fmt.say("You challenged {name}.", name=name))

    async def _point_to(self, ask: Ask, waiting: Challenge, name: str) -> None:
        """The answer goes when that challenge ends, as its buttons would then do nothing."""
        fmt, person, message = ask.fmt, ask.user, self._live.of(waiting)
        await ask.notice(
            lambda: plain(fmt.say(_ONE_WAITS, name=name), *screens.ways_to(fmt, waiting, person)),
            REFUSAL,
            holds=lambda: not message.over,
            about=waiting.id,
        )

    async def _objection(self, ask: Ask, friend: User) -> str | None:
        """Why this person cannot be challenged here. It is still to be translated."""
        if friend.id == ask.user:
            return _ONESELF
        if friend.bot:
            return _A_BOT
        if not await self._sees_channel(ask, friend):
            return _CANNOT_SEE
        if await self._bans.of(ask.guild, friend.id, now()):
            return _BANNED
        return None if (await ask.choices.members.stored(friend.id)).challenges else _WANTS_NONE

    async def _sees_channel(self, ask: Ask, friend: User) -> bool:
        interaction, channel = ask.interaction, ask.interaction.channel
        if interaction.guild_id is None:
            # Discord does not always say who is in a chat. The bot's own direct messages have nobody else.
            others = (
                channel.recipients if isinstance(channel, discord.DMChannel | discord.GroupChannel) else ()
            )
            return not interaction.context.dm_channel and (not others or friend in others)
        if not isinstance(friend, discord.Member) or channel is None:
            return False
        allowed = friend.resolved_permissions
        if allowed is None:
            allowed = channel.permissions_for(friend)
        private = isinstance(channel, discord.Thread) and channel.is_private()
        if not allowed.view_channel or not private or allowed.manage_threads:
            return allowed.view_channel
        assert isinstance(channel, discord.Thread)
        if ask.in_chat:
            return False  # the bot cannot ask who is in it, and a mention would add them
        try:
            await self._requests.by_bot(partial(channel.fetch_member, friend.id), channel.id)
        except Forbidden:
            return False
        return True


def _made(ask: Ask, friend: User, setup: Setup) -> Challenge:
    at = now()
    return Challenge(
        id=1 + secrets.randbits(62),
        server=ask.interaction.guild_id or 0,
        channel=ask.channel,
        thread=bool(ask.parent),
        chat=ask.in_chat,
        language=ask.fmt.language,
        challenger=Party(ask.user, ask.person.name, ask.person.auto_draw, ask.interaction.locale.value),
        friend=Party(friend.id, friend.display_name),
        setup=setup,
        made=at,
        expires=at + OPEN_FOR,
        other_seen=at,
    )


def _setup(settings: ServerSettings, wanted: links.NewMatch, *, thread: bool) -> Setup:
    """Unless the challenger says otherwise it is one hand, each for themselves, and nobody else may join."""
    wanted = replace(wanted, mode=wanted.mode or Rules().mode)
    if (wanted.target, wanted.hands, wanted.minutes) == (None, None, None) and wanted.mode != "elimination":
        wanted = replace(wanted, target=0)
    setup = setup_for(settings, wanted)
    options, players = setup.options, 2 + len(setup.computers)
    if players > options.rules.cards.max_players:
        raise Refusal(Why.TOO_MANY_FOR_DECK)
    if not options.rules.seats(players):
        raise Refusal(Why.UNEVEN_PAIRS)
    closed = options.hand_limit != 1 if wanted.closed is None else wanted.closed
    timer = min(options.timer, longest_timer(thread))
    return replace(setup, options=replace(options, closed=closed, timer=timer))
