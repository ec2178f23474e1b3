import pytest

from bot.hosting.inspection import inspect
from tests.club.club import Club


@pytest.mark.slow
async def test_a_bot_with_no_setting_backs_up_every_day(quick_database, tmp_path):
    async with Club(quick_database, backups="") as club:
        await club.env.settle()
        await club.env.advance_time(25 * 3600)
    made = sorted((tmp_path / "backups").iterdir())
    assert len(made) == 2
    assert (await inspect(f"sqlite:///{made[-1]}")).up_to_date
