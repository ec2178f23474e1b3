"""The draw for dealer, the deal, and the effect of the card turned up."""

from msgspec.structs import replace

from bot.engine.cards import Card, Shuffle
from bot.engine.decks import Deck
from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.piles import give, turned_over
from bot.engine.rules import Rules


def draw_for_dealer(players: int, shuffle: Shuffle, deck: Deck) -> tuple[int, list[dict[int, Card]]]:
    """The first dealer, and the face that each seat drew in each round."""
    rounds = []
    tied = list(range(players))
    while len(tied) > 1:
        pile = list(deck.cards)
        shuffle(pile)
        rounds.append(dict(zip(tied, map(deck.up, pile), strict=False)))
        faces = {seat: deck.face(card) for seat, card in rounds[-1].items()}
        worth = {seat: face.points if face.effect == "number" else 0 for seat, face in faces.items()}
        tied = [seat for seat in tied if worth[seat] == max(worth.values())]
    return tied[0], rounds


def lay_out(rules: Rules, scores: tuple[int, ...], dealer: int, shuffle: Shuffle) -> Hand:
    """The cards as dealt, with the dealer on turn. `turn_up` starts the play."""
    pile = list(rules.cards.cards)
    shuffle(pile)
    size = rules.hand_size
    dealt = size * len(scores)
    cards = tuple(tuple(pile[start : start + size]) for start in range(0, dealt, size))
    return Hand(rules, scores, cards, tuple(pile[dealt + 1 :]), (pile[dealt],), None, dealer)


def may_start(deck: Deck, card: Card) -> bool:
    """Whether play can start on this card. If not, the next one is turned up."""
    face = deck.face(card)
    return face.effect == "number" if deck.starts_on_number else not face.bluffable


def turn_up(hand: Hand, shuffle: Shuffle) -> tuple[Hand, list[Event]]:
    """Let the turned card take effect. It or some card of the draw pile must be one that `may_start`."""
    dealer, deck = hand.turn, hand.deck
    while not may_start(deck, hand.top):
        if deck.starts_on_number:
            hand = replace(hand, draw=hand.draw[1:], discard=(*hand.discard, hand.draw[0]))
        else:
            hand = replace(hand, draw=(*hand.draw[1:], hand.top), discard=(*hand.discard[:-1], hand.draw[0]))
    face, first = deck.face(hand.top), hand.after(dealer)
    events = [Event("turned", dealer, deck.up(hand.top))]
    if face.effect == "flip":
        return replace(turned_over(hand, dealer, events), turn=first), events
    hand = replace(hand, colour=face.colour)
    if face.effect == "reverse":
        return replace(hand, direction=-1), events
    if face.effect == "skip":
        events.append(Event("skipped", first))
    elif face.effect == "draw":
        hand = give(hand, Event("take", first, count=face.draws), shuffle, events)
    else:
        return replace(hand, turn=first), events
    return replace(hand, turn=hand.after(first)), events


def deal(rules: Rules, scores: tuple[int, ...], dealer: int, shuffle: Shuffle) -> tuple[Hand, list[Event]]:
    """A new hand, ready for its first move, and what the turned card did."""
    return turn_up(lay_out(rules, scores, dealer, shuffle), shuffle)
