"""The screens of solo play at their largest."""

import random
from functools import cache

from msgspec.structs import replace

from bot import players
from bot.engine.decks import DECKS
from bot.storage.daily.streaks import Streak
from bot.tables import deadlines, solo, turns
from bot.tables.match import Moment, Person
from bot.tables.options import PRESETS, Options, with_deck
from bot.tables.venue import ChannelVenue
from bot.tables.view import seen_by
from bot.ui import links
from cogs.match.screens.hand import Extras, hand
from cogs.solo.queries.reports import DailyBoard, DailyEntry, LevelRecord, SoloReport
from cogs.solo.recap import recap
from cogs.solo.screens import daily
from cogs.solo.screens.ending import ending, waiting
from cogs.solo.screens.ladder import ladder
from cogs.solo.screens.review import suggestion

ID, DAY = 10**18, 20_724


def largest(fmt, name):
    entries = [DailyEntry(99_999, n, name, n % 3 == 0, n % 3 < 2, 999, 99, 99) for n in range(11)]
    board = DailyBoard(DAY, "UTC", 20, tuple(entries), 99_999, 99_999, True)
    podium = replace(board, entries=tuple(replace(entry, place=1) for entry in entries))
    record, streak = LevelRecord(99_999, 99_999), Streak(9999, 1, DAY, True, True)
    long, wide = _long_hand(2, "standard"), _long_hand(9, "flip")
    report = SoloReport(
        2**62, ID, "normal", 9, "flip", 0, 0, 99, 999, 99, "Widget", False, 9999, 250, wide, record
    )
    day = replace(report, computers=2, day=DAY, position=long, board=board, streak=streak)
    best = recap(long)
    shown = {
        "daily": ending(fmt, day),
        "solo": ending(fmt, report),
        "rung": ending(fmt, replace(report, rung=6, won=True)),
        "shared": daily.shared(fmt, name, day),
        "yesterday": daily.yesterday(fmt, board, may_see=False),
        # A deal is won within 20 turns, to which come the challenges.
        "solution": daily.solution(fmt, DAY, best._replace(turns=sorted(best.turns, key=_size)[-24:])),
        "morning": daily.morning(fmt, podium, 9999),
        "ladder": ladder(fmt, 7),
        "waiting": waiting(fmt, 2**62, links.PlaySolo("normal", 9, "no_mercy", 2**62)),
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


def _size(turn):
    return sum(1 + min(2, len(event.secret)) for event in turn.events)


@cache
def _long_hand(computers, deck):
    """Of someone who draws whenever they may, in the longest of a few deals."""
    positions = []
    for seed in range(6):
        rng = random.Random(seed)
        at, setup = Moment(2e9, rng, 0), solo.setup(with_deck(Options(), deck), "easy", computers)
        match = solo.dealt(ChannelVenue(ID, ID), Person(ID, ""), setup, at)
        while match.phase == "hand":
            if match.call_due or match.dealt.hand.turn != solo.SEAT:
                match = deadlines.tick(match, at._replace(now=deadlines.due(match)))
            else:
                legal = match.dealt.view(solo.SEAT, -1).legal
                move = next((move for move in legal if move.kind == "draw"), legal[0])
                match = turns.tap(match, at, ID, match.turn, move)
        positions.append(solo.result(match).position)
    return max(positions, key=len)
