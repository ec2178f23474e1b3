"""The one gate between a match and a screen: what one viewer, or the public, may see of it."""

from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.engine.cards import Card, Cards
from bot.engine.decks import Deck
from bot.engine.events import Event
from bot.engine.view import View
from bot.tables.match import Line, Match, Record
from bot.tables.public import Note, Player, PublicMatch

# Enough events to go once round a full table.
_RECENT = 40
_public_fields = attrgetter(*PublicMatch.__struct_fields__)


class DealView(Struct, frozen=True):
    """The hand in play, or the last one, as one viewer may see it."""

    number: int
    seats: tuple[int, ...]  # each seat's player
    seen: View  # with the latest events
    first_event: int  # the index, in the whole hand, of the first of those
    actors: tuple[tuple[int, int, int], ...]  # seat, event, player: who sat there before that event
    notes: tuple[Note, ...]
    table_catches: tuple[int, ...]
    dealer_draw: tuple[dict[int, Card], ...]  # only through the first round of the first hand
    moved: bool  # the viewer's move is in, and waits for a call or a catch
    catching: bool  # the viewer's catch is in, and waits for a call

    def key_at(self, seat: int, event: int) -> int:
        """Who sat there at that event: in pairs, a computer may have taken the seat since."""
        return next((key for at, until, key in self.actors if at == seat and event < until), self.seats[seat])


class MatchView(PublicMatch, frozen=True):
    """A match as one viewer, or the public, may see it."""

    viewer: Player | None = None
    deal: DealView | None = None

    @property
    def dealt(self) -> DealView:
        assert self.deal is not None
        return self.deal

    @property
    def on_turn(self) -> Player | None:
        return self.at(self.dealt.seen.turn) if self.phase == "hand" and not self.paused else None

    def at(self, seat: int) -> Player:
        return self.player(self.dealt.seats[seat])


class LineView(Struct, frozen=True):
    """A `Line` as it may be shown."""

    player: int
    cards: Cards  # none for a leaver: theirs went back under the draw pile unseen
    points: int
    total: int
    left: bool
    knocked_out: bool


class RecordView(Record, frozen=True):
    """A finished hand as it may be shown."""

    shown: tuple[LineView, ...] = ()  # in place of `lines`


def seen_by(match: Match, person: int | None = None) -> MatchView:
    """With no person, what the whole channel may see."""
    viewer = None if person is None else match.find(person)
    fields: tuple[Any, ...] = (*_public_fields(match), viewer, _deal(match, viewer) if match.deal else None)
    return MatchView(*fields)


def published(record: Record, deck: Deck) -> RecordView:
    def shown(line: Line) -> LineView:
        points = deck.knock_out_points if line.knocked_out else deck.points(line.cards)
        cards = () if line.left else line.cards
        return LineView(line.player, cards, points, line.total, line.left, line.knocked_out)

    return RecordView(**asdict(replace(record, lines=())), shown=tuple(map(shown, record.lines)))


def is_move_of(seat: int, event: Event) -> bool:
    return event.seat == seat and event.kind in ("play", "jump", "draw", "pass", "challenge", "colour")


def _deal(match: Match, viewer: Player | None) -> DealView:
    deal, exposure = match.dealt, match.exposure
    seat = deal.seat(viewer.key) if viewer and viewer.status == "in" else None
    since = max(0, len(deal.events) - _RECENT)
    if match.solo and match.solo.rung == 1:
        since = 0  # the first rung teaches a rule only the first time that it comes up
    elif seat is not None:
        # What has happened to them since they last moved stays in sight, however long ago that was.
        own = (n for n in reversed(range(len(deal.events))) if is_move_of(seat, deal.events[n]))
        since = min(since, next(own, 0))
    seen = deal.view(seat, since)
    return DealView(
        number=deal.number,
        seats=deal.seats,
        seen=seen,
        first_event=len(deal.events) - len(seen.history),
        actors=tuple((leaver.seat, leaver.at, leaver.player) for leaver in deal.leavers),
        notes=deal.notes,
        table_catches=deal.table_catches,
        dealer_draw=deal.dealer_draw if len(deal.moves) < len(deal.seats) else (),
        moved=exposure is not None and exposure.held is not None and exposure.held.seat == seat,
        catching=exposure is not None and seat is not None and exposure.catcher == seat,
    )
