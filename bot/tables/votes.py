"""Votes: to stop, to pause, to remove a player, and on advice."""

import math

from msgspec.structs import replace

from bot.engine.moves import Move
from bot.tables import counting, length, seats
from bot.tables.clocks import VOTE_SECONDS
from bot.tables.lobby import hosted
from bot.tables.match import Match, Moment, Person
from bot.tables.public import NoteKind, Player, PublicMatch, Vote, VoteKind
from bot.tables.refusals import Refusal, Why
from bot.tables.turns import make, seat_of

_MOST_OPEN = 4
_SECONDS_BETWEEN_PROPOSALS = 60
_FAILED: dict[VoteKind, NoteKind] = {
    "stop": "stop_failed",
    "pause": "pause_failed",
    "kick": "kick_failed",
    "advice": "advice_failed",
}


def voters(match: PublicMatch, vote: Vote) -> list[int]:
    """Whoever is to be removed has a say, or one of two players could remove the other and win.

    Those who are away have none, except in a paused match, where nobody can show that they are there.
    """
    here = (player for player in match.people if match.paused or not player.away)
    return [player.key for player in here if vote.kind != "advice" or player.key != vote.about]


def needed(match: PublicMatch, vote: Vote) -> int:
    """A stop decides the places that are still played for, so there it takes everyone."""
    count = len(voters(match, vote))
    if vote.kind == "stop" and match.playing_on:
        return max(1, count)
    return max(2, count) if vote.kind == "advice" else count // 2 + 1


def agreed(match: PublicMatch, vote: Vote) -> int:
    return len(set(vote.yes).intersection(voters(match, vote)))


def propose(match: Match, at: Moment, person: Person, kind: VoteKind, about: int | None = None) -> Match:
    """Open a vote, or agree to the same one if it is open. `about` is a person's id."""
    if match.phase == "over":
        raise Refusal(Why.MATCH_OVER)
    if kind == "pause" and match.playing_on:
        raise Refusal(Why.PLAYING_ON)
    if person.moderator and kind == "stop" and match.night and (own := match.find(person.id)) and own.dealt:
        raise Refusal(Why.OWN_MATCH)  # a night pays for the places of a stopped table
    if person.moderator and kind in ("stop", "pause") and (own := _losing(match, person.id)):
        # They would escape a loss, so they have only a player's say.
        if not own.present:
            raise Refusal(Why.OWN_MATCH)
        person = person._replace(moderator=False)
    if match.night and (kind == "pause" or (kind in ("stop", "kick") and not person.moderator)):
        raise Refusal(Why.NOT_AT_NIGHT)
    if about == person.id:
        raise Refusal(Why.NOT_YOURSELF)
    key = None if about is None else _accused(match, kind, about)
    vote = Vote(match.last_vote + 1, kind, at.now + VOTE_SECONDS[kind], (), (), key)
    if kind in ("pause", "advice") and (match.phase == "lobby" or match.paused):
        raise Refusal(Why.PAUSED if match.paused else Why.NOT_STARTED)
    if kind != "advice" and person.moderator:
        return close_decided(_carry_out(match, at, replace(vote, yes=_keys(match, person.id))), at)
    if match.phase == "lobby":
        hosted(match, person.id)
        return _carry_out(match, at, vote)

    player = match.seated(person.id)
    for same in match.votes:
        if (same.kind, same.about) == (kind, key):
            return cast(match, at, person.id, same.number, yes=True)
    if player.key not in voters(match, vote):
        raise Refusal(Why.NO_SAY)
    if kind == "advice":
        match = _accusing(match, player, vote)
    if needed(match, vote) > 1:
        # A paused match has no clock running to end a vote.
        if match.paused:
            raise Refusal(Why.PAUSED)
        hasty = kind != "advice" and at.now < player.proposed + _SECONDS_BETWEEN_PROPOSALS
        if hasty or len(match.votes) >= _MOST_OPEN:
            raise Refusal(Why.TOO_MANY_VOTES)
    if kind != "advice":
        match = match.with_player(player.key, proposed=at.now)
    opened = (*match.votes, replace(vote, yes=(player.key,)))
    return close_decided(replace(match, votes=opened, last_vote=vote.number), at)


