"""The ids of a night's buttons and forms."""

from datetime import datetime, timedelta
from typing import Annotated, Literal

from msgspec import Meta

from bot.engine.decks import DeckName
from bot.tables.options import FEWEST_MINUTES
from bot.ui.ids import Id, Number, Page
from cogs.nights.rules.planning import LONGEST_ROUND, MOST_ROUNDS

# A time on the server's clocks, in minutes since they showed `_EPOCH`.
Local = Annotated[int, Meta(ge=0, le=1 << 27)]
_EPOCH, _MINUTE = datetime(1970, 1, 1), timedelta(minutes=1)


def packed(local: datetime) -> int:
    return (local - _EPOCH) // _MINUTE


def unpacked(local: int) -> datetime:
    return _EPOCH + local * _MINUTE


class Plan(Id, frozen=True):
    """The options of a `/uno-night create` that did not say, or not clearly, when."""

    minutes: Annotated[int, Meta(ge=FEWEST_MINUTES, le=LONGEST_ROUND)]
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    deck: DeckName | None
    weekly: bool


class PlanNight(Plan, frozen=True, tag="plan-night"):
    """With no `local` it opens the form that asks when, and is that form."""

    weekday: Annotated[int, Meta(ge=0, le=6)] | None = None
    local: Local | None = None


class PlanInAnHour(Plan, frozen=True, tag="plan-soon"): ...


class InNight(Id, frozen=True):
    """An id that names a night."""

    night: Number


class SignUp(InNight, frozen=True, tag="sign-up"): ...


class SignUpWeekly(InNight, frozen=True, tag="every-week"): ...


class StopWeekly(InNight, frozen=True, tag="not-weekly"): ...


class SitOut(InNight, frozen=True, tag="sit-out"): ...


class LeaveNight(InNight, frozen=True, tag="leave-night"): ...


class MoveNight(InNight, frozen=True, tag="move-night"):
    """With no `local` it opens the form that asks when, and is that form."""

    local: Local | None = None


class MoveSeries(InNight, frozen=True, tag="move-series"): ...


class AskOrganiser(InNight, frozen=True, tag="ask-night"):
    """Shows the question that comes before what cannot be undone."""

    whether: Literal["start", "skip", "cancel"]


class StartNight(InNight, frozen=True, tag="start-night"): ...


class ShowNight(InNight, frozen=True, tag="show-night"): ...


class KeepNight(InNight, frozen=True, tag="keep-night"): ...


class CancelNight(InNight, frozen=True, tag="cancel-night"):
    """`round` is the one that the question was asked in."""

    round: Page | None = None


class SkipNight(CancelNight, frozen=True, tag="skip-night"): ...
