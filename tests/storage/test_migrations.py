"""The databases that 0.1.0 and 0.3.0 left, as a file and on a server, brought up to today's schema."""

import json
import shutil
import sqlite3
import time
from collections import Counter
from contextlib import aclosing, closing
from functools import partial
from itertools import permutations
from pathlib import Path

import pytest
from sqlalchemy import MetaData

from bot.hosting.backup import backup
from bot.hosting.inspection import inspect
from bot.storage import StorageError
from bot.storage.crediting.guard import rated_enough
from bot.storage.crediting.ledger import find_ledger
from bot.storage.crediting.months import day_of
from bot.storage.db.address import locate
from bot.storage.db.opening import database_at, upgrade
from bot.storage.db.schema import RIVALRY
from bot.storage.posts import Attempt, PostLog
from cogs.seasons.queries import PODIUMS
from tests.frozen.playing import standings
from tests.storage.playing import ANN, BOB, Match, opened, scores, sql
from tests.stores import WholeStore

FROZEN = Path(__file__).parents[1] / "frozen" / "0.1.0.db"
FACTS = json.loads(FROZEN.with_suffix(".json").read_text())


async def tables(url):
    """Whatever the schema: each table's rows, in order of key."""

    async def look(db):
        found = MetaData()
        await db.run_sync(found.reflect)
        return {
            name: list(map(dict, (await db.execute(table.select().order_by(*table.primary_key))).mappings()))
            for name, table in found.tables.items()
        }

    async with aclosing(database_at(locate(url))) as database:
        return await database.read(look, None)


@pytest.fixture
async def old_url(database_url, tmp_path):
    return await copied(FROZEN, database_url, tmp_path)


@pytest.fixture
async def url_of_0_3_0(database_url, tmp_path):
    return await copied(FROZEN.with_name("0.3.0.db"), database_url, tmp_path)


async def copied(frozen, database_url, tmp_path):
    place = locate(database_url)
    file = place if isinstance(place, Path) else tmp_path / "frozen.db"
    shutil.copy(frozen, file)
    if file != place:
        rows = await tables(f"sqlite:///{file}")

        async def fill(db):
            found = MetaData()
            await db.run_sync(found.reflect)
            for name in rows.keys() - {"alembic_version"}:
                if rows[name]:
                    await db.execute(found.tables[name].insert(), rows[name])

        async with aclosing(database_at(place)) as database:
            await database.write(
                partial(upgrade, name="", to=rows["alembic_version"][0]["version_num"]), None
            )
            await database.write(fill, None)
    return database_url


def added_up(rivals):
    return sum(
        (Counter({(row["person"], row["other"], name): row[name] for name in RIVALRY}) for row in rivals),
        Counter(),
    )


async def test_the_frozen_database_loses_nothing_but_its_histogram(old_url):
    # Ratings can fall below zero.
    await sql(old_url, "INSERT INTO scores VALUES (1, 1, 'rating', -3 * 256 + 250)")
    before = await tables(old_url)
    assert all(before[name] for name in ("snapshots", "hands", "entrants", "scores", "tallies", "rivals"))
    async with opened(old_url) as store:
        assert await standings(store, FACTS["guild"], FACTS["now"]) == FACTS["standings"]

    del before["tallies"]
    for row in before["scores"]:
        row["score"] = row.pop("standing") // 256
    after = await tables(old_url)
    assert added_up(after.pop("rivals")) == added_up(before.pop("rivals"))
    settings = {"channel": None, "role": None, "time_zone": "UTC", "guard": False, "language": "en"}
    untold = {"season": "2026-12", "told": False}
    assert [row["name"] for row in after.pop("chores")] == ["greeted"]
    assert after == before | {
        "ledgers": [row | settings | {"season": "2026-12"} for row in before["ledgers"]],
        "seasons": [{"ledger": row["ledger"]} | untold for row in before["ledgers"]],
        "crowned": [],
        "takings": [],
        "alembic_version": [{"version_num": "0006"}],
        "entrants": [
            row
            | {
                "left": False,
                "out_in": 0,
                "idle": False,
                **dict.fromkeys(("removed", "gains_nothing", "showed_up", "withheld"), False),
            }
            for row in before["entrants"]
        ],
        "hands": [row | {"forfeit": False, "ranked": True} for row in before["hands"]],
        "matches": [
            row | {"ranked": True, "aborted": False, "guarded": False, "claimed": False}
            for row in before["matches"]
        ],
        "preferences": [row | {"auto_draw": None, "challenges": True} for row in before["preferences"]],
        "servers": [
            row | {"home": None, "morning_post": True, "home_language": "en"} for row in before["servers"]
        ],
        "bans": [],
        "notified": [],
        "nights": [],
        "past_nights": [],
        "night_places": [],
        "chats": [],
        "solo_hands": [],
        "solo_records": [],
        "kept_secrets": [],
        "daily_deals": [],
        "daily_tries": [],
        "daily_boards": [],
        **{name: [] for name in ("threads", "post_logs", "spent_tries", "aliases", "rated_groups")},
        **{name: [] for name in ("daily_streaks", "daily_players", "daily_servers", "heartbeats", "outages")},
        **{name: [] for name in ("ladders", "challenges", "recent_challenges")},
    }


