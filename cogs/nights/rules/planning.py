"""When a night takes place: planning it, moving it, its reminders, and the one a week after it."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count, takewhile

from msgspec.structs import replace

from bot.engine.decks import DeckName
from bot.jobs import EARLY
from bot.tables.match import Moment
from bot.tables.options import Options, with_deck, with_length, with_mode
from bot.tables.venue import ChannelVenue, SharedVenue
from cogs.nights.rules import entering
from cogs.nights.rules.night import Entrant, News, NewsKind, Night, NightRefusal, NightWhy, Weekly
from cogs.nights.rules.times import instant, on_clocks

ROUNDS, MOST_ROUNDS = 3, 10
MINUTES, LONGEST_ROUND = 10, 45
FURTHEST_AHEAD = 30 * 24 * 60  # minutes
_LONGEST_TURN = 60
# Each reminder, and how many seconds before the start it is due.
_REMINDERS: tuple[tuple[NewsKind, int], ...] = (("in_an_hour", 3600), ("soon", 5 * 60))


def table_options(servers: Options, minutes: int, deck: DeckName | None) -> Options:
    """The server's rules, but for what would not do at a table of three or would hold up the others."""
    options = with_mode(with_deck(servers, deck or servers.rules.deck), "classic")
    return replace(with_length(options, minutes=minutes), timer=min(options.timer, _LONGEST_TURN))


def planned(venue: SharedVenue, at: Moment, options: Options, rounds: int, starts: float) -> Night:
    number = at.rng.randrange(1, 1 << 62)
    night = Night(1, number, venue.guild, venue.channel, venue.language, options, rounds, starts, starts)
    return replace(night, reminders=_reminders_past(starts, at.now))


def weekly(night: Night, time_zone: str, local: datetime | None = None) -> Night:
    """`local` is the time that was asked for, which the clocks may skip in this week."""
    return replace(night, weekly=Weekly(local or on_clocks(night.starts, time_zone), time_zone))


def move(night: Night, at: Moment, starts: float) -> Night:
    """In a series, only this week's."""
    _require_not_begun(night)
    if starts <= at.now:
        raise NightRefusal(NightWhy.PASSED)
    if starts == night.starts:
        return night
    moved = replace(night, starts=starts, deadline=starts, reminders=_reminders_past(starts, at.now))
    if (next_week := next(later_weeks(moved), None)) and moved.ends > next_week[0]:
        raise NightRefusal(NightWhy.PAST_NEXT_WEEK, next_week)
    return _with_news(moved, "moved")


def move_series(night: Night, at: Moment, time_zone: str) -> Night:
    """Every week from now on is at the time to which this one was moved."""
    _require_not_begun(night)
    return weekly(night, time_zone) if is_moved(night) else night


def is_moved(night: Night) -> bool:
    """Whether it is one of a series, and not at the series' time."""
    return night.weekly is not None and instant(night.weekly.local, night.weekly.time_zone) != night.starts


def next_reminder(night: Night) -> float | None:
    if night.phase != "signing" or night.reminders == len(_REMINDERS):
        return None
    return night.starts - _REMINDERS[night.reminders][1]


def remind(night: Night, at: Moment) -> Night:
    """Of two reminders that are due, only the later is given."""
    past = _reminders_past(night.starts, at.now)
    if night.phase != "signing" or past <= night.reminders:
        return night
    return _with_news(replace(night, reminders=past), _REMINDERS[past - 1][0])


def following(night: Night, at: Moment, time_zone: str) -> Night:
    """At the same time on the server's clocks, even after a week in which they skipped that time."""
    assert night.weekly is not None
    local = night.weekly.local
    if night.weekly.time_zone != time_zone:
        local = on_clocks(instant(local, night.weekly.time_zone), time_zone)
    local += timedelta(weeks=1)
    while (starts := instant(local, time_zone)) <= at.now:
        local += timedelta(weeks=1)
    venue = ChannelVenue(night.guild, night.channel, language=night.language)
    regulars = entering.regulars_after(night)
    return replace(
        weekly(planned(venue, at, night.options, night.rounds, starts), time_zone, local),
        regulars=regulars,
        entrants=tuple(Entrant(key, each.id, each.name) for key, each in enumerate(regulars, 1)),
        last_key=len(regulars),
    )


def later_weeks(night: Night) -> Iterator[tuple[float, float]]:
    """The start and end of each night of its series after this one, for ever."""
    if series := night.weekly:
        for week in count(1):
            starts = instant(series.local + timedelta(weeks=week), series.time_zone)
            yield starts, starts + night.rounds * night.round_lasts


def require_room(night: Night, other: Night) -> None:
    """A server has one series and one night beside it, and those never overlap."""
    if bool(night.weekly) == bool(other.weekly):
        why = NightWhy.ALREADY_A_SERIES if night.weekly else NightWhy.ALREADY_ONE
        raise NightRefusal(why, other=other.id)
    until = max(night.ends, other.ends)
    for starts, ends in _times(night, until):
        for clash in _times(other, until):
            if starts < clash[1] and clash[0] < ends:
                raise NightRefusal(NightWhy.OVERLAPS, clash, other.id)


def _times(night: Night, until: float) -> list[tuple[float, float]]:
    return [(night.starts, night.ends), *takewhile(lambda week: week[0] < until, later_weeks(night))]


def _reminders_past(starts: float, now: float) -> int:
    return sum(now + EARLY >= starts - ahead for _, ahead in _REMINDERS)


def _with_news(night: Night, kind: NewsKind) -> Night:
    number = night.news.number + 1 if night.news else 1
    return replace(night, news=News(number, kind, tuple(entrant.key for entrant in night.signed_up)))


def _require_not_begun(night: Night) -> None:
    if night.phase != "signing":
        raise NightRefusal(NightWhy.BEGUN if night.live else NightWhy.OVER)
