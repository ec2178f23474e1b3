"""A store with every feature's queries on it, for tests and benchmarks that look across features."""

from bot.storage import Store
from cogs.match.queries import Notify
from cogs.nights.queries import PastNights, SavedNights
from cogs.seasons.queries import Seasons
from cogs.solo.queries.daily import Daily
from cogs.solo.queries.hands import Replays, SoloHands
from cogs.standings.queries.boards import Standings


class WholeStore(Store):
    def __init__(self, database):
        super().__init__(database)
        self.standings = Standings(database)
        self.seasons = Seasons(database)
        self.nights = SavedNights(database)
        self.past_nights = PastNights(database)
        self.replays = Replays(database)
        self.solo = SoloHands(database)
        self.daily = Daily(database)
        self.notify = Notify(database)


async def hang_on_updates(store, until):
    """SQLite's thread then waits for that event whenever it rewrites a match, as if the disk had stalled."""

    async def plant(db):
        await (await db.get_raw_connection()).driver_connection.create_function("hang", 0, until.wait)
        await db.exec_driver_sql(
            "CREATE TEMP TRIGGER slow AFTER UPDATE ON snapshots BEGIN SELECT hang(); END"
        )

    await store.database.write(plant)
