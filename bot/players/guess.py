"""What one seat's cards of the standard deck are likely to be, going by what it did with them."""

import math

from bot.engine.cards import Card, Cards, Colour
from bot.players.cardsets import COLOUR, COLOURS, EVERY, FACE, FITS, SUIT_OF, SUITS, WILD_SUIT, CardSet

Chances = list[float]  # for each suit

_PRIOR: Chances = [suit.bit_count() / EVERY.bit_count() for suit in SUITS]
# A move says little about any one card of a longer hand, and the work would grow with it.
_WEIGHED = 15


class HandGuess:
    """An estimate of one seat's cards, oldest first, in two forms. Each `saw_` method takes in one event.

    `could_be` rules out what a draw showed to be missing, until a play proves that the draw was by choice.
    `suits` weighs every move as evidence, and so also knows that a colour just played is now scarcer.
    """

    def __init__(self, size: int) -> None:
        self.could_be: list[CardSet] = [EVERY] * size
        self.suits: list[Chances] = [_PRIOR] * size
        self.named: Colour | None = None
        self.surprises = 0  # times that the seat turned out to have held back a playable card
        self.honest = 0.0  # the chance that it lacked the colour on which it played its last wild

    def saw_take(self, count: int) -> None:
        self.could_be += [EVERY] * count
        self.suits += [_PRIOR] * count

    def saw_draw(self, top: Card, colour: Colour, count: int) -> None:
        self._weigh_all(colour, 0.03, 0.3)
        self.suits += [_weighed(_PRIOR, colour, 0, 0)] * count
        misfits = ~FITS[top, colour]
        self.could_be = [cards & misfits or cards for cards in self.could_be + [EVERY] * count]
        if self.named == colour:
            self.named = None

    def saw_keep(self, top: Card, colour: Colour) -> None:
        """The seat passed, so the card that it just drew is playable."""
        self.could_be[-1:] = [FITS[top, colour]]
        self.suits[-1:] = [_weighed(_PRIOR, colour, 20, 150)]
        self.surprises += 1

    def saw_cards(self, cards: Cards) -> None:
        """The newest cards are known to be these."""
        start = max(0, len(self.suits) - len(cards))
        self.could_be[start:] = [FACE[card] for card in cards]
        self.suits[start:] = [[1.0 if suit & FACE[card] else 1e-6 for suit in SUITS] for card in cards]

    def saw_play(self, card: Card, named: Colour | None, facing: Colour, just_drawn: bool) -> None:
        if just_drawn:
            del self.could_be[-1:], self.suits[-1:]
        else:
            self.saw_lose(card)
        if COLOUR[card] is None:
            suit = COLOURS.index(facing)
            self.named, self.honest = named, math.prod(1 - chances[suit] for chances in self.suits)
        if not just_drawn:
            # The fewer cards it had to choose from, the likelier it was to choose this one.
            followed = min(0.85, 0.52 + 0.02 * len(self.suits))
            self._weigh_all(
                facing, 0.15 if COLOUR[card] is None else followed if COLOUR[card] == facing else 0.45, 1
            )

    def saw_lose(self, card: Card) -> None:
        """The card left the hand, in a way that says nothing about the others."""
        if not self.suits:
            return
        suit, face = SUIT_OF[card], FACE[card]
        oldest = next((place for place, cards in enumerate(self.could_be) if cards & face), None)
        if oldest is None:
            self.could_be = [cards | SUITS[suit] for cards in self.could_be]
            self.surprises += 1
        del self.could_be[oldest or 0]

        if len(self.suits) > _WEIGHED:
            del self.suits[0]
            return
        # Each place keeps its card, or gets the next one if the card that went lay at or before it.
        total, gone, left = sum(chances[suit] for chances in self.suits), 0.0, []
        for here, there in zip(self.suits, self.suits[1:], strict=False):
            gone += here[suit] / total
            left.append(
                here if here is there else [a + gone * (b - a) for a, b in zip(here, there, strict=True)]
            )
        self.suits = left

    def chances(self, unseen: CardSet) -> list[Chances]:
        """For each card, the chance of each suit, given what has not been seen elsewhere."""
        supply = [(unseen & suit).bit_count() / prior for suit, prior in zip(SUITS, _PRIOR, strict=True)]
        return [_normalised([a * b for a, b in zip(chances, supply, strict=True)]) for chances in self.suits]

    def lacks(self, cards: CardSet, unseen: CardSet) -> float:
        """The chance that the seat holds none of the cards, by `could_be` alone."""
        chance = 1.0
        for each in self.could_be:
            if possible := each & unseen:
                chance *= 1 - (possible & cards).bit_count() / possible.bit_count()
        return chance

    def _weigh_all(self, colour: Colour, factor: float, wild_factor: float) -> None:
        if len(self.suits) <= _WEIGHED:
            self.suits = [_weighed(chances, colour, factor, wild_factor) for chances in self.suits]


def _weighed(chances: Chances, colour: Colour, factor: float, wild_factor: float) -> Chances:
    weights = chances.copy()
    weights[COLOURS.index(colour)] *= factor
    weights[WILD_SUIT] *= wild_factor
    red, yellow, green, blue, wild = weights
    # Nothing falls to zero, as any evidence may have been a feint.
    return _normalised([red + 1e-6, yellow + 1e-6, green + 1e-6, blue + 1e-6, wild + 1e-6])


def _normalised(weights: Chances) -> Chances:
    red, yellow, green, blue, wild = weights
    total = red + yellow + green + blue + wild
    return [red / total, yellow / total, green / total, blue / total, wild / total]
