"""What a seat can do, and why it may be refused."""

from enum import StrEnum, auto
from typing import Literal

from msgspec import Struct

from bot.engine.cards import Card, Colour

MoveKind = Literal["play", "draw", "pass", "challenge", "colour", "uno", "catch", "leave", "advice", "time"]


class Move(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One thing that a seat does. `str` writes it in the replay's notation."""

    seat: int
    kind: MoveKind
    card: Card | None = None
    colour: Colour | None = None
    target: int | None = None  # the seat that a 7 swaps with

    def __str__(self) -> str:
        parts = (self.seat, self.kind, self.card, self.colour, self.target)
        return " ".join(str(part) for part in parts if part is not None)


class Foul(StrEnum):
    """Why a move is refused. The words for each are in the user interface."""

    UNREADABLE = auto()
    HAND_OVER = auto()
    NOT_IN_HAND = auto()
    NOT_YOUR_TURN = auto()
    NOT_HELD = auto()
    NO_MATCH = auto()
    COLOUR_FIRST = auto()
    COLOUR_ALREADY_NAMED = auto()
    BAD_COLOUR = auto()
    BAD_SWAP = auto()
    CARDS_OWED = auto()
    DRAWN_CARD_ONLY = auto()
    SAME_NUMBER_ONLY = auto()
    MUST_PLAY = auto()
    DRAW_FIRST = auto()
    NOTHING_TO_CHALLENGE = auto()
    NO_CALL_DUE = auto()
    NOBODY_EXPOSED = auto()
    SEAT_NEEDED = auto()


class IllegalMove(Exception):
    """The rules refuse the move, and nothing has changed."""

    def __init__(self, foul: Foul) -> None:
        super().__init__(foul)
        self.foul = foul


def parse_move(text: str) -> Move:
    """Read a move such as `0 play W4 G`."""
    match text.split():
        case [seat, "draw" | "pass" | "challenge" | "uno" | "catch" | "leave" | "advice" | "time" as kind]:
            return Move(_seat(seat), kind)
        case [seat, "colour", colour]:
            return Move(_seat(seat), "colour", colour=colour)
        case [seat, "play", card]:
            return Move(_seat(seat), "play", card)
        case [seat, "play", card, colour] if colour.isalpha():
            return Move(_seat(seat), "play", card, colour)
        case [seat, "play", card, target]:
            return Move(_seat(seat), "play", card, target=_seat(target))
    raise IllegalMove(Foul.UNREADABLE)


def _seat(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) <= 2):
        raise IllegalMove(Foul.UNREADABLE)
    return int(word)
