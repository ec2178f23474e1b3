"""The screens of the standings, the history and deleting, each as large as it can be."""

from typing import get_args

import msgspec
from msgspec.structs import replace

from bot.delivery.screen import Screen
from bot.engine.decks import STANDARD
from bot.engine.moves import Move
from bot.engine.rules import MAX_TARGET, Rules
from bot.storage import (
    Ban,
    Board,
    BoardName,
    CurrentRace,
    Entry,
    Figures,
    HandReport,
    MatchSummary,
    Page,
    PlaceReport,
    RaceReport,
    Rivalry,
    Season,
    SeasonSettings,
    Stats,
)
from bot.tables.lobby import Setup
from bot.tables.options import Options
from bot.tables.public import Player
from bot.tables.view import MatchView
from bot.ui.components import link
from cogs.seasons import role, screens
from cogs.standings.files import File
from cogs.standings.screens import bans, boards, files, history, past_hand, questions, stats

# Every character is escaped, and the first has the whole name isolated as right-to-left.
NAME = "ש" + "*" * 31
ID, NOW, MANY = (1 << 63) - 1, 4_000_000_000.0, 9_999_999
# Ten people in pairs who all left, and the computers that took their seats.
PLAYERS = range(20)


def _page(items):
    return Page(tuple(items), 99_998, 100_000, MANY)


def _listing(fmt, entries):
    titles = {"matches": "Recent matches", "races": "Past races", "nights": "Past nights"}
    return history.listing(fmt, titles, "matches", entries, "")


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
        left=tuple(range(10, 15)),
        capped=two,
        time_called=True,
    )


def largest(fmt) -> dict[str, Screen]:
    places = tuple(
        PlaceReport(
            n,
            NAME,
            n >= 10,
            6239,
            n + 1,
            n,
            n < 2,
            *((1500, 1000) if n < 10 else (None, None)),
            True,
            left=n < 10,
        )
        for n in PLAYERS
    )
    setup = msgspec.json.encode(Setup(Options(Rules("elimination", MAX_TARGET), ranked=False)))
    past = MatchSummary(
        ID,
        ID,
        NOW,
        NOW,
        "pairs",
        MAX_TARGET,
        True,
        True,
        False,
        setup,
        places,
        999,
        guarded=True,
        claimed=True,
    )
    season = Season("2026-09", NOW, SeasonSettings(ID, ID, "America/Argentina/ComodRivadavia"), False)
    months = [f"{year}-09" for year in range(2100, 2000, -1)]
    tied = replace(_board(10), items=tuple(Entry(1, ID - n, NAME, MANY) for n in range(10)))
    moves = tuple(Move(0, kind, "W4", "Y") for kind in ("challenge", "catch", "play") * 999)
    # The whole deck, and the most that are still shown as pictures.
    held = [STANDARD.cards[seat::9] * 2 for seat in range(9)], [STANDARD.cards[:4]] * 9
    plays = [past_hand.Played(0, moves, ((), *cards), out=tuple(range(9))) for cards in held]
    last = replace(_hand(0), names=dict.fromkeys(range(15), NAME), totals=dict.fromkeys(range(15), 6239))
    seated = tuple(Player(n, n, NAME, "hard", total=4999) for n in range(10))
    live = MatchView(1, ID, ID, ID, False, "en", Options(Rules("elimination", MAX_TARGET)), seated)
    race = RaceReport(MANY, NOW, NOW, MANY, (Entry(1, 1, NAME, 1739),) * 2)
    races = [
        replace(race, number=MANY - n, champions=race.champions if n else ()) for n in range(history.LISTED)
    ]
    hands = [_hand(990 + n) for n in range(10)]
    listed = _page(hands[: history.HANDS_LISTED])
    figures, rivalry = Figures(*[MANY] * 12), Rivalry(*[MANY] * 6)
    member = Stats(
        ID, NAME, figures, figures, 499, MANY, MANY, MANY, 2500, MANY, True, ((NOW, 2500),), rivalry, rivalry
    )
    current = CurrentRace(f"{ID}.{MANY}", MANY, begun=False)
    crowd = [ID] * 999
    effects = [fmt.say("The champion’s role is taken from {names}.", names=questions.mentions(crowd))] * 5
    stakes = questions.Stakes(effects, [(name, MANY) for name in get_args(BoardName)])
    file = File(f"uno-match-{ID}.jsonl.zip", b"zip", 1)
    others = {"practice": _board(5), "days": _board(3), "streaks": _board(3)}
    asker = boards.Asker(ID, NAME)
    each_board = {
        f"board {name}": boards.board(fmt, asker, name, _board(10, provisional=name == "rating"), NOW)
        for name in boards.BOARDS
    }
    return each_board | {
        "board without the asker": boards.board(fmt, asker, "race", replace(_board(10), own=None)),
        "overview": boards.overview(fmt, asker, _board(10), past, others, race, NOW),
        "overview in play": boards.overview(fmt, asker, _board(10), live, others, race, NOW),
        "stats": stats.stats(fmt, NAME, member, b"png", ["x" * 100] * 8, own=True),
        "stats unrated": stats.stats(fmt, NAME, replace(member, rating=None, against=Rivalry()), None, []),
        "past matches": _listing(
            fmt, history.matches(fmt, _page(replace(past, id=ID - n) for n in range(history.LISTED)))
        ),
        "past races": _listing(fmt, history.races(fmt, _page(races))),
        "past match": history.match(fmt, past, listed, 99_998),
        "past race": history.race(fmt, race, _board(10), listed, 99_998),
        "hands file": files.hands(fmt, hands, file),
        "export": files.standings(fmt, MANY, [file, file._replace(name="uno-standings.xlsx")]),
        "reset": questions.reset(fmt, current),
        "wipe": questions.wipe(fmt, current, stakes, again=True),
        "strike": questions.strike(fmt, ID, fmt.name(NAME), stakes, again=True),
        "bans": bans.listed(fmt, _page((ID - n, Ban(NOW if n else None)) for n in range(bans.LISTED))),
        "past hand": past_hand.past_hand(fmt, past, last, plays[0], 99_998),
        "past hand in pictures": past_hand.past_hand(fmt, past, last, plays[1], 99_998),
        "past season": boards.past_season(fmt, asker, months[50], _board(10), months),
        "no past season": boards.no_past_season(fmt, asker, NOW),
        "season": screens.settings(
            fmt,
            season,
            role.NO_PERMISSION,
            link("Allow", role.invite_link(ID, ID)),
            *screens.zone_question(fmt, season, "America/Argentina/ComodRivadavia"),
            *screens.role_question(fmt, season, ID),
        ),
        "season won": screens.announcement(fmt, season.name, tied, b"png", [ID] * 10, ID, role.NO_PERMISSION),
        "forget": questions.forget(fmt),
    }
