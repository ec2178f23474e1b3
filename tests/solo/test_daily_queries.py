import asyncio

from bot.storage import Ban
from bot.storage.daily.days import days_down
from cogs.solo.queries import Queries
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
    board = (await daily_try(store, DAN, turns=4, cards=2)).board.entries
    assert [(entry.place, entry.person) for entry in board] == [(1, BOB), (1, CAT), (3, ANN), (4, DAN)]

    for person in range(100, 110):
        await daily_try(store, person, turns=20)
    last = (await daily_try(store, 5, cards=9)).board
    assert (last.players, len(last.entries), last.entries[-1].place) == (15, 11, 15)


async def test_a_strike_takes_them_off_the_board_and_gives_no_second_try(store):
    first = await daily_try(store, ANN)
    await store.standings.strike(GUILD, ANN)
    await Queries(store.database).boards.strike(GUILD, ANN)
    assert [entry.person for entry in (await daily_try(store, BOB)).board.entries] == [BOB]
    assert await store.solo.records(GUILD, ANN) == {}
    assert await store.daily.enter(GUILD, TODAY, ANN, "Ann") == first.match


async def test_a_week_later_only_the_figures_are_left(store, database_url):
    queries = Queries(store.database)

    async def tidy(now):
        for guild in await queries.boards.unsettled(now):
            await queries.boards.settle(guild, now)
        await queries.upkeep.drop_old(now)

    for day in range(TODAY - 9, TODAY + 1):
        await tidy(day * 86400)
        report = await daily_try(store, ANN, day=day)
    assert (report.streak.days, report.record.hands) == (10, 10)
    assert len((await contents(database_url))["daily_tries"]) == 7
    await tidy(NOW + 8 * 86400)
    left = {name for name in await contents(database_url) if name.startswith(("daily", "solo_hands"))}
    assert left == {"daily_players", "daily_servers", "daily_streaks"}
    (ann,) = await queries.boards.regulars(GUILD, NOW + 8 * 86400)
    assert (ann.days_won, ann.streak.days, ann.best) == (10, 0, 10)


async def test_a_day_is_won_once_by_all_who_share_first_place_but_not_by_the_banned(store):
    boards, tomorrow = Queries(store.database).boards, NOW + 86400
    for person, turns in ((ANN, 5), (BOB, 8), (CAT, 8), (DAN, 9)):
        await daily_try(store, person, turns=turns)
    await store.bans.impose(GUILD, ANN, Ban(None))
    assert not any(each.days_won for each in await boards.regulars(GUILD, NOW))
    await asyncio.gather(*(boards.settle(GUILD, tomorrow) for _ in range(3)))
    await store.bans.lift(GUILD, ANN)
    won = {each.person: each.days_won for each in await boards.regulars(GUILD, tomorrow)}
    assert won == {ANN: 0, BOB: 1, CAT: 1, DAN: 0}


async def test_a_final_board_takes_no_more_entries(store):
    boards = Queries(store.database).boards
    await daily_try(store, ANN, turns=9)
    await boards.settle(GUILD, NOW + 86400)
    assert [entry.person for entry in (await daily_try(store, BOB, turns=5)).board.entries] == [ANN]


async def test_shards_that_are_no_longer_run_leave_no_false_outage(store):
    upkeep = Queries(store.database).upkeep
    await upkeep.note_up(TODAY * 86400, 2, (1,))
    for hour in range(48):
        await upkeep.note_up(TODAY * 86400 + 3600 * hour, None, None)
    await upkeep.note_up(TODAY * 86400 + 3600 * 48, 2, (1,))
    assert await store.database.read(lambda db: days_down(db, "UTC")) == set()
    await upkeep.note_up(TODAY * 86400 + 3600 * 72, 2, (1,))
    assert await store.database.read(lambda db: days_down(db, "UTC")) == {TODAY + 2}
