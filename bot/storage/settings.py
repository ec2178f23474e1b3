"""What people and servers have chosen."""

from typing import Any

from msgspec.structs import asdict
from sqlalchemy import bindparam, func

from bot.storage.db.database import Database
from bot.storage.db.rows import Values, from_row, join_ids, replaced, split_ids, upsert
from bot.storage.db.schema import preferences, servers
from bot.storage.records import Preferences, ServerSettings

_OF_PERSON = preferences.select().filter_by(person=bindparam("person"))


class SavedSettings:
    """Reads and stores preferences and servers' settings."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, person: int) -> Preferences:
        for row in await self._database.rows(_OF_PERSON, {"person": person}):
            return from_row(Preferences, row)
        return Preferences()

    async def save_preferences(self, person: int, chosen: Preferences) -> None:
        row = asdict(chosen) | {"person": person}
        await self._database.write(lambda db: upsert(db, preferences, [row], replaced))

    async def note_auto_draw_offered(self, person: int) -> None:
        """Whatever they have chosen meanwhile, perhaps through another process, stays."""
        row = asdict(Preferences(auto_draw=False)) | {"person": person}
        await self._database.write(lambda db: upsert(db, preferences, [row], _offered))

    async def server(self, guild: int) -> ServerSettings:
        for row in await self._database.rows(servers.select().filter_by(guild=guild)):
            channels = split_ids(row.channels)
            return ServerSettings(
                row.language, channels, row.options, row.home, row.morning_post, row.home_language
            )
        return ServerSettings()

    async def servers_with_a_home(self) -> list[int]:
        return [row.guild for row in await self._database.rows(servers.select().where(servers.c.home > 0))]

    async def save_server(self, guild: int, chosen: ServerSettings) -> None:
        row = asdict(chosen) | {"guild": guild, "channels": join_ids(chosen.channels)}
        await self._database.write(lambda db: upsert(db, servers, [row], replaced))


def _offered(new: Any) -> Values:
    return {"auto_draw": func.coalesce(preferences.c.auto_draw, new.auto_draw)}
