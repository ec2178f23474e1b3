"""Which of a hand's events people shout about. The screens give these a headline, and computers pause."""

from collections.abc import Sequence
from typing import Literal

from bot.engine.decks import Deck
from bot.engine.events import Event, EventKind

Kind = Literal["hit", "challenge", "uno", "catch", "swap", "flip", "knock_out", "out", "win"]

_ALWAYS: dict[EventKind, Kind] = {
    "challenge": "challenge",
    "uno": "uno",
    "catch": "catch",
    "swap": "swap",
    "rotate": "swap",
    "flip": "flip",
    "knocked_out": "knock_out",
    "out": "out",
    "win": "win",
}
_MOVES = ("play", "jump", "draw", "pass", "challenge")
_BIG_DRAW = 4


def kind_at(deck: Deck, events: Sequence[Event], index: int) -> Kind | None:
    """What that event is a highlight of. A hit is a draw of 4 or more, or one from a wild or a stack."""
    event = events[index]
    if event.kind not in ("take", "roulette"):
        return _ALWAYS.get(event.kind)
    if not event.count:
        return None
    if event.count >= _BIG_DRAW or event.colour:
        return "hit"
    played = (events[before] for before in reversed(range(index)) if events[before].kind in ("play", "jump"))
    face = next((deck.face(play.card) for play in played if play.card), None)
    return "hit" if face and (face.wild or event.count > face.draws) else None


def latest(deck: Deck, events: Sequence[Event], moves_since: int) -> list[int]:
    """The index of each highlight that at most so many moves have followed, newest first."""
    found, moves = [], 0
    for index in reversed(range(len(events))):
        if kind_at(deck, events, index):
            found.append(index)
        moves += events[index].kind in _MOVES
        if moves > moves_since:
            return [*found, index - 1] if called_ahead(events, index) else found
    return found


def just_happened(deck: Deck, events: Sequence[Event]) -> bool:
    """True if the last move, or a call or a catch since, was a highlight."""
    return bool(latest(deck, events, 0))


def called_ahead(events: Sequence[Event], index: int) -> bool:
    """True if that event is a play whose player called UNO just before it."""
    play = events[index]
    return play.kind == "play" and index > 0 and events[index - 1] == Event("uno", play.seat)
