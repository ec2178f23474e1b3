"""Keeping one player's private hand current, and moving it down when talk buries it."""

import contextlib
from collections.abc import Awaitable, Callable

from bot.clock import now
from bot.delivery.failures import BadEmoji, Failure, Forbidden, Gone
from bot.delivery.message import MessageSlot
from bot.delivery.outlets import PrivateOutlet
from bot.delivery.queue import Rank, WriteQueue
from bot.delivery.reply import Reply
from bot.delivery.screen import Screen
from bot.delivery.token import Post
from bot.engine.cards import Card
from bot.engine.events import Event
from bot.engine.legal import legal_moves
from bot.jobs import retried
from bot.tables.match import Match
from bot.tables.table import Table
from cogs.match.live.services import MatchWriter
from cogs.match.live.table import TableWriter
from cogs.match.screens.hand import Extras, Suggestion

_BURIED_BY = 5
_WAIT_FOR_TABLE = 1.5
_DELETE_WITHIN = 60

# From the match, the holder's locale, and what else the hand shows.
DrawHand = Callable[[Match, str, Extras], Awaitable[Screen]]


class HandWriter(MatchWriter):
    """Keeps one player's private hand current, for as long as a token of theirs allows."""

    usual_rank = Rank.AWAITED

    def __init__(
        self,
        queue: WriteQueue,
        table: Table,
        person: int,
        draw: DrawHand,
        under: TableWriter | None,
        on_idle: Callable[[], None],
        on_lost: Callable[[], None] = lambda: None,
    ) -> None:
        """A new hand waits a moment for a new table, so that it comes `under` it.

        `on_lost` is called when the message can no longer be kept current.
        """
        super().__init__(queue, table, on_idle)
        self.outlet = PrivateOutlet()
        self.locale = "en"
        self.step: Card | None = None
        self.backs = False  # the holder wants to see the other side of the cards
        self._on_lost = on_lost
        self._person, self._draw, self._under = person, draw, under
        self._message = MessageSlot(self.outlet, lambda post: queue.tasks.start(self._delete(post)))
        self._stale = True  # something has changed since it was last drawn
        self._notice: tuple[str, object] | None = None
        self._hint: tuple[Suggestion, object] | None = None
        # The sitting for which the message was sent, and the turn at which the player last had it in view.
        self._sitting = self._turn = -1
        self._waiting_since: float | None = None
        self._covered = 0  # the id of the hand's message, if a private one has come under it
        self._with_table = False  # as it was last drawn
        self._drawn_from: object = None  # its `_waiting_facts` then, if it showed nothing else

    @property
    def reachable(self) -> bool:
        return bool(self.holds) or self.outlet.open or self.editable

    def match_changed(self) -> None:
        """Like `changed`, but a waiting hand that the change leaves as it is is not even drawn."""
        if self._drawn_from is None or self._drawn_from != _waiting_facts(self.match, self._seat()):
            self.changed()

    def changed(self) -> None:
        self._stale = True
        seat = self._seat()
        hand = self.match.deal and self.match.deal.hand
        moves = legal_moves(hand, seat) if hand and seat is not None else []
        if all(move.card != self.step for move in moves):
            self.step = None
        self.poke(rank=Rank.UNHURRIED if seat is not None and not moves else None)

    def table_placed(self) -> None:
        """The table has been posted anew, or it has become possible or impossible to keep it current."""
        if self._with_table != self._needs_table:
            self.changed()
        elif self._waiting_since is not None:
            self.poke()

    def covered(self) -> None:
        """Another private message has come under it, so it moves down when its holder's turn comes."""
        self._covered = self._message.id

    def tell(self, notice: str | None) -> None:
        """A line that stays in the hand until the next tap, or until anything happens in the match."""
        if notice or self._notice:
            self._notice = (notice, _state(self.match)) if notice else None
            self._stale = True
            self.poke()

    def let_go(self, message: int) -> None:
        """Something else is about to be shown there."""
        if self._message.id == message:
            self._message.post = None

    def suggest(self, hint: Suggestion, match: Match) -> None:
        """It stays marked for as long as the position is that of `match`."""
        self._hint = hint, _position(match)

    async def answer(self, reply: Reply, *, in_place: bool) -> None:
        """Answer with the hand: in the message that was tapped, or in a new one."""
        try:
            await self._answer(reply, in_place)
        except BadEmoji:
            await self._answer(reply, in_place)

    async def write(self) -> None:
        follows = self._must_follow()
        if not follows and self._awaits_holder():
            self._turn = self.match.turn  # talk that comes later in the turn does not move it
        anew = follows and self.outlet.open
        if anew and self._under and self._under.moving:
            self._waiting_since = self._waiting_since or now()
            if (left := self._waiting_since + _WAIT_FOR_TABLE - now()) > 0.01:
                self.poke(left)
                return
        self._waiting_since = None
        message, post, match = self._message, self._message.post, self.match
        try:
            if anew:
                screen = await self._screen()
                message.adopt(await message.sent(self.outlet.post(screen, "hand")), screen.digest())
                self._sitting, self._turn = match.sitting, match.turn
            elif self.editable and (self._stale or message.shown is None):
                await message.edit(await self._screen())
        except (Gone, Forbidden):
            if not anew and message.post is post:
                message.post = None
            self._stale = True
            self.poke()
            self._on_lost()

    async def _answer(self, reply: Reply, in_place: bool) -> None:
        message, match = self._message, self.match
        screen = await self._screen()
        # With another write or answer under way, there is no telling which Discord takes last.
        overlaps = self.running or self.holds > 1
        message.shown = None
        post = await (reply.update(screen) if in_place else message.sent(reply.send(screen)))
        if in_place and post.id < message.id:
            if self._under:
                return
            message.remove()  # a solo hand follows its player from channel to channel
        if not in_place or message.post is None:
            self._sitting = match.sitting
        self._turn = match.turn
        message.adopt(post, None if overlaps or self.holds > 1 else screen.digest())
        screen.use_up()

    async def _screen(self) -> Screen:
        self._stale = False
        notice = self._notice[0] if self._notice and self._notice[1] == _state(self.match) else None
        hint = self._hint[0] if self._hint and self._hint[1] == _position(self.match) else None
        self._with_table, match = self._needs_table, self.match
        extras = Extras(self.step, notice, self.backs, hint, self._with_table, match.drawing is not None)
        bare = not (notice or hint or self.step or self.backs or self._with_table)
        self._drawn_from = _waiting_facts(match, self._seat()) if bare else None
        return await self._draw(match, self.locale, extras)

    async def _delete(self, post: Post) -> None:
        with contextlib.suppress(Failure):
            await retried(lambda: self.outlet.delete(post), _DELETE_WITHIN)

    @property
    def editable(self) -> bool:
        return self._message.post is not None and self._message.post.live_token is not None

    @property
    def _buried(self) -> bool:
        post, under = self._message.post, self._under
        return bool(post and (post.id == self._covered or (under and under.below(post) >= _BURIED_BY)))

    @property
    def _needs_table(self) -> bool:
        return self._under is None or self._under.out_of_reach

    def _is_current(self) -> bool:
        return not (self._stale or self._message.shown is None or self._must_follow())

    def _must_follow(self) -> bool:
        """Whether it takes a new message, at the bottom of the channel."""
        if self._seat() is None:
            return False
        if self._message.in_doubt or self._sitting != self.match.sitting:
            return True
        return self._awaits_holder() and (
            not self.editable or (self._turn != self.match.turn and self._buried)
        )

    def _awaits_holder(self) -> bool:
        match, seat = self.match, self._seat()
        return seat is not None and match.dealt.hand.turn == seat and not match.at(seat).away

    def _seat(self) -> int | None:
        match = self.match
        player = match.find(self._person)
        return match.dealt.seat(player.key) if player and match.phase == "hand" and match.live else None


def _waiting_facts(match: Match, seat: int | None) -> object:
    """All that a hand is drawn from while it only waits. None if it may show more than that."""
    if seat is None or match.exposure or any(player.away for player in match.players):
        return None
    deal, hand = match.dealt, match.dealt.hand
    if hand.turn == seat or (match.rules.jump_in and legal_moves(hand, seat)):
        return None
    events = deal.events
    news = (n for n in reversed(range(len(events))) if _concerns(seat, events[n]))
    return (
        match.sitting,
        match.options,
        hand.cards[seat],
        next(news, None),
        [held is not None and len(held) == 1 for held in hand.cards],
        [(player.name, player.status) for player in match.players],
    )


def _concerns(seat: int, event: Event) -> bool:
    return seat in (event.seat, event.other) or event.kind in ("flip", "rotate")


def _position(match: Match) -> object:
    """A call of UNO leaves it as it is."""
    hand = match.dealt.hand
    return match.turn, hand.cards, hand.owed


def _state(match: Match) -> object:
    return match.turn, match.phase, match.paused, match.deal and len(match.deal.events)