async def test_old_months_become_seasons_and_only_the_latest_is_still_to_be_told(old_url):
    guild, now = FACTS["guild"], FACTS["now"]
    await sql(
        old_url,
        "INSERT INTO scores SELECT ledger, person, 'month 2026-10', 7 * 256 FROM members WHERE name = 'Bob'",
    )
    async with opened(old_url) as store:
        assert await store.seasons.past(guild, now) == ["2026-10"]
        assert list((await scores(store, "month", guild, now, season="2026-10")).values()) == [7]
        assert await scores(store, "month", guild, now) == await scores(store, "all_time", guild, now) != {}
        assert not (await store.seasons.current(guild, now)).owed
        assert await store.seasons.close(guild, now + 3e6) == ["2026-12"]


async def test_old_rivalries_are_split_as_the_history_says(old_url):
    guild = FACTS["guild"]
    # The frozen database has no finished match of several people and a computer.
    await sql(
        old_url,
        "UPDATE matches SET with_computers = true WHERE serial = 1",
        "UPDATE hands SET with_computers = true WHERE match IN (SELECT match FROM matches WHERE serial = 1)",
        """INSERT INTO entrants (ledger, match, slot, person, name, computer, total, rank, team, champion,
        provisional) SELECT ledger, match, 9, -1, 'Chip', true, 0, 0, 0, false, false
        FROM matches WHERE serial = 1""",
    )
    async with opened(old_url) as store:
        (ids,) = await sql(old_url, "SELECT match FROM matches")
        reports = [await store.history.match(guild, id_) for (id_,) in ids]
        hands = [hand for report in reports for hand in report.hands if hand.with_computers]
        ranks = [{p.id: p.rank for p in r.places} for r in reports if r.with_computers and r.finished]
        people, seen = [row.id for row in await store.standings.export(guild, FACTS["now"])], Counter()
        for one, other in permutations(people, 2):
            shared = [hand.winner for hand in hands if {one, other} <= hand.totals.keys()]
            above = [rank[one] < rank[other] for rank in ranks if {one, other} <= rank.keys()]
            record = (await store.standings.stats(guild, one, other)).against_with_computers
            assert (record.hands, record.matches, record.matches_won) == (len(shared), len(above), sum(above))
            assert (record.hands_won, record.hands_lost) == (shared.count(one), shared.count(other))
            seen.update(hands=record.hands_won, matches=record.matches_won)
        assert seen["hands"] and seen["matches"]


async def test_an_old_hand_whose_last_move_was_a_leave_is_a_forfeit(old_url):
    await sql(
        old_url,
        """UPDATE hands SET position = '{"moves":["0 draw","1 leave"]}' WHERE number = 9""",
        """UPDATE hands SET position = '{"moves":["1 leave","0 play R5"]}' WHERE number = 10""",
    )
    await (await WholeStore.open(old_url)).close()
    assert await sql(old_url, "SELECT number FROM hands WHERE forfeit") == [[(9,)]]


