"""Each deck in a player's words: what sets it apart, and what its cards do."""

from typing import NamedTuple

from bot.engine.decks import DeckName, Side
from bot.i18n import N_

Wording = dict[str, tuple[str, str]]  # each value's name, and what it means in a line


class DeckWords(NamedTuple):
    """All that is said of one deck."""

    name: str
    line: str
    effects: dict[Side, dict[str, str]]  # by the cards that picture each, with spaces between
    points: str
    challenge: str = ""
    in_lobby: str = ""  # what it does to the table's options
    own_rules: tuple[str, ...] = ()
    choices: dict[str, Wording] = {}  # noqa: RUF012 (where the usual wording names cards that it lacks)


SIDES = {"light": ("☀️", N_("**Light side**")), "dark": ("🌙", N_("**Dark side**"))}
_SKIP = N_("**Skip:** the next player loses the turn.")
_REVERSE = N_("**Reverse:** play changes direction. With two players it also skips.")
_WILD = N_("**Wild:** you name the colour.")
_FLIP = N_("**Flip:** every card turns over, and the bottom discard becomes the top card.")
_SKIP_EVERYONE = N_("**Skip Everyone:** you play again.")

DECK_WORDS: dict[DeckName, DeckWords] = {
    "standard": DeckWords(
        N_("Standard deck"),
        N_("The 108 cards that everyone knows."),
        {
            "light": {
                "RS": _SKIP,
                "GR": _REVERSE,
                "BD": N_("**Draw Two:** the next player draws 2 and loses the turn."),
                "W": _WILD,
                "W4": N_("**Wild +4:** you name the colour, and the next player draws 4 and loses the turn."),
            }
        },
        N_("Numbers are worth their face, Skip, Reverse and Draw Two 20, and wilds 50."),
        N_(
            "Facing a +4, you may **Challenge**. "
            "A bluffer draws the 4 instead of you; if it was honest, you draw 6."
        ),
    ),
    "flip": DeckWords(
        N_("Flip deck"),
        N_("Every card has a light side and a harsher dark one."),
        {
            "light": {
                "YF": _FLIP,
                "RS": _SKIP,
                "GR": _REVERSE,
                "BD1": N_("**Draw One:** the next player draws 1 and loses the turn."),
                "W": _WILD,
                "W2": N_("**Wild +2:** you name the colour, and the next player draws 2 and loses the turn."),
            },
            "dark": {
                "VF": _FLIP,
                "PE": _SKIP_EVERYONE,
                "OR": _REVERSE,
                "TD5": N_("**Draw Five:** the next player draws 5 and loses the turn."),
                "W": _WILD,
                "WC": N_(
                    "**Wild Draw Colour:** you name the colour, "
                    "and the next player draws until it comes and loses the turn."
                ),
            },
        },
        N_(
            "Only the side that is up scores: numbers their face, Draw One 10, Skip Everyone 30, "
            "and the other coloured cards 20. A Wild is worth 40, a Wild +2 is worth 50, "
            "and a Wild Draw Colour 60."
        ),
        N_(
            "Facing a Wild +2 or a Wild Draw Colour, you may **Challenge**. "
            "A bluffer draws instead of you; if it was honest, you draw 2 more."
        ),
        N_("Every card has a light side and a harsher dark one."),
        own_rules=(N_("**Backs** shows the other side of everyone’s cards but your own."),),
        choices={
            "wild_four": {
                "official": (
                    N_("With challenges"),
                    N_("A wild draw card is honest only if you hold no card of the current colour."),
                ),
                "free": (N_("No challenges"), N_("Play a wild draw card whenever you like.")),
            },
            "stacking": {
                "off": (N_("No stacking"), N_("Cards owed cannot be passed on.")),
                "same": (
                    N_("Stack the same card"),
                    N_("Answer +1, +2 or +5 with the same. The next player owes the sum."),
                ),
                "any": (
                    N_("Stack +1 and +2"),
                    N_("Also answer a +1 with a Wild +2, and that with a +1 of its colour."),
                ),
            },
        },
    ),
    "no_mercy": DeckWords(
        N_("No Mercy deck"),
        N_("Draws of up to 10 that stack, and you are out at 25 cards. For 2 to 6."),
        {
            "light": {
                "RS": _SKIP,
                "YE": _SKIP_EVERYONE,
                "GR": _REVERSE,
                "BA": N_("**Discard All:** all your cards of its colour go with it."),
                "R7": N_("**7:** you swap hands with someone."),
                "Y0": N_("**0:** every hand moves one seat on."),
                "BD GD4 W6 W10": N_(
                    "**+2, +4, +6 and +10:** the next player answers, or draws and loses the turn."
                ),
                "WR4": N_(
                    "**Wild Reverse +4:** play changes direction, and then the next player owes 4. "
                    "With two players, that is you."
                ),
                "WX": N_(
                    "**Colour Roulette:** the next player names a colour, draws until it comes, "
                    "and loses the turn."
                ),
            }
        },
        N_(
            "Numbers are worth their face, the other coloured cards 20, wilds 50, "
            "and a player knocked out 250."
        ),
        in_lobby=N_(
            "At most 6, each for themselves. Stacking, 7-0 and draw to match are always on, "
            "and there is no challenge."
        ),
        own_rules=(
            N_(
                "Answer a draw card with one of the same amount or more, in any colour, and the sum moves on."
            ),
            N_("At 25 cards you are out of the hand. The last player left in it wins it."),
        ),
    ),
}
