"""A saved value that another process changes, damages or deletes."""

import pytest
from msgspec.structs import replace

from bot.storage.db.schema import set_aside, snapshots
from bot.tables import seats
from bot.tables.lobby import Setup
from bot.tables.match import Person
from bot.tables.refusals import Refusal, Why
from bot.tables.saving import SavedMatches
from bot.tables.venue import ChannelVenue


@pytest.fixture
async def table(tables):
    return await tables.open(ChannelVenue(1, 2), Person(11, "Ann"), Setup())


@pytest.fixture
def elsewhere(tables):
    return SavedMatches(tables.context.store.matches, tables.moment)


async def test_an_action_is_run_again_on_what_another_process_has_saved(table, elsewhere):
    await elsewhere.act(table.match.id, seats.join, Person(12, "Bob"))
    after = await table.act(seats.join, Person(13, "Cat"))
    assert ([player.name for player in after.players], after.version) == (["Ann", "Bob", "Cat"], 3)
    assert await elsewhere.get(after.id) == after


async def test_an_action_that_changes_nothing_saves_nothing(table, elsewhere):
    assert (await elsewhere.act(table.match.id, lambda match, at: replace(match))).version == 1


async def test_one_that_is_damaged_meanwhile_is_set_aside_and_frees_its_channel(tables, table):
    database = tables.context.store.database
    await database.write(lambda db: db.execute(snapshots.update().values(data=b"{", version=7)))
    with pytest.raises(Refusal) as refused:
        await table.act(seats.join, Person(12, "Bob"))
    assert refused.value.why is Why.MATCH_OVER and await tables.at(2) is None
    assert [row.data for row in await database.rows(set_aside.select())] == [b"{"]
