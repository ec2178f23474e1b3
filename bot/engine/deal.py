"""The draw for dealer, the deal, and the effect of the card turned up."""

from msgspec.structs import replace

from bot.engine.cards import Card, Shuffle
from bot.engine.decks import STANDARD, Deck
from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.piles import give
from bot.engine.rules import Rules

HAND_SIZE = 7


def draw_for_dealer(
    players: int, shuffle: Shuffle, deck: Deck = STANDARD
) -> tuple[int, list[dict[int, Card]]]:
    """The first dealer, and the card that each seat drew in each round."""
    rounds = []
    tied = list(range(players))
    while len(tied) > 1:
        pile = list(deck.cards)
        shuffle(pile)
        rounds.append(dict(zip(tied, pile, strict=False)))
        faces = {seat: deck.face(card) for seat, card in rounds[-1].items()}
        worth = {seat: face.points if face.effect == "number" else 0 for seat, face in faces.items()}
        tied = [seat for seat in tied if worth[seat] == max(worth.values())]
    return tied[0], rounds


def lay_out(rules: Rules, scores: tuple[int, ...], dealer: int, shuffle: Shuffle) -> Hand:
    """The cards as dealt, with the dealer on turn. `turn_up` starts the play."""
    pile = list(rules.cards.cards)
    shuffle(pile)
    dealt = HAND_SIZE * len(scores)
    cards = tuple(tuple(pile[start : start + HAND_SIZE]) for start in range(0, dealt, HAND_SIZE))
    return Hand(rules, scores, cards, tuple(pile[dealt + 1 :]), (pile[dealt],), None, dealer)


def turn_up(hand: Hand, shuffle: Shuffle) -> tuple[Hand, list[Event]]:
    """Let the turned card take effect. If it is a +4, the draw pile must hold some other card."""
    dealer = hand.turn
    while hand.top in hand.deck.bluffable:
        hand = replace(hand, draw=(*hand.draw[1:], hand.top), discard=(*hand.discard[:-1], hand.draw[0]))
    face, first = hand.deck.face(hand.top), hand.after(dealer)
    events = [Event("turned", dealer, hand.top)]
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
    return turn_up(lay_out(rules, scores, dealer, shuffle), shuffle)
