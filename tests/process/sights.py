"""The state of a hand as a message shows it, and as the saved cards say that it should."""

import re
from typing import NamedTuple

from bot.engine.scoring import outcome
from tests.wire.players import cards, is_hand

COUNT_IN_HAND = re.compile(r"\xa0\*\*(\d+)\*\*")
SEAT_AT_TABLE = re.compile(r"(>|🃏|👉) `\s*(\d+)` ")
TOP = re.compile(rb'"Top card: ([^"(]+?)(?: \(|")')
COLOURS = {"R": "Red", "Y": "Yellow", "G": "Green", "B": "Blue"}
SYMBOLS = {"S": "Skip", "R": "Reverse", "D": "Draw Two"}


class HandSight(NamedTuple):
    counts: tuple  # in the order of play, from the holder on
    cards: tuple | None  # None while the buttons are for something else
    called: bool


class TableSight(NamedTuple):
    counts: tuple
    turn: int | None
    top: str | None  # None while the cards have no pictures


def shown_by(message):
    if is_hand(message):
        counts = tuple(map(int, COUNT_IN_HAND.findall(message.text)))
        held = tuple(sorted(cards(message)))
        called = "UNO called." in message.text or "your call does not count yet" in message.text
        return HandSight(counts, held if len(held) == counts[0] else None, called)
    if not message.ephemeral and (seats := SEAT_AT_TABLE.findall(message.text)):
        turn = next((seat for seat, (marker, _) in enumerate(seats) if marker == "👉"), None)
        top = TOP.search(bytes(message.encoded_components))
        return TableSight(tuple(int(count) for _, count in seats), turn, top and top[1].decode())
    return None


def sights_of(hand):
    """Every way in which that state of the engine may be shown."""
    if None in hand.cards:
        return set()  # here only one of two ever leaves, and that ends the match
    counts = [len(held) for held in hand.cards]
    turn = hand.turn if hand.winner is None else None
    # Those whom the hand has eliminated lose their line at the table.
    out = () if hand.winner is None else outcome(hand).eliminated
    listed = tuple(count for seat, count in enumerate(counts) if seat not in out)
    sights = {TableSight(listed, turn, top) for top in (None, _name(hand.top))}
    for seat, held in enumerate(hand.cards):
        order = tuple(counts[(seat + step * hand.direction) % len(counts)] for step in range(len(counts)))
        for buttons in (None, tuple(sorted(held))):
            sights |= {HandSight(order, buttons, called) for called in (False, hand.called)}
    return sights


def _name(card):
    wilds = {"W": "Wild", "W4": "Wild +4"}
    return wilds.get(card) or f"{COLOURS[card[0]]} {SYMBOLS.get(card[1], card[1])}"
