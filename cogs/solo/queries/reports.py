"""What is read back of solo hands and the daily deal."""

from msgspec import Struct


class DailyDeal(Struct, frozen=True):
    day: int  # since the epoch, in UTC
    seed: str
    par: int  # the turns that `hard` took to win it


class LevelRecord(Struct, frozen=True):
    hands: int = 0
    won: int = 0


class DailyEntry(Struct, frozen=True):
    place: int
    person: int
    name: str
    won: bool
    finished: bool
    turns: int
    cards: int
    hints: int


class DailyReport(Struct, frozen=True):
    par: int
    streak: int  # days played in a row
    board: tuple[DailyEntry, ...]  # its top, and then the reader if they are further down
    players: int


class SoloReport(Struct, frozen=True):
    match: int
    level: str
    computers: int
    deck: str
    day: int
    hints: int
    turns: int
    cards: int
    winner: str | None  # a computer's name; None if the person won, or nobody did
    won: bool
    points: int
    practice: int
    position: str | None  # one line for `uno-bot replay`, which only a review may read
    record: LevelRecord
    daily: DailyReport | None

    @property
    def finished(self) -> bool:
        return self.won or self.winner is not None
