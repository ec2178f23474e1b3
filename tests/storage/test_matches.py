import asyncio
from contextlib import aclosing

import pytest
from msgspec import structs
from sqlalchemy import text

from bot.storage import Change, Conflict, Preferences, ServerSettings
from bot.storage.db.address import locate
from bot.storage.db.opening import database_at
from tests.storage.bursts import in_one_burst
from tests.storage.playing import (
    ANN,
    BOB,
    CAT,
    ELSEWHERE,
    GUILD,
    NOW,
    Match,
    contents,
    opened,
    scores,
    snapshot,
)


async def save(store, *args, **kwargs):
    await store.matches.commit(Change(snapshot(*args, **kwargs)))


async def test_a_commit_is_there_for_the_next_process(store, database_url):
    saved = snapshot((1 << 62) - 1, data=bytes(range(256)), people=(BOB, -(1 << 61), ANN), at=NOW + 0.123456)
    await store.matches.commit(Change(saved))
    async with opened(database_url) as other:
        assert await other.matches.load(saved.match) == saved
        assert await other.matches.load(2) is None
        assert await other.matches.load(1 << 70) is None


async def test_a_save_succeeds_only_on_top_of_the_version_before(store):
    with pytest.raises(Conflict):
        await save(store, 1, 2)
    await save(store, 1, 1)
    await save(store, 1, 2, data=b"kept")
    for version in (0, 1, 2, 4):
        with pytest.raises(Conflict):
            await save(store, 1, version, people=(CAT,))
    assert await store.matches.load(1) == snapshot(1, 2, data=b"kept")
    assert await store.matches.of_person(CAT) == []


async def test_a_channel_has_one_live_match(store):
    await save(store, 1, channel=9)
    with pytest.raises(Conflict, match="channel 9"):
        await save(store, 2, channel=9)
    await save(store, 1, 2, channel=9, state="paused")
    await save(store, 2, channel=9, at=NOW + 1)
    with pytest.raises(Conflict, match="channel 9"):
        await save(store, 1, 3, channel=9)
    assert [(s.match, s.state) for s in await store.matches.in_channel(9)] == [(2, "live"), (1, "paused")]


async def test_of_two_processes_starting_in_one_channel_one_gets_a_conflict(store, database_url):
    async with opened(database_url) as other:
        for channel in range(1, 9):
            outcomes = await asyncio.gather(
                save(store, channel, channel=channel),
                save(other, channel + 100, channel=channel),
                return_exceptions=True,
            )
            assert {type(outcome) for outcome in outcomes} == {Conflict, type(None)}


async def test_one_failing_change_leaves_no_trace_and_fails_no_other(store):
    broken, sound = Match(store, ANN, BOB), Match(store, ANN, CAT)
    won_by_a_stranger = structs.replace(broken.hand(BOB, 40), winner=12345)
    outcomes = await asyncio.gather(
        sound.win(ANN, 30),
        save(store, 1),
        broken.save(won_by_a_stranger),
        save(store, 2, 7),
        save(store, 3),
        return_exceptions=True,
    )
    assert [isinstance(outcome, Exception) for outcome in outcomes] == [False, False, True, True, False]
    assert await store.matches.of_guild(GUILD) == [1, 3, sound.id]
    assert await scores(store, "race") == {ANN: 30}


async def test_commits_that_arrive_together_share_a_transaction(file, file_url):
    log = file.with_name("uno.db-wal")
    async with opened(file_url) as store:
        await in_one_burst(save(store, match) for match in range(1, 51))
        before = log.stat().st_size
        await in_one_burst(save(store, match, 2) for match in range(1, 51))
        assert 0 < log.stat().st_size - before < 5 * 4096  # apart, each would add a page


async def test_of_moves_that_arrive_together_each_is_saved_or_refused_for_itself(store):
    await in_one_burst(save(store, match) for match in range(1, 7))
    bursts = (
        [
            snapshot(1, 2, data=b"a move"),
            snapshot(2, 3),
            snapshot(3, 2, people=(CAT,)),
            snapshot(4, 2, state="paused"),
        ],
        [snapshot(5, 2, data=b"first"), snapshot(5, 2, data=b"second"), snapshot(6, 2)],
    )
    for burst in bursts:
        outcomes = await asyncio.gather(
            *(store.matches.commit(Change(s)) for s in burst), return_exceptions=True
        )
        assert [isinstance(outcome, Conflict) for outcome in outcomes] == [s is burst[1] for s in burst]
        assert [await store.matches.load(s.match) == s for s in burst] == [s is not burst[1] for s in burst]
    assert await store.matches.of_person(CAT) == [3]


