"""Private answers about a night, which follow it for as long as they can be edited."""

from collections.abc import Callable

from bot.clock import now
from bot.delivery.screen import Screen
from bot.ui.ask import Ask
from bot.ui.components import text
from bot.ui.formatter import Formatter
from bot.ui.notices import REFUSAL
from cogs.nights.registry import Nights
from cogs.nights.rules.night import Night
from cogs.nights.screens.attending import as_of, over


class _Dater:
    """Says under an answer when it last changed, which keeps it true once it can no longer be edited."""

    def __init__(self, fmt: Formatter) -> None:
        self._fmt, self._shown, self._since = fmt, 0, 0.0

    def __call__(self, screen: Screen) -> Screen:
        if (shown := screen.digest()) != self._shown:
            self._shown, self._since = shown, now()
        words = text(as_of(self._fmt, self._since))
        assert words is not None
        screen.view.add_item(words)
        return screen


class Answers:
    """Finds the night that a button names, and answers with a screen that is drawn from it."""

    def __init__(self, nights: Nights, topic: str) -> None:
        """Someone's new answer takes the place of their last on that `topic` and night."""
        self._nights, self._topic = nights, topic

    async def live_night(self, ask: Ask, number: int) -> Night | None:
        """None if it is over, or another server's. The asker has then been told."""
        night = await self._nights.get(number)
        night = night if night and night.guild == ask.guild else None
        if night and night.live:
            return night
        await self.say_over(ask, number, night)
        return None

    async def show(self, ask: Ask, night: Night, draw: Callable[[Night], Screen]) -> None:
        """`draw` is given the night again after each change, until it is over."""
        latest, fmt = self._nights.latest(night), ask.fmt
        if night.live:  # it may have changed since the caller read it
            if (stored := await self._nights.get(night.id)) is None:
                await self.say_over(ask, night.id)
                return
            self._nights.latest(stored)

        dated = _Dater(fmt)

        def draw_latest() -> Screen:
            return dated(draw(latest.night)) if latest.night.live else over(fmt, latest.night)

        await ask.notice(draw_latest, f"{self._topic} {night.id}", about=night.id, in_place=True)

    async def choose(self, ask: Ask, nights: list[Night], draw: Callable[[list[Night]], Screen]) -> None:
        """The same for a choice between a server's nights, which goes when all of them are over."""
        each, dated = [self._nights.latest(night) for night in nights], _Dater(ask.fmt)

        def draw_latest() -> Screen | None:
            live = [latest.night for latest in each if latest.night.live]
            return dated(draw(live)) if live else None

        await ask.notice(draw_latest, self._topic, about=ask.guild)

    async def refuse(self, ask: Ask, night: Night, draw: Callable[[], Screen], *, until_start: bool) -> None:
        """A refusal that is about that night. It is removed at the night's end, or at its start."""
        latest, dated = self._nights.latest(night), _Dater(ask.fmt)
        await ask.notice(
            lambda: dated(draw()),
            REFUSAL,
            holds=lambda: latest.night.phase == "signing" if until_start else latest.night.live,
            about=night.id,
        )

    async def say_over(self, ask: Ask, number: int, night: Night | None = None) -> None:
        fmt = ask.fmt
        await ask.notice(lambda: over(fmt, night), f"{self._topic} {number}", about=number, in_place=True)
