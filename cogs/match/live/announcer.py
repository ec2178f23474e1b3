"""What a match announces: the call to the first deal, each hand's record, and the result."""

from collections.abc import Callable

from bot.delivery.failures import Forbidden
from bot.delivery.message import PublicSlot
from bot.delivery.posts import Posts
from bot.storage.history import History
from bot.storage.posts import Posted
from bot.tables.match import Match
from bot.tables.view import published, seen_by
from bot.ui.charts import drawn
from bot.ui.choices import Choices
from cogs.match.screens import notices, results
from cogs.match.screens.record import hand_record

_LONG_LOBBY = 60


class Announcer:
    """Posts them, each exactly once and in order."""

    def __init__(
        self,
        posts: Posts,
        history: History,
        choices: Choices,
        sees_hand: Callable[[int], bool],
        on_result: Callable[[], None],
    ) -> None:
        """`sees_hand` tells whether that person's cards can be sent to them."""
        self._sees_hand, self._call = sees_hand, PublicSlot(posts, "first deal")
        self._posts, self._history, self._choices, self._on_result = posts, history, choices, on_result
        self._told_result = posts.has("result")

    def is_calling(self, match: Match) -> bool:
        """The call to the first deal is about to be posted, or stands for the first turn."""
        first_turn = match.deal is not None and match.deal.number == 1 and not match.deal.moves
        return first_turn and not match.night and (self._call.key is None or self._call.post is not None)

    def owes_record(self, match: Match) -> bool:
        return bool(match.records) and match.records[-1].number > last_recorded(self._posts.get)

    async def catch_up(self, match: Match) -> None:
        await self._call_to_deal(match)
        for record in match.records:
            if record.number > last_recorded(self._posts.get):
                report = await self._history.hand(match.venue.standings, match.id, record.number)
                screen = hand_record(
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

    async def _call_to_deal(self, match: Match) -> None:
        """Mention whoever may have missed the first deal, and take that back once the hand is over."""
        if match.deal is None or match.night:  # a night calls its players itself
            return
        fresh = match.live and match.phase == "hand" and match.deal.number == 1
        if self._call.key is None and fresh and (people := await self._absent(match)):
            screen = notices.first_deal(await self._choices.public_formatter(match), seen_by(match), people)
            await self._call.publish(screen, "")
        elif self._call.key is None or (self._call.post and not fresh):
            self._call.remove()
            self._posts.note("first deal", 0)

    async def _absent(self, match: Match) -> list[int]:
        people = [player.id for player in match.people] if len(match.people) > 1 else []
        if match.parent and self._posts.get("table") is None:
            return people  # it had no lobby, so nothing else has added them to its thread
        # After a long wait in the lobby, people have gone elsewhere.
        waited = match.opened and match.started - match.opened > _LONG_LOBBY
        return await self._choices.mentionable(p for p in people if waited or not self._sees_hand(p))

    async def _post_result(self, match: Match) -> None:
        if (report := await self._history.match(match.venue.standings, match.id)) is None:
            return
        fmt = await self._choices.public_formatter(match)
        chart = await drawn(results.chart, fmt, report)
        two, record = results.rivals(report), None
        if two:
            record = await self._history.record(match.venue.standings, two[0].id, two[1].id)
        try:
            await self._posts.once("result", results.final(fmt, seen_by(match), report, chart, record))
        except Forbidden:
            if chart is None:
                raise
            # The bot may have lost Attach Files; in a private chat, no player may have it.
            await self._posts.once("result", results.final(fmt, seen_by(match), report, None, record))


def last_recorded(posted: Callable[[str], Posted | None]) -> int:
    """The number of the last hand whose record is posted."""
    return int(record.key) if (record := posted("record")) else 0
