import asyncio
import contextlib
import gc
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from sqlalchemy import Engine, event

from bot.storage.daily.days import day_at
from cogs.solo import daily
from tests.club.club import Club
from tests.databases import database_url, postgres_url  # noqa: F401
from tests.stores import WholeStore


def pytest_collection_finish():
    # As in `uno-bot run`. The collector would otherwise take an eighth of the time.
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 5, 5)


class CompiledOnce(dict):
    """SQLAlchemy's cache of compiled statements, for every engine. Its keys begin with the dialect."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


COMPILED = CompiledOnce()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A folder with `empty.db`, and `uno.db`, which differs only in holding a daily deal."""
    folder = tmp_path_factory.mktemp("migrated")

    async def migrate():
        await (await WholeStore.open(f"sqlite:///{folder}/empty.db")).close()
        store = await WholeStore.open(f"sqlite:///{shutil.copy(folder / 'empty.db', folder / 'uno.db')}")
        # For the day on which SimCord's clock starts, so that tests of it get the same cards.
        await store.daily.keep(daily.pick(b"tests", day_at(datetime(2026, 1, 1, tzinfo=UTC).timestamp())))
        await store.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, migrate()).result()
    return folder


@pytest.fixture
def compiled_once():
    def share(connection):
        connection.execution_options(compiled_cache=COMPILED)

    event.listen(Engine, "engine_connect", share)
    yield
    event.remove(Engine, "engine_connect", share)


@pytest.fixture
def quick_database(migrated, compiled_once, tmp_path):
    """The URL of an empty SQLite database that is migrated already, and never waits for the disk.

    Those two would take half of a short test's time, and `storage` and `process` test both.
    """

    def hurry(connection, _record):
        connection.cursor().execute("PRAGMA synchronous=OFF")

    event.listen(Engine, "connect", hurry)
    yield f"sqlite:///{shutil.copy(migrated / 'uno.db', tmp_path)}"
    event.remove(Engine, "connect", hurry)


@pytest.fixture
def open_club(quick_database, caplog):
    """After any test, every interaction has had an answer, and nothing was logged as an error."""

    @contextlib.asynccontextmanager
    async def opened(**options):
        async with Club(quick_database, **options) as club:
            yield club
        club.env.raise_errors()
        assert all(interaction.responded for interaction in club.interactions)
        records = caplog.get_records("setup") + caplog.get_records("call")
        assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []

    return opened


@pytest.fixture
async def club(open_club):
    async with open_club() as opened:
        yield opened


@pytest.fixture
async def store(database_url, migrated):  # noqa: F811
    if database_url.startswith("sqlite"):
        shutil.copy(migrated / "empty.db", database_url.removeprefix("sqlite:///"))
    opened = await WholeStore.open(database_url)
    yield opened
    await opened.close()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "uno.db"


@pytest.fixture
def file_url(file):
    return f"sqlite:///{file}"
