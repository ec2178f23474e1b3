"""The screens of solo play at their largest."""

import random
from functools import cache

from msgspec.structs import replace

from bot import players
from bot.engine.decks import DECKS
from bot.tables import deadlines, solo, turns
from bot.tables.match import Moment, Person
from bot.tables.options import PRESETS, Options, with_deck
from bot.tables.venue import ChannelVenue
from bot.tables.view import seen_by
from bot.ui import links
from cogs.match.screens.hand import Extras, hand
from cogs.solo.queries.reports import DailyEntry, DailyReport, LevelRecord, SoloReport
from cogs.solo.screens import ending as screens
from cogs.solo.screens.review import suggestion

ID = 10**18


def largest(fmt, name):
    entries = [DailyEntry(99_999, n, name, n % 3 == 0, n % 3 < 2, 999, 99, 99) for n in range(11)]
    daily = DailyReport(20, 9999, tuple(entries), 99_999)
    record = LevelRecord(99_999, 99_999)
    report = SoloReport(
        2**62, "normal", 9, "no_mercy", 20_724, 99, 999, 99, "Widget", False, 9999, 9999, "", record, daily
    )
    shown = {
        "daily": screens.ending(fmt, report),
        "solo": screens.ending(fmt, replace(report, daily=None)),
        "shared": screens.shared(fmt, name, report),
        "waiting": screens.waiting(fmt, 2**62, links.PlaySolo("normal", 9, "no_mercy", 2**62)),
    }
    for deck in DECKS:
        match = _after_three_rounds(deck, name)
        extras = Extras(None, "x" * 120, False, suggestion(players.hint(match.dealt.view(solo.SEAT))))
        shown[f"solo {deck}"] = hand(fmt, seen_by(match, ID), extras, new_to_auto_draw=True)
    return shown


@cache
def _after_three_rounds(deck, name):
    at, options = Moment(2e9, random.Random(1), 0), with_deck(Options(PRESETS["party"]), deck)
    setup = solo.setup(options, "normal", options.rules.cards.max_players - 1)
    match = solo.dealt(ChannelVenue(ID, ID), Person(ID, name), setup, at)
    while match.call_due or match.dealt.hand.turn != solo.SEAT or solo.turns(match) < 3:
        if match.call_due or match.dealt.hand.turn != solo.SEAT:
            match = deadlines.tick(match, at._replace(now=deadlines.due(match)))
        else:
            match = turns.tap(match, at, ID, match.turn, match.dealt.view(solo.SEAT).legal[0])
    return match
