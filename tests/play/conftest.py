import contextlib
import logging

import pytest

from tests.play.club import Club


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
