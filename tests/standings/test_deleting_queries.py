import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from bot.storage import Change, Preferences, SavedNight, ServerSettings, new_alias
from bot.storage.db.schema import post_logs, set_aside
from bot.storage.posts import Attempt, Posted, PostLog
from tests.storage.bursts import in_one_burst
from tests.storage.playing import (
    ANN,
    BOARDS,
    BOB,
    CAT,
    DAN,
    ELSEWHERE,
    GUILD,
    NAMES,
    NOW,
    Match,
    contents,
    name_of,
    opened,
    scores,
    season,
    snapshot,
)

DAYS_30 = 30 * 24 * 3600


async def everything(store, guild, person):
    """What a server shows, with `person` written as X."""
    shown = [{p: n for p, n in (await scores(store, b, guild)).items() if p != person} for b in BOARDS]
    shown += [(await store.standings.board(guild, "race", NOW, race=1)).items]
    for one, other in ((BOB, person), (CAT, person), (DAN, person), (person, BOB)):
        shown.append(replace(await store.standings.stats(guild, one, other), rating_place=None))
    shown += [await store.history.races(guild), await store.past_nights.page(guild)]
    shown += [
        await store.history.match(guild, match.id) for match in (await store.history.matches(guild)).items
    ]
    return repr(shown).replace(str(person), "X")


@pytest.mark.slow
async def test_forgetting_changes_only_the_id_and_name_on_every_server(store, database_url):
    for guild in (GUILD, ELSEWHERE):
        await store.seasons.change(guild, NOW, guard=guild == GUILD)
        await season(store, guild)
        await store.seasons.note_crowned(guild, ANN, 5)
    await store.settings.save_preferences(ANN, Preferences("fr"))
    for match, people in ((1, (ANN, BOB)), (2, (BOB,))):
        await store.matches.commit(Change(snapshot(match, people=people)))
        await store.matches.set_aside(match, "damaged", NOW)
    before = [await everything(store, guild, ANN) for guild in (GUILD, ELSEWHERE)]
    alias = new_alias()
    for _ in range(2):
        await store.privacy.forget(ANN, alias)
        after = [await everything(store, guild, alias) for guild in (GUILD, ELSEWHERE)]
        assert after == [shown.replace(NAMES[ANN], "") for shown in before]
    stored = repr(await contents(database_url))
    assert str(BOB) in stored and NAMES[BOB] in stored
    assert str(ANN) not in stored and NAMES[ANN] not in stored
    assert len(await store.database.rows(set_aside.select())) == 1


async def test_what_the_alias_earned_before_the_forgetting_is_added_up(store):
    alias = new_alias()
    match = Match(store, ANN, BOB)
    await match.win(BOB, 5)
    await match.win(ANN, 100)
    match.players, match.totals[alias] = (alias, BOB), 100
    await match.win(alias, 30)
    await match.end()
    await store.privacy.forget(ANN, alias)
    stats = await store.standings.stats(GUILD, alias, BOB)
    assert (stats.name, stats.people.hands, stats.people.streak, stats.against.hands_won) == ("", 3, 2, 2)
    assert stats.rating > 1500
    assert (await store.standings.stats(GUILD, BOB, alias)).against.hands_lost == 2
    board = await store.standings.board(GUILD, "race", NOW)
    assert (board.total, [(e.place, e.id, e.score) for e in board.items]) == (1, [(1, BOB, 5)])
    assert stats.race_points == 130
    assert (await store.standings.stats(GUILD, BOB)).rating_place == 1
    report = await store.history.match(GUILD, match.id)
    assert [hand.totals[alias] for hand in report.hands] == [0, 100, 130]
    assert [(place.id, place.name) for place in report.places] == [(alias, ""), (BOB, NAMES[BOB])]


@pytest.mark.slow
async def test_forgotten_and_wiped_bytes_are_gone_from_the_files(file, file_url):
    def on_disk(person):
        data = b"".join(path.read_bytes() for path in file.parent.iterdir())
        return [
            trace in data for trace in (person.to_bytes(8), str(person).encode(), name_of(person).encode())
        ]

    async with opened(file_url) as store:
        crowd = [Match(store, ANN, BOB, DAN + 1 + n) for n in range(150)]  # enough to split pages
        await in_one_burst(match.save(match.hand(ANN, 70), match.result()) for match in crowd)
        assert on_disk(ANN) == [True] * 3
        for match in crowd:
            await store.matches.delete(match.id)
        await store.privacy.forget(ANN, new_alias())
        assert on_disk(ANN) == [False] * 3
        assert any(on_disk(BOB))
        await store.privacy.wipe(GUILD)
        assert on_disk(BOB) == [False] * 3


