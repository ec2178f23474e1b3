"""What each move does."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine.cards import Shuffle
from bot.engine.effects import EFFECTS
from bot.engine.events import BLUFFS, Event
from bot.engine.hand import Hand, OpenFour
from bot.engine.legal import answers, foul, judge_four
from bot.engine.moves import IllegalMove, Move, MoveKind
from bot.engine.piles import give, with_cards


def apply(hand: Hand, move: Move, shuffle: Shuffle) -> tuple[Hand, list[Event]]:
    """The hand after the move, and what happened. Raises IllegalMove."""
    if (why := foul(hand, move)) is not None:
        raise IllegalMove(why)
    events: list[Event] = []
    return _MOVES[move.kind](hand, move, shuffle, events), events


def _play(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    seat, card, rules = move.seat, move.card, hand.rules
    assert card is not None and hand.colour is not None
    cards = list(hand.cards)
    rest = list(cards[seat] or ())
    rest.remove(card)
    held = cards[seat] = tuple(rest)
    face = hand.deck.faces[card]
    colour = move.colour or face.colour
    on_turn = seat == hand.turn
    events.append(Event("play" if on_turn else "jump", seat, card, colour))

    four = None
    if face.bluffable and held and not hand.owed:
        verdict = judge_four(hand, held)
        four = None if verdict == "free" else OpenFour(seat, held, hand.top, hand.colour, verdict)
    forgot = len(held) == 1 and rules.uno_call != "off" and not (hand.called and on_turn)
    hand = Hand(
        rules,
        hand.scores,
        tuple(cards),
        hand.draw,
        hand.discard + (card,),  # noqa: RUF005 (unpacking copies the pile twice)
        colour,
        hand.after(seat),
        hand.direction,
        hand.owed,
        None,
        four,
        False,
        seat if forgot else None,
    )
    hand = EFFECTS[face.effect](hand, move, face, events)
    if not held:
        return _win(_take_owed(hand, shuffle, events) if hand.owed else hand, seat, events)
    return _take_unless_answerable(hand, shuffle, events) if hand.owed else hand


def _draw(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    if hand.exposed is not None:
        hand = replace(hand, exposed=None)
    if hand.owed:
        return _take_owed(hand, shuffle, events)
    assert hand.colour is not None
    top = hand.discard[-1]
    playable = hand.deck.playable[top][hand.colour]
    until = playable if hand.rules.draw_to_match else ()
    hand = give(hand, Event("draw", move.seat, top, hand.colour, 0 if until else 1), shuffle, events, until)
    got = events[-1].secret
    if got and got[-1] in playable:
        return replace(hand, drawn=got[-1], called=False)
    return _end_turn(hand)


def _pass(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    events.append(Event("pass", move.seat))
    return _end_turn(hand)


def _challenge(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    four, owed = hand.four, hand.owed
    assert four is not None
    events.append(Event("challenge", move.seat, four.top, four.colour, 0, four.held, four.seat, four.verdict))
    hand = replace(hand, four=None, owed=0, called=False, exposed=None)
    if four.verdict in BLUFFS:
        return give(hand, Event("penalty", four.seat, count=owed), shuffle, events)
    return _end_turn(give(hand, Event("penalty", move.seat, count=owed + 2), shuffle, events))


def _colour(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    events.append(Event("colour", move.seat, colour=move.colour))
    return replace(hand, colour=move.colour)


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
        return _win(replace(hand, forfeit=held), hand.seats[0], events)
    if seat == hand.turn:
        return _end_turn(hand)
    if hand.four is not None and hand.four.seat == seat:
        return _take_unless_answerable(replace(hand, four=None), shuffle, events)
    return hand


def _time(hand: Hand, move: Move, shuffle: Shuffle, events: list[Event]) -> Hand:
    def standing(seat: int) -> tuple[int, int, int]:
        held = hand.held(seat)
        return hand.deck.points(held), len(held), (seat - hand.turn) * hand.direction % len(hand.cards)

    events.append(Event("time", move.seat))
    return _win(hand, min(hand.seats, key=standing), events)


def _take_unless_answerable(hand: Hand, shuffle: Shuffle, events: list[Event]) -> Hand:
    stackable = answers(hand.deck, hand.rules.stacking, hand.top, hand.colour)
    if hand.four is None and stackable.isdisjoint(hand.held(hand.turn)):
        return _take_owed(hand, shuffle, events)
    return hand


def _take_owed(hand: Hand, shuffle: Shuffle, events: list[Event]) -> Hand:
    return _end_turn(give(hand, Event("take", hand.turn, count=hand.owed), shuffle, events))


def _end_turn(hand: Hand) -> Hand:
    return replace(hand, turn=hand.after(hand.turn), owed=0, drawn=None, four=None, called=False)


def _win(hand: Hand, seat: int, events: list[Event]) -> Hand:
    events.append(Event("win", seat))
    return replace(hand, winner=seat, turn=seat, owed=0, drawn=None, four=None, called=False, exposed=None)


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
