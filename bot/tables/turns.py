"""Moves at the table, and the clock on a forgotten UNO."""

from msgspec.structs import replace

from bot import players
from bot.engine.blocking import blocked
from bot.engine.cards import Card
from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.legal import foul, legal_moves
from bot.engine.moves import Foul, IllegalMove, Move
from bot.engine.play import apply
from bot.tables import counting, length, tempo
from bot.tables.clocks import TO_CALL, TO_DECIDE, TO_READ, forced_draw, new_turn, with_fresh_deadline
from bot.tables.dealing import ended, finish_hand
from bot.tables.match import Exposure, Match, Moment
from bot.tables.refusals import Refusal, Why

# An exposure's clock runs from the answer to the tap. Until `answered` tells when that was, assume the worst.
_SLOWEST_ANSWER = 3.0
# A catch this soon after a call, or after another catch, lost a fair race.
_PHOTO_FINISH = 2.0
_TURNS = ("play", "draw", "pass", "challenge", "colour")


def seat_of(match: Match, person: int) -> int:
    """Where that person may move now."""
    player = match.seated(person)
    seat = match.dealt.seat(player.key)
    if match.paused:
        raise Refusal(Why.PAUSED)
    if match.phase != "hand":
        raise Refusal(Foul.HAND_OVER)
    if seat is None:
        raise Refusal(Foul.NOT_IN_HAND)
    return seat


def checked(match: Match, person: int, turn: int, move: Move) -> Move:
    """The move from that person's seat, if the button for `turn` can still make it."""
    move = replace(move, seat=seat_of(match, person))
    if turn != match.turn:
        raise Refusal(Why.STALE)
    if match.exposure and (held := match.exposure.held):
        raise Refusal(Why.MOVE_WAITING if held.seat == move.seat else Why.BEATEN_TO_MOVE)
    if why := foul(match.dealt.hand, move):
        raise Refusal(why)
    return move


def tap(match: Match, at: Moment, person: int, turn: int, move: Move) -> Match:
    """A play, draw, pass, challenge or colour. The seat in `move` is ignored."""
    move = checked(match, person, turn, move)
    match = counting.tapped(match, move)
    if match.exposure and match.exposure.open:
        return replace(match, exposure=replace(match.exposure, held=move))
    match = make(match, at, move)
    if move.kind == "play" and match.exposure:
        return replace(match, exposure=replace(match.exposure, since=at.now + _SLOWEST_ANSWER))
    return match


def completed(match: Match, person: int, turn: int, card: Card) -> Move | None:
    """The play that a tap on that card makes; None if it takes a second tap, for a colour or a player."""
    seat = seat_of(match, person)
    ways = [move for move in legal_moves(match.dealt.hand, seat) if move.card == card]
    move = checked(match, person, turn, ways[0] if ways else Move(seat, "play", card))
    return move if len(ways) == 1 else None


def can_only_draw(match: Match, person: int) -> bool:
    player = match.on_turn
    return player is not None and player.id == person and forced_draw(match.dealt.hand)


def answered(match: Match, at: Moment, person: int) -> Match:
    """That person's tap has had its answer."""
    exposure = match.exposure
    if exposure and exposure.since > at.now and match.at(match.dealt.hand.exposed or 0).id == person:
        return replace(match, exposure=replace(exposure, since=at.now))
    return match


def call(match: Match, at: Moment, person: int) -> Match:
    seat, exposure = _caller(match, person), match.exposure
    hand = match.dealt.hand
    jumping = exposure and exposure.held and exposure.held.seat == seat != hand.turn
    if exposure and exposure.held and jumping and match.dealt.view(seat).leaves_one(exposure.held):
        # The engine takes no call ahead out of turn, so this one waits with the move.
        return replace(match, exposure=replace(exposure, held_call=True))
    if exposure and hand.exposed == seat and exposure.catcher is not None:
        if at.now >= exposure.since + exposure.catch_after:
            raise Refusal(Why.CAUGHT_FIRST)
    elif foul(hand, Move(seat, "uno")):
        if _just_settled(match, at) == "catch" and _last_catch(match).other == seat:
            raise Refusal(Why.CAUGHT_FIRST)
        if len(hand.held(seat)) == 1:
            raise Refusal(Why.ALREADY_SAFE)
    return make(match, at, Move(seat, "uno"))


