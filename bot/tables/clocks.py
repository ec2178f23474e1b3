"""How long everything takes, and setting the clocks."""

from msgspec.structs import replace

from bot import players
from bot.engine.hand import Hand
from bot.engine.legal import legal_moves, only_draws
from bot.tables import tempo
from bot.tables.match import Match, Moment
from bot.tables.options import SHORTEST_TIMER, Options
from bot.tables.public import VoteKind

LOBBY_SECONDS = 10 * 60
SLOW_LOBBY_SECONDS = 24 * 3600
HOST_WAITED_FOR = 2 * 60
PAUSE_KEPT = 30 * 24 * 3600
SOLO_KEPT = 24 * 3600
TO_CALL = 2.0
MOVES_WAIT = 4.0
CATCH_BLOCK = 3.0
TO_DECIDE = 10.0  # the least time left for a card just drawn
# With a daily restart, a day's timer that started again in full would never end.
_MOST_GIVEN_BACK = 3600
# PACE scales these.
TO_ARRIVE = 30.0  # at a table of a night
COMPUTER_PAUSE = 1.6
SOLO_PAUSE = 0.9
TO_READ = 3.0  # after a big event, before the table moves for anyone
BETWEEN_HANDS = 8.0

VOTE_SECONDS: dict[VoteKind, int] = {"stop": 60, "pause": 60, "kick": 60, "advice": 30}


def lobby_seconds(options: Options) -> int:
    """How long a lobby stays open with nothing happening. People gather slowly for a slow game."""
    return SLOW_LOBBY_SECONDS if options.timer >= 3600 else LOBBY_SECONDS


def ping_time(match: Match) -> float:
    return match.since + min(20, (match.deadline - match.since) / 3)


def with_fresh_deadline(match: Match, at: Moment) -> Match:
    """The match with its full time for whatever it is waiting for."""
    if match.phase == "lobby":
        wait: float = TO_ARRIVE * at.pace if match.called else lobby_seconds(match.options)
    elif not match.people:
        wait = 0
    elif (player := match.on_turn) is None:
        wait = BETWEEN_HANDS * at.pace
    elif player.played_by:
        wait = _pause(match, at)
    elif match.solo:
        wait = SOLO_KEPT
    elif tempo.holds_up_others(match, player):
        wait = SHORTEST_TIMER
    else:
        wait = max(SHORTEST_TIMER, match.options.timer / 4) if player.timeouts else match.options.timer
    return replace(_clock_running(match), since=at.now, deadline=at.now + wait)


def new_turn(match: Match, at: Moment) -> Match:
    match = with_drawing(with_fresh_deadline(replace(match, turn=match.turn + 1, jump=None), at), at)
    if not match.rules.jump_in:
        return match
    deal = match.dealt
    for seat in deal.hand.seats:
        level = match.at(seat).played_by
        if level and seat != deal.hand.turn and legal_moves(deal.hand, seat):
            jump = players.jump_in(level, deal.view(seat), match.computers_luck(at, f"jump {seat}"))
            if jump:
                return replace(match, jump=(at.now + jump[0] * at.pace, jump[1]))
    return match


def with_drawing(match: Match, at: Moment) -> Match:
    return replace(match, drawing=at.now + _pause(match, at) if draws_by_itself(match) else None)


def draws_by_itself(match: Match) -> bool:
    """Not after a timeout, or it would keep someone who has gone from being marked away."""
    player = match.on_turn
    return player is not None and player.auto_draw and not player.timeouts and forced_draw(match.dealt.hand)


def forced_draw(hand: Hand) -> bool:
    return only_draws(legal_moves(hand, hand.turn))


def restarted(match: Match, at: Moment) -> Match:
    """For a match that was put aside. It may have been saved by a clock that was ahead."""
    match = shifted(match, min(0, at.now - match.since))
    if not match.live:
        return match
    capped = replace(
        match,
        deadline=min(match.deadline, with_fresh_deadline(match, at).deadline),
        anyone_starts=min(match.anyone_starts, at.now + HOST_WAITED_FOR),
        exposure=match.exposure and replace(match.exposure, since=at.now),
        votes=tuple(replace(vote, until=at.now) for vote in match.votes),
    )
    return back_in_touch(capped, at)


def back_in_touch(match: Match, at: Moment) -> Match:
    """Time in which nobody could play is charged to nobody: every clock starts again.

    That of a timed match goes back to the start of the turn, or of the pause.
    """
    if not match.live:
        return match
    fresh = min(with_fresh_deadline(match, at).deadline, at.now + _MOST_GIVEN_BACK)
    return replace(
        with_drawing(clock_held(match, at), at),
        deadline=max(match.deadline, fresh),
        exposure=match.exposure and replace(match.exposure, since=max(match.exposure.since, at.now)),
        votes=tuple(replace(v, until=max(v.until, at.now + VOTE_SECONDS[v.kind])) for v in match.votes),
        jump=None,
    )


def shifted(match: Match, seconds: float) -> Match:
    """The same match by a clock that has been set forward by so much, or back."""

    def moved(time: float) -> float:
        return time and time + seconds  # 0 stands for never

    if not seconds:
        return match
    return replace(
        match,
        since=moved(match.since),
        deadline=moved(match.deadline),
        opened=moved(match.opened),
        started=moved(match.started),
        anyone_starts=moved(match.anyone_starts),
        reading_until=moved(match.reading_until),
        drawing=match.drawing and moved(match.drawing),
        jump=match.jump and (moved(match.jump[0]), match.jump[1]),
        settled=match.settled and (match.settled[0], moved(match.settled[1])),
        exposure=match.exposure and replace(match.exposure, since=moved(match.exposure.since)),
        clock=match.clock and replace(match.clock, ends=moved(match.clock.ends)),
        votes=tuple(replace(vote, until=moved(vote.until)) for vote in match.votes),
        players=tuple(replace(player, proposed=moved(player.proposed)) for player in match.players),
    )


def _clock_running(match: Match) -> Match:
    """A turn that begins again is no longer a slow one."""
    return (
        replace(match, clock=replace(match.clock, waits=False))
        if match.clock and match.clock.waits
        else match
    )


def _pause(match: Match, at: Moment) -> float:
    return (SOLO_PAUSE if match.solo else COMPUTER_PAUSE) * at.pace


def clock_held(match: Match, at: Moment) -> Match:
    """A timed match gets back the time from `since` to now."""
    clock = match.clock and replace(match.clock, ends=match.clock.ends + max(0, at.now - match.since))
    return _clock_running(replace(match, since=at.now, clock=clock))
