"""A new night, and the one a week after it."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from bot.engine.decks import DeckName
from bot.tables.match import Moment
from bot.tables.options import Options, with_deck, with_length, with_mode
from bot.tables.venue import ChannelVenue, SharedVenue
from cogs.nights.rules.night import Night, Weekly

ROUNDS, MOST_ROUNDS = 3, 10
MINUTES, LONGEST_ROUND = 10, 45
FURTHEST_AHEAD = 30 * 24 * 60  # minutes
_LONGEST_TURN = 60


def table_options(servers: Options, minutes: int, deck: DeckName | None) -> Options:
    """The server's rules, but for what would not do at a table of three or would hold up the others."""
    options = with_mode(with_deck(servers, deck or servers.rules.deck), "classic")
    return replace(with_length(options, minutes=minutes), timer=min(options.timer, _LONGEST_TURN))


def planned(venue: SharedVenue, at: Moment, options: Options, rounds: int, starts: float) -> Night:
    number = at.rng.randrange(1, 1 << 62)
    return Night(1, number, venue.guild, venue.channel, venue.language, options, rounds, starts, starts)


def weekly(night: Night, time_zone: str) -> Night:
    return replace(night, weekly=_on_clocks(night.starts, time_zone))


def following(night: Night, at: Moment, time_zone: str) -> Night:
    """At the same time on the server's clocks, even after a week in which they skipped that time."""
    meant = night.weekly
    if meant is None or meant.time_zone != time_zone:
        meant = _on_clocks(night.starts, time_zone)
    local = meant.local + timedelta(weeks=1)
    while (starts := local.replace(tzinfo=ZoneInfo(time_zone)).timestamp()) <= at.now:
        local += timedelta(weeks=1)
    venue = ChannelVenue(night.guild, night.channel, language=night.language)
    return replace(planned(venue, at, night.options, night.rounds, starts), weekly=Weekly(local, time_zone))


def _on_clocks(at: float, time_zone: str) -> Weekly:
    return Weekly(datetime.fromtimestamp(at, ZoneInfo(time_zone)).replace(tzinfo=None), time_zone)
