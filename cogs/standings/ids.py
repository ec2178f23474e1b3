"""The ids of the buttons on the boards, the history and the managers' questions."""

from bot.ui.ids import Id, InMatch, Number, Page


class OpenBoard(Id, frozen=True, tag="standings"):
    """Its menu has no `board`."""

    owner: Number
    board: str | None = None
    page: Page | None = None


class OwnStats(Id, frozen=True, tag="stats"): ...


class PastMatch(InMatch, frozen=True, tag="past-match"):
    came_from: Page
    page: Page


class PastRace(Id, frozen=True, tag="past-race"):
    number: Page
    came_from: Page
    page: Page


class PastHand(InMatch, frozen=True, tag="past-hand"):
    """Its menu has the `number` -1."""

    number: Page
    came_from: Page


class Strike(Id, frozen=True, tag="strike"):
    member: Number
    told: str | None = None


class ListBans(Id, frozen=True, tag="bans"):
    page: Page


class ArchiveRace(Id, frozen=True, tag="archive"):
    race: str


class AskWipe(Id, frozen=True, tag="ask-wipe"): ...


class Wipe(Id, frozen=True, tag="wipe"):
    race: str
    told: str | None = None


class ForgetMe(Id, frozen=True, tag="forget"): ...
