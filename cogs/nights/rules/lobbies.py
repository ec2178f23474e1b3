"""A night's actions on a table's lobby, which is never shown: it holds the thread, and deals by itself."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.tables.clocks import with_fresh_deadline
from bot.tables.dealing import ended
from bot.tables.lobby import with_person
from bot.tables.match import Match, Moment, Person


def seated(match: Match, at: Moment, number: int, night: int, others: Sequence[Person]) -> Match:
    """For `Tables.open`. The night chooses the match's id, so that it can tell whether it was opened."""
    for person in others:
        match = with_person(match, person)
    return replace(match, id=number, night=night)


def called_off(match: Match, at: Moment) -> Match:
    return ended(match) if match.phase == "lobby" else match


def called(match: Match, at: Moment) -> Match:
    """Its players can see where it is, and now have their time to arrive."""
    return (
        match
        if match.called or match.phase != "lobby"
        else with_fresh_deadline(replace(match, called=True), at)
    )
