"""The guard with no setting, and what being forgotten cannot reset."""

import sqlite3
from contextlib import closing

from msgspec.structs import replace

from bot.storage import new_alias
from tests.storage.playing import ANN, BOB, CAT, GUILD, NOW, Match, contents, daily_try, opened, scores

HOUR, DAY = 3600, 24 * 3600
TODAY = int(NOW // DAY)  # it has one hour left


async def thrown(match, credit, at=NOW):
    hand = match.hand(ANN, credit)
    await match.save(replace(hand, seats=tuple(replace(s, threw=s.id == BOB) for s in hand.seats)), at=at)
    return await match.store.history.hand(GUILD, match.id, match.hands)


async def forget(store, person, alias=None):
    alias = alias or new_alias()
    await store.privacy.keep_limits(person, alias, NOW)
    await store.privacy.forget(person, alias)


async def test_thrown_hands_give_250_a_day_on_every_board_and_honest_ones_still_count(store):
    match = Match(store, ANN, BOB)
    hands = [await thrown(match, credit) for credit in (200, 400, 449)]
    assert [hand.all_time for hand in hands] == [hand.capped for hand in hands] == [{}, {ANN: 50}, {ANN: 0}]
    assert hands[-1].totals[ANN] == 1049
    for board in ("race", "month", "all_time"):
        assert await scores(store, board) == {ANN: 250}
    assert (await store.standings.stats(GUILD, ANN)).people.best_hand == 200
    assert (await match.win(ANN, 90)).capped == {}
    assert (await thrown(match, 100, at=NOW + HOUR)).capped == {}


async def test_one_opponent_gives_1500_a_day_to_the_race_and_the_season(store):
    match = Match(store, ANN, BOB)
    assert [(await match.win(ANN, 400)).capped for _ in range(5)] == [{}, {}, {}, {ANN: 300}, {ANN: 0}]
    assert (await Match(store, ANN, CAT).win(ANN, 9)).capped == {}
    assert (await scores(store, "month"), await scores(store, "all_time")) == ({ANN: 1509}, {ANN: 2009})


async def test_the_strict_guard_can_be_taken_back(store):
    match = Match(store, ANN, BOB)
    await store.seasons.change(GUILD, NOW, guard=True)
    assert (await match.win(ANN, 300)).capped == {ANN: 250}
    await store.seasons.change(GUILD, NOW, guard=False)
    assert (await match.win(ANN, 300)).capped == {}


async def test_ten_matches_a_day_are_rated_though_one_of_the_two_is_forgotten(store):
    assert not any([(await Match(store, ANN, BOB).end()).guarded for _ in range(10)])
    await forget(store, BOB)
    assert (await Match(store, ANN, BOB).end()).guarded
    assert not (await Match(store, ANN, BOB).end(at=NOW + HOUR)).guarded


async def test_being_forgotten_gives_no_fresh_points_even_under_the_alias(store):
    match, alias = Match(store, ANN, BOB), new_alias()
    await match.win(ANN, 1500)
    await forget(store, BOB, alias)
    match.players = ANN, alias
    assert (await match.win(ANN, 40)).capped == {ANN: 0}
    await forget(store, ANN)
    assert (await Match(store, ANN, BOB).win(ANN, 40)).capped == {ANN: 0}


async def test_the_limits_hold_no_id_and_go_when_the_day_is_over(store, database_url):
    hashed = {"takings", "rated_groups", "spent_tries", "aliases"}
    await daily_try(store, ANN)
    match = Match(store, ANN, BOB)
    await match.win(ANN, 5)
    await Match(store, ANN, BOB).end()
    await forget(store, ANN)
    await store.matches.delete(match.id)
    await store.privacy.purge(NOW)

    stored = await contents(database_url)
    assert hashed <= stored.keys() and str(ANN) not in repr(stored)
    assert await store.daily.enter(GUILD, TODAY, ANN, "Ann") is None
    assert await contents(database_url) == stored
    await store.privacy.purge(NOW + HOUR)
    assert (await contents(database_url)).keys() & hashed == {"aliases", "spent_tries"}
    # The date of the try has now ended in every time zone.
    await store.privacy.purge(NOW + DAY + HOUR)
    assert not (await contents(database_url)).keys() & hashed
    assert await store.daily.enter(GUILD, TODAY + 1, ANN, "Ann")


async def test_deleting_again_and_again_rewrites_the_file_once_and_a_restart_forgets_no_scrub(file, file_url):
    def schema_version():
        with closing(sqlite3.connect(file)) as db:
            return db.execute("PRAGMA schema_version").fetchone()[0]  # VACUUM adds one

    async with opened(file_url) as store:
        before = schema_version()
        await forget(store, ANN)
        assert schema_version() - before == 0
        for _ in range(5):
            await Match(store, ANN, BOB).win(ANN, 5)
            await forget(store, ANN)
        assert schema_version() - before == 1
        for _ in range(5):
            await store.privacy.wipe(GUILD)
        assert schema_version() - before == 2
    async with opened(file_url) as store:
        for _ in range(2):
            await store.privacy.purge(NOW)
            assert schema_version() - before == 3
