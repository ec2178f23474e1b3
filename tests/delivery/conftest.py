import pytest


@pytest.fixture
async def club(open_club):
    """PACE=0 would switch the budget off."""
    async with open_club(pace=1) as opened:
        yield opened
