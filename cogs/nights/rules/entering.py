"""People coming and going. Nothing here takes anyone from a match that is being played."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.tables.match import Moment, Person
from cogs.nights.rules.night import MOST, Entrant, Night, NightRefusal, NightWhy, Regular

# Whoever was seated stays on the list, so its length needs a bound.
_MOST_EVER = 3 * MOST
DROPPED_AFTER = 2  # nights missed in a row


def sign_up(night: Night, at: Moment, person: Person) -> Night:
    """Also the way back, for someone who left, was away or meant to sit out."""
    _require_a_round_to_come(night)
    known = night.find(person.id)
    if not (known and known.signed_up) and len(night.signed_up) >= MOST:
        raise NightRefusal(NightWhy.FULL)
    if known:
        return night.with_entrant(known.key, status="in", name=person.name, tapped_in=night.round)
    if len(night.entrants) >= _MOST_EVER:
        raise NightRefusal(NightWhy.FULL)
    new = Entrant(night.last_key + 1, person.id, person.name)
    return replace(night, entrants=(*night.entrants, new), last_key=new.key)


def sign_up_weekly(night: Night, at: Moment, person: Person) -> Night:
    """For this night too, unless it has begun."""
    if not (night.live and night.weekly):
        raise NightRefusal(NightWhy.OVER)
    others = stop_weekly(night, at, person.id).regulars
    if len(others) >= MOST:
        raise NightRefusal(NightWhy.FULL)
    if night.round:  # it is too late for this one to count as missed
        return replace(night, regulars=(*others, Regular(person.id, person.name, missed=-1)))
    return replace(sign_up(night, at, person), regulars=(*others, Regular(person.id, person.name)))


def stop_weekly(night: Night, at: Moment, person: int) -> Night:
    """They stay in this night."""
    return replace(night, regulars=tuple(regular for regular in night.regulars if regular.id != person))


def regulars_after(night: Night) -> tuple[Regular, ...]:
    """Those who are signed up for the next. A night that was not played, or was cut short, is not missed."""
    held = night.ending in ("played", "unplayed")

    def after(regular: Regular) -> Regular:
        entrant = night.find(regular.id)
        missed = 0 if entrant and entrant.came else max(0, regular.missed + held)
        return Regular(regular.id, entrant.name if entrant else regular.name, missed)

    return tuple(regular for regular in map(after, night.regulars) if regular.missed < DROPPED_AFTER)


def sit_out(night: Night, at: Moment, person: int) -> Night:
    _require_a_round_to_come(night)
    entrant = night.find(person)
    if entrant is None or not entrant.signed_up:
        raise NightRefusal(NightWhy.NOT_IN)
    return night.with_entrant(entrant.key, status="resting", tapped_in=night.round)


def leave(night: Night, at: Moment, person: int) -> Night:
    """They keep their points, and any place in the weeks to come."""
    if not night.live:
        raise NightRefusal(NightWhy.OVER)
    entrant = night.find(person)
    if entrant is None or entrant.status == "removed":
        raise NightRefusal(NightWhy.NOT_IN)
    return _without(night, entrant, "left")


def expel(night: Night, at: Moment, people: Collection[int]) -> Night:
    for entrant in night.entrants:
        if entrant.id in people and night.live:
            night = _without(night, entrant, "removed")
    return replace(night, regulars=tuple(regular for regular in night.regulars if regular.id not in people))


def readmit(night: Night, at: Moment, people: Collection[int]) -> Night:
    """Their ban is over. They have their points again, and are seated once they sign up."""
    for entrant in night.entrants:
        if entrant.id in people and entrant.status == "removed" and night.live:
            night = night.with_entrant(entrant.key, status="away")
    return night


def under_bans(night: Night, at: Moment, banned: Collection[int]) -> Night:
    """However a ban began or ended, and whether or not the night was told."""
    free = {entrant.id for entrant in night.entrants if entrant.id > 0 and entrant.id not in banned}
    return readmit(expel(night, at, banned), at, free)


def strike(night: Night, at: Moment, person: int) -> Night:
    """They play on, from nothing."""
    entrant = night.find(person)
    return night.with_entrant(entrant.key, points=0, match_points=0) if entrant and night.live else night


def forget(night: Night, at: Moment, person: int, alias: int) -> Night:
    if entrant := night.find(person):
        night = night.with_entrant(entrant.key, id=alias, name="")
    night = replace(night, invited=tuple(0 if each == person else each for each in night.invited))
    return expel(night, at, {person, alias})


def _without(night: Night, entrant: Entrant, status: str) -> Night:
    if entrant.points or any(entrant.key in table.seats for table in night.tables):
        return night.with_entrant(entrant.key, status=status)
    return replace(night, entrants=tuple(other for other in night.entrants if other.key != entrant.key))


def _require_a_round_to_come(night: Night) -> None:
    if not night.live:
        raise NightRefusal(NightWhy.OVER)
    if night.round == night.rounds:
        raise NightRefusal(NightWhy.LAST_ROUND)
