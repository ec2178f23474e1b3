"""One match, live: it takes one action at a time, saves it, and keeps its own deadline."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Concatenate, ParamSpec

from msgspec.structs import replace

from bot.engine.moves import Foul
from bot.jobs import EARLY, Job, Tasks
from bot.storage import StorageError, Store
from bot.tables import deadlines, turns
from bot.tables.clocks import CATCH_BLOCK, back_in_touch, restarted, shifted
from bot.tables.dealing import ended
from bot.tables.match import Match, Moment
from bot.tables.refusals import Refusal, Why
from bot.tables.saved import SavedValue
from bot.tables.saving import SavedMatches, log_name

P = ParamSpec("P")

_RETRY = 2.0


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


class Table(SavedValue[Match]):
    """A match in memory. Taps change it through `act`, and its timer makes the moves that nobody taps."""

    def __init__(
        self,
        context: TableContext,
        saved: SavedMatches,
        match: Match,
        changed: Callable[["Table"], None] | None,
    ) -> None:
        """With nobody to tell of changes the table runs no clock: another process plays it, or nobody."""
        super().__init__(saved, match)
        self.name = log_name(match)
        self._context = context
        self._changed = changed
        self._timer = Job(
            context.tasks, f"{self.name}, deadline", self._meet_deadline, retries=(_RETRY, _RETRY)
        )
        self._no_catch_until: dict[int, float] = {}  # by person
        self._asleep = match.only_tokens
        self._corrections = context.corrections()

    @property
    def match(self) -> Match:
        return self.value

    async def act(
        self, action: Callable[Concatenate[Match, Moment, P], Match], *args: P.args, **kwargs: P.kwargs
    ) -> Match:
        """Raises Refusal or StorageError, and then nothing has changed."""
        async with self.lock:
            try:
                return await self.change(lambda match, at: action(match, at, *args, **kwargs))
            except StorageError:
                if self._keeps_time:
                    self._timer.poke(_RETRY)  # to find out what is stored
                raise

    async def amend(
        self, action: Callable[Concatenate[Match, Moment, P], Match], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """For a change that a crash may lose at no harm. It is saved with the next `act`."""
        async with self.lock:
            if self._unsure:  # the timer is set to find out what is stored
                return
            match = self._current()
            if (amended := action(match, self._context.moment(), *args, **kwargs)) is not match:
                self.show(amended)

    async def catch(self, person: int) -> Match:
        return await self.act(self._catch, person)

    def show(self, match: Match) -> None:
        """Make that the table's match, tell the watchers, and set the timer."""
        self.value = match
        self._follow_clock()  # it may have been set while the match was being saved
        if self._changed:
            self._changed(self)
            self._timer.cancel()
            if (seconds := self._time_left()) is not None:
                self._timer.poke(seconds)

    def sleep(self) -> None:
        """Nothing can be said until the next tap, so no clock runs."""
        self._asleep = True
        self._timer.cancel()

    async def wake(self) -> None:
        """Someone has tapped. If the table was asleep, its clocks start again."""
        if self._asleep:
            async with self.lock:
                if self._asleep:
                    self._asleep = False
                    self._follow_clock()
                    self.show(restarted(self.match, self._context.moment()))

    def close(self) -> None:
        self._timer.stop()
        self._changed = None

    def _current(self) -> Match:
        if self._follow_clock():
            self.show(self.match)
        return self.match

    def _on_saved(self, new: Match) -> None:
        self._timer.retry()
        self.show(new)

    def _on_reloaded(self, stored: Match) -> None:
        self._corrections = self._context.corrections()
        self.show(restarted(stored, self._context.moment()))

    def _on_gone(self) -> None:
        self.show(replace(ended(self.match), records=()))

    def _follow_clock(self) -> bool:
        """Whether the clock has been set. Whatever is waited for then keeps the time that it had left."""
        corrections = self._context.corrections()
        if step := corrections - self._corrections:
            self._corrections = corrections
            self.value = shifted(self.match, step)
            self._no_catch_until.clear()
        return bool(step)

    def _catch(self, match: Match, at: Moment, person: int) -> Match:
        if at.now < self._no_catch_until.get(person, 0):
            raise Refusal(Why.CATCH_BLOCKED)
        try:
            return turns.catch(match, at, person)
        except Refusal as refusal:
            if refusal.why is Foul.NOBODY_EXPOSED:
                self._no_catch_until[person] = at.now + CATCH_BLOCK
            raise

    @property
    def _keeps_time(self) -> bool:
        return self._changed is not None and not self._asleep

    def _time_left(self) -> float | None:
        when = deadlines.due(self.match) if self._keeps_time else None
        return None if when is None else when - self._context.clock()

    async def _meet_deadline(self) -> float | None:
        async with self.lock:
            if not self._keeps_time:
                return None
            match = self._current()
            in_touch = self._context.in_touch_since(match.guild, match.channel)
            if in_touch is None:
                return _RETRY
            try:
                # A time still to come was read before the clock was set back.
                if match.live and match.since < in_touch <= self._context.clock():
                    await self.change(lambda match, at: back_in_touch(match, at._replace(now=in_touch)))
                else:
                    await self.change(_tick, in_thread=deadlines.takes_thought(match))
            except Refusal as refusal:
                if refusal.why is not Why.MATCH_OVER:
                    raise
            return self._time_left()


def _tick(match: Match, at: Moment) -> Match:
    when = deadlines.due(match)
    if when is None or when > at.now + EARLY:
        return match
    return deadlines.tick(match, at._replace(now=max(at.now, when)))
