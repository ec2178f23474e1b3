"""Ways out of a match: giving up a seat, and claiming the win when everyone else has gone quiet."""

from typing import Literal

from msgspec.structs import replace

from bot.tables import counting, seats, votes
from bot.tables.dealing import called_off, decided
from bot.tables.match import Match, Moment
from bot.tables.public import Player, PublicMatch
from bot.tables.refusals import Refusal, Why

# What leaving does: nothing worth a question; stops the match, as the others are away, or as they are gone;
# aborts it; loses it; loses it, and rating.
Cost = Literal["nothing", "stop", "last", "abort", "loss", "rating"]


def cost(match: PublicMatch, player: Player) -> Cost:
    if not player.dealt:
        return "nothing"
    if may_stop(match, player):
        return "stop"
    if not match.with_computers and [p for p in match.present if p.level is None] == [player]:
        return "last"
    if len(match.present) == 2 and not match.with_computers and not counting.begun_in_earnest(match):
        return "abort"
    return "rating" if match.options.ranked and not match.with_computers else "loss"


def is_for_good(match: PublicMatch, player: Player) -> bool:
    """The match would go on, and they could not join it again."""
    return match.phase == "hand" and player.status == "in" and cost(match, player) in ("loss", "rating")


def terms(match: PublicMatch, player: Player) -> str:
    """All that the question promises, short enough for its button to carry."""
    return cost(match, player) + "-for-good" * is_for_good(match, player)


def leave(match: Match, at: Moment, person: int) -> Match:
    """Whoever stayed is never worse off than whoever walked away. Leaving changes what a majority is."""
    player = match.seated(person)
    if may_stop(match, player):
        return called_off(match)
    return votes.close_decided(seats.unseat(match, at, player), at)


def leave_on(match: Match, at: Moment, person: int, told: str | None) -> Match:
    """Leave only if the terms are still those that they were told. A solo hand's button names none."""
    holds = told is None or match.solo or terms(match, match.seated(person)) == told
    return leave(match, at, person) if holds else match


def leave_lobby(match: Match, at: Moment, person: int) -> Match:
    if match.phase != "lobby":
        raise Refusal(Why.STARTED)
    return leave(match, at, person)


def may_stop(match: PublicMatch, player: Player) -> bool:
    """Every person against them is away, or has let a resumed match pause again."""
    opposed = False
    for other in match.players:
        against = other.key != player.key and (not other.team or other.team != player.team)
        if against and other.level is None and other.present:
            if not (other.away or (other.awaited and match.paused)):
                return False
            opposed = True
    return (
        opposed and match.phase != "over" and player.status == "in" and not (player.away or match.playing_on)
    )


def may_claim(match: PublicMatch, player: Player) -> bool:
    """They may stop it, and the judge would give the win to their side alone."""
    if not (may_stop(match, player) and counting.begun_in_earnest(match)):
        return False
    if any(other.awaited for other in match.present):
        return False
    champions = [place for place in counting.judge(replace(match, decided=True)) if place.champion]
    return any(place.id == player.id for place in champions) and len({p.team for p in champions}) == 1


def claim(match: Match, at: Moment, person: int, *, win: bool) -> Match:
    """Take the win, or stop at no cost to anyone. The hand in play is not scored."""
    player = match.seated(person)
    if not may_stop(match, player):
        raise Refusal(Why.NOBODY_AWAY)
    if win and not may_claim(match, player):
        raise Refusal(Why.NO_WIN_TO_CLAIM)
    return replace(decided(match), claimed=True) if win else called_off(match)
