"""What happened in a hand. Everything in an event is public except `secret`.

Events hold faces, and never the two sides of a card.
"""

from typing import Literal

from msgspec import Struct

from bot.engine.cards import Card, Cards, Colour

EventKind = Literal[
    "turned",  # `seat` dealt and turned up `card`
    "play",  # `card`, leaving `colour` to match
    "jump",  # the same, out of turn
    "colour",  # it was named in a move of its own
    "draw",  # `count` cards by choice, facing the top `card` and `colour`
    "take",  # `count` cards that were owed; with `colour`, by drawing until it
    "penalty",  # `count` cards for a bluff, a failed challenge or a forgotten UNO
    "advice",  # `count` cards for giving advice
    "pass",  # a playable drawn card was kept; with `card`, a run was ended on that card
    "skipped",
    "swap",  # `seat` now holds the cards of `other`, and the reverse
    "rotate",  # every hand moved one seat on, in the direction `count`
    "challenge",  # `seat` challenged the wild that `other` played on `card` and `colour`
    "uno",
    "catch",  # `seat` caught `other`
    "leave",  # their `count` cards went under the draw pile
    "reshuffle",  # `count` discards and cards set aside became the draw pile, for `seat` to draw from
    "flip",  # the piles turned over, uncovering `card` and its `colour`
    "discard_all",  # the `count` cards `shown` went under a Discard All
    "roulette",  # the `count` cards `shown` were drawn until `colour`
    "knocked_out",  # their `count` cards were set aside
    "out",  # under `play_on`, `seat` played its last card and takes place `count`, from 1
    "time",  # `seat` called time; "win" follows
    "win",
]
Verdict = Literal["held_playable", "held_colour", "no_playable", "no_colour", "held_number", "free"]
BLUFFS: frozenset[Verdict] = frozenset(("held_playable", "held_colour"))
_BIG = frozenset(
    ("challenge", "uno", "catch", "swap", "rotate", "flip", "roulette", "knocked_out", "out", "win")
)


class Event(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One thing that happened. It is saved as an array, so the fields keep their order."""

    kind: EventKind
    seat: int
    card: Card | None = None
    colour: Colour | None = None
    count: int = 0
    secret: Cards = ()  # for `seat` alone: the cards drawn, or the hand shown to a challenger
    other: int | None = None
    verdict: Verdict | None = None
    shown: Cards = ()

    @property
    def is_big(self) -> bool:
        """Whether people shout about it. A table gives them time to read it."""
        heavy_draw = self.kind == "take" and (self.count >= 4 or self.colour is not None)
        return heavy_draw or self.kind in _BIG
