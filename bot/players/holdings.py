"""What each other seat may hold in Flip and No Mercy, going by one seat's view.

In Flip a back leaves two cards that it could be, or four for a wild. In No Mercy cards are followed from hand
to hand: those that the seat drew and swapped away, those that a Roulette showed, and those that did not fit.
"""

from collections import Counter
from collections.abc import Iterable

from bot.engine.cards import Card
from bot.engine.events import Event
from bot.engine.view import View
from bot.players.cardsets import CardSet
from bot.players.decksets import DeckSets, side_down, side_up
from bot.players.history import GAINS, after_swap, remembered, sizes_before
from bot.players.seating import others


class Holding:
    """A hand in which each card is known only to be one of a set."""

    def __init__(self, could_be: Iterable[CardSet]) -> None:
        self._pools = [(pool, pool.bit_count(), held) for pool, held in Counter(could_be).items()]
        self.size = sum(held for _, _, held in self._pools)
        self._expected: dict[CardSet, float] = {0: 0}
        self._lacks: dict[CardSet, float] = {0: 1}

    @property
    def nearness(self) -> float:
        """How near it is to going out."""
        return 2 / self.size if self.size else 3

    def expected(self, cards: CardSet) -> float:
        """How many of the cards it holds, on average."""
        if cards not in self._expected:
            total = 0.0
            for pool, size, held in self._pools:
                if found := pool & cards:
                    total += held * found.bit_count() / size
            self._expected[cards] = total
        return self._expected[cards]

    def lacks(self, cards: CardSet) -> float:
        """The chance that it holds none of the cards."""
        if cards not in self._lacks:
            self._lacks[cards] = self._chance_of_none(cards)
        return self._lacks[cards]

    def _chance_of_none(self, cards: CardSet) -> float:
        chance = 1.0
        for pool, size, held in self._pools:
            if found := pool & cards:
                rest = size - found.bit_count()
                if rest < held:
                    return 0
                for taken in range(held):
                    chance *= (rest - taken) / (size - taken)
        return chance


def unseen_cards(view: View) -> CardSet:
    """Every card of a two-sided deck counts as unseen, as a face does not say which copy was seen."""
    up = side_up(view)
    return up.every if view.deck.two_sided else up.every & ~up.one_copy_each(view.discard + view.cards)


def other_hands(view: View, unseen: CardSet) -> dict[int, Holding]:
    if view.deck.two_sided:
        backs, missing = side_down(view).copies, _drew_for_want_of(view)
        return {
            seat: Holding(_narrowed(backs[back], ~missing.get(seat, 0)) for back in view.backs[seat])
            for seat in others(view)
        }
    hands = _followed(view)
    return {seat: Holding(_narrowed(card, unseen) for card in hands[seat]) for seat in others(view)}


def last_flip(view: View) -> Card | None:
    """The Flip card that lies at the bottom of the discard pile, and so comes up with the next one."""
    for event in reversed(remembered(view)):
        if event.kind == "reshuffle":
            break
        if event.kind in ("play", "jump") and event.card and view.deck.face(event.card).effect == "flip":
            return event.card
    return None


def _drew_for_want_of(view: View) -> dict[int, CardSet]:
    """For each seat whose last new cards came from a draw, the cards that it could have played instead."""
    up = side_up(view)
    missing: dict[int, CardSet] = {}
    for event in reversed(remembered(view)):
        if event.kind in ("flip", "swap"):
            break
        if event.kind == "draw":
            missing.setdefault(event.seat, up.fitting(event.card, event.colour))
        elif (event.kind == "pass" and not event.card) or event.kind in GAINS:
            missing.setdefault(event.seat, 0)
    return missing


def _followed(view: View) -> dict[int, list[CardSet]]:
    """What each card of each seat could be, after the remembered events."""
    up, events = side_up(view), remembered(view)
    hands = {seat: [up.every] * size for seat, size in sizes_before(view, events).items()}
    top: Card | None = None
    for event in events:
        kind, seat = event.kind, event.seat
        if kind in ("play", "jump") and event.card:
            top = event.card
            _remove(hands[seat], up.copies[top], up)
        elif kind == "discard_all" and event.shown:
            for card in event.shown:
                _remove(hands[seat], up.copies[card], up)
            hands[seat] = _without(hands[seat], up.colour[up.deck.face(event.shown[0]).colour or ""])
        elif kind in GAINS:
            hands[seat] = _after_gain(hands[seat], event, top, up)
        elif kind in ("swap", "rotate"):
            hands = after_swap(hands, event, event.count)
        elif kind in ("leave", "knocked_out"):
            del hands[seat]
    return hands


def _after_gain(hand: list[CardSet], event: Event, top: Card | None, up: DeckSets) -> list[CardSet]:
    new = [up.every] * event.count
    if event.kind == "draw":
        fits = up.fitting(event.card, event.colour)
        hand = _without(hand, fits)
        new = [up.every & ~fits] * (event.count - 1) + [fits] * (event.count > 0)
    elif event.kind == "take" and top:
        hand = _without(hand, up.answering("off", top, None))
    return hand + ([up.copies[card] for card in event.secret or event.shown] or new)


def _remove(hand: list[CardSet], copies: CardSet, up: DeckSets) -> None:
    """Take out the best known card that could have been the one played."""
    if possible := [card for card in hand if card & copies]:
        hand.remove(min(possible, key=int.bit_count))
    else:
        # The seat drew by choice, so nothing that was ruled out can be trusted.
        hand[:] = [up.every] * (len(hand) - 1)


def _without(hand: list[CardSet], cards: CardSet) -> list[CardSet]:
    rest = ~cards
    return [card & rest or card for card in hand]


def _narrowed(cards: CardSet, to: CardSet) -> CardSet:
    """Evidence that would leave nothing was a feint."""
    return cards & to or cards
