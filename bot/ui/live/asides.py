"""Public messages that come and go: the ping for a slow player, and the open votes."""

import contextlib
from typing import TYPE_CHECKING

from bot.tables.clocks import ping_time
from bot.tables.match import Match
from bot.tables.public import Player
from bot.tables.view import seen_by
from bot.ui.failures import Barred, Gone
from bot.ui.live.poster import Poster
from bot.ui.screens import notices
from bot.ui.transport import Post

if TYPE_CHECKING:
    from bot.ui.live.scene import Scene

_EARLY = 0.01


class Nudge(Poster):
    def __init__(self, scene: "Scene") -> None:
        super().__init__(scene)
        self._post = Post(scene.marks.ping)

    def changed(self, match: Match) -> None:
        self.call_off()
        if self._spent(match) or self._strays or not match.live:
            self.poke()
        elif (wait := self._wait(match)) is not None:
            self.poke(wait)

    async def write(self) -> None:
        scene, match = self.scene, self.scene.match
        if self._spent(match):
            scene.mark(ping=0)
            scene.discard(self._post)
            self._post = Post(0)
        if match.paused:
            # The same turn goes on after Resume, and deserves a ping of its own.
            scene.mark(ping_turn=0)
            await scene.save()
        wait, player = self._wait(match), _slow(match)
        name = f"ping {match.sitting} {match.turn}"
        self._remove_strays(but=None if wait is None else name)
        if wait is None or player is None:
            return
        if wait > _EARLY:
            self.poke(wait)
            return
        if (await scene.choices.members.get(player.id)).pings:
            screen = notices.ping(await scene.choices.public_formatter(match), seen_by(match), player)
            with contextlib.suppress(Barred, Gone):
                self._post = await self._publish(screen, name)
        scene.mark(ping=self._post.id, ping_turn=match.turn)
        await scene.save()

    def _spent(self, match: Match) -> bool:
        return bool(self._post.id) and (self.scene.marks.ping_turn != match.turn or _slow(match) is None)

    def _wait(self, match: Match) -> float | None:
        player = _slow(match)
        if player is None or self.scene.marks.ping_turn == match.turn:
            return None
        hand = self.scene.hands.get(player.id)
        return ping_time(match) - self.scene.clock() if hand and hand.reachable else 0


class Ballot(Poster):
    def __init__(self, scene: "Scene") -> None:
        super().__init__(scene)
        self._post = Post(scene.marks.ballot)
        self._shown: int | None = None

    def changed(self, match: Match) -> None:
        if match.votes or self._post.id or self.writing:
            self.poke()

    async def write(self) -> None:
        scene = self.scene
        fmt = await scene.choices.public_formatter(scene.match)
        match, old = scene.match, self._post
        screen, name = notices.ballot(fmt, seen_by(match)), f"vote {match.last_vote}"
        self._remove_strays(but=name if match.votes else None)
        with contextlib.suppress(Barred, Gone):
            if not match.votes:
                self._post = Post(0)
            elif scene.marks.ballot_vote != match.last_vote:
                self._post = await self._publish(screen, name)
            elif old.id and screen.digest() != self._shown:
                await scene.transport.edit(match.channel, old, screen)
        self._shown = screen.digest()
        scene.mark(ballot=self._post.id, ballot_vote=match.last_vote)
        if old.id and old.id != self._post.id:
            scene.discard(old)
        await scene.save()


def _slow(match: Match) -> Player | None:
    """The person on turn, if they have yet to do anything."""
    player = match.on_turn
    if (
        player is None
        or player.played_by
        or match.dealt.hand.drawn
        or (match.exposure and match.exposure.held)
    ):
        return None
    return player