def cast(match: Match, at: Moment, person: int, number: int, *, yes: bool) -> Match:
    key = match.seated(person).key
    vote = next((vote for vote in match.votes if vote.number == number), None)
    if vote is None:
        raise Refusal(Why.VOTE_OVER)
    if key not in voters(match, vote):
        raise Refusal(Why.NO_SAY)
    if key in (vote.yes if yes else vote.no):
        return match
    if yes:
        changed = replace(vote, yes=(*vote.yes, key), no=tuple(k for k in vote.no if k != key))
    else:
        changed = replace(vote, no=(*vote.no, key), yes=tuple(k for k in vote.yes if k != key))
    return close_decided(replace(match, votes=tuple(changed if v is vote else v for v in match.votes)), at)


def close_decided(match: Match, at: Moment) -> Match:
    """Close every vote that has passed, can no longer pass, or has run out."""
    for vote in match.votes:
        possible = len(set(voters(match, vote)) - set(vote.no))
        passed = agreed(match, vote) >= needed(match, vote)
        if passed or possible < needed(match, vote) or not vote.yes or at.now >= vote.until:
            match = replace(match, votes=tuple(other for other in match.votes if other is not vote))
            return close_decided(
                _carry_out(match, at, vote) if passed else match.noting(_FAILED[vote.kind], vote.about or 0),
                at,
            )
    return match


def expel(match: Match, at: Moment, person: int, by: int | None = None) -> Match:
    """For a ban. `by` is whoever gave it, who may be playing here. To ban oneself is to leave."""
    player = match.find(person)
    if player is None or not player.present or match.phase == "over":
        return match
    return close_decided(seats.unseat(match, at, player, removed=by != person, by=_keys(match, by)), at)


def _losing(match: Match, person: int) -> Player | None:
    """That person's player, if the match counts and another person leads them, or is about to."""
    player = match.find(person)
    if player is None or not (player.dealt and match.options.ranked and counting.begun_in_earnest(match)):
        return None

    def cards(one: Player) -> float:
        seat = match.dealt.seat(one.key) if match.phase == "hand" else None
        return math.inf if seat is None else len(match.dealt.hand.held(seat))

    def leads(rival: Player) -> bool:
        going_out = cards(rival) <= counting.CLOSE_TO_WINNING and cards(rival) < cards(player)
        return going_out or length.standing(match, rival) < length.standing(match, player)

    rivals = [p for p in match.players if p.dealt and not (p.level or p.gone or p.key == player.key)]
    rivals = [p for p in rivals if not (player.team and p.team == player.team)]
    return player if rivals and (player.status != "in" or any(map(leads, rivals))) else None


def _keys(match: Match, person: int | None) -> tuple[int, ...]:
    return tuple(player.key for player in match.players if player.id == person)


def _accused(match: Match, kind: VoteKind, person: int) -> int:
    """Someone who has left can still be kept from coming back."""
    player = match.find(person)
    if player and (player.present or (kind == "kick" and player.status == "left")):
        return player.key
    raise Refusal(Why.THEY_ARE_NOT_SEATED)


def _accusing(match: Match, accuser: Player, vote: Vote) -> Match:
    deal = match.dealt
    if not match.options.advice:
        raise Refusal(Why.ADVICE_OFF)
    seat_of(match, accuser.id)
    if deal.seat(vote.about or 0) is None:
        raise Refusal(Why.THEY_ARE_NOT_SEATED)
    if len(voters(match, vote)) < 2:
        raise Refusal(Why.ADVICE_NEEDS_THREE)
    if accuser.key in deal.accusers:
        raise Refusal(Why.ALREADY_ACCUSED)
    if vote.about in deal.penalised:
        raise Refusal(Why.ALREADY_PENALISED)
    return match.with_deal(accusers=(*deal.accusers, accuser.key))


def _carry_out(match: Match, at: Moment, vote: Vote) -> Match:
    if vote.about is None:
        return seats.stop(match, at) if vote.kind == "stop" else seats.suspend(match, at)
    if vote.kind == "kick":
        return seats.unseat(match, at, match.player(vote.about), removed=True, by=vote.yes)
    deal = match.dealt
    match = match.with_deal(penalised=(*deal.penalised, vote.about))
    return make(match, at, Move(deal.seats.index(vote.about), "advice"))
