"""The ladder: its opponents in order, and the table at which each is met."""

from typing import NamedTuple

from bot.engine.decks import DeckName
from bot.players.levels import Level, Style


class Rung(NamedTuple):
    """One opponent of the ladder. It is always met by the classic rules."""

    name: str
    style: Style
    level: Level  # the nearest to its style, and that of the plain computers beside it
    computers: int = 1  # with itself
    deck: DeckName = "standard"


# By number, which is stored: a new rung goes last.
RUNGS = {
    1: Rung("Boopbot", "gentle", "easy"),
    2: Rung("Zapbot", "hasty", "easy"),
    3: Rung("Cachebot", "hoarder", "easy"),
    4: Rung("Fibbot", "bluffer", "normal"),
    5: Rung("Radarbot", "watchful", "normal", 2),
    6: Rung("Flipbot", "flipper", "normal", 3, "flip"),
    7: Rung("Crushbot", "crusher", "normal", 5, "no_mercy"),
    8: Rung("Apexbot", "hard", "hard", 5),
}
