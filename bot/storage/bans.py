"""Who may not play on a server, and until when."""

from msgspec import Struct
from sqlalchemy import Select, or_, select

from bot.storage.db.database import Database
from bot.storage.db.rows import replaced, upsert
from bot.storage.db.schema import bans
from bot.storage.reports import Page, turn_to


class Ban(Struct, frozen=True):
    """One member's ban on one server."""

    until: float | None  # None lasts until it is lifted


def banned(guild: int, now: float) -> Select[tuple[int]]:
    return select(bans.c.person).filter_by(guild=guild).where(or_(bans.c.until.is_(None), bans.c.until > now))


class Bans:
    """The stored bans. One that has run out is never given."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild: int, person: int, now: float) -> Ban | None:
        query = banned(guild, now).filter_by(person=person).add_columns(bans.c.until)
        return next((Ban(row.until) for row in await self._database.rows(query)), None)

    async def everyone(self, guild: int, now: float) -> set[int]:
        return {row.person for row in await self._database.rows(banned(guild, now))}

    async def page(self, guild: int, now: float, page: int, size: int) -> Page[tuple[int, Ban]]:
        query = banned(guild, now).add_columns(bans.c.until).order_by(bans.c.person)
        every = tuple((row.person, Ban(row.until)) for row in await self._database.rows(query))
        shown, pages = turn_to(page, size, len(every))
        return Page(every[shown * size :][:size], shown, pages, len(every))

    async def impose(self, guild: int, person: int, ban: Ban) -> None:
        row = {"guild": guild, "person": person, "until": ban.until}
        await self._database.write(lambda db: upsert(db, bans, [row], replaced))

    async def lift(self, guild: int, person: int) -> None:
        await self._database.write(lambda db: db.execute(bans.delete().filter_by(guild=guild, person=person)))
