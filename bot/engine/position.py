"""The notation for a position and its moves: one JSON object."""

from collections import Counter
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct

from bot.engine.cards import Card, Cards
from bot.engine.deal import may_start
from bot.engine.decks import DECKS, Deck, Side
from bot.engine.hand import Hand
from bot.engine.rules import Rules

MAX_TOTAL = 1_000_000


class BadPosition(Exception):
    """The text is not a possible position. The message names the cause."""


class Position(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A hand and the moves to play on it, as written. docs/replay.md describes each key."""

    hands: tuple[str, ...]
    top: str
    colour: str | None = None
    turn: int | None = None
    direction: Literal[1, -1] = 1
    dealer: int | None = None
    side: Side | None = None
    draw: str = ""
    discard: str = ""  # the bottom of that pile, lowest first
    rest: Literal["draw", "discard"] | int = "draw"
    rules: Rules = Rules()
    scores: tuple[int, ...] | None = None
    reshuffles: tuple[str, ...] = ()  # each new draw pile in turn, first drawn first
    moves: tuple[Any, ...] = ()
    name: Raw = Raw()
    expect: Raw = Raw()


def read_position(line: str | bytes) -> Position:
    """Raises BadPosition, which names the cause."""
    if line.lstrip()[:1] in ("`", b"`"):
        raise BadPosition("a Markdown code fence was pasted with the position; keep only what is from { to }")
    try:
        return msgspec.json.decode(line, type=Position)
    except msgspec.ValidationError as error:
        raise BadPosition(str(error).replace("$.", "")) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadPosition(f"not a JSON object ({error})") from None


def write_deal(dealt: Hand) -> Position:
    """The position of cards just laid out, before the turned card takes effect."""
    return Position(
        hands=tuple(" ".join(cards or ()) for cards in dealt.cards),
        top=dealt.top,
        dealer=dealt.turn,
        draw=" ".join(dealt.draw),
        rules=dealt.rules,
        scores=dealt.scores,
    )


def read_cards(deck: Deck, text: str, where: str) -> Cards:
    """The cards named in `text`. `where` names the key, for the error."""
    cards = tuple(text.split())
    for card in cards:
        if card not in deck.copies:
            samples = ", ".join(deck.cards[:: len(deck.cards) // 4] + deck.cards[-1:])
            raise BadPosition(f"unknown card {card[:20]!r} in {where}; this deck's cards look like {samples}")
    return cards


def set_up(position: Position) -> Hand:
    """The hand that a position describes. With `dealer`, the turned card has yet to take effect."""
    side = _side(position)
    deck = DECKS[position.rules.deck][side]
    hands = [read_cards(deck, text, f"hand {seat}") for seat, text in enumerate(position.hands)]
    draw, discard = read_cards(deck, position.draw, "draw"), read_cards(deck, position.top, "top")
    if len(discard) != 1:
        raise BadPosition("top must be one card")
    _check_seats(position, hands)
    bottom = read_cards(deck, position.discard, "discard")
    rest = _unnamed(deck, [*hands, draw, bottom, discard])
    if position.rest == "draw":
        draw += rest
    elif position.rest == "discard":
        bottom += rest
    else:
        hands[position.rest] += rest
    for seat, cards in enumerate(hands):
        if not cards:
            raise BadPosition(f"hand {seat} is empty")
        if deck.knock_out and len(cards) >= deck.knock_out:
            raise BadPosition(f"hand {seat} has {len(cards)} cards, and {deck.knock_out} knock a player out")

    top = discard[-1]
    if position.dealer is None:
        colour, turn = _colour(deck, position, top), position.turn or 0
    else:
        _check_turned(position, top, draw)
        colour, turn = None, position.dealer
    scores = _scores(position)
    discard = bottom + discard
    return Hand(
        position.rules, scores, tuple(hands), draw, discard, colour, turn, position.direction, side=side
    )


def _side(position: Position) -> Side:
    if position.side and not position.rules.cards.two_sided:
        raise BadPosition(f"side is given, but the {position.rules.deck} deck has only one")
    if position.side == "dark" and position.dealer is not None:
        raise BadPosition("a hand starts light side up, so with dealer the side is light")
    return position.side or "light"


def _unnamed(deck: Deck, named: list[Cards]) -> Cards:
    """The cards of the deck that the position does not name."""
    counts = Counter(card for cards in named for card in cards)
    for card, count in counts.items():
        if count > deck.copies[card]:
            raise BadPosition(f"too many copies of {card}: {count}, and the deck has {deck.copies[card]}")
    return tuple((Counter(deck.copies) - counts).elements())


def _check_seats(position: Position, hands: list[Cards]) -> None:
    if not position.rules.seats(len(hands)):
        raise BadPosition(f"{position.rules.seating()}, and there are {len(hands)} hands")
    for key in ("turn", "dealer", "rest"):
        seat = getattr(position, key)
        if isinstance(seat, int) and not 0 <= seat < len(hands):
            raise BadPosition(f"{key} is no seat: the seats are 0 to {len(hands) - 1}")


def _check_turned(position: Position, top: Card, draw: Cards) -> None:
    if position.turn is not None or position.colour is not None:
        raise BadPosition("dealer stands in place of turn and colour: give one or the other")
    if position.direction != 1:
        raise BadPosition("play starts clockwise, so with dealer the direction is 1")
    if not any(may_start(position.rules.cards, card) for card in (top, *draw)):
        raise BadPosition(f"{top} is turned up, and the draw pile has no card that can start the play")


def _colour(deck: Deck, position: Position, top: Card) -> str | None:
    if top not in deck.wilds:
        if position.colour is not None:
            raise BadPosition(f"colour is given only when the top card is a wild, and it is {top}")
        return deck.face(top).colour
    if position.colour not in deck.colours:
        raise BadPosition(f"a wild on top needs a colour: one of {', '.join(deck.colours)}")
    return position.colour


def _scores(position: Position) -> tuple[int, ...]:
    players, target = len(position.hands), position.rules.target
    scores = (0,) * players if position.scores is None else position.scores
    if len(scores) != players:
        raise BadPosition(f"scores has {len(scores)} totals for {players} players")
    for seat, score in enumerate(scores):
        if not 0 <= score <= MAX_TOTAL:
            raise BadPosition(f"the total of seat {seat} must be from 0 to {MAX_TOTAL:,}")
        if 0 < target <= score:
            raise BadPosition(f"the total of seat {seat}, {score}, is already at the target of {target}")
    return scores