async def test_what_the_guard_had_counted_today_still_counts(old_url):
    guild, today = FACTS["guild"], day_of(FACTS["now"], "UTC")
    async with aclosing(database_at(locate(old_url))) as database:
        await database.write(partial(upgrade, name="", to="0005"), None)
    await sql(
        old_url,
        "UPDATE ledgers SET guard = true",
        f"INSERT INTO takings SELECT ledger, {ANN}, {BOB}, {today}, 200 FROM ledgers",
    )
    async with opened(old_url) as store:
        match = Match(store, ANN, BOB, guild=guild)
        assert (await match.win(ANN, 80, at=FACTS["now"])).capped == {ANN: 50}
        assert (await match.win(ANN, 80, at=FACTS["now"] + 24 * 3600)).capped == {}


async def test_the_database_of_0_3_0_keeps_every_value_that_has_not_moved(url_of_0_3_0):
    before = await tables(url_of_0_3_0)
    await (await WholeStore.open(url_of_0_3_0)).close()
    after = await tables(url_of_0_3_0)

    assert [row["points"] for row in before["takings"]] and sorted(
        row["points"] for row in before.pop("takings")
    ) == sorted(row["points"] for row in after["takings"])
    assert {(row["person"], row["day"], row.pop("streak")) for row in before["daily_tries"]} == {
        (row["person"], row["last"], len(row["days"])) for row in after["daily_streaks"]
    }
    assert before.pop("kept_secrets") == [row for row in after["kept_secrets"] if row["name"] != "hashes"]
    assert [row["weekly"] for row in after["nights"]] == [True]
    del before["alembic_version"]
    for row in before["seasons"]:
        del row["tried_in"], row["tried_at"]
    for name, rows in before.items():
        assert [
            {column: new[column] for column in old} for old, new in zip(rows, after[name], strict=True)
        ] == rows


async def test_a_podium_that_0_3_0_may_have_posted_is_an_attempt_to_look_for(url_of_0_3_0):
    await sql(
        url_of_0_3_0,
        "INSERT INTO seasons SELECT ledger, '2026-10', true, 6, 1000.5 FROM ledgers WHERE guild > 0",
        "INSERT INTO seasons SELECT ledger, '2026-11', false, 7, 2000.5 FROM ledgers WHERE guild > 0",
    )
    async with opened(url_of_0_3_0) as store:
        log = await store.post_logs.load(FACTS["guild"], PODIUMS)
        assert log == PostLog(attempts={"2026-11": Attempt(7, 2000.5)})
        assert await store.seasons.close(FACTS["guild"], FACTS["now"]) == ["2026-11"]


async def test_the_matches_that_were_rated_today_still_count_for_the_guard(url_of_0_3_0):
    now = time.time()
    await sql(url_of_0_3_0, f"UPDATE matches SET ended = {now} WHERE ended IS NOT NULL")
    rated = {}
    for row in (await tables(url_of_0_3_0))["entrants"]:
        if row["rating_after"] is not None:
            rated.setdefault((row["ledger"], row["match"]), set()).add(row["person"])
    async with opened(url_of_0_3_0) as store:
        ledger = await store.database.read(lambda db: find_ledger(db, FACTS["guild"]))
        groups = Counter(frozenset(people) for key, people in rated.items() if key[0] == ledger.ledger)
        assert {count >= 3 for count in groups.values()} == {True, False}
        for people, count in groups.items():
            enough = await store.database.write(partial(rated_enough, ledger=ledger, at=now, people=people))
            assert enough == (count >= 3)


async def test_a_migration_that_fails_halfway_changes_nothing(old_url):
    await sql(old_url, "DROP INDEX scores_in_order")
    before = await tables(old_url)
    with pytest.raises(StorageError, match="scores_in_order"):
        await WholeStore.open(old_url)
    assert await tables(old_url) == before


async def test_a_backup_or_an_inspection_before_the_upgrade_keeps_the_old_schema(old_url, tmp_path):
    before = await tables(old_url)
    assert (await inspect(old_url)).revision == "0001"
    await backup(old_url, tmp_path / "copy.db")
    assert await tables(f"sqlite:///{tmp_path}/copy.db") == await tables(old_url) == before
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("PRAGMA journal_mode").fetchall() == [("delete",)]
