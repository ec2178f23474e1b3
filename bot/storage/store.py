"""The open database, by subject."""

from typing import Self

from bot.storage.bans import Bans
from bot.storage.db.address import locate
from bot.storage.db.database import Database
from bot.storage.db.opening import open_database
from bot.storage.nights.past import PastNights
from bot.storage.nights.saved import SavedNights
from bot.storage.notify import Notify
from bot.storage.privacy import Privacy
from bot.storage.saved.commits import Commits
from bot.storage.saved.matches import Matches
from bot.storage.settings import SavedSettings
from bot.storage.solo.daily import Daily
from bot.storage.solo.hands import SoloHands
from bot.storage.standings.boards import Standings
from bot.storage.standings.history import History
from bot.storage.standings.replays import Replays
from bot.storage.standings.seasons import Seasons
from bot.storage.standings.sight import Threads


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._commits = Commits(database)
        self.matches = Matches(database, self._commits)
        self.settings = SavedSettings(database)
        self.history = History(database)
        self.threads = Threads(database)
        self.standings = Standings(database)
        self.seasons = Seasons(database)
        self.nights = SavedNights(database)
        self.past_nights = PastNights(database)
        self.replays = Replays(database)
        self.solo = SoloHands(database)
        self.daily = Daily(database)
        self.bans = Bans(database)
        self.notify = Notify(database)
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
            await self._database.aclose()
