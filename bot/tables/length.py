"""How long a match lasts, who has won it, and in what order the others come."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.effects import lost_turns
from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.scoring import outcome
from bot.tables import tempo
from bot.tables.match import Match, Moment
from bot.tables.public import MatchClock, Player, PublicMatch

WARNING = 60
_LEAST_FOR_A_HAND = 30


def begun(match: Match, at: Moment) -> Match:
    minutes = match.options.minutes
    return replace(match, started=at.now, clock=MatchClock(at.now + 60 * minutes) if minutes else None)


def due(match: Match) -> float | None:
    """When the match's own clock next has something to say."""
    clock = match.clock
    if clock is None or clock.waits or clock.last_turns is not None:
        return None
    if clock.warned and match.phase != "hand":
        return None
    return clock.ends if clock.warned else clock.ends - WARNING


def ticked(match: Match, at: Moment) -> Match:
    when = due(match)
    if match.clock is None or when is None or at.now < when:
        return match
    if tempo.is_overlong(match, when):
        return replace(match, clock=replace(match.clock, waits=True))
    if not match.clock.warned:
        return replace(match, clock=replace(match.clock, warned=True))
    return replace(
        match, clock=replace(match.clock, last_turns=tuple(match.dealt.hand.seats)), last_hand=True
    )


def after_move(match: Match, before: Hand, events: Sequence[Event]) -> Match:
    """Cross off the last turns that have been taken or lost."""
    if match.clock is None or match.clock.last_turns is None:
        return match
    hand = match.dealt.hand
    done = {event.seat for event in events if event.kind == "play"} | lost_turns(hand, events)
    if hand.turn != before.turn and all(event.kind != "jump" for event in events):
        done.add(before.turn)
    if hand.in_run:  # its turn is not over
        done.discard(hand.turn)
    waiting = tuple(seat for seat in match.clock.last_turns if seat in hand.seats and seat not in done)
    return replace(match, clock=replace(match.clock, last_turns=waiting))


def time_is_up(match: Match) -> bool:
    """Cards that are owed are drawn, answered or challenged first, since a call of time lets them off."""
    hand = match.dealt.hand
    return match.clock is not None and match.clock.last_turns == () and not (hand.owed or hand.until_colour)


def champions(match: Match, next_deal: float) -> tuple[int, ...]:
    """Who has won, after a hand; nobody if another is to be dealt at that time."""
    deal = match.dealt
    holding = [player for player in match.present if player.dealt]
    if match.rules.target:
        keys = tuple(deal.seats[seat] for seat in outcome(deal.hand).champions)
        # The engine knows only who holds cards, and not who waits for the deal.
        reached = any(match.player(key).total >= match.rules.target for key in keys)
        return keys if reached or len(holding) == len(match.present) else ()
    if match.clock:
        over = match.clock.ends - next_deal < _LEAST_FOR_A_HAND
        # A restart moves the end, but does not take back that time was called.
        over = over or match.clock.last_turns is not None
    else:
        over = deal.number >= match.options.hand_limit
    if not over and len(match.present) > 1:
        return ()
    best = min(standing(match, player) for player in holding)
    return tuple(player.key for player in holding if standing(match, player) == best)


def standing(match: PublicMatch, player: Player) -> tuple[int, ...]:
    """Lower is better. In a match to points, equal totals share a place."""
    total = player.total if match.rules.mode == "elimination" else -player.total
    if match.rules.target:
        return (total,)
    return not player.place, player.place, total, -player.won, player.knocked_out, player.held
