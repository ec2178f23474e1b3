"""The panel, the list of commands, and a home's settings."""

from collections.abc import Iterable

import discord
from discord import ui

from bot.clock import now
from bot.delivery.screen import Screen
from bot.storage import ServerSettings
from bot.ui import links
from bot.ui.components import RED, VIOLET, Item, button, menu, option, panel, row, small, text
from bot.ui.cover import cover
from bot.ui.formatter import Formatter
from cogs.home import ids


def front(fmt: Formatter, *lines: str | None, in_chat: bool = False, note: str = "") -> Screen:
    """The panel. `lines` stand above its buttons, and `note` in small print below them."""
    return panel(
        VIOLET,
        cover(fmt, "## UNO", fmt.say("Play with friends, against the computer, or today’s deal.")),
        text(*lines),
        row(
            links.play_button(fmt),
            button(fmt.say("Solo"), links.PlaySolo()),
            button(fmt.say("Daily"), links.PlayDaily()),
        ),
        row(
            button(fmt.say("Standings"), links.OpenStandings()),
            None if in_chat else links.notify_button(fmt),
        ),
        row(
            button(fmt.say("How to play"), links.HowToPlay()),
            button(fmt.say("Commands"), ids.ListCommands()),
        ),
        text(small(note)),
    )


def greeting(fmt: Formatter, *, has_home: bool) -> Screen:
    note = fmt.say("Managers: `/uno-admin home` keeps this panel in a channel, with the open tables.")
    return front(fmt, note="" if has_home else note)


def command_list(fmt: Formatter, commands: Iterable[tuple[str, str]]) -> Screen:
    """Each command is its name, and a description that is still to be translated."""
    return panel(
        VIOLET,
        text(
            "### " + fmt.say("Commands"),
            *(f"`/{name}` {fmt.say(description)}" for name, description in commands),
        ),
        row(button(fmt.say("Back"), links.OpenPanel())),
    )


def home_settings(fmt: Formatter, settings: ServerSettings, *notes: str | None) -> Screen:
    """It is dated, as home may be moved from another copy of it."""
    notes = (*notes, small(fmt.say("As of {when}", when=f"<t:{round(now())}:f>")))
    if settings.home is None:
        return panel(VIOLET, text(fmt.say("UNO has no home on this server."), *notes), _channels(fmt))
    morning = (
        option(
            fmt.say("Morning post: on"),
            "on",
            fmt.say("Yesterday’s daily deal, at about 8, silently."),
            chosen=settings.morning_post,
        ),
        option(fmt.say("Morning post: off"), "off", chosen=not settings.morning_post),
    )
    return panel(
        VIOLET,
        text(fmt.say("UNO’s home is {channel}.", channel=f"<#{settings.home}>"), *notes),
        _channels(fmt),
        menu(ids.SetMorningPost(), fmt.say("Morning post: on"), morning),
        row(button(fmt.say("Remove home"), ids.RemoveHome(), RED)),
    )


def _channels(fmt: Formatter) -> Item | None:
    return row(
        ui.ChannelSelect(
            custom_id=str(ids.MoveHome()),
            placeholder=fmt.say("Move home to…"),
            channel_types=[discord.ChannelType.text, discord.ChannelType.news],
        )
    )
