"""Which moves are sure to knock their own seat out of the hand."""

from bot.engine.cards import Card, Cards
from bot.engine.moves import Move
from bot.engine.view import View
from bot.players.outcomes import left_after
from bot.players.seating import others


def survivable(view: View) -> tuple[Move, ...]:
    """The legal moves that the seat could survive, or all of them if there is none."""
    if view.deck.knock_out is None:
        return view.legal
    room = view.deck.knock_out - len(view.cards)
    return tuple(move for move in view.legal if not _is_fatal(view, move, room)) or view.legal


def _is_fatal(view: View, move: Move, room: int) -> bool:
    """`room` is how many more cards would knock the seat out."""
    if move.card:
        return len(others(view)) == 1 and _backfires_fatally(view, move.card, view.cards, view.owed - room)
    if move.kind == "draw" and view.owed:
        return view.owed >= room
    if move.kind == "draw" and view.colour:
        return _draws_too_many(view, view.deck.playable[view.top][view.colour], room)
    if move.colour and view.until_colour:
        return _draws_too_many(view, view.deck.of_colour[move.colour], room)
    return False


def _backfires_fatally(view: View, card: Card, cards: Cards, excess: int) -> bool:
    """With two players a Wild Reverse +4 hits its own, who may answer it.

    `excess` is by how much the seat's cards and those that it owes are over the limit.
    """
    deck, face = view.deck, view.deck.face(card)
    if face.effect != "reverse_draw":
        return False
    rest, excess = left_after(deck, card, cards), excess - 1 + face.draws
    answers = {each for each in rest if deck.face(each).draws >= face.draws}
    return (
        bool(rest) and excess >= 0 and all(_backfires_fatally(view, each, rest, excess) for each in answers)
    )


def _draws_too_many(view: View, until: frozenset[Card], room: int) -> bool:
    if room == 1:
        return True
    seen = sum(card in until for card in view.discard + view.cards)
    return view.draw_size >= room - 1 and seen == sum(view.deck.copies[card] for card in until)
