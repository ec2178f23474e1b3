"""The open database, by subject."""

from typing import Self

from bot.storage.bans import Bans
from bot.storage.db.address import locate
from bot.storage.db.database import Database
from bot.storage.db.opening import open_database
from bot.storage.history import History
from bot.storage.posts import PostLogs
from bot.storage.privacy import Privacy
from bot.storage.saved.commits import Commits
from bot.storage.saved.matches import Matches
from bot.storage.settings import SavedSettings
from bot.storage.sight import Threads


class Store:
    """The open database, with one attribute for each subject that the core stores."""

    def __init__(self, database: Database) -> None:
        self.database = database  # for a feature's own queries
        self._commits = Commits(database)
        self.matches = Matches(database, self._commits)
        self.post_logs = PostLogs(database)
        self.settings = SavedSettings(database)
        self.history = History(database)
        self.threads = Threads(database)
        self.bans = Bans(database)
        self.privacy = Privacy(database)

    @classmethod
    async def open(cls, url: str) -> Self:
        """Create or migrate the database as needed, or raise StorageError."""
        return cls(await open_database(locate(url)))

    async def close(self) -> None:
        """Finish the commits that were asked for, and let go of everything. It may be called again."""
        try:
            await self._commits.finish()
        finally:
            await self.database.aclose()
