"""When a new server was last greeted."""

from sqlalchemy import select

from bot.storage.db.database import Database
from bot.storage.db.rows import replaced, upsert
from bot.storage.db.schema import chores

_NAME = "greeted"


class Greetings:
    """Keeps one time: a server that added the bot before it is owed no greeting."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def owed_since(self) -> int:
        rows = await self._database.rows(select(chores.c.ticket).filter_by(name=_NAME))
        return rows[0].ticket if rows else 0

    async def paid_until(self, time: int) -> None:
        await self._database.write(lambda db: upsert(db, chores, [{"name": _NAME, "ticket": time}], replaced))
