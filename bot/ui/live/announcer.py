"""The public messages that stay: the call to the first deal, each hand's record, and the result."""

from collections.abc import Callable

from bot.storage import Store
from bot.tables.match import Match
from bot.tables.view import published, seen_by
from bot.ui.charts import drawn
from bot.ui.choices import Choices
from bot.ui.live.marks import MarkKeeper
from bot.ui.outlets.audiences import Outlet
from bot.ui.screens import notices, results
from bot.ui.transport.failures import Barred

_LONG_LOBBY = 60


class Announcer:
    def __init__(
        self,
        outlet: Outlet,
        marks: MarkKeeper,
        store: Store,
        choices: Choices,
        on_result: Callable[[], None],
    ) -> None:
        self._outlet, self._marks, self._history, self._choices = outlet, marks, store.history, choices
        self._on_result = on_result

    async def catch_up(self, match: Match) -> None:
        """Post what is owed, in order."""
        # After a long wait in the lobby, people have gone elsewhere.
        if match.opened and match.started - match.opened > _LONG_LOBBY and not self._marks.now.summoned:
            await self._summon(match)
            self._marks.set(summoned=True)
        for record in match.records:
            if record.number > self._marks.recorded:
                report = await self._history.hand(match.venue.standings, match.id, record.number)
                screen = results.record(
                    await self._choices.public_formatter(match),
                    seen_by(match),
                    published(record, match.rules.cards),
                    report,
                )
                await self._outlet.post(screen, f"hand {record.number}")
                self._marks.recorded = record.number
        if match.phase == "over" and match.deal and not self._marks.now.announced:
            await self._post_result(match)
            self._marks.set(announced=True)
            self._on_result()

    async def _summon(self, match: Match) -> None:
        people = await self._choices.mentionable(player.id for player in match.people)
        if people and len(match.people) > 1 and match.live and match.dealt.number == 1:
            screen = notices.first_deal(await self._choices.public_formatter(match), seen_by(match), people)
            await self._outlet.post(screen, "first deal")

    async def _post_result(self, match: Match) -> None:
        if (report := await self._history.match(match.venue.standings, match.id)) is None:
            return
        fmt = await self._choices.public_formatter(match)
        chart = await drawn(results.chart, fmt, report)
        try:
            await self._outlet.post(results.final(fmt, seen_by(match), report, chart), "result")
        except Barred:
            if chart is None:
                raise
            # The bot may have lost Attach Files; in a private chat, no player may have it.
            await self._outlet.post(results.final(fmt, seen_by(match), report, None), "result")
