"""One match, live: it takes one action at a time, saves it, and keeps its own deadline."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Concatenate, ParamSpec

from msgspec.structs import replace

from bot.engine.moves import Foul
from bot.jobs import EARLY, Tasks
from bot.storage import Conflict, StorageError, Store
from bot.tables import deadlines, saving, turns
from bot.tables.clocks import CATCH_BLOCK, back_in_touch, restarted, shifted
from bot.tables.dealing import ended
from bot.tables.match import Match, Moment
from bot.tables.refusals import Refusal, Why

log = logging.getLogger(__name__)
P = ParamSpec("P")

_RETRY = 2.0
_RETRY_AFTER_FAULT = 60.0


@dataclass
class TableContext:
    """What all tables share."""

    store: Store
    clock: Callable[[], float]
    pace: float = 1
    rng: Random = field(default_factory=SystemRandom)
    in_touch_since: Callable[[int, int], float | None] = lambda guild, channel: 0
    """Since when players in a server's channel have been able to reach the bot; None while they cannot."""
    tasks: Tasks = field(default_factory=Tasks)
    corrections: Callable[[], float] = lambda: 0
    """The sum of the steps by which `clock` has been set forward or back."""

    def moment(self) -> Moment:
        return Moment(self.clock(), self.rng, self.pace)


class Table:
    def __init__(
        self, context: TableContext, match: Match, changed: Callable[["Table"], None] | None
    ) -> None:
        """With nobody to tell of changes the table runs no clock: another process plays it, or nobody."""
        self.match = match
        self.name = f"server {match.guild}, match {match.id}"  # for the log
        self._context = context
        self._changed = changed
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        # A save that failed may have reached the database all the same.
        self._unsure = False
        self._blocked: dict[int, float] = {}
        self._asleep = match.only_tokens
        self._corrections = context.corrections()

    async def act(
        self, action: Callable[Concatenate[Match, Moment, P], Match], *args: P.args, **kwargs: P.kwargs
    ) -> Match:
        """Raises Refusal or StorageError, and then nothing has changed."""
        async with self._lock:
            try:
                return await self._act(lambda match, at: action(match, at, *args, **kwargs))
            except StorageError:
                self._wake_in(_RETRY)
                raise

    async def catch(self, person: int) -> Match:
        return await self.act(self._catch, person)

    def show(self, match: Match, soonest: float = 0) -> None:
        self.match = match
        self._follow_clock()  # it may have been set while the match was being saved
        if self._changed:
            self._changed(self)
            when = deadlines.due(self.match)
            self._wake_in(None if when is None else max(soonest, when - self._context.clock()))

    def sleep(self) -> None:
        """Nothing can be said until the next tap, so no clock runs."""
        self._asleep = True
        self._wake_in(None)

    async def rouse(self) -> None:
        if self._asleep:
            async with self._lock:
                if self._asleep:
                    self._asleep = False
                    self._follow_clock()
                    self.show(restarted(self.match, self._context.moment()))

    def close(self) -> None:
        self._wake_in(None)
        self._changed = None

    async def _act(self, action: Callable[[Match, Moment], Match], *, in_thread: bool = False) -> Match:
        try:
            return await self._try(action, in_thread)
        except Conflict:
            # Another process changed the match, as /uno forget-me can.
            return await self._try(action, in_thread)

    async def _try(self, action: Callable[[Match, Moment], Match], in_thread: bool) -> Match:
        if self._unsure:
            await self._reload()
        if self._follow_clock():
            self.show(self.match)
        old, at = self.match, self._context.moment()
        new = await asyncio.to_thread(action, old, at) if in_thread else action(old, at)
        if new is old:
            return old
        new = replace(new, version=old.version + 1)
        change = saving.change(old, new, at.now)
        self._unsure = True
        await self._context.store.matches.commit(change)
        self._unsure = False
        if change.scores:
            what = "over" if new.phase == "over" else f"hand {new.dealt.number} scored"
            log.info("server %s, match %s: %s", new.guild, new.id, what)
        self.show(new)
        return new

    async def _reload(self) -> None:
        snapshot = await self._context.store.matches.load(self.match.id)
        if snapshot is None:
            self.show(replace(ended(self.match), records=()))
            self._wake_in(None)
            raise Refusal(Why.MATCH_OVER)
        match = saving.read(snapshot)
        self._unsure, self._corrections = False, self._context.corrections()
        # The save that follows may fail too, and a deadline that is due would then retry without a pause.
        self.show(restarted(match, self._context.moment()), _RETRY)

    def _follow_clock(self) -> bool:
        """Whether the clock has been set. Whatever is waited for then keeps the time that it had left."""
        corrections = self._context.corrections()
        if step := corrections - self._corrections:
            self._corrections = corrections
            self.match = shifted(self.match, step)
            self._blocked.clear()
        return bool(step)

    def _catch(self, match: Match, at: Moment, person: int) -> Match:
        if at.now < self._blocked.get(person, 0):
            raise Refusal(Why.CATCH_BLOCKED)
        try:
            return turns.catch(match, at, person)
        except Refusal as refusal:
            if refusal.why is Foul.NOBODY_EXPOSED:
                self._blocked[person] = at.now + CATCH_BLOCK
            raise

    def _wake_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if seconds is None or self._changed is None or self._asleep:
            return
        if seconds > EARLY:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._wake_in, 0)
        else:
            self._context.tasks.start(self._wake())

    async def _wake(self) -> None:
        async with self._lock:
            self._follow_clock()
            match = self.match
            in_touch = self._context.in_touch_since(match.guild, match.channel)
            if self._changed is None or self._asleep or in_touch is None:
                self._wake_in(_RETRY)
                return
            try:
                # A time still to come was read before the clock was set back.
                if match.since < in_touch <= self._context.clock():
                    await self._act(lambda match, at: back_in_touch(match, at._replace(now=in_touch)))
                elif await self._act(_tick, in_thread=deadlines.takes_thought(match)) is match:
                    self.show(match)
            except Refusal as refusal:
                if refusal.why is not Why.MATCH_OVER:
                    self._failed()
            except StorageError as error:
                log.warning("server %s, match %s: not saved: %s", match.guild, match.id, error)
                self._wake_in(_RETRY)
            except Exception:
                self._failed()

    def _failed(self) -> None:
        log.exception("server %s, match %s: a deadline failed", self.match.guild, self.match.id)
        self._wake_in(_RETRY_AFTER_FAULT)


def _tick(match: Match, at: Moment) -> Match:
    when = deadlines.due(match)
    if when is None or when > at.now + EARLY:
        return match
    return deadlines.tick(match, at._replace(now=max(at.now, when)))
