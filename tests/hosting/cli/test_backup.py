import pytest

from bot.storage import Change, Snapshot
from tests.hosting.cli.shell import uno_bot
from tests.stores import WholeStore

MATCH = Snapshot(match=1, guild=2, channel=3, state="live", version=1, people=(4,), at=5.0, data=b"cards")


@pytest.mark.slow
async def test_a_backup_of_an_open_database_holds_its_matches_and_is_not_restored_over_it(tmp_path):
    live = await WholeStore.open(f"sqlite:///{tmp_path}/data/uno.db")
    try:
        await live.matches.commit(Change(MATCH))
        assert (await uno_bot(tmp_path, "backup", "backups/monday.db")).status == 0
    finally:
        await live.close()

    restoring = await uno_bot(tmp_path, "backup", "data/uno.db", DATABASE_URL="sqlite:///backups/monday.db")
    assert "never overwrites" in restoring.complaint

    copy = await WholeStore.open(f"sqlite:///{tmp_path}/backups/monday.db")
    try:
        assert await copy.matches.load(MATCH.match) == MATCH
    finally:
        await copy.close()


async def test_a_password_with_a_space_and_no_quotes_is_not_shown(tmp_path):
    ended = await uno_bot(tmp_path, "backup", "postgres://uno:Qx7", "Zu9@127.0.0.1/uno")
    assert ended.status == 2 and "in quotes" in ended.err and "Zu9" not in ended.err
