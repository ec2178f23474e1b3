"""The public messages that stay: the call to the first deal, each hand's record, and the result."""

from collections.abc import Callable

from bot.delivery.failures import Forbidden
from bot.delivery.posts import Posts
from bot.storage.history import History
from bot.storage.posts import Posted
from bot.tables.match import Match
from bot.tables.view import published, seen_by
from bot.ui.charts import drawn
from bot.ui.choices import Choices
from cogs.match.screens import notices, results

_LONG_LOBBY = 60


class Announcer:
    """Posts them, each exactly once and in order."""

    def __init__(
        self, posts: Posts, history: History, choices: Choices, on_result: Callable[[], None]
    ) -> None:
        self._posts, self._history, self._choices, self._on_result = posts, history, choices, on_result
        self._told_result = posts.has("result")

    def owes_record(self, match: Match) -> bool:
        return bool(match.records) and match.records[-1].number > last_recorded(self._posts.get)

    async def catch_up(self, match: Match) -> None:
        # After a long wait in the lobby, people have gone elsewhere. A night calls its players itself.
        waited = match.opened and match.started - match.opened > _LONG_LOBBY and not match.night
        if waited and not self._posts.has("first deal"):
            await self._summon(match)
        for record in match.records:
            if record.number > last_recorded(self._posts.get):
                report = await self._history.hand(match.venue.standings, match.id, record.number)
                screen = results.record(
                    await self._choices.public_formatter(match),
                    seen_by(match),
                    published(record, match.rules.cards),
                    report,
                )
                await self._posts.once("record", screen, str(record.number))
        if match.phase == "over" and match.deal and not self._told_result:
            await self._post_result(match)
            self._told_result = True
            self._on_result()

    async def _summon(self, match: Match) -> None:
        people = await self._choices.mentionable(player.id for player in match.people)
        if people and len(match.people) > 1 and match.live and match.dealt.number == 1:
            screen = notices.first_deal(await self._choices.public_formatter(match), seen_by(match), people)
            await self._posts.once("first deal", screen)
        else:
            self._posts.note("first deal", 0)

    async def _post_result(self, match: Match) -> None:
        if (report := await self._history.match(match.venue.standings, match.id)) is None:
            return
        fmt = await self._choices.public_formatter(match)
        chart = await drawn(results.chart, fmt, report)
        try:
            await self._posts.once("result", results.final(fmt, seen_by(match), report, chart))
        except Forbidden:
            if chart is None:
                raise
            # The bot may have lost Attach Files; in a private chat, no player may have it.
            await self._posts.once("result", results.final(fmt, seen_by(match), report, None))


def last_recorded(posted: Callable[[str], Posted | None]) -> int:
    """The number of the last hand whose record is posted."""
    return int(record.key) if (record := posted("record")) else 0