def catch(match: Match, at: Moment, person: int) -> Match:
    seat, exposure = _caller(match, person), match.exposure
    if exposure is None and (how := _just_settled(match, at)):
        if how == "catch" and _last_catch(match).seat == seat:
            return match
        raise Refusal(Why.CALLED_IN_TIME if how == "uno" else Why.BEATEN_TO_CATCH)
    if exposure is None or match.dealt.hand.exposed == seat:
        raise Refusal(Foul.NOBODY_EXPOSED)
    if match.dealt.hand.exposed == match.rules.partner(seat, len(match.dealt.seats)):
        raise Refusal(Why.OWN_PARTNER)
    if exposure.catcher is not None and exposure.catch_after <= TO_CALL:
        if exposure.catcher != seat:
            raise Refusal(Why.BEATEN_TO_CATCH)
        return match
    if at.now < exposure.since + TO_CALL:
        return replace(match, exposure=replace(exposure, catcher=seat, catch_after=TO_CALL))
    return make(match, at, Move(seat, "catch"))


def close_window(match: Match, at: Moment) -> Match:
    """Moves have waited long enough for a call or a catch."""
    deal, exposure = match.dealt, match.exposure
    assert exposure is not None and deal.hand.exposed is not None
    if match.rules.uno_call == "automatic":
        match = match.with_deal(table_catches=(*deal.table_catches, len(deal.events)))
        return make(match, at, Move(deal.hand.after(deal.hand.exposed), "catch"))
    return _release(replace(match, exposure=Exposure(exposure.since, open=False)), at, exposure)


def make(match: Match, at: Moment, move: Move) -> Match:
    """Put a move through the engine, and set the table's clocks by what it did."""
    deal = match.dealt
    reshuffles = list(deal.reshuffles)

    def shuffle(pile: list[Card]) -> None:
        match.luck(at, "deals", deal.number, len(reshuffles)).shuffle(pile)
        reshuffles.append(" ".join(pile))

    try:
        hand, events = apply(deal.hand, move, shuffle)
    except IllegalMove as illegal:
        raise Refusal(illegal.foul) from None
    if not events:
        return match
    match = match.with_deal(
        hand=hand, events=(*deal.events, *events), moves=(*deal.moves, move), reshuffles=tuple(reshuffles)
    )
    turn_over = _ends_turn(move, deal.hand, hand)
    if turn_over:
        match = tempo.turn_taken(match, at, match.at(deal.hand.turn))
    if move.kind == "play":
        match = counting.after_play(match, move.seat)
    if hand.out != deal.hand.out or hand.knocked_out != deal.hand.knocked_out:
        match = _with_seats_emptied(match)
    if hand.winner is not None:
        return finish_hand(match, at)
    if match.solo and hand.knocked_out and _no_person_holds_cards(match):
        return ended(match)
    match = length.after_move(match, deal.hand, events)
    pointless = hand.out and _no_person_holds_cards(match)
    if pointless or length.time_is_up(match) or blocked(hand, match.dealt.events):
        return call_time(match, at)

    if turn_over:
        match = _next_turn(match, at, same_timer=hand.in_run and move.seat == deal.hand.turn)
    elif move.kind == "draw":
        match = _with_time_to_decide(match, at)
    if any(_worth_reading(event, hand) for event in events):
        match = replace(match, reading_until=at.now + TO_READ * at.pace)
    match = _follow_exposure(match, at, move)
    # A challenge clears a call, but whoever wins it keeps the turn and has no reason to call again.
    again = move.kind == "challenge" and deal.hand.called and hand.turn == move.seat
    return make(match, at, Move(move.seat, "uno")) if again else match


def call_time(match: Match, at: Moment) -> Match:
    """End the hand as it stands."""
    return make(match, at, Move(match.dealt.hand.turn, "time"))


