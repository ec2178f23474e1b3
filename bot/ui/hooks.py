"""How a feature hears of what another feature does, without either importing the other."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

import discord
from discord.ext import commands
from msgspec.structs import replace

from bot.delivery.screen import Screen
from bot.engine.moves import Foul
from bot.storage import Page, Sight
from bot.tables.match import Person
from bot.tables.refusals import Why
from bot.ui.ask import Ask
from bot.ui.components import Item
from bot.ui.formatter import Formatter
from bot.ui.links import NewMatch


class Listing(NamedTuple):
    """One of the lists that `/uno history` offers. Its `title` and `empty` are still to be translated."""

    name: str  # as `links.OpenHistory` has it
    title: str
    empty: str
    # Given the asker, a page's number and size, and what the asker may see, it draws that page's entries.
    entries: Callable[[Ask, int, int, Sight], Awaitable[Page[Item | None]]]


class HomeNews(NamedTuple):
    """A feature's part of a server's home."""

    order: int  # the lowest comes first: tables 0, the race 1, the daily deal 2, the next night 3
    lines: list[str]  # at most 600 characters in all; none if there is nothing to tell
    until: float | None = None  # the time at which they will be out of date by the clock alone


class Hooks(commands.Cog):
    """A cog that takes part in what happens elsewhere. It overrides the methods that concern it.

    They are called in turn, with `for cog in hooks(bot)`. Unlike a listener they are awaited, and
    their failure is the caller's.
    """

    def ask_finished(self, ask: Ask) -> None:
        """A command or a tap has had its answer, or will get none."""

    async def preferences_changed(self, person: Person) -> None:
        """A member has saved new preferences."""

    def settings_changed(self, guild: int) -> None:
        """A server's settings have been changed or deleted."""

    async def home_news(self, guild: int, fmt: Formatter, public: Callable[[int], bool]) -> HomeNews | None:
        """What home says of this feature. Name only what is in a channel or thread that is `public`."""
        return None

    def home_changed(self, guild: int) -> None:
        """Some feature's `home_news` may have changed."""

    def refusal_notice(self, ask: Ask, why: Why | Foul) -> Callable[[], Screen | None] | None:
        """What draws that refusal with its next step, as a notice. None leaves it to another cog."""
        return None

    async def challenge(self, ask: Ask, friend: discord.User | discord.Member, wanted: NewMatch) -> None:
        """The asker has named a friend in `/uno start`."""

    def history_listings(self) -> list[Listing]:
        """The lists that this feature adds to `/uno history`."""
        return []

    async def before_forgetting(self, person: int, alias: int) -> None:
        """Put the alias in their place in all that is under way, on every server. Their matches are next."""

    async def after_forgetting(self, ask: Ask, roles: Sequence[tuple[int, int]]) -> list[str]:
        """The asker is forgotten, and had been given `roles`: a server and a role each. Gives warnings."""
        return []

    async def member_banned(self, guild: int, member: int) -> None:
        """The ban is stored. They are taken from their tables next."""

    async def ban_lifted(self, guild: int, member: int) -> None:
        """A manager has lifted it. Nothing is called when a ban runs out."""

    async def strike_effects(self, ask: Ask, member: int) -> list[str]:
        """What else a strike would do, as lines of its question. If they change, it is asked again."""
        return []

    async def before_strike(self, guild: int, member: int) -> None:
        """Take away their points in what is under way. They are taken off the boards next."""

    async def after_strike(self, ask: Ask, member: int) -> list[str]:
        """They are off the boards. Gives warnings for the manager."""
        return []

    async def wipe_effects(self, ask: Ask) -> list[str]:
        """What else deleting the server's data would do, as lines of its question."""
        return []

    async def before_wipe(self, ask: Ask) -> list[str]:
        """The server's data is about to be deleted. Gives warnings for the manager."""
        return []


def hooks(client: discord.Client) -> list[Hooks]:
    assert isinstance(client, commands.AutoShardedBot)
    return [cog for cog in client.cogs.values() if isinstance(cog, Hooks)]


def settings_changed(ask: Ask) -> None:
    for cog in hooks(ask.interaction.client):
        cog.settings_changed(ask.guild)


def home_changed(client: discord.Client, guild: int) -> None:
    """Cheap, and does nothing on a server without a home."""
    for cog in hooks(client):
        cog.home_changed(guild)


async def prefer(ask: Ask, **changes: Any) -> None:
    """Save these preferences of the asker's, and tell the features."""
    before = ask.preferences
    ask.preferences = replace(await ask.choices.members.stored(ask.user), **changes)
    await ask.choices.members.save(ask.user, ask.preferences)
    ask.fmt = ask.choices.preferred(ask.preferences, ask.interaction.locale.value)
    if replace(before, auto_draw=bool(before.auto_draw)) != ask.preferences:
        for cog in hooks(ask.interaction.client):
            await cog.preferences_changed(ask.person)
