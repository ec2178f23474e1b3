"""The ids of solo play's buttons."""

from typing import Annotated, Literal

from msgspec import Meta

from bot.players.ladder import RUNGS
from bot.ui.ids import Id, InMatch, Number

Day = Annotated[int, Meta(ge=0, le=1_000_000)]


class Share(InMatch, frozen=True, tag="share"): ...


class PlayRung(Id, frozen=True, tag="rung"):
    """A hand against that opponent of the ladder. Its menu has no `rung`."""

    rung: Annotated[int, Meta(ge=1, le=len(RUNGS))] | None = None
    given_up: Number | None = None


class ShowSolution(Id, frozen=True, tag="solution"):
    """How the hard computer won that day's deal."""

    day: Day


class FromMorningPost(Id, frozen=True, tag="frommorning"):
    """Daily or Yesterday. No other message has these ids, so a post that is in doubt can be looked for."""

    day: Day
    to: Literal["daily", "yesterday"]
