"""The options of a match. Every combination works."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.engine.decks import DECKS, Deck, DeckName

MIN_PLAYERS, MAX_PLAYERS = 2, 10
MIN_HAND_SIZE, MAX_HAND_SIZE = 3, 10
MAX_TARGET = 5000

Mode = Literal["classic", "pairs", "elimination"]
Honesty = Literal["traditional", "official", "free"]


class Rules(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """The mode, the target, the house rules and the deck. A saved match omits those at their default."""

    mode: Mode = "classic"
    target: Annotated[int, Meta(ge=0, le=MAX_TARGET)] = 500  # 0 is a single hand
    wild_four: Honesty = "traditional"
    stacking: Literal["off", "same", "any"] = "off"
    seven_zero: bool = False
    jump_in: bool = False
    draw_to_match: bool = False
    forced_play: bool = False
    uno_call: Literal["caught", "automatic", "off"] = "caught"
    deck: DeckName = "standard"
    multiples: bool = False
    play_on: bool = False  # as chosen; `plays_for_places` says whether it applies
    hand_size: Annotated[int, Meta(ge=MIN_HAND_SIZE, le=MAX_HAND_SIZE)] = 7

    @property
    def cards(self) -> Deck:
        """The deck as it is dealt."""
        return DECKS[self.deck]["light"]

    @property
    def moves_hands(self) -> bool:
        """Whether a 7 swaps and a 0 rotates, by the house rule or by the deck's own."""
        return self.seven_zero or self.cards.moves_hands

    @property
    def plays_for_places(self) -> bool:
        """Whether `play_on` is chosen and applies: only to a single classic hand, and not in every deck."""
        single_hand = self.mode == "classic" and self.target == 0
        return self.play_on and single_hand and "play_on" not in self.cards.ignores

    @property
    def honesty(self) -> Honesty:
        """What `wild_four` means with this deck."""
        deck = self.cards
        if not deck.bluffable:
            return "free"
        return "official" if deck.judges_by_colour and self.wild_four == "traditional" else self.wild_four

    def seats(self, players: int) -> bool:
        """Whether a hand can be dealt to this many players."""
        if self.mode == "pairs" and (players < 4 or players % 2):
            return False
        return self.mode in self.cards.modes and MIN_PLAYERS <= players <= self.cards.max_players

    def seating(self) -> str:
        """What `seats` asks for, in the command line's words."""
        if self.mode not in self.cards.modes:
            return f"{self.deck} is not played in {self.mode} mode"
        if self.mode == "pairs":
            return "pairs takes 4, 6, 8 or 10 players"
        return f"the {self.deck} deck takes {MIN_PLAYERS} to {self.cards.max_players} players"

    def partner(self, seat: int, players: int) -> int | None:
        return (seat + players // 2) % players if self.mode == "pairs" else None
