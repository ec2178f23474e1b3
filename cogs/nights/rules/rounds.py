"""The course of a night: its start, each round and its tables, and its end."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.jobs import EARLY
from bot.storage import PlaceReport
from bot.tables.match import Moment
from cogs.nights.rules import points, seating
from cogs.nights.rules.night import Ending, Entrant, Night, NightRefusal, NightTable, NightWhy

BREAK = 60.0  # PACE scales it
# Discord can hold a new thread back for five minutes.
TO_OPEN = 6 * 60
_TOO_LATE = 3600


def due(night: Night) -> float | None:
    """When `tick` next has something to do."""
    waiting = night.phase in ("signing", "break") or (night.live and night.tables_in("opening"))
    return night.deadline if waiting else None


def tick(night: Night, at: Moment) -> Night:
    when = due(night)
    if when is None or at.now + EARLY < when:
        return night
    if night.phase != "round":
        return _next_round(night, at)
    for table in night.tables_in("opening"):
        night = failed(night, at, table.match)
    return night


def restarted(night: Night, at: Moment) -> Night:
    """Time in which nobody could tap is charged to nobody. But nobody is still waiting an hour late."""
    if night.phase == "signing" and at.now > night.starts + _TOO_LATE:
        return _ended(night, at, "missed")
    if due(night) is None:
        return night
    wait = TO_OPEN if night.phase == "round" else BREAK * at.pace
    return replace(night, deadline=max(night.deadline, at.now + wait))


def start_now(night: Night, at: Moment) -> Night:
    if night.phase != "signing":
        raise NightRefusal(NightWhy.BEGUN if night.live else NightWhy.OVER)
    if len(night.ready) < night.fewest:
        raise NightRefusal(NightWhy.TOO_FEW)
    return _next_round(replace(night, starts=min(night.starts, at.now)), at)


def cancel(night: Night, at: Moment) -> Night:
    if not night.live:
        raise NightRefusal(NightWhy.OVER)
    return _ended(night, at, "cancelled")


def skip(night: Night, at: Moment) -> Night:
    """Unlike cancelling, it leaves the series."""
    if not (night.live and night.weekly):
        raise NightRefusal(NightWhy.OVER)
    return _ended(night, at, "skipped")


def is_opening(night: Night, match: int) -> bool:
    return night.live and night.table(match).state == "opening"


def opened(night: Night, at: Moment, match: int) -> Night:
    """Its players have been told where it is."""
    if not is_opening(night, match):
        return night
    return replace(night.with_table(match, state="playing"), deadline=at.now + TO_OPEN, refused=False)


def refused(night: Night, at: Moment) -> Night:
    """Discord would not open a table."""
    return replace(night, refused=night.phase == "round")


def failed(night: Night, at: Moment, match: int) -> Night:
    """No hand was dealt there."""
    if not night.live or night.table(match) not in night.tables_in("opening", "playing"):
        return night
    return _after_table(night.with_table(match, state="failed"), at)


def still_waiting(night: Night, at: Moment, match: int, people: Collection[int]) -> Night:
    """Whoever else was to play there left before the deal, so gets nothing if the table fails."""
    table = night.table(match)
    if not night.live or table.state != "playing":
        return night
    for entrant in night.at(table):
        if entrant.id not in people:
            night = _missed(night, entrant)
    return night.with_table(match, seats=tuple(e.key for e in night.at(table) if e.id in people))


def scored(
    night: Night, at: Moment, match: int, places: Sequence[PlaceReport], aborted: bool = False
) -> Night:
    """A table counts once. Who may gain by it was decided with the match's result."""
    table = night.table(match)
    if not night.live or table not in night.tables_in("opening", "playing"):
        return night
    there = {p.id: p for p in places if p.showed_up or not (aborted or p.left or p.idle)}
    earned = points.by_place({person: place.rank for person, place in there.items()}, len(places))
    came = there.keys() | {place.id for place in places if not place.idle}
    for entrant in night.at(table):
        if entrant.id in came:
            night = night.with_entrant(entrant.key, came=True)
        if entrant.id not in there:
            night = _missed(night, entrant)
        elif aborted:
            night = _consoled(night, entrant)
        elif there[entrant.id].idle:
            night = night.with_entrant(entrant.key, points=entrant.points + earned[entrant.id])
        elif not there[entrant.id].gains_nothing:
            night = night.with_entrant(
                entrant.key,
                points=entrant.points + earned[entrant.id],
                match_points=entrant.match_points + there[entrant.id].total,
                played=entrant.played + 1,
            )
    return _after_table(night.with_table(match, state="done"), at)


def _missed(night: Night, entrant: Entrant) -> Night:
    silent = entrant.status == "in" and entrant.tapped_in < night.round
    return night.with_entrant(entrant.key, status="away") if silent else night


def _consoled(night: Night, entrant: Entrant) -> Night:
    """It was no fault of theirs that they could not play, so it counts as a tie."""
    return night.with_entrant(entrant.key, points=entrant.points + points.MIDDLE, came=True)


def _after_table(night: Night, at: Moment) -> Night:
    if night.tables_in("opening", "playing"):
        return night
    if not night.tables_in("done"):
        return _finished(night, at, "no_threads")
    for entrant in (entrant for table in night.tables_in("failed") for entrant in night.at(table)):
        if entrant.signed_up:
            night = _consoled(night, entrant)
    if night.round == night.rounds:
        return _finished(night, at, "unplayed")
    return replace(night, phase="break", deadline=at.now + BREAK * at.pace, refused=False)


def _next_round(night: Night, at: Moment) -> Night:
    ready = night.ready
    if len(ready) < night.fewest:
        return _short_of_players(night, at) if night.round else _ended(night, at, "too_few")
    at.rng.shuffle(ready)
    order = [entrant.key for entrant in sorted(ready, key=points.merit)]
    seated = seating.seat(order, (table.seats for table in night.tables if table.state == "done"))
    tables = [
        NightTable(at.rng.randrange(1, 1 << 62), night.round + 1, number, tuple(seats))
        for number, seats in enumerate(seated, 1)
    ]
    return replace(
        night,
        phase="round",
        round=night.round + 1,
        round_began=at.now,
        deadline=at.now + TO_OPEN,
        tables=(*night.tables, *tables),
        entrants=_rested(night),
    )


def _short_of_players(night: Night, at: Moment) -> Night:
    """A round is skipped if enough are only sitting it out. Nobody wins by denying a rival their chance."""
    to_come, waiting = night.rounds - night.round, night.ready
    if to_come > 1 and len(night.signed_up) >= night.fewest:
        for entrant in waiting:
            night = _consoled(night, entrant)
        return replace(
            night, round=night.round + 1, deadline=at.now + BREAK * at.pace, entrants=_rested(night)
        )
    gone = [p for p in points.places(night) if p.place == 1 and p.id not in {e.id for e in waiting}]
    if any(e.points + to_come * points.FIRST >= leader.points for e in waiting for leader in gone):
        return _ended(night, at, "unplayed")
    return _finished(night, at, "unplayed")


def _rested(night: Night) -> tuple[Entrant, ...]:
    return tuple(replace(e, status="in") if e.status == "resting" else e for e in night.entrants)


def _finished(night: Night, at: Moment, otherwise: Ending) -> Night:
    """It takes two who really played to make a winner."""
    contested = sum(entrant.played > 0 for entrant in night.entrants) > 1 and points.places(night)
    return _ended(night, at, "played" if contested else otherwise)


def _ended(night: Night, at: Moment, ending: Ending) -> Night:
    return replace(night, phase="over", ending=ending, ended=at.now, refused=False)
