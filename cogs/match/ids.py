"""The ids of a match's buttons and menus."""

from typing import Literal

from bot.engine.decks import DeckName
from bot.tables.public import VoteKind
from bot.ui.ids import Id, InMatch, Number


class OnTurn(InMatch, frozen=True):
    """A move, good only in the turn that it was drawn for."""

    turn: Number


class Play(OnTurn, frozen=True, tag="play"):
    card: str
    choice: str | None = None


class NameColour(OnTurn, frozen=True, tag="colour"):
    colour: str


class Draw(OnTurn, frozen=True, tag="draw"): ...


class AutoDraw(OnTurn, frozen=True, tag="auto-draw"):
    """A draw that also switches the preference on."""


class Pass(OnTurn, frozen=True, tag="pass"): ...


class ChallengeCard(OnTurn, frozen=True, tag="challenge"): ...


class Back(InMatch, frozen=True, tag="back"): ...


class Backs(InMatch, frozen=True, tag="backs"):
    shown: bool


class Call(InMatch, frozen=True, tag="uno"): ...


class Catch(InMatch, frozen=True, tag="catch"): ...


class MyHand(InMatch, frozen=True, tag="hand"): ...


class Join(InMatch, frozen=True, tag="join"): ...


class LeaveLobby(InMatch, frozen=True, tag="leave"): ...


class Forfeit(InMatch, frozen=True, tag="forfeit"):
    told: str | None = None


class AskToLeave(InMatch, frozen=True, tag="ask-leave"):
    """What `/uno leave` does."""


class Propose(InMatch, frozen=True, tag="propose"):
    """Opens a vote. For one about a person it is a menu, whose value is their id."""

    kind: VoteKind


class ClaimWin(InMatch, frozen=True, tag="claim"):
    outcome: Literal["win", "stop"]


class AddComputer(InMatch, frozen=True, tag="computer"): ...


class Start(InMatch, frozen=True, tag="start"): ...


class PlayWhileWaiting(InMatch, frozen=True, tag="meanwhile"): ...


class BackToTable(InMatch, frozen=True, tag="return"):
    """For a host who was called back, perhaps from a solo hand in another channel, which stays as it is."""

    starts: bool


class UseLastRules(InMatch, frozen=True, tag="last-rules"): ...


class PickPartner(InMatch, frozen=True, tag="partner"): ...


class OpenRules(InMatch, frozen=True, tag="rules"): ...


class ExplainRules(Id, frozen=True, tag="explain"):
    """With no deck, the rules of the asker's hand, or those in force here."""

    deck: DeckName | None = None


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


class AskHint(OnTurn, frozen=True, tag="hint"): ...


class StopNotifying(Id, frozen=True, tag="unnotify"): ...
