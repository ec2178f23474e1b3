import random

import pytest

from bot.tables.registry import Tables
from bot.tables.table import TableContext
from tests.stores import WholeStore


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.fixture
async def tables(tmp_path):
    store = await WholeStore.open(f"sqlite:///{tmp_path / 'uno.db'}")
    tables = Tables(TableContext(store, Clock(), pace=0, rng=random.Random(1)))
    yield tables
    tables.close()
    await tables.context.tasks.close()
    await store.close()
