"""Keeping a slow player from using up the clock of a timed match.

Whoever is ahead would gain by it. So a turn costs the clock little more than the opponents' turns do.
"""

from math import inf
from statistics import median_low

from msgspec.structs import replace

from bot.tables.match import Match, Moment
from bot.tables.public import Player, Tempo

_LEEWAY = 1.1  # times the opponents' usual turn
_QUICKEST_USUAL = 4.0  # or a quick player would make everyone else a slow one
# Someone who has stopped the clock for this share of the match, and at least so long, gets a short timer.
_PATIENCE, _LEAST_PATIENCE = 0.25, 60


def allowance(match: Match, player: Player) -> float:
    """The most that a turn of theirs takes off the clock."""
    assert match.clock is not None
    opponents = [p for p in match.present if p != player and not (player.team and p.team == player.team)]
    tempos = [match.clock.tempos.get(opponent.key, Tempo()) for opponent in opponents]
    if usual := [tempo.seconds / tempo.turns for tempo in tempos if tempo.turns]:
        return _LEEWAY * max(_QUICKEST_USUAL, median_low(usual))
    # Opponents who have moved, at a pace that was not saved, give nothing to compare with.
    return _LEEWAY * _QUICKEST_USUAL if any(p.untried or p.level for p in opponents) else inf


def is_overlong(match: Match, now: float) -> bool:
    """Whether the turn in play has had its allowance by then."""
    player = match.on_turn
    return player is not None and now - match.since > allowance(match, player)


def turn_taken(match: Match, at: Moment, player: Player) -> Match:
    """Give the clock back what that player's turn took beyond its allowance.

    Their quick turns pay that off again, so hurrying buys them no more hands, and a match runs over less.
    """
    clock = match.clock
    if clock is None or clock.last_turns is not None:
        return match
    taken = max(0, at.now - match.since)
    tempo = clock.tempos.get(player.key, Tempo())
    back = max(-tempo.held_up, taken - allowance(match, player))
    tempo = replace(tempo, held_up=tempo.held_up + back)
    if not player.timeouts:
        tempo = replace(tempo, turns=tempo.turns + 1, seconds=tempo.seconds + taken)
    tempos = clock.tempos | {player.key: tempo}
    return replace(match, clock=replace(clock, ends=clock.ends + back, waits=False, tempos=tempos))


def holds_up_others(match: Match, player: Player) -> bool:
    tempo = match.clock.tempos.get(player.key) if match.clock else None
    patience = max(_LEAST_PATIENCE, _PATIENCE * 60 * match.options.minutes)
    return tempo is not None and tempo.held_up > patience and len(match.people) > 1
