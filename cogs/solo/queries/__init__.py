"""What solo play keeps in the database."""

from bot.storage.db.database import Database
from cogs.solo.queries.boards import DailyBoards
from cogs.solo.queries.daily import Daily
from cogs.solo.queries.hands import Replays, SoloHands
from cogs.solo.queries.upkeep import Upkeep


class Queries:
    """All of solo play's queries, by subject."""

    def __init__(self, database: Database) -> None:
        self.hands, self.replays = SoloHands(database), Replays(database)
        self.daily, self.boards, self.upkeep = Daily(database), DailyBoards(database), Upkeep(database)
