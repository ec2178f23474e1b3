"""Why a table says no. The UI words these."""

from enum import StrEnum, auto

from bot.engine.moves import Foul


class Why(StrEnum):
    """A reason that is the table's. Those of the rules are `Foul`s."""

    NO_MATCH_HERE = auto()
    MATCH_OVER = auto()
    CHANNEL_BUSY = auto()
    TOO_MANY_TABLES = auto()
    TOO_MANY_LOBBIES = auto()
    TOO_MANY_PAUSED = auto()
    NOT_SEATED = auto()
    THEY_ARE_NOT_SEATED = auto()
    NOT_YOURSELF = auto()
    HOST_ONLY = auto()
    TABLE_FULL = auto()
    REMOVED = auto()
    NO_LATE_JOIN = auto()
    STARTED = auto()
    NOT_STARTED = auto()
    TOO_FEW = auto()
    UNEVEN_PAIRS = auto()
    NOT_PAIRS = auto()
    BAD_OPTION = auto()
    BAD_TARGET = auto()
    PAUSED = auto()
    STALE = auto()
    MOVE_WAITING = auto()
    BEATEN_TO_MOVE = auto()
    CATCH_BLOCKED = auto()
    CALLED_IN_TIME = auto()
    BEATEN_TO_CATCH = auto()
    CAUGHT_FIRST = auto()
    ALREADY_SAFE = auto()
    NO_CALLS = auto()
    OWN_PARTNER = auto()
    VOTE_OVER = auto()
    NO_SAY = auto()
    TOO_MANY_VOTES = auto()
    ADVICE_OFF = auto()
    ADVICE_NEEDS_THREE = auto()
    ALREADY_ACCUSED = auto()
    ALREADY_PENALISED = auto()
    ONE_LENGTH = auto()
    HOST_STARTS = auto()
    WALKED_OUT = auto()
    CLOSED = auto()
    LAST_HAND = auto()
    NOBODY_AWAY = auto()
    NO_WIN_TO_CLAIM = auto()
    MODE_NOT_FOR_DECK = auto()
    TOO_MANY_FOR_DECK = auto()
    NOT_AT_NIGHT = auto()
    LAST_MINUTE = auto()
    FINISHED = auto()
    PLAYING_ON = auto()
    OWN_MATCH = auto()


class Refusal(Exception):
    """The action is not allowed, and nothing has changed."""

    def __init__(self, why: Why | Foul) -> None:
        super().__init__(why)
        self.why = why
