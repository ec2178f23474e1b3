"""A refusal at a table, with the next step as a button."""

from bot.delivery.screen import Screen
from bot.engine.moves import Foul
from bot.tables import seats
from bot.tables.refusals import Why
from bot.tables.view import MatchView
from bot.ui import links
from bot.ui.components import Item, plain
from bot.ui.formatter import Formatter
from bot.ui.refusals import worded
from cogs.match.screens import lobby, notices
from cogs.match.screens.table import hand_button, resume_button


def of_channel(fmt: Formatter, why: Why | Foul, *, threads: bool) -> Screen:
    """It has a match already, or has none."""
    if why is Why.NO_MATCH_HERE:
        return plain(worded(fmt, why), links.play_button(fmt), links.solo_button(fmt))
    return plain(worded(fmt, why), links.new_table_button(fmt) if threads else None, links.solo_button(fmt))


def at_table(fmt: Formatter, match: MatchView, person: int, why: Why | Foul, *, threads: bool) -> Screen:
    """`threads` if one can be made there."""
    words = worded(fmt, why)
    if match.viewer and match.viewer.present:
        return plain(words, *_next_steps(fmt, match, why))
    closed = seats.closed_to(match, person)
    elsewhere = notices.table_like(fmt, match) if threads and closed else None
    return notices.offer_seat(fmt, match, person, "" if why is closed else words, elsewhere)


def cannot_resume(fmt: Formatter, match: MatchView, *, busy: bool) -> Screen:
    words = fmt.say("A paused match can go on only in its own channel, once no other match is played there.")
    return plain(words, links.solo_button(fmt) if busy else resume_button(fmt, match))


def _next_steps(fmt: Formatter, match: MatchView, why: Why | Foul) -> list[Item | None]:
    if match.paused:
        return [resume_button(fmt, match)]
    if match.phase != "lobby" or match.night:
        return [hand_button(fmt, match)]
    hosting = match.viewer == match.host
    if match.rules.seats(len(match.present)):
        return [lobby.start_button(fmt, match) if hosting else lobby.rules_button(fmt, match)]
    return [
        lobby.computer_button(fmt, match) if hosting and not match.full else lobby.rules_button(fmt, match),
        lobby.waiting_button(fmt, match),
    ]
