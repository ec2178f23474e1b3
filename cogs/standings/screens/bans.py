"""The list of a server's bans."""

from bot.delivery.screen import Screen
from bot.storage import Ban, Page
from bot.ui.components import SLATE, panel, plain, row, small, text
from bot.ui.formatter import Formatter
from bot.ui.paging import page_buttons, page_number
from cogs.standings import ids

LISTED = 20


def listed(fmt: Formatter, shown: Page[tuple[int, Ban]]) -> Screen:
    """The id is spelled out, as lifting the ban of someone who has left the server takes it."""
    if not shown.items:
        return plain(fmt.say("Nobody is banned from UNO on this server."))
    return panel(
        SLATE,
        text(
            "### " + fmt.say("Banned from UNO"),
            *(f"<@{person}> `{person}` · {_until(fmt, ban)}" for person, ban in shown.items),
            small(fmt.say("To lift it, use `/uno-admin ban` with `days: 0`.")),
            page_number(fmt, shown),
        ),
        row(*page_buttons(fmt, shown, ids.ListBans)),
    )


def _until(fmt: Formatter, ban: Ban) -> str:
    if ban.until is None:
        return fmt.say("until lifted")
    return fmt.say("until {when}", when=f"<t:{round(ban.until)}:f>")
