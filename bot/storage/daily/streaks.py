"""A person's streak at the daily deal: the days that they played, and what those add up to."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.daily.days import days_down
from bot.storage.db.rows import from_row, replaced, upsert
from bot.storage.db.schema import daily_streaks

_PLAYED, _MISSED, _BOT_DOWN = "p", "-", "o"
_WEEK = 7
# Further west the date is up to two days behind, and a try outlasts its day. So these may yet be played.
_OPEN_DAYS = 4


class Streak(NamedTuple):
    """A streak as it stands on some day."""

    days: int = 0  # those played
    first: int = 0
    forgiven: int | None = None  # the missed day that it has forgiven within the last week
    just_forgiven: bool = False  # that day came after the last day played but one
    just_excused: bool = False  # so did a day on which the bot was down


class Attendance(Struct, frozen=True):
    """A letter for each day up to `last`, which was played. It goes back no further than the streak needs."""

    last: int = 0
    days: str = ""
    best: int = 0

    @property
    def first(self) -> int:
        return self.last + 1 - len(self.days)

    def streak_on(self, day: int, since: int = 0) -> Streak:
        """At the end of that day, which is `last` or earlier. Days before `since` are left out."""
        count = first = played = before = down = 0
        forgiven = None
        for each in range(max(self.first, since), day + 1):
            letter = self.days[each - self.first]
            if letter == _PLAYED:
                first = first if count else each
                count, before, played = count + 1, played if count else each, each
            elif letter == _BOT_DOWN:
                down = each
            elif count and (forgiven is None or each - forgiven >= _WEEK):
                forgiven = each
            else:
                count, forgiven = 0, None
        if not count:
            return Streak()
        forgiven = forgiven if forgiven is not None and day - forgiven < _WEEK else None
        return Streak(count, first, forgiven, forgiven is not None and forgiven > before, down > before)

    def running(self, today: int, down: Collection[int], since: int = 0) -> Streak:
        """The streak that is alive today, whether or not today is played yet."""
        if today - 1 - self.last > 2 * len(down) + 1:  # two days in a row were missed
            return Streak()
        known = self._spanning(today - 1, down)
        return known.streak_on(known.last, since)

    def with_played(self, day: int, down: Collection[int]) -> "Attendance":
        """`down` has the days on which the bot was down for long."""
        whole = self._spanning(day, down)
        place = day - whole.first
        whole = Attendance(whole.last, whole.days[:place] + _PLAYED + whole.days[place + 1 :])
        settled = whole.last - _OPEN_DAYS
        needed = max(whole.first, whole.streak_on(settled).first or settled + 1)
        best = max(self.best, whole.streak_on(day).days, whole.streak_on(whole.last).days)
        return Attendance(whole.last, whole.days[needed - whole.first :], best)

    def _spanning(self, day: int, down: Collection[int]) -> "Attendance":
        """With a letter for that day, and for each between."""

        def unplayed(start: int, stop: int) -> str:
            return "".join(_BOT_DOWN if each in down else _MISSED for each in range(start, stop))

        if not self.days:
            return Attendance(day, _MISSED)
        days = unplayed(day, self.first) + self.days + unplayed(self.last + 1, day + 1)
        return Attendance(max(day, self.last), days)


async def attendance_of(db: AsyncConnection, person: int) -> Attendance:
    row = (await db.execute(daily_streaks.select().filter_by(person=person))).first()
    return from_row(Attendance, row) if row else Attendance()


async def note_played(db: AsyncConnection, person: int, day: int, zone: str) -> None:
    """They have played that day's deal to its end, in a place with that zone."""
    after = (await attendance_of(db, person)).with_played(day, await days_down(db, zone))
    await upsert(db, daily_streaks, [asdict(after) | {"person": person}], replaced)
