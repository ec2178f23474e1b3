"""Two fixed opponents to measure against. They draw only when they must, and never bluff or challenge."""

from random import Random

from bot.engine.cards import Card, Colour
from bot.engine.moves import Move
from bot.engine.view import View


def random(view: View, rng: Random) -> Move:
    """Any playable card, any colour."""
    cards = _playable(view)
    return _move(view, rng.choice(cards) if cards else None, rng.choice(view.deck.colours), rng)


def rule(view: View, rng: Random) -> Move:
    """RLCard's rule agent: a coloured card, else a Wild on any colour, else a +4 on its commonest."""
    cards, deck = _playable(view), view.deck
    if coloured := [card for card in cards if card not in deck.wilds]:
        return _move(view, rng.choice(coloured), None, rng)
    plain = next((card for card in cards if deck.face(card).effect == "wild"), None)
    if plain or not cards:
        return _move(view, plain, rng.choice(deck.colours), rng)
    held = [deck.face(card).colour for card in view.cards]
    return _move(view, cards[0], max(rng.sample(deck.colours, len(deck.colours)), key=held.count), rng)


def _playable(view: View) -> list[Card]:
    """The cards that can be played without a bluff."""
    return list(dict.fromkeys(move.card for move in view.legal if move.card and not view.bluffs(move)))


def _move(view: View, card: Card | None, colour: Colour | None, rng: Random) -> Move:
    """A legal move with that card, or with none: a draw, a pass or naming the colour."""
    fitting = (move for move in view.legal if move.card == card and move.colour in (None, colour))
    return rng.choice([move for move in fitting if move.kind != "challenge"])
