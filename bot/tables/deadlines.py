"""What happens by itself: computers' moves, timeouts, the next deal, the end of a vote or a lobby."""

from math import inf

from msgspec.structs import replace

from bot import players
from bot.engine.legal import foul
from bot.engine.moves import Move
from bot.engine.view import View
from bot.players import Style
from bot.tables import length, lobby, seats, turns, votes
from bot.tables.clocks import MOVES_WAIT, draws_by_itself
from bot.tables.dealing import ended, go_on
from bot.tables.match import Match, Moment


def due(match: Match) -> float | None:
    """When `tick` next has something to do."""
    if not match.live:
        return None
    return min([_play_due(match), length.due(match) or inf, *(vote.until for vote in match.votes)])


def tick(match: Match, at: Moment) -> Match:
    if match.live:
        match = length.ticked(match, at)
    if match.live and at.now >= _play_due(match):
        match = _meet_deadline(match, at)
    return votes.close_decided(match, at)


def takes_thought(match: Match) -> bool:
    """Whether the next tick may cost enough to be kept off the event loop."""
    player = match.on_turn
    return player is not None and player.level == "hard"


def _play_due(match: Match) -> float:
    exposure = match.exposure
    if exposure and exposure.open and match.people:
        return exposure.since + (MOVES_WAIT if exposure.catcher is None else exposure.catch_after)
    player = match.on_turn
    computer = match.deadline if player and player.played_by else inf
    untapped = max(
        match.reading_until, min(computer, match.jump[0] if match.jump else inf, match.drawing or inf)
    )
    return untapped if computer < inf else min(untapped, match.deadline)


def _meet_deadline(match: Match, at: Moment) -> Match:
    if match.phase == "lobby":
        return lobby.dealt(match, at) if match.called and len(match.present) > 1 else ended(match)
    if match.phase == "between":
        return go_on(match, at)
    if not match.people:
        return seats.ended_or_paused_if_empty(match, at)  # saved by a release that played such a match out
    match = _move(match, at)
    # The move may have ended the hand and eliminated the last person awake.
    return seats.ended_or_paused_if_empty(match, at) if match.people and match.live else match


def _move(match: Match, at: Moment) -> Match:
    deal, exposure = match.dealt, match.exposure
    if exposure and exposure.open:
        if exposure.catcher is None:
            return turns.close_window(match, at)
        return turns.make(match, at, Move(exposure.catcher, "catch"))
    if match.jump and match.jump[0] <= min(at.now, match.deadline):
        move = match.jump[1]
        match = replace(match, jump=None)
        return match if foul(deal.hand, move) else _jump_in(match, at, move)
    if level := match.at(deal.hand.turn).played_by:
        return _computer_move(match, at, level)
    if match.drawing and at.now < match.deadline:
        wanted, match = draws_by_itself(match), replace(match, drawing=None)
        return turns.make(match, at, Move(deal.hand.turn, "draw")) if wanted else match
    if seats.awaited(match):
        return seats.paused_again(match, at)
    return ended(match) if match.solo else _time_out(match, at)


def _computer_move(match: Match, at: Moment, level: Style) -> Match:
    seat = match.dealt.hand.turn
    seen, luck = match.dealt.view(seat), match.computers_luck(at, "move")
    move = players.choose(level, seen, luck)
    if seen.may_call and seen.leaves_one(move) and players.calls_uno(level, luck):
        match = turns.make(match, at, Move(seat, "uno"))
    return _make_for(match, at, move)


def _make_for(match: Match, at: Moment, move: Move) -> Match:
    """A review leaves out what was done in a person's name."""
    deal = match.dealt
    if match.at(move.seat).level is None:
        match = match.with_deal(unchosen=(*deal.unchosen, len(deal.moves)))
    return turns.make(match, at, move)


def _jump_in(match: Match, at: Moment, move: Move) -> Match:
    """Out of turn there is no calling ahead, so the call follows the play."""
    level = match.at(move.seat).played_by or "normal"
    match = _make_for(match, at, move)
    hand = match.dealt.hand
    if hand.exposed == move.seat and players.calls_uno(level, match.computers_luck(at, "call")):
        return turns.make(match, at, Move(move.seat, "uno"))
    return match


def _time_out(match: Match, at: Moment) -> Match:
    seat = match.dealt.hand.turn
    player = match.at(seat)
    match = match.with_player(player.key, timeouts=player.timeouts + 1).noting("timeout", player.key)
    turn = match.turn
    while match.turn == turn or (match.phase == "hand" and match.dealt.hand.in_run):
        match = _make_for(match, at, _mildest(match.dealt.view(seat)))
    return match.noting("away", player.key) if match.player(player.key).away else match


def _mildest(seen: View) -> Move:
    face = seen.deck.face
    held = {colour: sum(face(card).colour == colour for card in seen.cards) for colour in seen.deck.colours}

    def harm(move: Move) -> tuple[int, int, int]:
        kind = ("pass", "draw", "colour", "play", "challenge").index(move.kind)
        return kind, face(move.card).points if move.card else 0, -held.get(move.colour or "", 0)

    return min(seen.legal, key=harm)
