"""Play a position's moves and describe the result."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from bot.engine.cards import Card, Shuffle
from bot.engine.deal import turn_up
from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.legal import legal_moves
from bot.engine.moves import IllegalMove, Move, parse_move
from bot.engine.play import apply
from bot.engine.position import BadPosition, Position, read_cards, set_up
from bot.engine.scoring import outcome


class Step(NamedTuple):
    """One move of a position that was allowed. `number` is its place among the position's moves."""

    number: int
    before: Hand
    move: Move
    after: Hand
    events: list[Event]


def stepped(position: Position) -> tuple[Hand, list[Event], Iterator[Step]]:
    """A recorded hand before its first move, what turning up a card did, and then its moves."""
    opening, reshuffle, turned_up = set_up(position), recorded_shuffle(position), list[Event]()
    if position.dealer is not None:
        opening, turned_up = turn_up(opening, reshuffle)

    def steps(hand: Hand) -> Iterator[Step]:
        for number, text in enumerate(position.moves):
            try:
                after, events = apply(hand, move := parse_move(text), reshuffle)
            except IllegalMove:
                continue
            yield Step(number, hand, move, after, events)
            hand = after

    return opening, turned_up, steps(opening)


def recorded_shuffle(position: Position, otherwise: Shuffle | None = None) -> Shuffle:
    """A shuffle that gives the position's `reshuffles` in turn, and then uses `otherwise`.

    It raises BadPosition if one lists the wrong cards, or if they run out and there is no `otherwise`.
    """
    orders = [read_cards(position.rules.cards, order, "reshuffles") for order in position.reshuffles]
    numbers = count(1)

    def reshuffle(pile: list[Card]) -> None:
        number = next(numbers)
        if number <= len(orders) and sorted(orders[number - 1]) == sorted(pile):
            pile[:] = orders[number - 1]
        elif number > len(orders) and otherwise is not None:
            otherwise(pile)
        else:
            raise BadPosition(f"reshuffle {number} does not list the cards that were in the discard pile")

    return reshuffle


def replay(position: Position, shuffle: Shuffle) -> dict[str, object]:
    """The result of the position's moves. `shuffle` serves the reshuffles that it does not spell out."""
    reshuffle = recorded_shuffle(position, shuffle)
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
        "hands": [_written(hand, seat) for seat in range(len(hand.cards))],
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
    if hand.rules.play_on:
        result["out"] = list(hand.out)
    return result


def _written(hand: Hand, seat: int) -> str | None:
    """A seat's cards in the notation: None if it left or was knocked out, and "" if it went out."""
    if seat not in (*hand.seats, *hand.out):
        return None
    return " ".join(hand.deck.in_order(hand.held(seat)))