async def test_a_wipe_takes_all_of_one_server_and_nothing_of_another(store, database_url):
    await season(store, ELSEWHERE, 2)
    await store.settings.save_server(ELSEWHERE, ServerSettings("de"))
    before = await contents(database_url)
    await store.seasons.change(GUILD, NOW, guard=True)
    await store.seasons.note_crowned(GUILD, ANN, 5)
    await season(store)
    await store.settings.save_server(GUILD, ServerSettings("fr"))
    await store.matches.commit(Change(snapshot()))
    await store.matches.set_aside(1, "damaged", NOW)
    await store.privacy.wipe(GUILD)
    assert await contents(database_url) == before


async def test_a_match_in_play_goes_on_after_a_wipe(store):
    match = Match(store, ANN, BOB)
    await match.win(ANN, 400)
    await store.privacy.wipe(GUILD)
    assert (await match.win(ANN, 150)).titles == ()
    report = await match.end()
    assert ([hand.number for hand in report.hands], report.places[0].total) == ([2], 550)
    assert await scores(store, "all_time") == {ANN: 150}


async def test_a_server_goes_30_days_after_it_removed_the_bot(store, database_url):
    await season(store, matches=2)
    await Match(store, ANN, BOB).save()
    await store.nights.commit(SavedNight(1, GUILD, "live", 1, (ANN,), b"x"))
    await store.privacy.bot_removed(GUILD, NOW - 5)
    await store.privacy.bot_returned(GUILD)
    await store.privacy.bot_removed(GUILD, NOW)
    await store.privacy.bot_removed(GUILD, NOW + 99)
    assert await store.privacy.purge(NOW + DAYS_30 - 1) == []
    assert await scores(store, "all_time")
    assert await store.privacy.purge(NOW + DAYS_30) == [GUILD]
    left = await contents(database_url)
    assert left.keys() == {"kept_secrets", "chores"} and len(left["chores"]) == 1  # the date of the upgrade


async def test_removals_and_returns_while_offline_are_noticed_on_our_shards_only(store):
    gone, only_settings, only_a_lobby, back, stayed, not_ours = (n << 22 for n in (2, 4, 6, 8, 10, 11))
    for guild in (gone, back, stayed, not_ours):
        await Match(store, ANN, BOB, guild=guild).end()
    await store.settings.save_server(only_settings, ServerSettings("fr"))
    await Match(store, ANN, guild=only_a_lobby).save()
    await store.privacy.bot_removed(back, NOW)
    await store.privacy.reconcile([back, stayed], 2, [0], NOW)
    await store.privacy.reconcile([back, stayed], 2, [0], NOW + 99)
    assert sorted(await store.privacy.purge(NOW + DAYS_30)) == [gone, only_settings, only_a_lobby]


async def test_a_reader_fails_no_deletion_and_the_next_purge_clears_what_it_held_up(tmp_path):
    def on_disk():
        return any(name_of(ANN).encode() in file.read_bytes() for file in tmp_path.glob("uno.db*"))

    async with opened(f"sqlite:///{tmp_path}/uno.db") as store:
        await Match(store, ANN, BOB).win(ANN, 5)
        with closing(sqlite3.connect(tmp_path / "uno.db", isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM members").fetchall()
            await store.privacy.forget(ANN, new_alias())
        assert ANN not in await scores(store, "all_time")
        assert on_disk()
        await store.privacy.purge(NOW)
        assert not on_disk()


async def test_post_logs_go_when_they_are_old_and_with_their_server(store):
    async def owners(guild):
        return {row.owner for row in await store.database.rows(post_logs.select().filter_by(guild=guild))}

    old, new = (PostLog({"it": Posted(1, NOW - days * 24 * 3600)}) for days in (91, 89))
    logs = {"old": old, "new": new, "home": old, "in doubt": PostLog(attempts={"it": Attempt(1, 0)})}
    for guild in (GUILD, ELSEWHERE):
        for owner, log in logs.items():
            await store.post_logs.save(guild, owner, log)

    await store.privacy.purge(NOW)
    await store.privacy.wipe(GUILD)
    assert (await owners(GUILD), await owners(ELSEWHERE)) == (set(), {"new", "home", "in doubt"})
    await store.privacy.bot_removed(ELSEWHERE, NOW)
    await store.privacy.purge(NOW + DAYS_30)
    assert await owners(ELSEWHERE) == set()
