"""The screens of the standings, the history and deleting, each as large as it can be."""

from msgspec.structs import replace

from bot.engine.rules import MAX_TARGET, Rules
from bot.storage import (
    Board,
    CurrentRace,
    Entry,
    Figures,
    HandReport,
    MatchSummary,
    Page,
    PlaceReport,
    RaceReport,
    Rivalry,
    Stats,
)
from bot.tables.options import Options
from bot.tables.public import Player
from bot.tables.view import MatchView
from bot.ui.components import Screen
from bot.ui.export import File
from bot.ui.screens import deleting, files, history, standings, stats

# Every character is escaped, and the first has the whole name isolated as right-to-left.
NAME = "ש" + "*" * 31
ID, NOW, MANY = (1 << 63) - 1, 4_000_000_000.0, 9_999_999
# Ten people in pairs who all left, and the computers that took their seats.
PLAYERS = range(20)


def _page(items):
    return Page(tuple(items), 99_998, 100_000, MANY)


def _board(size, *, provisional=False):
    entries = tuple(Entry(999_980 + n, n, NAME, MANY, provisional) for n in range(size))
    return Board(entries, 99_998, 100_000, MANY, Entry(999_999, ID, NAME, MANY - 1, provisional), MANY)


def _hand(number):
    two = dict.fromkeys((0, 5), 1240)
    return HandReport(
        match=ID,
        number=number,
        at=NOW,
        winner=0,
        points=1240,
        with_computers=True,
        names=dict.fromkeys(PLAYERS, NAME),
        totals=dict.fromkeys(PLAYERS, 6239),
        credits=two,
        practice=two,
        race=MANY,
        race_points=two,
        titles=(0, 5),
        # A leaver's seat is shared for one hand only, so five at a time is more than four hands can hold.
        seats={player: (player + number // 2) % 10 for player in range(15)},
    )


def largest(fmt) -> dict[str, Screen]:
    places = tuple(
        PlaceReport(
            n, NAME, n >= 10, 6239, n + 1, n, n < 2, *((1500, 1000) if n < 10 else (None, None)), True
        )
        for n in PLAYERS
    )
    past = MatchSummary(ID, ID, NOW, NOW, "pairs", MAX_TARGET, True, True, False, b"", places, 999)
    seated = tuple(Player(n, n, NAME, "hard", total=4999) for n in range(10))
    live = MatchView(1, ID, ID, ID, False, "en", Options(Rules("elimination", MAX_TARGET)), seated)
    race = RaceReport(MANY, NOW, NOW, MANY, (Entry(1, 1, NAME, 1739),) * 2)
    hands = [_hand(990 + n) for n in range(10)]
    listed = _page(hands[: history.HANDS_LISTED])
    figures, rivalry = Figures(*[MANY] * 12), Rivalry(*[MANY] * 6)
    member = Stats(
        ID, NAME, figures, figures, 499, MANY, MANY, MANY, 2500, MANY, True, ((NOW, 2500),), rivalry
    )
    current = CurrentRace(f"{ID}.{MANY}", MANY, begun=False)
    file = File(f"uno-match-{ID}.jsonl.zip", b"zip", 1)
    boards = {
        f"board {name}": standings.board(fmt, ID, NAME, name, _board(10, provisional=name == "rating"))
        for name in standings.BOARDS
    }
    return boards | {
        "board without the asker": standings.board(fmt, ID, NAME, "race", replace(_board(10), own=None)),
        "overview": standings.overview(fmt, ID, _board(10), past, _board(5), race),
        "overview in play": standings.overview(fmt, ID, _board(10), live, _board(5), race),
        "stats": stats.stats(fmt, NAME, member, b"png"),
        "stats unrated": stats.stats(fmt, NAME, replace(member, rating=None, against=Rivalry()), None),
        "past matches": history.matches(fmt, _page(replace(past, id=ID - n) for n in range(history.LISTED))),
        "past races": history.races(
            fmt,
            _page(
                replace(race, number=MANY - n, champions=race.champions if n else ())
                for n in range(history.LISTED)
            ),
        ),
        "past match": history.match(fmt, past, listed, 99_998),
        "past race": history.race(fmt, race, _board(10), listed, 99_998),
        "hands file": files.hands(fmt, hands, file),
        "export": files.standings(fmt, MANY, file),
        "reset": deleting.reset(fmt, current),
        "wipe": deleting.wipe(fmt, current),
        "forget": deleting.forget(fmt),
    }
