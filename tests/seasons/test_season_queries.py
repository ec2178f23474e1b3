"""Seasons, the guard and strikes."""

import random
from datetime import datetime

import pytest
from msgspec.structs import replace

from bot.storage import Figures, Rivalry, ServerSettings, new_alias
from tests.storage.playing import ANN, BOARDS, BOB, CAT, DAN, ELSEWHERE, GUILD, NOW, Match, scores, season

HOUR, DAY = 3600, 24 * 3600


def at(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.mark.parametrize(
    ("zone", "name", "midnight"),
    [
        ("Asia/Kathmandu", "2026-12", "2026-12-31T18:15Z"),
        ("America/New_York", "2026-10", "2026-11-01T04:00Z"),  # the clocks go back two hours later
        ("Europe/Rome", "2024-03", "2024-03-31T22:00Z"),  # they went forward that morning
        ("America/Asuncion", "2023-09", "2023-10-01T04:00Z"),  # 00:00 never came
        ("America/Havana", "2026-10", "2026-11-01T04:00Z"),  # 00:00 comes twice
    ],
)
async def test_a_season_ends_at_the_servers_midnight(store, zone, name, midnight):
    end = at(midnight)
    await store.seasons.change(GUILD, end - 9 * DAY, time_zone=zone)
    match = Match(store, ANN, BOB)
    await match.win(ANN, 10, at=end - 1)
    current = await store.seasons.current(GUILD, end - 1)
    assert (current.name, current.ends, current.owed) == (name, end, False)
    assert (await store.seasons.current(GUILD, end)).owed
    await match.win(BOB, 20, at=end)
    assert await store.seasons.past(GUILD, end) == [name]
    assert await scores(store, "month", now=end) == {BOB: 20}
    assert await scores(store, "month", now=end, season=name) == {ANN: 10}
    rows = await store.standings.export(GUILD, end)
    assert [(row.month_points, row.seasons) for row in rows] == [(20, {}), (0, {name: 10})]


async def test_neither_a_new_zone_nor_a_late_hand_reopens_a_season(store):
    match = Match(store, ANN, BOB)
    await match.win(ANN, 10)
    await store.seasons.change(GUILD, NOW + 2 * HOUR, time_zone="America/New_York")
    await match.win(BOB, 20, at=NOW + 2 * HOUR)
    await match.win(BOB, 5, at=NOW)
    assert await scores(store, "month", season="2026-12") == {ANN: 10}
    assert await store.seasons.champions(GUILD, NOW + 2 * HOUR) == {ANN}


async def test_only_servers_with_a_channel_a_role_or_a_home_are_watched(store):
    await store.seasons.change(GUILD, NOW, channel=1)
    await store.seasons.change(ELSEWHERE, NOW, role=1)
    for guild in (702, 703):
        await store.seasons.change(guild, NOW, guard=True)
    await store.settings.save_server(703, ServerSettings(home=1))
    assert set(await store.seasons.watched(NOW)) == {GUILD, ELSEWHERE, 703}
    assert [list(await store.seasons.watched(NOW, only=guild)) for guild in (702, 703)] == [[], [703]]


@pytest.mark.parametrize(
    ("told_first", "board", "champions"), [(True, [30, 20], set()), (False, [20], {BOB})]
)
async def test_the_forgotten_keep_a_season_that_they_won_and_win_no_other(
    store, told_first, board, champions
):
    match, later = Match(store, ANN, BOB), NOW + DAY
    await match.win(ANN, 30)
    await match.win(BOB, 20)
    if not told_first:
        await store.privacy.forget(ANN, new_alias())
    await store.seasons.close(GUILD, later)
    await store.seasons.note_told(GUILD, "2026-12")
    await store.privacy.forget(ANN, new_alias())
    assert list((await scores(store, "month", now=later, season="2026-12")).values()) == board
    assert await store.seasons.champions(GUILD, later) == champions


@pytest.mark.slow
async def test_every_page_has_the_right_places_whoever_asks(store):
    rng = random.Random(3)
    points = {100 + n: rng.choice((1, 1, 1, 2, 2, 5, 9)) for n in range(23)}
    for person, credit in points.items():
        await Match(store, person, ANN).win(person, credit)
    await store.privacy.forget(100, new_alias())
    del points[100]
    places = {person: 1 + sum(other > own for other in points.values()) for person, own in points.items()}
    for asker in (None, ANN, *list(points)[:6]):
        pages = [
            await store.standings.board(GUILD, "race", NOW, asker=asker, page=n, size=4) for n in range(6)
        ]
        listed = [(entry.place, entry.id) for page in pages for entry in page.items]
        assert listed == sorted(((place, p) for p, place in places.items()), key=lambda e: (e[0], -e[1]))
        assert {(page.total, page.own and page.own.place) for page in pages} == {(22, places.get(asker))}


async def test_the_guard_counts_250_points_a_day_from_each_opponent(store):
    noon = at("2026-10-25T11:00Z")  # a day of 25 hours in Rome
    await store.seasons.change(GUILD, noon, guard=True, time_zone="Europe/Rome")
    match = Match(store, ANN, BOB)
    assert (await match.win(ANN, 200, at=at("2026-10-24T22:00Z"))).capped == {}
    cut = await match.win(ANN, 80, at=noon)
    assert (cut.capped, cut.credits, cut.race_points) == ({ANN: 50}, {ANN: 80}, {ANN: 250})
    nothing = await match.win(ANN, 300, at=at("2026-10-25T22:59Z"))
    assert (nothing.capped, nothing.credits, nothing.race_points) == ({ANN: 0}, {ANN: 300}, {})
    assert (await match.win(BOB, 9, at=noon)).capped == {}

    three = Match(store, ANN, BOB, CAT)
    hand = three.hand(ANN, 70)
    ann, bob, cat = hand.seats
    await three.save(replace(hand, seats=(ann, replace(bob, given=30), replace(cat, given=40))), at=noon)
    assert (await store.history.hand(GUILD, three.id, 1)).capped == {ANN: 40}

    assert (await match.win(ANN, 100, at=at("2026-10-25T23:00Z"))).capped == {}
    assert await scores(store, "race") == await scores(store, "month", now=noon) == {ANN: 390, BOB: 9}
    assert await scores(store, "all_time") == {ANN: 750, BOB: 9}


@pytest.mark.parametrize("guard", [True, False])
async def test_the_guard_rates_three_matches_a_day_among_the_same_people(store, guard):
    await store.seasons.change(GUILD, NOW, guard=guard)
    reports = [await Match(store, *pair).end() for pair in [(ANN, BOB), (BOB, ANN)] * 2]
    reports += [await Match(store, ANN, BOB, CAT).end(), await Match(store, ANN, BOB).end(at=NOW + HOUR)]
    assert [report.guarded for report in reports] == [False, False, False, guard, False, False]
    assert all((report.places[0].rating_after is None) == report.guarded for report in reports)
    assert await scores(store, "wins") == {ANN: 4, BOB: 2}


@pytest.mark.slow
async def test_a_strike_takes_all_of_one_members_places_and_nothing_else(store):
    for guild in (GUILD, ELSEWHERE):
        await season(store, guild)
    await Match(store, ANN, BOB).win(ANN, 5, at=NOW + DAY)

    async def shown(guild):
        boards = [await scores(store, name, guild) for name in BOARDS]
        boards += [
            await scores(store, "race", guild, race=1),
            await scores(store, "month", guild, season="2026-12"),
        ]
        return boards, [
            replace(await store.standings.stats(guild, p, ANN), rating_place=0) for p in (BOB, CAT, DAN)
        ]

    (boards, others), abroad = await shown(GUILD), await shown(ELSEWHERE)
    assert sum(ANN in board for board in boards) >= 8
    await store.standings.strike(GUILD, ANN)

    assert await shown(GUILD) == ([{p: n for p, n in b.items() if p != ANN} for b in boards], others)
    assert await shown(ELSEWHERE) == abroad
    struck = await store.standings.stats(GUILD, ANN)
    assert (struck.titles, struck.rating, struck.ratings, struck.people) == (0, None, (), Figures())
    assert not any(c.id == ANN for race in (await store.history.races(GUILD)).items for c in race.champions)
    assert (await Match(store, ANN, BOB).end()).places[0].rating_before == 1500


async def test_a_rivalry_keeps_tables_with_computers_apart(store):
    await Match(store, ANN, BOB).win(ANN, 5)
    mixed = Match(store, ANN, BOB, -1)
    await mixed.win(BOB, 5)
    await mixed.end(BOB, -1, ANN)
    stats = await store.standings.stats(GUILD, ANN, BOB)
    assert (stats.against, stats.against_with_computers) == (Rivalry(1, 1), Rivalry(1, 0, 1, 1, 0, 1))
