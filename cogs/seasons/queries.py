"""A server's seasons: their settings, which have ended, which are still to be told, and who has the role."""

from typing import Any

from msgspec.structs import replace
from sqlalchemy import func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.crediting.ledger import Ledger, ledger_of, save_ledger, take_ledger, turn_season
from bot.storage.crediting.months import end_of
from bot.storage.crediting.ranking import past_seasons, season_board
from bot.storage.db.database import Database
from bot.storage.db.rows import from_row, upsert
from bot.storage.db.schema import crowned, ledgers, post_logs, scores, seasons, servers
from bot.storage.records import SeasonSettings
from bot.storage.reports import Season

PODIUMS = "season"  # the owner of a server's podiums, for `Posts`
_UNTOLD = select(func.min(seasons.c.season)).where(seasons.c.ledger == ledgers.c.ledger, ~seasons.c.told)
_WITH_OLDEST_UNTOLD = select(ledgers, _UNTOLD.scalar_subquery().label("untold"))


class Seasons:
    """The queries on a server's seasons. A season is named for its month, as `2026-12`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def current(self, guild: int, now: float) -> Season:
        for row in await self._database.rows(_WITH_OLDEST_UNTOLD.where(ledgers.c.guild == guild)):
            return _season(from_row(Ledger, row), now, row.untold)
        return _season(Ledger(0, guild), now, None)

    async def watched(self, now: float, only: int | None = None) -> dict[int, Season]:
        """The current season of each server that has a season's channel, a champion's role or a home."""
        with_home = select(servers.c.guild).where(servers.c.home.is_not(None))
        chosen = or_(
            ledgers.c.channel.is_not(None), ledgers.c.role.is_not(None), ledgers.c.guild.in_(with_home)
        )
        which = ledgers.c.guild.is_not(None) if only is None else ledgers.c.guild == only
        rows = await self._database.rows(_WITH_OLDEST_UNTOLD.where(chosen, which))
        return {row.guild: _season(from_row(Ledger, row), now, row.untold) for row in rows}

    async def change(self, guild: int, now: float, **settings: Any) -> None:
        """Set these fields of `SeasonSettings`. No new time zone brings back a season that has ended."""

        async def save(db: AsyncConnection) -> None:
            ledger = await take_ledger(db, guild)
            await turn_season(db, ledger, now)
            await save_ledger(db, replace(ledger, **settings))

        await self._database.write(save)

    async def past(self, guild: int, now: float) -> list[str]:
        return await self._database.read(lambda db: past_seasons(db, guild, now))

    async def close(self, guild: int, now: float) -> list[str]:
        """Make the boards of the ended seasons final, and give those still to be told, the oldest first."""

        async def closed(db: AsyncConnection) -> list[str]:
            ledger = await take_ledger(db, guild)
            await turn_season(db, ledger, now)
            untold = seasons.select().filter_by(ledger=ledger.ledger, told=False).order_by(seasons.c.season)
            rows = (await db.execute(untold.where(seasons.c.season < ledger.season))).all()
            # Whoever was forgotten held no place while it ran, so takes none now.
            boards = scores.c.board.in_([season_board(row.season) for row in rows])
            await db.execute(
                scores.delete().filter_by(ledger=ledger.ledger).where(scores.c.person < 0, boards)
            )
            return [row.season for row in rows]

        return await self._database.write(closed)

    async def note_told(self, guild: int, season: str) -> None:
        """The record of posting it is no longer needed."""

        async def note(db: AsyncConnection) -> None:
            told = seasons.update().filter_by(ledger=ledger_of(guild), season=season).values(told=True)
            await db.execute(told)
            await db.execute(post_logs.delete().filter_by(guild=guild, owner=PODIUMS))

        await self._database.write(note)

    async def champions(self, guild: int, now: float, without: int = 0) -> set[int]:
        """Of the latest season that had any, leaving out the forgotten; as if `without` had been struck."""

        async def look(db: AsyncConnection) -> set[int]:
            others = (
                select(scores.c.person).filter_by(ledger=ledger_of(guild)).where(scores.c.person != without)
            )
            for season in await past_seasons(db, guild, now):
                board = others.filter_by(board=season_board(season))
                if (best := await db.scalar(board.with_only_columns(func.max(scores.c.score)))) is not None:
                    return set(await db.scalars(board.filter_by(score=best).where(scores.c.person > 0)))
            return set()

        return await self._database.read(look)

    async def crowned(self, guild: int) -> set[tuple[int, int]]:
        """Each person and the role that they were given. Asking Discord takes a privileged intent."""
        rows = await self._database.rows(crowned.select().filter_by(ledger=ledger_of(guild)))
        return {(row.person, row.role) for row in rows}

    async def note_crowned(self, guild: int, person: int, role: int) -> None:
        async def note(db: AsyncConnection) -> None:
            ledger = await take_ledger(db, guild)
            await upsert(db, crowned, [{"ledger": ledger.ledger, "person": person, "role": role}], None)

        await self._database.write(note)

    async def note_uncrowned(self, guild: int, person: int, role: int) -> None:
        theirs = crowned.delete().filter_by(ledger=ledger_of(guild), person=person, role=role)
        await self._database.write(lambda db: db.execute(theirs))


def _season(ledger: Ledger, now: float, oldest_untold: str | None) -> Season:
    name = ledger.season_at(now)
    owed = oldest_untold is not None and oldest_untold < name
    return Season(name, end_of(name, ledger.time_zone), from_row(SeasonSettings, ledger), owed)
