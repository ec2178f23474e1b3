"""The public messages that stay: each hand's record, and the result."""

from collections.abc import Awaitable, Callable

from bot.storage import Store
from bot.tables.match import Match
from bot.tables.view import published, seen_by
from bot.ui.charts import drawn
from bot.ui.formatter import Formatter
from bot.ui.live.marks import MarkKeeper
from bot.ui.outlets.audiences import Outlet
from bot.ui.screens import results
from bot.ui.transport.failures import Barred


class Announcer:
    def __init__(
        self,
        outlet: Outlet,
        marks: MarkKeeper,
        store: Store,
        formatter: Callable[[Match], Awaitable[Formatter]],
        on_result: Callable[[], None],
    ) -> None:
        self._outlet, self._marks, self._history, self._formatter = outlet, marks, store.history, formatter
        self._on_result = on_result

    async def catch_up(self, match: Match) -> None:
        """Post what is owed, in order."""
        for record in match.records:
            if record.number > self._marks.recorded:
                report = await self._history.hand(match.guild, match.id, record.number)
                screen = results.record(
                    await self._formatter(match), seen_by(match), published(record), report
                )
                await self._outlet.post(screen, f"hand {record.number}")
                self._marks.recorded = record.number
        if match.phase == "over" and match.deal and not self._marks.now.announced:
            await self._post_result(match)
            self._marks.set(announced=True)
            self._on_result()

    async def _post_result(self, match: Match) -> None:
        if (report := await self._history.match(match.guild, match.id)) is None:
            return
        fmt = await self._formatter(match)
        chart = await drawn(results.chart, fmt, report)
        try:
            await self._outlet.post(results.final(fmt, report, chart), "result")
        except Barred:
            if chart is None:
                raise
            # Attach Files may have been taken away since the start.
            await self._outlet.post(results.final(fmt, report, None), "result")
