"""The private menus for a server's settings and a member's preferences."""

from functools import partial

from bot.delivery.screen import Screen
from bot.i18n import LANGUAGES
from bot.storage import Preferences, ServerSettings
from bot.tables.options import Options
from bot.tables.refusals import Refusal, Why
from bot.ui import rule_menus, rule_words
from bot.ui.components import VIOLET, Item, channel_menu, divider, menu, option, panel, small, text
from bot.ui.formatter import Formatter
from bot.ui.ids import Id
from cogs.settings import ids

FOLLOW_DISCORD = "auto"


def server(
    fmt: Formatter, guild: int, settings: ServerSettings, options: Options, more: bool = False
) -> Screen:
    """With `more`, the second page, which has only the rest of the rules."""
    id_for = partial(ids.SetForServer, guild)
    general = (
        _languages(id_for("language"), fmt, settings.language, fmt.say("Language of the host")),
        text(fmt.say("Channels where play is allowed, with their threads. Choose none to allow all.")),
        channel_menu(id_for("channels"), fmt.say("Every channel"), settings.channels),
        divider(),
    )
    return panel(
        VIOLET,
        text("### " + fmt.say("Server settings"), small(fmt.say("Each choice is saved at once."))),
        *() if more else general,
        text(
            fmt.say("**New lobbies start with:** {rules}", rules=rule_words.summary(fmt, options)),
            small(rule_words.not_applied(fmt, options)),
        ),
        *rule_menus.page(fmt, options, id_for, thread=True, more=more),
    )


def preferences(fmt: Formatter, chosen: Preferences) -> Screen:
    pings = (
        option(
            fmt.say("Turn pings: on"),
            "on",
            fmt.say("A mention when you are slow to move."),
            chosen=chosen.pings,
        ),
        option(
            fmt.say("Turn pings: off"),
            "off",
            fmt.say("No mention about your matches."),
            chosen=not chosen.pings,
        ),
    )
    cards = (
        option(fmt.say("Cards as pictures"), "off", chosen=not chosen.plain),
        option(fmt.say("Cards as plain words"), "on", fmt.say("For screen readers."), chosen=chosen.plain),
    )
    draws = (
        option(fmt.say("I draw for myself"), "off", chosen=not chosen.auto_draw),
        option(
            fmt.say("Always draw for me"),
            "on",
            fmt.say("When drawing is my only move."),
            chosen=bool(chosen.auto_draw),
        ),
    )
    challenges = (
        option(fmt.say("Challenges: on"), "on", chosen=chosen.challenges),
        option(
            fmt.say("Challenges: off"),
            "off",
            fmt.say("Nobody can challenge you."),
            chosen=not chosen.challenges,
        ),
    )
    return panel(
        VIOLET,
        text(
            "### " + fmt.say("Your preferences"),
            small(fmt.say("They hold on every server, and are saved at once.")),
        ),
        _languages(ids.Prefer("language"), fmt, chosen.language, fmt.say("Same language as Discord")),
        menu(ids.Prefer("pings"), fmt.say("Turn pings: on"), pings),
        menu(ids.Prefer("plain"), fmt.say("Cards as pictures"), cards),
        menu(ids.Prefer("auto_draw"), fmt.say("I draw for myself"), draws),
        menu(ids.Prefer("challenges"), fmt.say("Challenges: on"), challenges),
    )


def _languages(id_: Id, fmt: Formatter, chosen: str | None, default: str) -> Item | None:
    named = [option(name, code, chosen=code == chosen) for code, name in LANGUAGES.items()]
    return menu(id_, fmt.say("Language"), [option(default, FOLLOW_DISCORD, chosen=chosen is None), *named])


def chosen_language(values: list[str]) -> str | None:
    """From the menu of languages. None follows Discord."""
    match values:
        case [code] if code in LANGUAGES or code == FOLLOW_DISCORD:
            return code if code in LANGUAGES else None
    raise Refusal(Why.BAD_OPTION)
