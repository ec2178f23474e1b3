"""Flip and No Mercy as their networks know them: sets of cards, with a bit for each place in `Deck.cards`.

A two-sided card has the same bit whichever side is up.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import get_args

from bot.engine.cards import Card, Colour
from bot.engine.decks import DECKS, Deck, Effect, Face
from bot.engine.legal import answers
from bot.engine.view import View
from bot.players.cardsets import CardSet


class DeckSets:
    """The cards of each kind, with one side of the deck up."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.copies = dict.fromkeys(deck.faces, 0)
        for place, face in enumerate(deck.ups(deck.cards)):
            self.copies[face] |= 1 << place
        self.every = self._those(lambda face: True)
        self.wilds = self._those(lambda face: face.wild)
        self.colour = {colour: self._every_copy(deck.of_colour[colour]) for colour in deck.colours}
        self.effect = {effect: self._with_effect(effect) for effect in get_args(Effect)}
        self.sevens_and_zeros = self._those(lambda face: face.symbol in ("0", "7"))
        self.draw_cards = self._those(lambda face: face.draws)
        self.six_or_more = self._those(lambda face: face.draws >= 6)
        self._sets: dict[frozenset[Card], CardSet] = {}

    def fitting(self, top: Card | None, colour: Colour | None) -> CardSet:
        """The cards that may follow. While the colour is not known, only a wild is sure to."""
        return self._cached(self.deck.playable[top][colour]) if top and colour else self.wilds

    def answering(self, stacking: str, top: Card, colour: Colour | None) -> CardSet:
        """The cards that may be stacked on `top`."""
        return self._cached(answers(self.deck, stacking, top, colour))

    def one_copy_each(self, faces: Iterable[Card]) -> CardSet:
        cards = 0
        for face in faces:
            free = self.copies[face] & ~cards
            cards |= free & -free
        return cards

    def _cached(self, faces: frozenset[Card]) -> CardSet:
        if faces not in self._sets:
            self._sets[faces] = self._every_copy(faces)
        return self._sets[faces]

    def _every_copy(self, faces: Iterable[Card]) -> CardSet:
        return sum(self.copies.get(face, 0) for face in faces)

    def _with_effect(self, effect: Effect) -> CardSet:
        return self._those(lambda face: face.effect == effect)

    def _those(self, wanted: Callable[[Face], object]) -> CardSet:
        return self._every_copy(self.deck.those(wanted))


_sets_of = cache(DeckSets)


def side_up(view: View) -> DeckSets:
    return _sets_of(view.deck)


def side_down(view: View) -> DeckSets:
    """Only for a deck with two sides."""
    return _sets_of(DECKS[view.rules.deck]["dark" if view.side == "light" else "light"])
