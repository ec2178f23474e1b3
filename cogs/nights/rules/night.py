"""The whole state of a night. It is saved as it stands, so a change here is a change of format.

Within a night a person is known by a small `key`. `Night.people` lists every Discord id that it holds.
"""

from datetime import datetime
from enum import StrEnum, auto
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.storage.posts import PostLog
from bot.tables.options import Options

FEWEST, MOST = 3, 100
FEWEST_AT_TABLE = 2  # once it has begun, or one of three could end it by going while ahead
_AROUND_A_MATCH = 2 * 60  # arriving, the last turns, and the break

Ending = Literal["played", "too_few", "unplayed", "missed", "no_threads", "cancelled", "skipped"]
NewsKind = Literal["moved", "in_an_hour", "soon"]


class NightWhy(StrEnum):
    """Why something cannot be done to a night."""

    OVER = auto()
    BEGUN = auto()
    ALREADY_ONE = auto()
    ALREADY_A_SERIES = auto()
    OVERLAPS = auto()
    PASSED = auto()
    PAST_NEXT_WEEK = auto()
    FULL = auto()
    LAST_ROUND = auto()
    NOT_IN = auto()
    TOO_FEW = auto()


class NightRefusal(Exception):
    """Nothing was changed. `other` is the id of a night that is in the way, and `clash` its start and end."""

    def __init__(self, why: NightWhy, clash: tuple[float, float] = (0, 0), other: int = 0) -> None:
        super().__init__(why)
        self.why, self.clash, self.other = why, clash, other


class Entrant(Struct, frozen=True, omit_defaults=True):
    """Someone who has signed up for this night."""

    key: int
    id: int  # negative for someone who asked to be forgotten
    name: str
    # "resting" lasts for one round, and "away" until they tap. Only the "removed" lose their place.
    status: Literal["in", "resting", "away", "left", "removed"] = "in"
    points: int = 0
    match_points: int = 0
    played: int = 0  # rounds
    tapped_in: int = 0  # the round during which they last said that they want to play
    came: bool = False  # they turned up at a table, or had none through no fault of theirs

    @property
    def signed_up(self) -> bool:
        return self.status in ("in", "resting")


class NightTable(Struct, frozen=True, omit_defaults=True):
    """One table of one round."""

    match: int  # chosen ahead, so that after a crash it can be told whether the match was opened
    round: int
    number: int
    seats: tuple[int, ...]
    state: Literal["opening", "playing", "done", "failed"] = "opening"
    thread: int = 0


class Regular(Struct, frozen=True, omit_defaults=True):
    """Someone who has signed up for every week."""

    id: int
    name: str
    missed: int = 0  # nights in a row


class News(Struct, frozen=True):
    """What those who signed up were last told of the start. It takes the place of the news before it."""

    number: int
    kind: NewsKind
    keys: tuple[int, ...]


class Weekly(Struct, frozen=True):
    """This week's place in a series. It stays as it is when only this week's night is moved."""

    local: datetime  # on the clocks of that zone
    time_zone: str


class Night(Struct, frozen=True, omit_defaults=True):
    """One night, from its planning until its last message is posted. Each week of a series is a new one."""

    format: Literal[1]
    id: int
    guild: int
    channel: int
    language: str
    options: Options
    rounds: int
    starts: float
    deadline: float  # for the start, the next round, or the tables that are still to be opened
    weekly: Weekly | None = None
    phase: Literal["signing", "round", "break", "over"] = "signing"
    round: int = 0
    round_began: float = 0
    entrants: tuple[Entrant, ...] = ()
    tables: tuple[NightTable, ...] = ()  # of all rounds
    last_key: int = 0
    refused: bool = False  # Discord did not open the table that it was last asked for
    ending: Ending | None = None
    ended: float = 0
    regulars: tuple[Regular, ...] = ()
    invited: tuple[int, ...] = ()  # those who had asked to be notified; 0 for one who is since forgotten
    reminders: int = 0  # how many of them are past
    news: News | None = None
    posts: PostLog = PostLog()
    version: int = 1

    @property
    def live(self) -> bool:
        return self.phase != "over"

    @property
    def fewest(self) -> int:
        """For the next round."""
        return FEWEST_AT_TABLE if self.round else FEWEST

    @property
    def round_lasts(self) -> float:
        """An estimate, in seconds."""
        return 60 * self.options.minutes + _AROUND_A_MATCH

    @property
    def ends(self) -> float:
        """An estimate."""
        if self.phase == "round":
            return self.round_began + self.round_lasts * (self.rounds - self.round + 1)
        return self.deadline + self.round_lasts * (self.rounds - self.round)

    @property
    def people(self) -> tuple[int, ...]:
        named = (*(e.id for e in self.entrants), *(regular.id for regular in self.regulars), *self.invited)
        return tuple(dict.fromkeys(person for person in named if person > 0))

    @property
    def signed_up(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.signed_up]

    @property
    def ready(self) -> list[Entrant]:
        """Those whom the next round would seat."""
        return [entrant for entrant in self.entrants if entrant.status == "in"]

    @property
    def this_round(self) -> list[NightTable]:
        return [table for table in self.tables if table.round == self.round]

    def tables_in(self, *states: str) -> list[NightTable]:
        return [table for table in self.this_round if table.state in states]

    def table(self, match: int) -> NightTable:
        return next(table for table in self.tables if table.match == match)

    def table_of(self, person: int) -> NightTable | None:
        """Where they are to play, or are playing."""
        entrant, unfinished = self.find(person), self.tables_in("opening", "playing")
        return next((table for table in unfinished if entrant and entrant.key in table.seats), None)

    def at(self, table: NightTable) -> list[Entrant]:
        by_key = {entrant.key: entrant for entrant in self.entrants}
        return [by_key[key] for key in table.seats]

    def find(self, person: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.id == person), None)

    def is_regular(self, person: int) -> bool:
        return any(regular.id == person for regular in self.regulars)

    def with_entrant(self, key: int, **changes: Any) -> "Night":
        entrants = tuple(replace(e, **changes) if e.key == key else e for e in self.entrants)
        return replace(self, entrants=entrants)

    def with_table(self, match: int, **changes: Any) -> "Night":
        tables = tuple(replace(t, **changes) if t.match == match else t for t in self.tables)
        return replace(self, tables=tables)
