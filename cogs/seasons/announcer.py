"""Ending a server's seasons: the role is moved, and each podium is posted once."""

from dataclasses import replace

import discord

from bot.clock import now
from bot.delivery.channels import Channels
from bot.delivery.failures import CHANNEL_GONE, Forbidden
from bot.delivery.screen import Screen
from bot.storage import Board, SeasonSettings
from bot.tables.venue import SharedVenue
from bot.ui.charts import drawn
from bot.ui.choices import Choices
from bot.ui.formatter import Formatter
from cogs.seasons import screens
from cogs.seasons.queries import PODIUMS, Seasons
from cogs.seasons.role import ChampionRole, moderates
from cogs.standings import Standings


class SeasonAnnouncer:
    """Posts a podium in the season's channel, or else at home, or else where a public match just ended."""

    def __init__(
        self, seasons: Seasons, standings: Standings, role: ChampionRole, channels: Channels, choices: Choices
    ) -> None:
        self._seasons, self._standings, self._role = seasons, standings, role
        self._channels, self._choices = channels, choices

    async def catch_up(
        self, guild: discord.Guild, settings: SeasonSettings, venue: SharedVenue | None
    ) -> None:
        """With nowhere to post it, or after a `Failure` or a `StorageError`, a podium is still owed."""
        venue = venue if venue and _open_to_all(guild, venue.channel) else None
        server = await self._choices.servers.stored(guild.id)
        # Each channel to try, with the language of a server that has chosen none.
        wanted = [(settings.channel, settings.language), (server.home, server.home_language)]
        wanted += [(venue.channel, venue.language)] if venue else []
        places = [(channel, server.language or language) for channel, language in wanted if channel]
        for season in await self._seasons.close(guild.id, now()):
            board = await self._standings.board(
                guild.id, "month", now(), season=season, size=screens.MOST_ON_PODIUM
            )
            if board.items:
                trouble = await self._role.move(guild, settings.role)
                if not places:
                    return
                await self._post(guild, settings, season, board, trouble, places)
            await self._seasons.note_told(guild.id, season)

    async def _post(
        self,
        guild: discord.Guild,
        settings: SeasonSettings,
        season: str,
        board: Board,
        trouble: str | None,
        places: list[tuple[int, str]],
    ) -> None:
        # Of several seasons told late, the role goes with the last.
        latest = season in (await self._seasons.past(guild.id, now()))[:1]
        for place in places:
            channel, language = place
            fmt, role = self._choices.formatter(language), settings.role if latest else None
            screen = await self._podium(fmt, season, board, role, trouble)
            known = guild.get_channel_or_thread(channel)
            if known and not known.permissions_for(guild.me).attach_files:
                screen = replace(screen, files=())
            try:
                await (await self._channels.posts(guild.id, channel, PODIUMS)).once(season, screen)
                return
            except Forbidden as failure:
                if failure.code == CHANNEL_GONE and channel == settings.channel:
                    await self._seasons.change(guild.id, now(), channel=None)
                if place is places[-1]:
                    raise

    async def _podium(
        self, fmt: Formatter, season: str, board: Board, role: int | None, trouble: str | None
    ) -> Screen:
        mentioned = await self._choices.mentionable(entry.id for entry in board.items if entry.place == 1)
        picture = await drawn(screens.picture, fmt, season, board)
        return screens.announcement(fmt, season, board, picture, mentioned, role, trouble)


def _open_to_all(guild: discord.Guild, channel_id: int) -> bool:
    """Whether the server's ordinary members would see what is posted there."""
    channel = guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return channel is not None and channel.permissions_for(_ordinary_role(guild)).view_channel


def _ordinary_role(guild: discord.Guild) -> discord.Role:
    """@everyone, unless it takes a role to talk at all. Then it is the plain role that can talk in most."""

    def talks_in(role: discord.Role) -> int:
        return sum(channel.permissions_for(role).send_messages for channel in guild.text_channels)

    if talks_in(guild.default_role):
        return guild.default_role
    plain = (role for role in guild.roles if not role.managed and not moderates(role))
    return max(plain, key=talks_in, default=guild.default_role)
