"""What a move is sure to bring about, as far as its own seat can tell."""

from typing import NamedTuple

from bot.engine.cards import Card, Cards, Colour
from bot.engine.decks import Deck, Face
from bot.engine.moves import Move
from bot.engine.view import View
from bot.players.seating import others

_HITS = ("skip", "draw", "draw_colour", "roulette")


class MoveOutcome(NamedTuple):
    """A move, with the cards that it leaves and the seats that it bears on."""

    move: Move
    face: Face | None
    rest: Cards  # the seat's other cards, before any draw or swap
    giver: int | None = None  # whose cards it gets for those
    victim: int | None = None  # who is skipped, or made to draw
    follower: int | None = None  # who plays next, if it hits nobody
    colour: Colour | None = None  # what it leaves to match
    run: Cards = ()  # under `multiples`, the cards that the seat may go on with

    @property
    def goes_out(self) -> bool:
        return not self.rest

    @property
    def backfires(self) -> bool:
        """With two players, a Wild Reverse +4 hits whoever plays it."""
        return bool(self.face and self.face.effect == "reverse_draw" and self.victim is None)

    @property
    def keeps_rest(self) -> bool:
        """The seat goes on with those same faces."""
        return self.giver is None and not self.backfires and not (self.face and self.face.effect == "flip")


def left_after(deck: Deck, card: Card | None, cards: Cards) -> Cards:
    """What is left of `cards` once that card, if any, is played with all that goes with it."""
    if card is None:
        return cards
    rest = list(cards)
    for each in deck.going_with(deck.face(card), cards) or (card,):
        rest.remove(each)
    return tuple(rest)


def endings(view: View, move: Move) -> list[tuple[Move, Cards]]:
    """The last move of the turn and the cards then left: one pair, or one for each way to end a run.

    A run under `multiples` is played to its end, so a player judges it by the card that it leaves on top.
    """
    rest = left_after(view.deck, move.card, view.cards)
    if run := _run_after(view, move.card, rest):
        rest = tuple(card for card in rest if card not in run)
        return [(Move(move.seat, "play", last), rest) for last in dict.fromkeys(run)]
    return [(move, rest)]


def _run_after(view: View, card: Card | None, rest: Cards) -> Cards:
    if not view.rules.multiples or card is None or view.drawn is not None:
        return ()
    if view.rules.moves_hands and view.deck.face(card).symbol in ("0", "7"):
        return ()
    return tuple(each for each in rest if each in view.deck.of_same_number.get(card, ()))


def outcome_of(view: View, move: Move) -> MoveOutcome:
    if move.card is None:
        return MoveOutcome(move, None, view.cards, colour=None if view.until_colour else move.colour)
    face, ring, rest = view.deck.face(move.card), others(view), left_after(view.deck, move.card, view.cards)
    giver = ring[-1] if view.rules.moves_hands and face.symbol == "0" and rest else move.target
    if run := _run_after(view, move.card, rest):
        return MoveOutcome(move, face, rest, run=run)
    victim = follower = None
    if face.effect in _HITS or (face.effect == "reverse" and len(ring) == 1):
        victim = ring[0]
    elif face.effect == "reverse_draw":
        victim = ring[-1] if len(ring) > 1 else None
    elif face.effect != "skip_everyone":
        follower = ring[-1] if face.effect == "reverse" else ring[0]
    colour = None if face.effect == "flip" else move.colour or face.colour
    return MoveOutcome(move, face, rest, giver, victim, follower, colour)
