"""Which moves are allowed."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from bot.engine.cards import Card, Cards, Colour
from bot.engine.decks import Deck
from bot.engine.events import Verdict
from bot.engine.hand import Hand
from bot.engine.moves import Foul, Move, MoveKind

_NONE: frozenset[Card] = frozenset()


class _SeatMoves(Struct, frozen=True):
    """The moves that one seat can ever make with one deck, made once and shared by every hand."""

    plays: dict[Card, tuple[Move, ...]]  # for each face: one, or one for each colour that it can name
    colours: tuple[Move, ...]
    draw: Move
    pass_: Move


@cache
def _seat_moves(deck: Deck, seat: int) -> _SeatMoves:
    plays = {
        card: tuple(
            Move(seat, "play", card, colour) for colour in (deck.colours if face.names_colour else (None,))
        )
        for card, face in deck.faces.items()
    }
    colours = tuple(Move(seat, "colour", None, colour) for colour in deck.colours)
    return _SeatMoves(plays, colours, Move(seat, "draw"), Move(seat, "pass"))


@cache
def answers(deck: Deck, stacking: str, top: Card, colour: Colour | None) -> frozenset[Card]:
    """The cards that may be stacked on the cards owed for `top`."""
    owed_for = deck.face(top)
    if not owed_for.draws:
        return _NONE
    if deck.stacks_by_amount:
        return deck.those(lambda face: face.draws >= owed_for.draws)
    if stacking == "off":
        return _NONE
    alike = deck.those(lambda face: face.draws and face.wild == owed_for.wild)
    if stacking == "same":
        return alike
    return alike | deck.those(lambda face: face.draws and face.colour in (None, colour))


def judge_four(hand: Hand, held: Cards) -> Verdict:
    """The verdict on a bluffable wild played now from `held`; "free" where a challenge is sure to fail."""
    assert hand.colour is not None
    deck, honesty = hand.deck, hand.rules.honesty
    if honesty == "official":
        return "held_colour" if any(deck.face(card).colour == hand.colour for card in held) else "no_colour"
    if honesty == "free" or (top := deck.face(hand.top)).effect != "number":
        return "free"
    if deck.playable[hand.top][hand.colour].intersection(held) <= deck.bluffable:
        return "no_playable"
    return "held_number" if any(deck.face(card).symbol == top.symbol for card in held) else "held_playable"


def legal_moves(hand: Hand, seat: int, deck: Deck | None = None) -> list[Move]:
    """Every play, draw, pass, challenge and colour move that the seat may make now.

    A caller that has `hand.deck` already may pass it, which saves looking it up.
    """
    held = hand.cards[seat]
    if held is None or hand.winner is not None:
        return []
    deck = deck or hand.deck
    possible = _seat_moves(deck, seat)
    if hand.colour is None:
        return list(possible.colours) if seat == hand.turn else []
    if deck.sides:
        # The order in which they are held would tie each face to its other side.
        held = deck.in_order(deck.ups(held))
    moves: list[Move] = []
    allowed, seen = _allowed(hand, deck, seat), []
    for card in held:
        if card in allowed and card not in seen:
            seen.append(card)
            if (hand.rules.seven_zero or deck.moves_hands) and swaps(hand, seat, card):
                moves += _swaps_with(hand, seat, card)
            else:
                moves += possible.plays[card]
    if seat == hand.turn:
        if hand.in_run:
            moves.append(possible.pass_)
        elif hand.drawn is not None:
            if not deck.plays_drawn:
                moves.append(possible.pass_)
        elif not (hand.rules.forced_play and _must_play(hand)):
            moves.append(possible.draw)
        if hand.four is not None:
            moves.append(Move(seat, "challenge"))
    return moves


def only_draws(legal: Sequence[Move]) -> bool:
    return len(legal) == 1 and legal[0].kind == "draw"


def _swaps_with(hand: Hand, seat: int, card: Card) -> list[Move]:
    return [Move(seat, "play", card, None, other) for other in hand.seats if other != seat]


def swaps(hand: Hand, seat: int, card: Card) -> bool:
    """Whether the card is a 7 that swaps hands, so that its play must name a seat."""
    return hand.rules.moves_hands and hand.deck.face(card).symbol == "7" and len(hand.held(seat)) > 1


def may_call(hand: Hand, seat: int) -> bool:
    """Whether the seat may call UNO now: before the play that leaves one card, or while exposed."""
    if hand.rules.uno_call == "off" or hand.winner is not None:
        return False
    if hand.exposed == seat or hand.turn != seat:
        return hand.exposed == seat
    held = hand.cards[seat] or ()
    return len(held) == 2 or (
        "discard_all" in hand.deck.effects and _can_discard_down_to_one(hand.deck, held)
    )


def _can_discard_down_to_one(deck: Deck, held: Cards) -> bool:
    """Whether one of the cards is a Discard All that would leave a single card."""
    return any(len(deck.going_with(deck.face(card), held)) == len(held) - 1 > 0 for card in held)


def foul(hand: Hand, move: Move) -> Foul | None:
    """Why the move is refused, or None if it is allowed."""
    seat, kind = move.seat, move.kind
    if hand.winner is not None:
        return Foul.HAND_OVER
    if not 0 <= seat < len(hand.cards) or hand.cards[seat] is None:
        return Foul.NOT_IN_HAND
    match kind:
        case "play":
            return _play_foul(hand, move)
        case "draw" | "pass" | "challenge":
            return _turn_foul(hand, kind) if seat == hand.turn else Foul.NOT_YOUR_TURN
        case "uno":
            return None if may_call(hand, seat) else Foul.NO_CALL_DUE
        case "catch":
            return Foul.NOBODY_EXPOSED if hand.exposed in (None, seat) else None
        case "leave":
            return Foul.SEAT_NEEDED if hand.rules.mode == "pairs" else None
        case "advice" | "time":
            return None
    if seat != hand.turn:
        return Foul.NOT_YOUR_TURN
    if hand.colour is not None:
        return Foul.COLOUR_ALREADY_NAMED
    return None if move.colour in hand.deck.colours else Foul.BAD_COLOUR


def _turn_foul(hand: Hand, kind: MoveKind) -> Foul | None:
    """Why the seat on turn may not draw, pass or challenge."""
    if hand.colour is None:
        return Foul.COLOUR_FIRST
    if kind == "challenge":
        return Foul.NOTHING_TO_CHALLENGE if hand.four is None else None
    if hand.in_run:
        return None if kind == "pass" else Foul.SAME_NUMBER_ONLY
    if kind == "pass":
        return Foul.DRAW_FIRST if hand.drawn is None else Foul.MUST_PLAY if hand.deck.plays_drawn else None
    if hand.drawn is not None:
        return Foul.DRAWN_CARD_ONLY
    return Foul.MUST_PLAY if hand.rules.forced_play and _must_play(hand) else None


def _play_foul(hand: Hand, move: Move) -> Foul | None:
    seat, card, deck = move.seat, move.card, hand.deck
    held = hand.cards[seat] or ()
    if card is None or card not in (deck.ups(held) if deck.sides else held):
        return Foul.NOT_HELD
    if card not in _allowed(hand, deck, seat):
        if seat != hand.turn:
            return Foul.NOT_YOUR_TURN
        if hand.colour is None:
            return Foul.COLOUR_FIRST
        if hand.owed or hand.until_colour:
            return Foul.CARDS_OWED
        if hand.in_run:
            return Foul.SAME_NUMBER_ONLY
        return Foul.NO_MATCH if hand.drawn is None else Foul.DRAWN_CARD_ONLY
    if move.colour not in (deck.colours if card in deck.naming_colour else (None,)):
        return Foul.BAD_COLOUR
    if (hand.rules.seven_zero or deck.moves_hands) and swaps(hand, seat, card):
        return None if move.target != seat and move.target in hand.seats else Foul.BAD_SWAP
    return None if move.target is None else Foul.BAD_SWAP


def _allowed(hand: Hand, deck: Deck, seat: int) -> frozenset[Card]:
    """The faces that the seat could put down now, if it held them."""
    top = hand.discard[-1]
    if hand.colour is None:
        return _NONE
    if seat != hand.turn:
        jumps = hand.rules.jump_in and not hand.owed and top not in deck.wilds
        return frozenset((deck.up(top),)) if jumps else _NONE
    if hand.owed or hand.until_colour:
        return answers(deck, hand.rules.stacking, top, hand.colour)
    if hand.drawn is not None:
        return frozenset((deck.up(hand.drawn),))
    if hand.in_run:
        return deck.of_same_number[top]
    return deck.playable[top][hand.colour]


def _must_play(hand: Hand) -> bool:
    """Whether `forced_play` forbids a draw: the seat on turn holds a playable card that is no wild."""
    if hand.owed or hand.until_colour:
        return False
    return not _allowed(hand, hand.deck, hand.turn).intersection(hand.held(hand.turn)) <= hand.deck.wilds
