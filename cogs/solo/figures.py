"""What the standings and a member's stats show of solo play."""

from collections.abc import Callable

from bot.players import LEVELS
from bot.storage import Entry
from bot.storage.db.database import Database
from bot.ui.components import small
from bot.ui.formatter import Formatter
from cogs.solo.queries.boards import DailyBoards
from cogs.solo.queries.hands import SoloHands
from cogs.solo.queries.reports import DailyPlayer
from cogs.solo.screens.daily import streak_lines
from cogs.solo.screens.ending import against
from cogs.solo.screens.ladder import progress


class SoloFigures:
    """`standings` is the key of a server's standings, or of a chat's."""

    def __init__(self, database: Database) -> None:
        self._hands, self._boards = SoloHands(database), DailyBoards(database)

    async def days_won(self, standings: int, now: float) -> list[Entry]:
        return _ranked(await self._boards.regulars(standings, now), lambda each: each.days_won)

    async def streaks(self, standings: int, now: float) -> list[Entry]:
        return _ranked(await self._boards.regulars(standings, now), lambda each: each.streak.days)

    async def lines(self, fmt: Formatter, standings: int, person: int, now: float, *, own: bool) -> list[str]:
        """For their stats. What they did elsewhere is shown to others only where they have played too."""
        if not (own or await self._hands.has_played_on(standings, person)):
            return []
        beaten, records = await self._hands.beaten(person), await self._hands.records(standings, person)
        lines = [progress(fmt, beaten)] if beaten else []
        lines += [against(fmt, level, records[level]) for level in LEVELS if level in records]
        here = await self._boards.regulars(standings, now, only=person)
        if here:
            streak, best = here[0].streak, here[0].best
        elif own:
            streak, best = await self._hands.streak(standings, person, now)
        else:
            return lines
        if here and here[0].days_won:
            lines.append(fmt.say("Days won: **{n}**", n=here[0].days_won))
        lines += streak_lines(fmt, streak._replace(just_forgiven=streak.forgiven is not None))
        if best > streak.days:
            lines.append(
                small(fmt.plural("Longest daily streak: {n} day", "Longest daily streak: {n} days", best))
            )
        return lines


def _ranked(regulars: list[DailyPlayer], score: Callable[[DailyPlayer], int]) -> list[Entry]:
    """The best first, without those who have nothing. Equal scores share a place."""
    entries: list[Entry] = []
    for each in sorted(filter(score, regulars), key=lambda each: (-score(each), each.person)):
        tied = entries and entries[-1].score == score(each)
        entries.append(
            Entry(entries[-1].place if tied else len(entries) + 1, each.person, each.name, score(each))
        )
    return entries
