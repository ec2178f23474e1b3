"""The extra rules of thumb that `normal` has for Flip and No Mercy, in the units of normal.py."""

from bot.engine.cards import Cards, Colour
from bot.engine.decks import Face
from bot.engine.view import View
from bot.players.seating import count, others, partner

_ATTACKS = ("draw", "draw_colour", "skip", "skip_everyone")
_ARMED = 10  # for each wild or attack that a Flip turns up in another hand; less in a long one
_CARD = 10  # for each card that the seat must take
_SHED = 4  # for each card that goes with a Discard All
_GUARD = 1.5  # for each card that a draw card deals: kept, it answers a stack
_ROULETTE = 12  # it answers nothing, so there is less reason to keep it
_KNOCK_OUT, _GOING_OUT = 40, 1000


def flip_worth(view: View) -> float:
    """For playing a Flip, which turns up the other seats' backs: the more wilds and attacks, the worse."""
    ring, worth = others(view), 0.0
    for seat in ring:
        faces = map(view.deck.face, view.backs[seat])
        arms = sum(face.wild + (face.effect in _ATTACKS) for face in faces) / count(view, seat) ** 0.5
        worth += arms if seat == partner(view) else -arms
    return _ARMED * worth / len(ring)


def roulette_worth(view: View, colour: Colour) -> float:
    """The fewer of a colour have been seen, the sooner it comes."""
    return -sum(card in view.deck.of_colour[colour] for card in view.discard + view.cards)


def stacking_worth(view: View, face: Face | None, rest: Cards) -> float:
    """For playing that face, or for drawing if it is None."""
    deck, ring = view.deck, others(view)
    if face is None:
        return -_CARD * view.owed
    if not rest:
        return _GOING_OUT
    owed, backwards = view.owed + face.draws, face.effect == "reverse_draw"
    if backwards and len(ring) == 1 and all(deck.face(card).draws < face.draws for card in rest):
        return -_CARD * owed
    worth = _SHED * (len(view.cards) - 1 - len(rest)) + _ROULETTE * (face.effect == "roulette")
    if face.draws and deck.knock_out and count(view, ring[-1 if backwards else 0]) + owed >= deck.knock_out:
        worth += _KNOCK_OUT
    return worth - _GUARD * face.draws
