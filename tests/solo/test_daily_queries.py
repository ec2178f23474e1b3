from cogs.solo.queries.reports import DailyDeal
from tests.storage.playing import ANN, BOB, CAT, DAN, ELSEWHERE, GUILD, NOW, contents, daily_try, opened

TODAY = int(NOW // 86400)


async def test_every_process_has_the_same_secret_and_the_first_deal_stands(store, database_url):
    async with opened(database_url) as other:
        assert await store.daily.secret() == await other.daily.secret()
        first = await store.daily.keep(DailyDeal(TODAY, "one", 9))
        assert await other.daily.keep(DailyDeal(TODAY, "two", 12)) == first == await other.daily.deal(TODAY)


async def test_the_board_has_wins_without_hints_first_and_the_reader_wherever_they_are(store):
    await daily_try(store, ANN, turns=5, hints=1)
    await daily_try(store, BOB, turns=8)
    await daily_try(store, CAT, turns=8)
    await daily_try(store, 77, turns=3, guild=ELSEWHERE)
    board = (await daily_try(store, DAN, turns=4, cards=2)).daily.board
    assert [(entry.place, entry.person) for entry in board] == [(1, BOB), (1, CAT), (3, ANN), (4, DAN)]

    for person in range(100, 110):
        await daily_try(store, person, turns=20)
    last = (await daily_try(store, 5, cards=9)).daily
    assert (last.players, len(last.board), last.board[-1].place) == (15, 11, 15)


async def test_a_strike_takes_them_off_the_board_and_gives_no_second_try(store):
    first = await daily_try(store, ANN)
    await store.standings.strike(GUILD, ANN)
    assert [entry.person for entry in (await daily_try(store, BOB)).daily.board] == [BOB]
    assert await store.solo.records(GUILD, ANN) == {}
    assert await store.daily.enter(GUILD, TODAY, ANN, "Ann") == first.match


async def test_a_week_later_only_the_streak_and_the_record_are_left(store, database_url):
    for day in range(TODAY - 9, TODAY + 1):
        await store.privacy.purge(day * 86400)
        report = await daily_try(store, ANN, day=day)
    assert (report.daily.streak, report.record.hands) == (10, 10)
    assert len((await contents(database_url))["daily_tries"]) == 7
    await store.privacy.purge(NOW + 8 * 86400)
    assert not [name for name in await contents(database_url) if name.startswith(("daily", "solo_hands"))]
