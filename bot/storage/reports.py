"""What storage gives back about past play. A forgotten person has an alias for an id and "" for a name."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from bot.storage.records import Place, SeasonSettings

T = TypeVar("T")

BoardName = Literal["race", "titles", "all_time", "month", "wins", "nights", "rating", "practice"]


class Page(Struct, Generic[T], frozen=True):
    """One page of a longer list."""

    items: tuple[T, ...]
    page: int  # from 0; the nearest to the one asked for
    pages: int  # at least 1
    total: int


def turn_to(page: int, size: int, total: int) -> tuple[int, int]:
    """The nearest page that exists, and how many there are."""
    pages = max(1, -(-total // size))
    return min(max(page, 0), pages - 1), pages


class HandReport(Struct, frozen=True):
    """A finished hand, and what it gave each player."""

    match: int
    number: int
    at: float
    winner: int
    points: int
    with_computers: bool
    names: dict[int, str]
    totals: dict[int, int]
    credits: dict[int, int]  # points from people's cards, for those who took any
    practice: dict[int, int]  # the same from computers' cards
    race: int
    race_points: dict[int, int]  # of those in `credits`, just after this hand
    titles: tuple[int, ...]
    seats: dict[int, int] = {}  # where each sat in the hand's position, leavers first
    left: tuple[int, ...] = ()  # those who left during it
    forfeit: bool = False  # it was won because the last opponent left
    ranked: bool = True
    capped: dict[int, int] = {}  # for those whose credit the guard cut, what counted in race and season
    all_time: dict[int, int] = {}  # the same for all-time points, which only thrown hands cut
    time_called: bool = False  # the clock ran out or play was blocked, and the fewest points held won it


class PlaceReport(Place, frozen=True):
    """A player's place in a past match, and what it did to their rating.

    `threw` and `gains_nothing_from` are not stored.
    """

    rating_before: int | None  # None if the match was not rated
    rating_after: int | None
    provisional: bool
    withheld: bool = False  # the guard let them gain no rating, as an opponent threw a hand


class _Counting(Struct, frozen=True, kw_only=True):
    ranked: bool = True
    aborted: bool = False
    guarded: bool = False  # the guard left it unrated
    claimed: bool = False  # the winner took it while their opponents were away


class MatchSummary(_Counting, frozen=True):
    """A stored match, without its hands.

    Until it is over it has no places, mode, target or setup, and starts at its first hand's end.
    """

    id: int
    channel: int
    started: float
    ended: float | None
    mode: str
    target: int
    finished: bool
    over: bool
    with_computers: bool
    setup: bytes
    places: tuple[PlaceReport, ...]
    hand_count: int


class MatchReport(MatchSummary, frozen=True):
    """A stored match with its hands."""

    hands: tuple[HandReport, ...]


class Entry(Struct, frozen=True):
    """One line of a board."""

    place: int  # from 1; equal scores share one
    id: int
    name: str
    score: int
    provisional: bool = False  # only ever on the rating board


class RaceReport(Struct, frozen=True):
    """A race that has ended."""

    number: int
    started: float
    ended: float
    hand_count: int
    champions: tuple[Entry, ...]  # none if it was reset
    struck: bool = False  # it was won, but only by members who have since been struck


class CurrentRace(Struct, frozen=True):
    """The race that is under way."""

    key: str  # no other race has it, not even one of the same number after a wipe
    number: int
    begun: bool  # someone has scored in it


class Season(Struct, frozen=True):
    """The season that is under way."""

    name: str  # its month, as 2026-12
    ends: float
    settings: SeasonSettings
    owed: bool  # an earlier one is still to be told


class Board(Page[Entry], frozen=True):
    """One page of a board."""

    own: Entry | None  # the asker's, on whatever page it is
    race: int  # the number of the race shown, or of the current one


class Figures(Struct, frozen=True):
    """A member's counts, either at tables with computers or at those without."""

    hands: int = 0
    hands_won: int = 0
    matches: int = 0
    matches_won: int = 0
    best_hand: int = 0
    streak: int = 0  # hands won in a row, up to now
    best_streak: int = 0
    calls: int = 0
    catches: int = 0
    caught: int = 0
    bluffs_caught: int = 0
    challenges_won: int = 0


class Rivalry(Struct, frozen=True):
    """A member's record at tables shared with another. A match is won by placing above them."""

    hands: int = 0
    hands_won: int = 0
    hands_lost: int = 0
    matches: int = 0
    matches_won: int = 0
    matches_lost: int = 0


class Stats(Struct, frozen=True):
    """All of one member's figures on one server."""

    id: int
    name: str
    people: Figures  # at tables with no computer
    computers: Figures
    race_points: int
    titles: int
    points: int
    practice: int
    rating: int | None
    rating_place: int | None
    provisional: bool
    ratings: tuple[tuple[float, int], ...]  # when and what, after each of the latest matches, oldest first
    against: Rivalry | None  # None if no other member was named
    against_with_computers: Rivalry = Rivalry()
    nights: int = 0  # won


class ExportRow(Struct, frozen=True):
    """One member's row in the export."""

    id: int
    name: str
    race_points: int
    titles: int
    points: int
    month_points: int
    practice: int
    rating: int | None
    provisional: bool
    people: Figures
    computers: Figures
    seasons: dict[str, int] = {}  # their points in past ones
    nights: int = 0  # won
