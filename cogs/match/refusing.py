"""Turning a table's refusal into a notice that offers the next step, and goes when it no longer holds."""

from functools import partial

from bot.delivery.screen import Screen
from bot.engine.moves import Foul
from bot.tables.public import PublicMatch
from bot.tables.refusals import Why
from bot.ui import links
from bot.ui.ask import Ask
from bot.ui.components import plain
from bot.ui.formatter import Formatter
from bot.ui.hooks import Hooks
from bot.ui.notices import Draw
from bot.ui.refusals import worded
from cogs.match.live.matches import LiveMatches
from cogs.match.screens import refusals as screens
from cogs.match.visits import Visit, Visits

_NO_ROOM = (Why.TOO_MANY_TABLES, Why.TOO_MANY_LOBBIES, Why.TOO_MANY_PAUSED)


class RefusingCog(Hooks):
    """Draws the refusals that are about a match or a channel."""

    def __init__(self, visits: Visits, live: LiveMatches) -> None:
        self._visits, self._live = visits, live

    def refusal_notice(self, ask: Ask, why: Why | Foul) -> Draw | None:
        fmt, channel, visit = ask.fmt, ask.channel, self._visits.of(ask)
        threads = ask.text_channel is not None
        if why is Why.CHANNEL_BUSY and visit and visit.match.paused:
            return partial(self._cannot_resume, fmt, visit)
        if why in (Why.CHANNEL_BUSY, Why.NO_MATCH_HERE):
            busy = self._live.is_busy(channel)
            draw = partial(screens.of_channel, fmt, why, threads=threads)
            return lambda: draw() if self._live.is_busy(channel) == busy else None
        if why in _NO_ROOM:
            return lambda: plain(worded(fmt, why), links.solo_button(fmt))
        if why in (Why.MATCH_OVER, Why.ONE_LENGTH) or (visit and visit.match.phase == "over"):
            return lambda: plain(worded(fmt, why), links.play_button(fmt))
        if visit is None or visit.match.solo:
            return None
        return partial(_at_table, fmt, why, visit, _situation(visit.match, visit.person, why), threads)

    def _cannot_resume(self, fmt: Formatter, visit: Visit) -> Screen | None:
        match = visit.view
        if not (match.paused and match.viewer and match.viewer.present):
            return None
        return screens.cannot_resume(fmt, match, busy=self._live.is_busy(match.channel))


def _at_table(fmt: Formatter, why: Why | Foul, visit: Visit, then: object, threads: bool) -> Screen | None:
    if _situation(visit.match, visit.person, why) != then:
        return None
    return screens.at_table(fmt, visit.view, visit.person, why, threads=threads)


def _situation(match: PublicMatch, person: int, why: Why | Foul) -> object:
    """All that such a refusal rests on. A move changes none of it, so there is time to read it."""
    seated = match.find(person) in match.present
    if why is Why.NOT_SEATED:
        return match.phase == "over", seated
    stage = match.phase if match.phase in ("lobby", "over") else match.paused
    players = tuple(player.key for player in match.present)
    return stage, players, match.options, tuple(vote.number for vote in match.votes)
