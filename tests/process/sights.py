"""The state of a hand as a message shows it, and as the saved cards say that it should."""

import re
from typing import NamedTuple

from bot.engine.scoring import outcome
from tests.process.recount import faces_up
from tests.wire.cards import BY_NAME, cards
from tests.wire.players import DRAW, is_hand

SEAT_AT_TABLE = re.compile(r"(>|🃏|🔥|👉) \*\*(\d+)(?:/25)?\*\* ")
TOP = re.compile(rb'"Top card: ([^"(]+?)(?: \(|")')


class HandSight(NamedTuple):
    cards: tuple | None  # None while the buttons are not all of them
    on_turn: bool | None  # None while its move waits for a call or a catch
    called: bool


class TableSight(NamedTuple):
    counts: tuple
    turn: int | None
    top: str | None  # None while the cards have no pictures


def shown_by(message):
    if is_hand(message):
        whole = (
            bool(cards(message))
            and "Your cards:" not in message.text
            and any(DRAW.fullmatch(label) for label in message.labels)
        )
        on_turn = None if "Your move is in" in message.text else "Your turn" in message.text
        called = "UNO called." in message.text or "your call does not count yet" in message.text
        return HandSight(tuple(sorted(cards(message))) if whole else None, on_turn, called)
    if not message.ephemeral and (seats := SEAT_AT_TABLE.findall(message.text)):
        turn = next((seat for seat, (marker, _) in enumerate(seats) if marker == "👉"), None)
        top = TOP.search(bytes(message.encoded_components))
        return TableSight(tuple(int(count) for _, count in seats), turn, top and BY_NAME[top[1].decode()])
    return None


def sights_of(hand):
    """Every way in which that state of the engine may be shown."""
    counts = {seat: len(held) for seat, held in enumerate(hand.cards) if held is not None}
    turn = list(counts).index(hand.turn) if hand.winner is None else None
    # Those whom the hand has eliminated lose their line at the table.
    out = outcome(hand).eliminated if hand.rules.target else ()
    listed = tuple(count for seat, count in counts.items() if seat not in out)
    sights = {TableSight(listed, turn, top) for top in (None, *faces_up(hand, [hand.top]))}
    for seat in counts:
        for buttons in (None, tuple(sorted(faces_up(hand, hand.cards[seat])))):
            for on_turn in (None, seat == hand.turn):
                sights |= {HandSight(buttons, on_turn, called) for called in (False, hand.called)}
    return sights
