"""No Mercy: 168 cards, with heavier draws that stack, and a knock-out at 25 cards."""

from bot.engine.cards import Card
from bot.engine.decks.deck import Deck, Face, in_each, numbers

_COLOURS = ("R", "Y", "G", "B")
_FACES = {
    **in_each(
        _COLOURS,
        *numbers("0123456789"),
        ("S", 20, "skip", 0),
        ("E", 20, "skip_everyone", 0),
        ("R", 20, "reverse", 0),
        ("D", 20, "draw", 2),
        ("D4", 20, "draw", 4),
        ("A", 20, "discard_all", 0),
    ),
    "WR4": Face(None, None, 50, "reverse_draw", draws=4),
    "W6": Face(None, None, 50, "draw", draws=6),
    "W10": Face(None, None, 50, "draw", draws=10),
    "WX": Face(None, None, 50, "roulette"),
}


def _copies(card: Card, face: Face) -> int:
    if face.wild:
        return 8 if card in ("WR4", "WX") else 4
    return 3 if face.symbol in ("S", "R", "D", "A") else 2


NO_MERCY = Deck(
    _COLOURS,
    _FACES,
    tuple(card for card, face in _FACES.items() for _ in range(_copies(card, face))),
    max_players=6,
    modes=("classic",),
    ignores=("wild_four", "stacking", "seven_zero", "draw_to_match", "play_on"),
    target=1000,
    credit_cap=250,
    knock_out=25,
    knock_out_points=250,
    starts_on_number=True,
    stacks_by_amount=True,
    moves_hands=True,
    plays_drawn=True,
    last_card_draws=False,
)
