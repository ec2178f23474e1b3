"""A lobby that waits for the people of the last match."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.tables import lobby, seats
from bot.tables.match import Match, Moment, Person


def join(match: Match, at: Moment, person: Person, last: int, teams: Mapping[int, int]) -> Match:
    """`teams` has the team of each person who played match `last` to its end. With all back, it is dealt."""
    match = seats.join(match, at, person)
    if match.phase != "lobby":
        return match
    match = replace(match, rematch_of=last)
    back = [player for player in match.people if player.id in teams]
    for player in back:
        partner = next((p for p in back if p != player and teams[p.id] == teams[player.id]), None)
        if partner and player.wish is None:
            match = match.with_player(player.key, wish=partner.key)
    # If too few stayed to make a match, the others are strangers to it, and its host decides when to start.
    enough = match.rules.seats(len(back) + len(match.present) - len(match.people))
    complete = person.id in teams and len(back) == len(teams) and enough
    return lobby.dealt(match, at) if complete and match.rules.seats(len(match.present)) else match
