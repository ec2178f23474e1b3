"""The options of a match. Every combination works."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.engine.decks import STANDARD, Deck

MIN_PLAYERS, MAX_PLAYERS = 2, 10
MAX_TARGET = 5000

Mode = Literal["classic", "pairs", "elimination"]


class Rules(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    mode: Mode = "classic"
    target: Annotated[int, Meta(ge=0, le=MAX_TARGET)] = 500  # 0 is a single hand
    wild_four: Literal["traditional", "official", "free"] = "traditional"
    stacking: Literal["off", "same", "any"] = "off"
    seven_zero: bool = False
    jump_in: bool = False
    draw_to_match: bool = False
    forced_play: bool = False
    uno_call: Literal["caught", "automatic", "off"] = "caught"

    @property
    def cards(self) -> Deck:
        return STANDARD

    def seats(self, players: int) -> bool:
        """Whether a hand can be dealt to this many players."""
        if self.mode == "pairs" and (players < 4 or players % 2):
            return False
        return MIN_PLAYERS <= players <= MAX_PLAYERS

    def partner(self, seat: int, players: int) -> int | None:
        return (seat + players // 2) % players if self.mode == "pairs" else None
