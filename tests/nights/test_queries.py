import pytest
from msgspec.structs import replace

from bot.storage import Conflict, NightPlace, NightResult, SavedNight
from bot.storage.db.schema import set_aside
from tests.storage.playing import ANN, BOB, CAT, ELSEWHERE, GUILD, NOW, night, scores

FIRST = SavedNight(1, GUILD, "live", 1, (ANN, BOB), b"x")


async def test_a_server_has_one_live_night_of_a_kind_and_its_end_is_stored_with_the_next_or_not_at_all(store):
    await store.nights.commit(FIRST)
    with pytest.raises(Conflict):
        await store.nights.commit(replace(FIRST, night=2))
    await store.nights.commit(series := replace(FIRST, night=4, people=(), weekly=True))
    with pytest.raises(Conflict):
        await store.nights.commit(replace(series, night=5))
    await store.nights.delete(4)
    await store.nights.commit(replace(FIRST, night=3, guild=ELSEWHERE, people=(CAT,)))

    over = replace(FIRST, state="over", version=2)
    result = NightResult(1, NOW, 3, (NightPlace(1, ANN, "Ann", 75, 10),))
    with pytest.raises(Conflict):
        await store.nights.commit(over, replace(FIRST, night=3), result=result)
    assert (await store.nights.load(1), await scores(store, "nights")) == (FIRST, {})

    await store.nights.commit(over, replace(FIRST, night=2, people=()), result=result)
    with pytest.raises(Conflict):
        await store.nights.commit(over, result=result)
    assert (await store.nights.live_in(GUILD), await store.nights.of_person(ANN)) == ([2], [1])
    assert (await store.past_nights.one(GUILD, 1), await scores(store, "nights")) == (result, {ANN: 1})


async def test_a_friendly_night_is_only_history_and_a_strike_promotes_nobody(store):
    older = await night(store, ANN, BOB, started=NOW - 9)
    newer = await night(store, BOB, ANN, ranked=False)
    assert [past.id for past in (await store.past_nights.page(GUILD)).items] == [newer.id, older.id]
    assert [past.ranked for past in (await store.past_nights.page(GUILD)).items] == [False, True]
    assert [(await store.standings.stats(GUILD, person)).nights for person in (ANN, BOB)] == [1, 0]
    await store.standings.strike(GUILD, ANN)
    assert await scores(store, "nights") == {}
    assert (await store.past_nights.one(GUILD, older.id)).places == older.places[1:]


async def test_a_night_that_is_set_aside_is_counted_and_leaves_room_for_another(store):
    await store.nights.commit(FIRST)
    await store.nights.set_aside(1, "no JSON", NOW)
    assert (await store.nights.load(1), len(await store.database.rows(set_aside.select()))) == (None, 1)
    await store.nights.commit(replace(FIRST, night=2))