async def test_a_move_is_there_for_the_next_process_as_soon_as_it_is_confirmed(store, database_url):
    async with opened(database_url) as other:
        for version in range(1, 5):
            await save(store, 1, version)
            assert (await other.matches.load(1)).version == version


async def test_noting_the_offer_to_draw_keeps_whatever_was_chosen(store):
    await store.settings.save_preferences(ANN, Preferences("fr", auto_draw=True))
    await store.settings.save_preferences(BOB, Preferences("fr"))
    for person in (ANN, BOB, CAT):
        await store.settings.note_auto_draw_offered(person)
    assert [await store.settings.preferences(person) for person in (ANN, BOB, CAT)] == [
        Preferences("fr", auto_draw=True),
        Preferences("fr", auto_draw=False),
        Preferences(auto_draw=False),
    ]


async def test_more_commits_than_fit_a_group_are_all_saved(store):
    await in_one_burst(save(store, match) for match in range(1, 251))
    assert len(await store.matches.unfinished(None, None)) == 250


async def test_matches_are_found_by_who_is_in_them_now(store):
    await save(store, 1)
    await save(store, 2, people=(ANN, ANN))
    await save(store, 1, 2, people=(BOB, CAT))
    assert [await store.matches.of_person(p) for p in (ANN, BOB, CAT)] == [[2], [1], [1]]
    await store.matches.delete(1)
    assert await store.matches.of_person(BOB) == []
    assert await store.matches.load(1) is None


async def test_each_shard_lists_its_own_matches(store):
    await save(store, 1, at=1)
    await save(store, 2, at=3, state="over")
    await save(store, 3, at=2, guild=ELSEWHERE, channel=30)
    await save(store, 4, at=5, state="paused")
    await save(store, 5, at=6, state="paused", guild=ELSEWHERE)
    assert await store.matches.unfinished(None, None) == [(2, 2), (3, 30), (1, 1)]
    assert await store.matches.unfinished(2, None) == [(2, 2), (3, 30), (1, 1)]
    assert await store.matches.unfinished(2, [1]) == [(3, 30)]
    assert await store.matches.waiting(6, 6, None, None) == [4]
    assert await store.matches.waiting(7, 7, 2, [1]) == [5]


async def test_a_match_set_aside_frees_its_channel_and_keeps_its_bytes(store, database_url):
    await save(store, 1, channel=9, data=b"\xff?")
    await store.matches.set_aside(1, "truncated", NOW)
    await store.matches.set_aside(1, "again", NOW)
    await save(store, 2, channel=9)
    assert await store.matches.of_person(ANN) == [2]
    ((*_, reason, data),) = (await contents(database_url))["set_aside"]
    assert (reason, data) == ("match: truncated", b"\xff?")


async def test_settings_have_defaults_and_keep_the_latest_choice(store):
    settings = store.settings
    for language in ("de", "fr"):
        await settings.save_preferences(ANN, Preferences(language, False, True))
        await settings.save_server(GUILD, ServerSettings(language, (3, 1 << 62), b"\0"))
    assert await settings.preferences(ANN) == Preferences("fr", False, True)
    assert await settings.server(GUILD) == ServerSettings("fr", (3, 1 << 62), b"\0")
    assert await settings.preferences(BOB) == Preferences()
    assert await settings.server(ELSEWHERE) == ServerSettings()


async def test_a_read_sees_one_moment(store, database_url):
    async def count_around_a_save(db):
        before = await db.scalar(text("SELECT count(*) FROM snapshots"))
        await save(store, 1)
        return before, await db.scalar(text("SELECT count(*) FROM snapshots"))

    async with aclosing(database_at(locate(database_url))) as database:
        assert await database.read(count_around_a_save) == (0, 0)
