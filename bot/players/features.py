"""A move with the standard deck, and the position that it leads to, as the numbers that the network reads.

The weights fit these numbers in this order, and training/arena/describe.h computes the same ones.
Colours are listed by their role, so what is learned about red holds for blue.
"""

import math

from bot.engine.cards import Card, Cards, Colour
from bot.engine.moves import Move
from bot.engine.view import View
from bot.players.cardsets import (
    ACTIONS,
    COLOUR,
    COLOURS,
    DRAW_TWO,
    EVERY,
    FACE,
    FITS,
    REVERSE,
    SAME_SYMBOL,
    SKIP,
    SUIT_OF,
    SUITS,
    SYMBOL,
    WILD,
    WILD_CARDS,
    WILD_FOUR,
    WILD_SUIT,
    WITH_SYMBOL,
    CardSet,
    exactly,
)
from bot.players.memory import guess_hands
from bot.players.seating import count, others, own_seat, partner

LARGEST = 3.0
_NUMBERS = EVERY & ~ACTIONS & ~WILD_CARDS


class StandardFeatures:
    """Describes the moves of one view."""

    def __init__(self, view: View) -> None:
        self.view, self.seat, self.partner = view, own_seat(view), partner(view)
        ring = others(view)
        self.next, self.second, self.previous = ring[0], [*ring, self.seat][1], ring[-1]
        self.duel = len(ring) == 1
        self.rivals = [seat for seat in ring if seat != self.partner]
        self.unseen = EVERY & ~exactly(view.discard + view.cards)
        self.guesses = guess_hands(view)
        self.next_guess = self.guesses[self.next]
        chances = {seat: list(zip(*self.guesses[seat].chances(self.unseen), strict=True)) for seat in ring}
        self.lacks = {seat: [math.prod([1 - p for p in suit]) for suit in chances[seat]] for seat in ring}
        self.share = [sum(suit) / len(suit) for suit in chances[self.next]]
        self.surely_lacks = [self.next_guess.lacks(suit, self.unseen) for suit in SUITS]
        self.colours = [self._colour(suit) for suit in range(len(COLOURS))]

    def table(self) -> list[float]:
        """The numbers that every move shares. They come first."""
        view, rules = self.view, self.view.rules
        size, target = count(view, self.next), rules.target
        best = max(view.scores[seat] for seat in self.rivals)
        return [
            _scaled(size, 6),
            self._nearness(self.next),
            size == 1,
            size == 2,
            0 if self.duel else self._nearness(self.previous),
            self._nearness(self.second),
            max(map(self._nearness, self.rivals)),
            self._nearness(self.partner),
            self.duel,
            4 / len(self.guesses) - 1,
            min(self.share[WILD_SUIT] * 5, LARGEST),
            self.lacks[self.next][WILD_SUIT],
            self.surely_lacks[WILD_SUIT],
            min(self._unseen_share(WILD_CARDS) * 10, LARGEST),
            self._unseen_share(ACTIONS) * 3,
            _scaled(self.next_guess.surprises, 1),
            _scaled(view.owed, 4),
            view.drawn is not None,
            view.draw_size / 60,
            0 if view.challengeable is None else self.guesses[view.challengeable].honest,
            rules.wild_four == "official",
            rules.wild_four == "free",
            rules.stacking != "off",
            rules.seven_zero,
            rules.draw_to_match,
            rules.forced_play,
            target > 0 and rules.mode == "elimination",
            target > 0,
            target and 50 / (50 + max(0, target - view.scores[self.seat])),
            target and 50 / (50 + max(0, target - best)),
        ]

    def after(self, move: Move, rest: Cards) -> list[float]:
        """The numbers of one move, which leaves the seat `rest` before any draw or swap."""
        view = self.view
        top = move.card or view.top
        colour = move.colour or (COLOUR[move.card] if move.card else view.colour)
        assert colour is not None
        held = exactly(rest)
        row = self._move(move, top, colour, len(rest)) + self._rest(rest, held, top, colour)

        def length(suit: int) -> tuple[bool, int, int]:
            cards = held & SUITS[suit]
            return COLOURS[suit] == colour, cards.bit_count(), (cards & ACTIONS).bit_count()

        for suit in sorted(range(len(COLOURS)), key=length, reverse=True):
            cards = held & SUITS[suit]
            row += (_size(cards & _NUMBERS, 2), _size(cards & ACTIONS, 1), cards != 0, *self.colours[suit])
        return row

    def _move(self, move: Move, top: Card, colour: Colour, size: int) -> list[float]:
        view, card, suit = self.view, move.card, COLOURS.index(colour)
        symbol = SYMBOL[card] if card else None
        giver = self.previous if view.rules.seven_zero and symbol == "0" and size else move.target
        skips = symbol in (SKIP, DRAW_TWO) or card == WILD_FOUR or (symbol == REVERSE and self.duel)
        actor = self.second if skips else self.previous if symbol == REVERSE else self.next
        close = (seat for seat in self.rivals if count(view, seat) <= 2)
        return [
            symbol == SKIP,
            symbol == REVERSE,
            symbol == DRAW_TWO,
            card == WILD,
            card == WILD_FOUR,
            move.kind == "draw",
            move.kind == "pass",
            move.kind == "challenge",
            card == WILD_FOUR and view.bluff,
            colour != view.colour,
            view.deck.face(card).points / 20 if card else 0,
            giver is not None,
            self._nearness(giver),
            0 if giver is None else _scaled(size, 4) - _scaled(count(view, giver), 4),
            giver is not None and giver == self.partner,
            giver == self.next,
            actor == self.seat,
            self._nearness(actor),
            0 if actor == self.seat else self.lacks[actor][suit],
            0 if self.partner is None else self.lacks[self.partner][suit],
            min(sum((1 - self.lacks[seat][suit]) * self._nearness(seat) for seat in close), LARGEST),
            self.next_guess.lacks(FITS[top, colour] & ~WILD_CARDS, self.unseen),
        ]

    def _rest(self, rest: Cards, held: CardSet, top: Card, colour: Colour) -> list[float]:
        size, numbers = len(rest), (held & _NUMBERS).bit_count()
        in_colour, fits = SUITS[COLOURS.index(colour)], FITS[top, colour]
        switches = SAME_SYMBOL[top] & ~in_colour
        symbols = bridges = 0
        for card in set(rest):
            symbols |= SAME_SYMBOL[card]
            if held & SAME_SYMBOL[card] & ~FACE[card]:
                bridges |= held & FACE[card]
        run, fits_later = _run(rest, fits)
        stuck, fours = held & ~run & ~FACE[WILD_FOUR], held & FACE[WILD_FOUR]
        return [
            _scaled(size, 6),
            *(size == few for few in range(4)),
            _size(held & FACE[WILD], 1),
            _size(fours, 1),
            held & WILD_CARDS != 0,
            *(_size(held & WITH_SYMBOL[symbol], 2) for symbol in (SKIP, REVERSE, DRAW_TWO)),
            _scaled(self.view.deck.points(rest), 100),
            _size(held & switches, 1),
            _size(bridges, 3),
            _size(bridges & in_colour, 2),
            _size(held & (WITH_SYMBOL["0"] | WITH_SYMBOL["7"]), 2),
            self._unseen_share(symbols) * 2,
            _size(self.unseen & switches, 4),
            held & fits & ~WILD_CARDS != 0,
            _size(held & run, 2),
            not stuck or (stuck.bit_count() == 1 and bool(fours or stuck & fits_later)),
            _scaled(numbers, 5),
            numbers == 0,
            numbers == 1,
        ]

    def _colour(self, suit: int) -> list[float]:
        return [
            min(self._unseen_share(SUITS[suit]) * 8 - 2, LARGEST),
            self.share[suit] * 4 - 1,
            self.lacks[self.next][suit] * 2 - 1,
            self.surely_lacks[suit] * 2 - 1,
            self.next_guess.named == COLOURS[suit],
            0 if self.duel else self.lacks[self.previous][suit] * 2 - 1,
        ]

    def _nearness(self, seat: int | None) -> float:
        """How near another seat is to going out."""
        return 0 if seat is None or seat == self.seat else 2 / count(self.view, seat)

    def _unseen_share(self, cards: CardSet) -> float:
        return (self.unseen & cards).bit_count() / self.unseen.bit_count()


def _run(cards: Cards, fits: CardSet) -> tuple[CardSet, CardSet]:
    """The action cards that can be played one on another, starting on `fits`, and what fits after them."""
    run, waiting = 0, {card for card in cards if FACE[card] & ACTIONS}
    while found := {card for card in waiting if FACE[card] & fits}:
        waiting -= found
        for card in found:
            run |= FACE[card]
            fits |= SUITS[SUIT_OF[card]] | SAME_SYMBOL[card] | WILD_CARDS
    return run, fits


def _scaled(number: int, unit: int) -> float:
    return min(number / unit, LARGEST)


def _size(cards: CardSet, unit: int) -> float:
    return min(cards.bit_count() / unit, LARGEST)
