"""What each move does."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine.cards import Card, Cards, Shuffle
from bot.engine.effects import EFFECTS
from bot.engine.events import BLUFFS, Event, EventKind
from bot.engine.hand import Hand, OpenFour
from bot.engine.legal import answers, foul, judge_four
from bot.engine.moves import IllegalMove, Move, MoveKind
from bot.engine.piles import give, with_cards


def apply(hand: Hand, move: Move, shuffle: Shuffle) -> tuple[Hand, list[Event]]:
    """The hand after the move, and what happened. Raises IllegalMove."""
    if (why := foul(hand, move)) is not None:
        raise IllegalMove(why)
    events: list[Event] = []
    after = _MOVES[move.kind](hand, move, shuffle, events)
    if after.knocked_out and after.knocked_out != hand.knocked_out:
        after = _after_losing_a_seat(after, events)
    return after, events


def _play(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    seat, card, rules, deck = move.seat, move.card, hand.rules, hand.deck
    assert card is not None and hand.colour is not None
    face, on_turn = deck.faces[card], seat == hand.turn
    colour = move.colour or face.colour
    events.append(Event("play" if on_turn else "jump", seat, card, colour))
    if deck.sides:
        card = _card_with_face(hand, seat, card)
    cards = list(hand.cards)
    rest = list(cards[seat] or ())
    rest.remove(card)
    held = cards[seat] = tuple(rest)

    four = None
    if face.bluffable and held and not hand.owed and (verdict := judge_four(hand, held)) != "free":
        four = OpenFour(seat, deck.ups(held), deck.up(hand.top), hand.colour, verdict)
    plain = face.effect == "number" and not (rules.seven_zero or deck.moves_hands)
    left = len(held) if plain else len(held) - len(deck.going_with(face, held))
    forgot = left == 1 and rules.uno_call != "off" and not (hand.called and on_turn)
    in_run = rules.multiples and _opens_run(hand, move, held)
    hand = replace(
        hand,
        cards=tuple(cards),
        discard=hand.discard + (card,),  # noqa: RUF005 (unpacking copies the pile twice)
        colour=colour,
        turn=seat if in_run else hand.after(seat),
        drawn=None,
        four=four,
        called=False,
        exposed=seat if forgot else None,
        in_run=in_run,
    )
    if plain and held:
        return hand
    hand = EFFECTS[face.effect](hand, move, face, events)
    owes = hand.owed or (hand.until_colour and hand.colour is not None)
    if not left:
        if owes and deck.last_card_draws:
            hand = _take_owed(hand, shuffle, events)
        return _go_out(hand, seat, events) if rules.plays_for_places else _win(hand, seat, events)
    return _take_unless_answerable(hand, shuffle, events) if owes else hand


def _opens_run(hand: Hand, move: Move, kept: Cards) -> bool:
    """Whether this play keeps the turn under `multiples`. `kept` is what its player still holds."""
    assert move.card is not None
    face = hand.deck.face(move.card)
    just_drawn = move.seat == hand.turn and hand.drawn is not None
    moves_hands = face.symbol in ("0", "7") and hand.rules.moves_hands
    if face.effect != "number" or just_drawn or moves_hands:
        return False
    return not hand.deck.of_same_number[move.card].isdisjoint(kept)


def _go_out(hand: Hand, seat: int, events: list[Event]) -> Hand:
    """The seat takes the next place, and the others play on."""
    hand = replace(hand, cards=with_cards(hand, seat, None), out=(*hand.out, seat))
    events.append(Event("out", seat, count=len(hand.out)))
    return _after_losing_a_seat(hand, events)


def _card_with_face(hand: Hand, seat: int, face: Card) -> Card:
    """The card meant by its up face: the one just drawn, or else the one held longest."""
    if seat == hand.turn and hand.drawn is not None:
        return hand.drawn
    return next(card for card in hand.held(seat) if hand.deck.up(card) == face)


def _draw(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    if hand.exposed is not None:
        hand = replace(hand, exposed=None)
    if hand.owed or hand.until_colour:
        return _take_owed(hand, shuffle, events)
    assert hand.colour is not None
    seat, deck, top = move.seat, hand.deck, hand.discard[-1]
    playable, had = deck.playable[top][hand.colour], len(hand.cards[seat] or ())
    until = playable if hand.rules.draw_to_match or deck.plays_drawn else ()
    hand = give(
        hand, Event("draw", seat, deck.up(top), hand.colour, 0 if until else 1), shuffle, events, until
    )
    held = hand.cards[seat] or ()
    if len(held) > had and held[-1] in playable:
        return replace(hand, drawn=held[-1], called=False)
    return _end_turn(hand)


def _pass(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    events.append(Event("pass", move.seat, hand.deck.up(hand.top) if hand.in_run else None))
    return _end_turn(hand)


def _challenge(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    four = hand.four
    assert four is not None
    events.append(Event("challenge", move.seat, four.top, four.colour, 0, four.held, four.seat, four.verdict))
    hand = replace(hand, four=None, called=False, exposed=None)
    if four.verdict in BLUFFS:
        return replace(_give_owed(hand, "penalty", four.seat, shuffle, events), owed=0, until_colour=False)
    return _end_turn(_give_owed(hand, "penalty", move.seat, shuffle, events, more=2))


def _colour(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    events.append(Event("colour", move.seat, colour=move.colour))
    hand = replace(hand, colour=move.colour)
    if hand.until_colour:
        return _end_turn(_give_owed(replace(hand, exposed=None), "roulette", move.seat, shuffle, events))
    return _end_turn(hand) if hand.flipped else hand


def _uno(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    called = replace(hand, exposed=None) if hand.exposed == move.seat else replace(hand, called=True)
    if called != hand:
        events.append(Event("uno", move.seat))
    return called


def _catch(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    assert hand.exposed is not None
    events.append(Event("catch", move.seat, other=hand.exposed))
    return give(replace(hand, exposed=None), Event("penalty", hand.exposed, count=2), shuffle, events)


def _advice(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    return give(hand, Event("advice", move.seat, count=4), shuffle, events)


def _leave(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    seat, held = move.seat, hand.held(move.seat)
    events.append(Event("leave", seat, count=len(held)))
    exposed = None if hand.exposed == seat else hand.exposed
    hand = replace(hand, cards=with_cards(hand, seat, None), draw=hand.draw + held, exposed=exposed)
    if len(hand.seats) == 1:
        hand = replace(hand, forfeit=() if hand.out else held)
    elif hand.four is not None and hand.four.seat == seat:
        hand = _take_unless_answerable(replace(hand, four=None), shuffle, events)
    return _after_losing_a_seat(hand, events)


def _time(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    def standing(seat: int) -> tuple[int, int, int]:
        held = hand.held(seat)
        return hand.deck.points(held), len(held), (seat - hand.turn) * hand.direction % len(hand.cards)

    events.append(Event("time", move.seat))
    return _win(hand, hand.out[0] if hand.out else min(hand.seats, key=standing), events)


def _take_unless_answerable(hand: Hand, shuffle: Shuffle, events: list[Event]) -> Hand:
    stackable = answers(hand.deck, hand.rules.stacking, hand.top, hand.colour)
    if hand.four is None and stackable.isdisjoint(hand.held(hand.turn)):
        return _take_owed(hand, shuffle, events)
    return hand


def _take_owed(hand: Hand, shuffle: Shuffle, events: list[Event]) -> Hand:
    return _end_turn(_give_owed(hand, "take", hand.turn, shuffle, events))


def _give_owed(
    hand: Hand, why: EventKind, seat: int, shuffle: Shuffle, events: list[Event], more: int = 0
) -> Hand:
    colour = hand.colour if hand.until_colour else None
    until = hand.deck.of_colour[colour] if colour else ()
    return give(hand, Event(why, seat, None, colour, hand.owed + more), shuffle, events, until)


def _after_losing_a_seat(hand: Hand, events: list[Event]) -> Hand:
    """End the hand if only one seat is left, and move the turn on if it was with the seat that is gone."""
    if len(hand.seats) == 1:
        return _win(hand, hand.out[0] if hand.out else hand.seats[0], events)
    return _end_turn(hand) if hand.cards[hand.turn] is None else hand


def _end_turn(hand: Hand) -> Hand:
    if hand.until_colour or hand.flipped or hand.in_run:
        hand = replace(hand, until_colour=False, flipped=False, in_run=False)
    return replace(hand, turn=hand.after(hand.turn), owed=0, drawn=None, four=None, called=False)


def _win(hand: Hand, seat: int, events: list[Event]) -> Hand:
    events.append(Event("win", seat))
    return replace(_end_turn(hand), winner=seat, turn=seat, exposed=None)


_MOVES: dict[MoveKind, Callable[[Hand, Move, Shuffle, list[Event]], Hand]] = {
    "play": _play,
    "draw": _draw,
    "pass": _pass,
    "challenge": _challenge,
    "colour": _colour,
    "uno": _uno,
    "catch": _catch,
    "advice": _advice,
    "leave": _leave,
    "time": _time,
}
