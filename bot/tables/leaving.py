"""Ways out of a match: giving up a seat, and claiming the win when everyone else has gone quiet."""

from typing import Literal

from msgspec.structs import replace

from bot.tables import counting, seats, votes
from bot.tables.dealing import ended
from bot.tables.match import Match, Moment
from bot.tables.public import Player, PublicMatch
from bot.tables.refusals import Refusal, Why

# What leaving does: nothing worth a question; stops the match; aborts it; loses it; loses it, and rating.
Cost = Literal["nothing", "stop", "abort", "loss", "rating"]


def cost(match: PublicMatch, player: Player) -> Cost:
    if not player.dealt:
        return "nothing"
    if may_claim(match, player):
        return "stop"
    if len(match.present) == 2 and not counting.begun_in_earnest(match):
        return "abort"
    return "rating" if match.options.ranked and not match.with_computers else "loss"


def leave(match: Match, at: Moment, person: int) -> Match:
    """Whoever stayed is never worse off than whoever walked away. Leaving changes what a majority is."""
    player = match.seated(person)
    return ended(match) if may_claim(match, player) else votes.counted(seats.unseat(match, at, player), at)


def leave_lobby(match: Match, at: Moment, person: int) -> Match:
    if match.phase != "lobby":
        raise Refusal(Why.STARTED)
    return leave(match, at, person)


def may_claim(match: PublicMatch, player: Player) -> bool:
    """Every person against them is away."""
    others = [p for p in match.present if p.level is None and p.key != player.key]
    against = [other for other in others if not other.team or other.team != player.team]
    playing = match.phase != "over" and player.status == "in" and not player.away
    return playing and bool(against) and all(other.away for other in against)


def claim(match: Match, at: Moment, person: int, *, win: bool) -> Match:
    """Take the win, or stop at no cost to anyone. The hand in play is not scored."""
    player = match.seated(person)
    if not may_claim(match, player):
        raise Refusal(Why.NOBODY_AWAY)
    if not win:
        return ended(match)
    if not counting.begun_in_earnest(match):
        return replace(ended(match), aborted=True)
    side = tuple(p.key for p in match.present if p == player or (p.team and p.team == player.team))
    return replace(ended(match, side), claimed=True)
