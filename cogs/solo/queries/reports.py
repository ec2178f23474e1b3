"""What is read back of solo hands and the daily deal."""

from msgspec import Struct

from bot.storage.daily.streaks import Streak


class DailyDeal(Struct, frozen=True):
    """The deal of one date, the same in every zone."""

    day: int
    seed: str
    par: int  # the turns that `hard` took to win it
    position: str | None = None  # that win, for `uno-bot replay`; 0.3.0 did not keep it


class LevelRecord(Struct, frozen=True):
    """Someone's solo hands against one level."""

    hands: int = 0
    won: int = 0


class DailyEntry(Struct, frozen=True):
    """One line of a day's board."""

    place: int
    person: int
    name: str
    won: bool
    finished: bool
    turns: int
    cards: int
    hints: int


class DailyBoard(Struct, frozen=True):
    """One day's board on a server or in a chat."""

    day: int
    zone: str
    par: int  # 0 if the deal is no longer kept
    entries: tuple[DailyEntry, ...]  # its top, and then the reader if they are further down
    players: int
    finished: int  # of those, how many played it to its end
    final: bool  # it takes no more results


class SoloReport(Struct, frozen=True):
    """A solo hand that is over, with what its last screen shows beside it."""

    match: int
    person: int
    level: str
    computers: int
    deck: str
    day: int
    rung: int
    hints: int
    turns: int
    cards: int
    winner: str | None  # a computer's name; None if the person won, or nobody did
    won: bool
    points: int
    practice: int
    position: str | None  # one line for `uno-bot replay`; None if it was given up
    record: LevelRecord
    board: DailyBoard | None = None
    streak: Streak = Streak()

    @property
    def finished(self) -> bool:
        return self.position is not None


class DailyPlayer(Struct, frozen=True):
    """Someone's figures at the daily deal, as one server or chat shows them."""

    person: int
    name: str
    days_won: int
    streak: Streak
    best: int


class Morning(Struct, frozen=True):
    """How a server stands with its morning post."""

    zone: str
    told: int  # the last day that a post was about
    played: int  # the last day with a final board on which someone played
    streak: int  # the days in a row, up to that one, on which someone did
