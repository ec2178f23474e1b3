"""The guide's pages and the rules' menus, with every rule switched on."""

from functools import partial

from msgspec.structs import replace

from bot.engine.decks import DECKS
from bot.engine.rules import Rules
from bot.tables.options import SWITCHES, Options, with_deck
from bot.tables.public import PublicMatch
from bot.ui import rule_menus
from bot.ui.components import VIOLET, panel
from cogs.match import ids
from cogs.match.screens import guide

MATCH = 2**62


def largest(fmt):
    rules = Rules(mode="pairs", target=0, stacking="any", hand_size=10, **dict.fromkeys(SWITCHES, True))
    everything = Options(rules, timer=24 * 3600, minutes=120, closed=True, ranked=False)
    screens = {"how to play": guide.how_to_play(fmt, Options())}
    for deck in DECKS:
        options = with_deck(everything, deck)
        one_hand = replace(options, minutes=0, rules=replace(options.rules, mode="classic"))
        playing = PublicMatch(1, MATCH, 1, 1, True, fmt.language, one_hand)
        more = rule_menus.page(fmt, options, partial(ids.SetRule, MATCH), thread=True, more=True)
        screens |= {
            f"{deck} deck": guide.deck_page(fmt, deck),
            f"{deck} rules": guide.rules(fmt, options, at_table=True, elsewhere=MATCH, table_here=MATCH),
            f"{deck} how to play": guide.how_to_play(fmt, one_hand, playing),
            f"{deck} more rules": panel(VIOLET, *more),
        }
    return screens
