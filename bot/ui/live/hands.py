"""One player's hand message, which follows the chat."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING

from bot.engine.cards import Card
from bot.tables.match import Match
from bot.tables.view import seen_by
from bot.ui.agenda import Rank
from bot.ui.components import Screen
from bot.ui.failures import BadEmoji, Barred, Gone, Passing
from bot.ui.live.writer import Writer
from bot.ui.reply import Reply
from bot.ui.screens.hand import hand
from bot.ui.transport import Post, Token

if TYPE_CHECKING:
    from bot.ui.live.scene import Scene

_BURIED_BY = 5
_WAIT_FOR_TABLE = 1.5


class HandWriter(Writer):
    usual_rank = Rank.HAND_ON_TURN

    def __init__(self, scene: "Scene", person: int) -> None:
        super().__init__(scene)
        self.person = person
        self.locale = "en"
        self.token: Token | None = None  # the newest
        self.step: Card | None = None
        self._post: Post | None = None
        self._shown: int | None = None
        self._answered: int | None = None  # what the last answer showed, if nothing has changed since
        self._notice: tuple[str, int] | None = None
        # The sitting for which the message was sent, and the turn at which the player last had it in view.
        self._sitting = self._turn = -1
        self._waiting_since: float | None = None
        self._doubts = 0  # sendings that failed, with none that succeeded since

    @property
    def reachable(self) -> bool:
        alive = self.scene.transport.alive
        return bool(self.holds or alive(self.token) or (self._post and alive(self._post.token)))

    def changed(self, match: Match) -> None:
        self._answered = None
        seat = self._seat(match)
        if self.step and (seat is None or all(m.card != self.step for m in match.dealt.view(seat, -1).legal)):
            self.step = None
        self.poke(rank=Rank.OTHER_HAND if seat is not None and not self._may_move(match, seat) else None)

    def table_placed(self) -> None:
        if self._waiting_since is not None:
            self.poke()

    def tell(self, notice: str | None) -> None:
        """A line that stays in the hand until the next tap or turn."""
        self._notice = (notice, self.scene.match.turn) if notice else None

    async def answer(self, reply: Reply, *, in_place: bool) -> None:
        """Answer with the hand: in the message that was tapped, or in a new one."""
        try:
            await self._answer(reply, in_place)
        except BadEmoji:
            await self._answer(reply, in_place)

    async def write(self) -> None:
        scene, match = self.scene, self.scene.match
        anew = self._should_follow(match) and scene.transport.alive(self.token)
        if anew and scene.board.moving:
            self._waiting_since = self._waiting_since or scene.clock()
            if (left := self._waiting_since + _WAIT_FOR_TABLE - scene.clock()) > 0.01:
                self.poke(left)
                return
        self._waiting_since = None
        token, post = self.token, self._post
        try:
            if anew and token:
                screen, match = await self._screen()
                sent = await self._sent(scene.transport.follow_up(token, screen, private=True))
                self._sitting, self._turn = match.sitting, match.turn
                if self._adopt(sent):
                    self._shown = screen.digest()
            elif self._shown is not None and self._shown == self._answered:
                return
            elif post and scene.transport.alive(post.token):
                screen, match = await self._screen()
                if (digest := screen.digest()) != self._shown:
                    self._shown = None
                    await scene.transport.edit(match.channel, post, screen)
                    self._shown = digest
        except (Gone, Barred):
            if anew and self.token is token:
                self.token = None
            elif not anew and self._post is post:
                self._post = None
            self.poke()
            scene.nudge.poke()

    async def _answer(self, reply: Reply, in_place: bool) -> None:
        screen, match = await self._screen()
        # With another write or answer under way, there is no telling which Discord takes last.
        overlaps = self.writing or self.holds > 1
        self._shown, self._answered = None, (digest := screen.digest())
        post = await (reply.update(screen) if in_place else self._sent(reply.send(screen)))
        if in_place and self._post and post.id < self._post.id:
            return
        if not in_place or self._post is None:
            self._sitting = match.sitting
        self._turn = match.turn
        if self._adopt(post):
            self._shown = None if overlaps or self.holds > 1 else digest

    async def _sent(self, sending: Awaitable[Post]) -> Post:
        doubts = self._doubts
        try:
            post = await sending
        except Passing:
            # It may have arrived all the same, and nothing would keep it current: another must follow it.
            self._doubts += 1
            raise
        if self._doubts == doubts:
            self._doubts = 0
        return post

    async def _screen(self) -> tuple[Screen, Match]:
        fmt = await self.scene.choices.private_formatter(self.person, self.locale)
        match = self.scene.match
        notice = self._notice[0] if self._notice and self._notice[1] == match.turn else None
        return hand(fmt, seen_by(match, self.person), self.step, notice), match

    def _adopt(self, post: Post) -> bool:
        """Keep the lower of this and the present message, in whatever order Discord confirmed them."""
        old = self._post
        kept, spare = (old, post) if old and old.id > post.id else (post, old)
        self._post = kept
        if spare and spare.id != kept.id and self.scene.transport.alive(spare.token):
            self.scene.discard(spare, private=True)
        return kept is post

    def _should_follow(self, match: Match) -> bool:
        seat, post = self._seat(match), self._post
        if seat is None:
            return False
        if self._doubts or self._sitting != match.sitting:
            return True
        if match.dealt.hand.turn != seat or match.at(seat).away:
            return False
        if post is None or not self.scene.transport.alive(post.token):
            return True
        follows = self._turn != match.turn and self.scene.below(post.id) >= _BURIED_BY
        if not follows:
            self._turn = match.turn
        return follows

    def _seat(self, match: Match) -> int | None:
        player = match.find(self.person)
        return match.dealt.seat(player.key) if player and match.phase == "hand" and match.live else None

    def _may_move(self, match: Match, seat: int) -> bool:
        state = match.dealt.hand
        return state.turn == seat or (match.rules.jump_in and state.top in state.held(seat))
