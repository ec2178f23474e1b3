"""The id of each button, menu and form: a typed record that is written as `uno:<tag>:<field>:...`.

Buttons outlive releases, so a tag and the order of its fields never change. A new field goes last, and
defaults to None.
"""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from bot.engine.decks import DeckName
from bot.engine.rules import MAX_PLAYERS, Mode
from bot.players import Level

_PREFIX = "uno"

Number = Annotated[int, Meta(ge=0, le=(1 << 63) - 1)]
Page = Annotated[int, Meta(ge=-1, le=1 << 30)]


class Id(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    def __str__(self) -> str:
        parts = list(msgspec.to_builtins(self))
        required = len(parts) - len(self.__struct_defaults__)
        while len(parts) > required and parts[-1] is None:
            parts.pop()
        return ":".join([_PREFIX, *["" if part is None else str(part) for part in parts]])


class InMatch(Id, frozen=True):
    match: Number


class OnTurn(InMatch, frozen=True):
    """A move, good only in the turn that it was drawn for."""

    turn: Number


class Play(OnTurn, frozen=True, tag="play"):
    card: str
    choice: str | None = None  # a wild's colour, or the seat that a 7 swaps with


class NameColour(OnTurn, frozen=True, tag="colour"):
    colour: str


class Draw(OnTurn, frozen=True, tag="draw"): ...


class AutoDraw(OnTurn, frozen=True, tag="auto-draw"):
    """A draw that also switches the preference on."""


class Pass(OnTurn, frozen=True, tag="pass"): ...


class Challenge(OnTurn, frozen=True, tag="challenge"): ...


class Back(InMatch, frozen=True, tag="back"): ...


class Backs(InMatch, frozen=True, tag="backs"):
    shown: bool


class Call(InMatch, frozen=True, tag="uno"): ...


class Catch(InMatch, frozen=True, tag="catch"): ...


class MyHand(InMatch, frozen=True, tag="hand"): ...


class Join(InMatch, frozen=True, tag="join"): ...


class LeaveLobby(InMatch, frozen=True, tag="leave"): ...


class Forfeit(InMatch, frozen=True, tag="forfeit"):
    told: str | None = None  # the cost that the question named


class Claim(InMatch, frozen=True, tag="claim"):
    outcome: Literal["win", "stop"]


class AddComputer(InMatch, frozen=True, tag="computer"): ...


class Start(InMatch, frozen=True, tag="start"): ...


class PickPartner(InMatch, frozen=True, tag="partner"): ...


class OpenRules(InMatch, frozen=True, tag="rules"): ...


class SetRule(InMatch, frozen=True, tag="rule"):
    setting: str


class OpenSeats(InMatch, frozen=True, tag="seats"): ...


class SetLevel(InMatch, frozen=True, tag="level"):
    player: Number


class RemovePlayer(InMatch, frozen=True, tag="remove"): ...


class CastVote(InMatch, frozen=True, tag="vote"):
    number: Number
    answer: Literal["yes", "no"]


class Resume(InMatch, frozen=True, tag="resume"): ...


class Rematch(InMatch, frozen=True, tag="rematch"): ...


class NewMatch(Id, frozen=True, tag="new"):
    """The options of a `/uno start` that was answered with an offer to resume."""

    target: Number | None
    mode: Mode | None
    computers: Number | None
    level: Level | None
    hands: Number | None = None
    minutes: Number | None = None
    closed: bool | None = None
    ranked: bool | None = None
    deck: DeckName | None = None


class NewTable(NewMatch, frozen=True, tag="table"):
    """The same, in a new thread."""


class Hint(OnTurn, frozen=True, tag="hint"): ...


class Review(InMatch, frozen=True, tag="review"):
    number: Page


class PlaySolo(Id, frozen=True, tag="solo"):
    level: Level | None = None
    computers: Annotated[int, Meta(ge=1, lt=MAX_PLAYERS)] | None = None
    deck: DeckName | None = None
    given_up: Number | None = None  # the waiting hand that it takes the place of


class PlayDaily(Id, frozen=True, tag="daily"): ...


class Share(InMatch, frozen=True, tag="share"): ...


class InNight(Id, frozen=True):
    night: Number


class SignUp(InNight, frozen=True, tag="sign-up"): ...


class SitOut(InNight, frozen=True, tag="sit-out"): ...


class LeaveNight(InNight, frozen=True, tag="leave-night"): ...


class CancelNight(InNight, frozen=True, tag="cancel-night"):
    round: Page | None = None  # the round that the question spoke of


class OpenNight(InNight, frozen=True, tag="night"):
    """Its standings, in private. `came_from` is the page of the history, if that led here."""

    page: Page | None = None
    came_from: Page | None = None


class StopNotifying(Id, frozen=True, tag="unnotify"): ...


class OpenBoard(Id, frozen=True, tag="standings"):
    """Its menu has no `board`."""

    owner: Number
    board: str | None = None
    page: Page | None = None


class OpenHistory(Id, frozen=True, tag="history"):
    """Its menu has no `listing`."""

    listing: str | None = None
    page: Page | None = None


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


class OpenSeason(Id, frozen=True, tag="season"):
    """Its menu has no `season`."""

    owner: Number
    season: str | None = None
    page: Page | None = None


class ClearSeasonSetting(Id, frozen=True, tag="clear"):
    setting: str


class EndSeasonByZone(Id, frozen=True, tag="zone"):
    """Yes to a time zone in which that season is already over."""

    zone: str
    season: str


class ChooseChampionRole(Id, frozen=True, tag="role"):
    """With no `role`, the bot makes one, unless the champion's is no longer the one it is `replacing`."""

    role: Number | None = None
    replacing: Number | None = None


class Strike(Id, frozen=True, tag="strike"):
    member: Number
    told: str | None = None  # a digest of what the question said


class ListBans(Id, frozen=True, tag="bans"):
    page: Page


class HandsFile(InMatch, frozen=True, tag="file"): ...


class SetForServer(Id, frozen=True, tag="setting"):
    guild: Number
    setting: str


class Prefer(Id, frozen=True, tag="prefer"):
    setting: str


class ArchiveRace(Id, frozen=True, tag="archive"):
    race: str


class AskWipe(Id, frozen=True, tag="ask-wipe"): ...


class Wipe(Id, frozen=True, tag="wipe"):
    race: str
    told: str | None = None  # a digest of what the question said


class ForgetMe(Id, frozen=True, tag="forget"): ...


class Cancel(Id, frozen=True, tag="cancel"): ...


_KINDS = {
    kind.__struct_config__.tag: kind
    for base in (Id, InMatch, OnTurn, NewMatch, InNight)
    for kind in base.__subclasses__()
}


def read(custom_id: str) -> Id | None:
    """None for an id that this release does not know."""
    prefix, *parts = (part or None for part in custom_id.split(":"))
    try:
        return msgspec.convert(parts, _KINDS[parts[0] or ""], strict=False) if prefix == _PREFIX else None
    except (LookupError, msgspec.ValidationError):
        return None
