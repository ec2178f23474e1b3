"""The whole state of a match. It is saved as it stands, so a change here is a change of format.

Within a match a player is known by a small `key`. Only `Player` holds a Discord id or a name.
"""

from random import Random
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine.cards import Card, Cards
from bot.engine.decks import Side
from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.moves import Move
from bot.engine.view import View, view
from bot.storage.posts import PostLog
from bot.tables.public import Note, NoteKind, Player, PublicMatch
from bot.tables.refusals import Refusal, Why

_NOTES_KEPT = 8

Ending = Literal["out", "forfeit", "time", "blocked", "outlasted"]


class Moment(NamedTuple):
    """What an action needs from outside."""

    now: float
    rng: Random
    pace: float


class Person(NamedTuple):
    """The Discord user who acts, as the table needs to know them."""

    id: int
    name: str
    moderator: bool = False
    auto_draw: bool = False


class Leaver(Struct, frozen=True, array_like=True):
    """Someone who left in mid-hand, and the cards that they held."""

    player: int
    seat: int
    at: int  # the number of events before they left
    cards: Cards


class Deal(Struct, frozen=True, omit_defaults=True):
    """One hand of the match, with its history."""

    number: int
    seats: tuple[int, ...]
    opening: Hand  # as laid out; with `moves` and `reshuffles` it replays the hand
    hand: Hand
    events: tuple[Event, ...]
    moves: tuple[Move, ...] = ()
    reshuffles: tuple[str, ...] = ()
    dealer_draw: tuple[dict[int, Card], ...] = ()
    notes: tuple[Note, ...] = ()
    leavers: tuple[Leaver, ...] = ()
    table_catches: tuple[int, ...] = ()  # indexes of the catch events that the table itself made
    accusers: tuple[int, ...] = ()
    penalised: tuple[int, ...] = ()
    unchosen: tuple[int, ...] = ()  # indexes of the moves made for someone who ran out of time or was away

    def seat(self, key: int) -> int | None:
        """Where that player holds cards."""
        if key not in self.seats:
            return None
        seat = self.seats.index(key)
        return None if self.hand.cards[seat] is None else seat

    def key_at(self, seat: int, event: int) -> int:
        """Who sat there at that event: in pairs, a computer may have taken the seat since."""
        for leaver in self.leavers:
            if leaver.seat == seat and event < leaver.at:
                return leaver.player
        return self.seats[seat]

    def view(self, seat: int | None = None, since: int = 0) -> View:
        return view(self.hand, seat, self.events[since:])


class Exposure(Struct, frozen=True, omit_defaults=True):
    """The clock on a forgotten UNO."""

    since: float
    open: bool = True  # moves still wait
    catcher: int | None = None  # the seat whose catch lands `catch_after` seconds in
    catch_after: float = 0
    held: Move | None = None
    held_call: bool = False  # whoever made the held move has called UNO on it


class Line(Struct, frozen=True, array_like=True):
    """One player's line in a `Record`."""

    player: int
    cards: Cards
    total: int
    left: bool
    knocked_out: bool = False


class Record(Struct, frozen=True):
    """A finished hand, kept until its message is posted."""

    number: int
    winners: tuple[int, ...]  # whoever went out comes first
    points: int
    lines: tuple[Line, ...]
    credited: tuple[int, ...]
    credit: int
    practice: int
    eliminated: tuple[int, ...]
    duel: tuple[int, ...]  # the last two, if this hand left only them
    ending: Ending | None = None
    last_card: Card | None = None  # with which the winner went out
    last_drawn: tuple[int, int] | None = None  # who drew for that card, and how many
    uncounted: bool = False  # it feeds no standings
    side: Side = "light"  # the one that was up at the end
    winners_cards: Cards = ()  # if time was called; they count for nothing


class OldMarks(Struct, frozen=True):
    """How releases up to 0.3.0 saved a match's public messages. `saving.read` makes a `PostLog` of it."""

    table: int = 0
    posted: float = 0
    sitting: int = 0  # the one for which the table was posted
    ping: int = 0
    ping_turn: int = 0
    ballot: int = 0
    ballot_vote: int = 0
    litter: tuple[int, ...] = ()
    announced: bool = False  # the result is posted
    summoned: bool = False  # those seated have been told of the first deal


class Match(PublicMatch, frozen=True, omit_defaults=True):
    """A match with its secrets. Screens get only a `MatchView` of it."""

    version: int = 1
    last_key: int = 0
    started: float = 0
    sitting: int = 0  # counts deals and resumptions: each gets fresh messages
    deal: Deal | None = None
    exposure: Exposure | None = None
    settled: tuple[Literal["uno", "catch"], float] | None = None  # how and when an exposure last ended
    jump: tuple[float, Move] | None = None  # a computer is about to jump in
    last_vote: int = 0
    records: tuple[Record, ...] = ()
    posts: PostLog = field(default_factory=PostLog)  # its public messages
    marks: OldMarks | None = None
    drawing: float | None = None  # when the table draws for the person on turn, who asked for that
    called: bool = False  # a night has told its players where it is
    seed: str = ""  # with it, anyone could work out every deal
    reading_until: float = 0  # something big has happened, and the table makes no move before then
    opener: int = 0  # the key of the person towards whose limit of tables it counts

    @property
    def dealt(self) -> Deal:
        if self.deal is None:
            raise Refusal(Why.NOT_STARTED)
        return self.deal

    @property
    def on_turn(self) -> Player | None:
        return self.at(self.dealt.hand.turn) if self.phase == "hand" and not self.paused else None

    @property
    def call_due(self) -> bool:
        return self.exposure is not None and self.exposure.open and self.live

    def luck(self, at: Moment, *stream: object) -> Random:
        """Each stream follows from the seed alone, so that no draw from one moves another."""
        return Random(f"{self.seed} {stream}") if self.seed else at.rng

    def computers_luck(self, at: Moment, choice: str) -> Random:
        """Calls and catches move no stream, so that the daily deal does not turn on who is quick."""
        made = sum(move.kind not in ("uno", "catch") for move in self.dealt.moves)
        return self.luck(at, "computers", self.dealt.number, made, choice)

    def at(self, seat: int) -> Player:
        return self.player(self.dealt.seats[seat])

    def with_player(self, key: int, **changes: Any) -> "Match":
        players = tuple(replace(p, **changes) if p.key == key else p for p in self.players)
        return replace(self, players=players)

    def with_deal(self, **changes: Any) -> "Match":
        return replace(self, deal=replace(self.dealt, **changes))

    def noting(self, kind: NoteKind, key: int) -> "Match":
        deal = self.dealt
        return self.with_deal(notes=(*deal.notes, Note(len(deal.events), kind, key))[-_NOTES_KEPT:])
