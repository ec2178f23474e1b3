"""Play a position's moves and describe the result."""

from bot.engine.cards import Card, Shuffle
from bot.engine.deal import turn_up
from bot.engine.hand import Hand
from bot.engine.legal import legal_moves
from bot.engine.moves import IllegalMove, parse_move
from bot.engine.play import apply
from bot.engine.position import BadPosition, Position, read_cards, set_up
from bot.engine.scoring import outcome


def replay(position: Position, shuffle: Shuffle) -> dict[str, object]:
    """`shuffle` serves the reshuffles that the position does not spell out."""
    orders = [
        read_cards(position.rules.cards, order, "reshuffles") for order in reversed(position.reshuffles)
    ]

    def reshuffle(pile: list[Card]) -> None:
        if not orders:
            shuffle(pile)
        elif sorted(orders[-1]) == sorted(pile):
            pile[:] = orders.pop()
        else:
            number = len(position.reshuffles) - len(orders) + 1
            raise BadPosition(f"reshuffle {number} does not list the cards that were in the discard pile")

    hand = set_up(position)
    if position.dealer is not None:
        hand, _ = turn_up(hand, reshuffle)
    refused = []
    for index, move in enumerate(position.moves):
        try:
            hand, _ = apply(hand, parse_move(move if isinstance(move, str) else ""), reshuffle)
        except IllegalMove:
            refused.append(index)
    return _result(hand, refused)


def _result(hand: Hand, refused: list[int]) -> dict[str, object]:
    scored, deck = outcome(hand), hand.deck
    result: dict[str, object] = {
        "hands": [None if cards is None else " ".join(hand.deck.in_order(cards)) for cards in hand.cards],
        "top": hand.top,
        "colour": hand.colour,
        "direction": hand.direction,
        "turn": hand.turn if hand.winner is None else None,
        "owed": hand.owed,
        "exposed": hand.exposed,
        "legal": [str(move) for seat in hand.seats for move in legal_moves(hand, seat)],
        "refused": refused,
        "piles": [len(hand.draw), len(hand.discard)],
        "winner": hand.winner,
        "scores": list(scored.scores),
        "eliminated": list(scored.eliminated),
        "champions": list(scored.champions),
    }
    if deck.two_sided:
        result["side"] = hand.side
    if deck.effects & {"draw_colour", "roulette"}:
        result["until_colour"] = hand.until_colour
    if deck.knock_out:
        result |= {"knocked_out": list(hand.knocked_out), "aside": len(hand.aside)}
    return result
