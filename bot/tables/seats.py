"""People coming and going: joining, leaving, coming back, pausing and being forgotten."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.engine.moves import Move
from bot.tables import counting, tempo
from bot.tables.clocks import clock_held, restarted, with_drawing, with_fresh_deadline
from bot.tables.dealing import aborted, called_off, decided, ended, is_abandoned
from bot.tables.lobby import by_key, hosted, new_computer, stirred, touched, with_person
from bot.tables.match import Leaver, Match, Moment, Person
from bot.tables.public import Player, PublicMatch
from bot.tables.refusals import Refusal, Why
from bot.tables.turns import call_time, make

# Leavers stay in the match's results, so their number needs a bound.
_MOST_EVER = 20


def join(match: Match, at: Moment, person: Person) -> Match:
    known = match.find(person.id)
    if known and known.present and match.phase != "over":
        return match
    if why := closed_to(match, person.id):
        raise Refusal(why)
    if match.phase == "lobby":
        return stirred(with_person(match, person), match, at)
    if known is None:
        match = with_person(match, person)
    key = known.key if known else match.last_key
    return match.with_player(key, status="waiting", total=0, won=0, timeouts=0).noting("joined", key)


def closed_to(match: PublicMatch, person: int) -> Why | None:
    """Why that person cannot join, if they cannot."""
    known = match.find(person)
    if match.phase == "over":
        return Why.MATCH_OVER
    if known and known.status == "removed":
        return Why.REMOVED
    if known and known.has_safe_place:
        return Why.FINISHED
    if known and known.walked_out:
        return Why.WALKED_OUT
    if match.night or match.solo:
        return Why.CLOSED
    if match.phase != "lobby" and (match.rules.mode != "classic" or match.options.hand_limit == 1):
        return Why.NO_LATE_JOIN
    if match.phase != "lobby" and (match.options.closed or match.last_hand):
        return Why.CLOSED if match.options.closed else Why.LAST_HAND
    if match.phase == "hand" and match.clock and match.clock.warned:
        return Why.LAST_MINUTE
    if match.paused:
        return Why.PAUSED
    if match.full or (known is None and len(match.players) >= _MOST_EVER):
        return Why.TABLE_FULL
    return None


def remove(match: Match, at: Moment, host: int, key: int) -> Match:
    """The host takes a person or a computer out of the lobby."""
    hosted(match, host)
    player = by_key(match, key)
    if player.id == host:
        raise Refusal(Why.NOT_YOURSELF)
    return touched(unseat(match, at, player, removed=player.level is None), at)


def unseat(
    match: Match, at: Moment, player: Player, *, removed: bool = False, by: Collection[int] = ()
) -> Match:
    """`by` are the players who had them removed."""
    if match.solo:
        return ended(match)
    if match.paused:
        # What follows may move `since`, from which the pause is measured.
        match = clock_held(match, at)
    # A vote to remove them goes on, or they could dodge it by leaving and joining again.
    votes = tuple(v for v in match.votes if v.about != player.key or (v.kind == "kick" and not removed))
    before = match
    match = replace(match, votes=votes).with_player(player.key, status="removed" if removed else "left")
    match = match.with_player(player.key, awaited=False)
    if not removed and match.phase == "lobby":
        match = replace(match, players=tuple(p for p in match.players if p.key != player.key))
    if match.phase == "lobby":
        return stirred(match, before, at) if match.people else ended(match)

    notes = (note for note in match.dealt.notes if (note.kind, note.player) != ("joined", player.key))
    match = match.with_deal(notes=tuple(notes))
    if removed:
        removals = (*match.removals, counting.removal(before, player, by))
        match = replace(match, removals=removals).noting("removed", player.key)
        if len(match.present) == 1 and not match.playing_on:
            # A removal wins nobody the hand in play.
            return decided(match)
    deal = match.dealt
    seat = deal.seat(player.key)
    if not removed and any(deal.seats[out] == player.key for out in deal.hand.knocked_out):
        match = match.noting("left", player.key)
    if match.phase == "hand" and player.key in deal.seats:
        match = match.with_player(player.key, walked_out=True)
    if seat is not None and match.phase == "hand":
        leaver = Leaver(player.key, seat, len(deal.events), deal.hand.held(seat))
        match = match.with_deal(leavers=(*deal.leavers, leaver))
    if seat is not None and match.rules.mode == "pairs":
        match = _substitute(match, at, player, seat)
    elif seat is not None and match.phase == "hand":
        match = make(match, at, Move(seat, "leave"))
    return ended_or_paused_if_empty(match, at)


def ended_or_paused_if_empty(match: Match, at: Moment) -> Match:
    """What becomes of a match that may have too few players left, or nobody awake."""
    if match.phase == "over":
        return match
    if match.phase == "between" and len(match.present) == 1:
        return decided(match) if match.present[0].dealt else called_off(match)
    if not match.people:
        return _without_people(match, at)
    if all(player.away for player in match.present if player.level is None):
        return _without_anyone_awake(match, at)
    return match


def _without_anyone_awake(match: Match, at: Moment) -> Match:
    """It waits for them, unless someone has gone out and waits for the result, or it was a timed no-show."""
    if match.playing_on:
        return call_time(match, at)
    return called_off(match) if match.clock and counting.deserted(match) else paused(match, at)


def _without_people(match: Match, at: Moment) -> Match:
    """Time is called on the hand. The match goes on only for someone who waits for the next deal."""
    if match.paused or (is_abandoned(match) and not match.with_computers):
        return called_off(match)
    if match.phase == "hand":
        return call_time(match, at)
    return decided(match) if is_abandoned(match) else with_fresh_deadline(match, at)


def attend(match: Match, at: Moment, person: Person) -> Match:
    """Whatever someone does at a table brings their name up to date, and takes their seat back."""
    return come_back(refresh(match, at, person), at, person.id)


def refresh(match: Match, at: Moment, person: Person) -> Match:
    player = match.find(person.id)
    if (
        player is None
        or match.phase == "over"
        or (player.name, player.auto_draw) == (person.name, person.auto_draw)
    ):
        return match
    return with_drawing(match.with_player(player.key, name=person.name, auto_draw=person.auto_draw), at)


def come_back(match: Match, at: Moment, person: int) -> Match:
    player = match.find(person)
    if player and player.awaited and match.phase != "over":
        return match.with_player(player.key, awaited=False)
    if player is None or not player.away or not player.present or not match.live:
        return match
    # Their timer stays short until they move.
    match = match.with_player(player.key, timeouts=1).noting("back", player.key)
    seat = match.dealt.seat(player.key)
    if match.jump and match.jump[1].seat == seat:
        match = replace(match, jump=None)
    return (
        with_fresh_deadline(match, at) if match.phase == "hand" and match.dealt.hand.turn == seat else match
    )


def paused(match: Match, at: Moment) -> Match:
    """A night waits for all its tables, so one of those ends."""
    if (player := match.on_turn) and not player.awaited:
        match = tempo.turn_taken(match, at, player)
    return stop(match, at) if match.night else replace(match, paused=True, since=at.now, votes=(), jump=None)


def awaited(match: Match) -> bool:
    """The turn is that of someone who has not come back since the pause."""
    return match.on_turn is not None and match.on_turn.awaited


def paused_again(match: Match, at: Moment) -> Match:
    """In place of a timeout. A timed match gets back the turn, even if time was called in it."""
    if (clock := match.clock) and clock.ends > match.since:
        match = replace(match, clock=replace(clock, last_turns=None, waits=False), last_hand=False)
    return paused(clock_held(match, at), at)


def suspend(match: Match, at: Moment) -> Match:
    """Nobody can play here for now."""
    if not match.live:
        return match
    if match.solo:
        return match
    return ended(match) if match.phase == "lobby" or not match.people else paused(match, at)


def stop(match: Match, at: Moment) -> Match:
    """Nobody can take a place from someone who has gone out, so then the hand is ended as it stands.

    A night goes by the places of a stopped table, so one that had hardly begun is aborted.
    """
    if match.playing_on:
        return call_time(match, at)
    if match.phase == "over":
        return match
    return aborted(match) if match.night and not counting.begun_in_earnest(match) else ended(match)


def resume(match: Match, at: Moment, person: int) -> Match:
    player = match.seated(person)
    if not match.paused:
        return match
    players = tuple(replace(p, awaited=p.present and not p.played_by) for p in match.players)
    match = replace(match, paused=False, sitting=match.sitting + 1, players=players)
    match = match.with_player(player.key, timeouts=0, awaited=False)
    return with_fresh_deadline(restarted(match.noting("resumed", player.key), at), at)


def forget(match: Match, at: Moment, person: int, alias: int) -> Match:
    player = match.find(person)
    if player is None:
        return match
    match = match.with_player(player.key, id=alias, name="")
    if not player.present or match.phase == "over":
        return match
    left = unseat(match, at, match.player(player.key))
    # Being forgotten changes nobody else's figures, so it hands nobody a win.
    if (left.decided or left.aborted) and not match.playing_on:
        return stop(match.with_player(player.key, status="left"), at)
    return left


def _substitute(match: Match, at: Moment, leaver: Player, seat: int) -> Match:
    computer = replace(new_computer(match, "normal"), team=leaver.team, dealt=True, substitute=True)
    computer = replace(computer, total=leaver.total, won=leaver.won, held=leaver.held)
    place = [player.key for player in match.players].index(leaver.key)
    match = replace(
        match, players=(*match.players[:place], computer, *match.players[place:]), last_key=computer.key
    )
    seats = tuple(computer.key if key == leaver.key else key for key in match.dealt.seats)
    match = match.with_deal(seats=seats).noting("replaced", leaver.key)
    return (
        with_fresh_deadline(match, at) if match.phase == "hand" and match.dealt.hand.turn == seat else match
    )