def _ends_turn(move: Move, before: Hand, after: Hand) -> bool:
    """Each card of a run is a turn to the table, so that a button that is tapped twice plays one card."""
    deciding = move.kind == "draw" and after.drawn is not None
    return not deciding and (move.kind in _TURNS or after.turn != before.turn)


def _with_seats_emptied(match: Match) -> Match:
    """Whoever has gone out has their place, which no vote can take. A penalty needs a hand to be added to."""
    deal = match.dealt
    for place, seat in enumerate(deal.hand.out, 1):
        match = match.with_player(deal.seats[seat], status="finished", place=place)
    placed = [deal.seats[seat] for seat in deal.hand.out]
    knocked_out = [deal.seats[seat] for seat in deal.hand.knocked_out]
    votes = (
        vote
        for vote in match.votes
        if vote.about not in placed
        and not (vote.kind == "advice" and vote.about in knocked_out)
        and not (vote.kind == "pause" and placed)
    )
    return replace(match, votes=tuple(votes))


def _no_person_holds_cards(match: Match) -> bool:
    return all(match.at(seat).level for seat in match.dealt.hand.seats)


def _worth_reading(event: Event, after: Hand) -> bool:
    """A wild or a stack that lands is news, however few cards it brings."""
    if event.kind != "take" or event.is_big:
        return event.is_big
    top = after.deck.face(after.top)
    return top.wild or event.count > top.draws


def _next_turn(match: Match, at: Moment, *, same_timer: bool) -> Match:
    after = new_turn(match, at)
    if same_timer and not match.solo and not match.at(match.dealt.hand.turn).played_by:
        return replace(after, deadline=match.deadline)
    return after


def _with_time_to_decide(match: Match, at: Moment) -> Match:
    """On a playable card that has just been drawn."""
    if match.at(match.dealt.hand.turn).played_by:
        return with_fresh_deadline(match, at)
    return replace(match, deadline=max(match.deadline, at.now + TO_DECIDE))


def _follow_exposure(match: Match, at: Moment, move: Move) -> Match:
    hand, exposure = match.dealt.hand, match.exposure
    if hand.exposed is not None and move.kind == "play":
        return replace(match, exposure=_exposed(match, at), settled=None)
    if exposure is None:
        return match
    if hand.exposed is None:
        settled = (move.kind, at.now) if move.kind == "uno" or move.kind == "catch" else None
        return _release(replace(match, exposure=None, settled=settled), at, exposure)
    # Someone may have left with their catch or their move still waiting.
    if exposure.catcher is not None and exposure.catcher not in hand.seats:
        exposure = replace(exposure, catcher=None)
    if exposure.held and foul(hand, exposure.held):
        exposure = replace(exposure, held=None, held_call=False)
    return replace(match, exposure=exposure)


def _exposed(match: Match, at: Moment) -> Exposure:
    deal, luck = match.dealt, match.computers_luck(at, "catch")
    delays = [
        (delay, seat)
        for seat in deal.hand.seats
        if seat != deal.hand.exposed
        and (level := match.at(seat).played_by)
        and (delay := players.catch_delay(level, deal.view(seat), luck)) is not None
    ]
    delay, seat = min(delays, default=(0, None))
    return Exposure(at.now, catcher=seat, catch_after=delay)


def _release(match: Match, at: Moment, ended: Exposure) -> Match:
    held = ended.held
    if held is None or foul(match.dealt.hand, held):
        return match
    match = make(match, at, held)
    calls = ended.held_call and match.dealt.hand.exposed == held.seat
    return make(match, at, Move(held.seat, "uno")) if calls else match


def _caller(match: Match, person: int) -> int:
    seat = seat_of(match, person)
    if match.rules.uno_call == "off":
        raise Refusal(Why.NO_CALLS)
    return seat


def _just_settled(match: Match, at: Moment) -> str | None:
    return match.settled[0] if match.settled and at.now - match.settled[1] < _PHOTO_FINISH else None


def _last_catch(match: Match) -> Event:
    return next(event for event in reversed(match.dealt.events) if event.kind == "catch")
