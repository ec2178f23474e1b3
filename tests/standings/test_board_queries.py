import asyncio
import random
from collections import Counter

from msgspec import structs

from bot.storage import Figures, Rivalry
from tests.storage.bursts import in_one_burst
from tests.storage.playing import (
    ANN,
    BOARDS,
    BOB,
    CAT,
    DAN,
    ELSEWHERE,
    GUILD,
    NOW,
    Match,
    opened,
    scores,
    season,
)


async def test_500_points_take_a_title_and_start_a_new_race(store):
    match = Match(store, ANN, BOB)
    await match.win(BOB, 120)
    near = await match.win(ANN, 499)
    there = await match.win(ANN, 1)
    after = await match.win(BOB, 7)
    assert (near.race, near.race_points, near.titles) == (1, {ANN: 499}, ())
    assert (there.race, there.race_points, there.titles) == (1, {ANN: 500}, (ANN,))
    assert (after.race, after.race_points, after.totals) == (2, {BOB: 7}, {ANN: 500, BOB: 127})
    assert await scores(store, "race") == {BOB: 7}
    assert await scores(store, "race", race=1) == {ANN: 500, BOB: 120}
    assert await scores(store, "titles") == {ANN: 1}
    assert await scores(store, "all_time") == {ANN: 500, BOB: 127}


async def test_partners_share_a_title_only_if_both_get_there(store):
    match = Match(store, ANN, BOB, CAT, DAN)
    assert (await match.win(ANN, 500, partner=CAT)).titles == (ANN, CAT)
    await match.win(ANN, 100)
    assert (await match.win(CAT, 450, partner=ANN)).titles == (ANN,)
    assert await scores(store, "titles") == {ANN: 2, CAT: 1}


async def test_a_hand_or_result_sent_again_counts_once(store):
    match = Match(store, ANN, BOB)
    hand, result = match.hand(ANN, 40), match.result()
    await match.save(hand, result)
    once = await store.standings.stats(GUILD, ANN, BOB)
    await match.save(hand, result)
    assert await store.standings.stats(GUILD, ANN, BOB) == once
    assert (once.points, once.people.matches, (await store.history.matches(GUILD)).total) == (40, 1, 1)


async def test_hands_ending_at_once_in_two_processes_give_one_title_and_lose_no_points(store, database_url):
    async with opened(database_url) as other:
        for guild in range(1, 7):
            here, there = (
                Match(store, ANN, BOB, guild=guild),
                Match(other if guild > 1 else store, ANN, BOB, guild=guild),
            )
            await asyncio.gather(here.win(ANN, 450), there.win(BOB, 450))
            reports = await asyncio.gather(here.win(ANN, 60), there.win(BOB, 60))
            (champion,) = reports[0].titles + reports[1].titles
            assert await scores(store, "titles", guild) == {champion: 1}
            assert await scores(store, "race", guild) == {ANN + BOB - champion: 60}
            assert await scores(store, "all_time", guild) == {ANN: 510, BOB: 510}


async def test_a_month_turns_at_midnight_utc(store):
    match = Match(store, ANN, BOB)
    await match.win(ANN, 10, at=NOW + 3599)
    await match.win(BOB, 20, at=NOW + 3600)
    assert await scores(store, "month", season="2026-12") == {ANN: 10}
    assert await scores(store, "month", now=NOW + 3600) == {BOB: 20}


async def test_play_against_computers_is_kept_apart(store):
    match = Match(store, ANN, -1)
    await match.win(ANN, 0, practice=900)
    await match.win(-1, 50)
    report = await match.end()
    assert {b: found for b in BOARDS if (found := await scores(store, b))} == {"practice": {ANN: 900}}
    stats = await store.standings.stats(GUILD, ANN)
    assert stats.people == Figures()
    assert stats.computers == Figures(2, 1, 1, 1, best_hand=900, best_streak=1)
    assert [place.rating_after for place in report.places] == [None, None]
    assert await store.standings.stats(GUILD, -1) is None


async def test_stats_count_what_happened(store):
    match = Match(store, ANN, BOB, CAT)
    for winner, points in ((ANN, 10), (ANN, 80), (ANN, 5), (BOB, 9), (CAT, 9), (ANN, 1)):
        await match.win(winner, points, calls=1, catches=2, caught=3, bluffs_caught=4, challenges_won=5)
    await match.end(CAT, ANN, BOB)
    await Match(store, ANN, BOB).end(finished=False)
    stats = await store.standings.stats(GUILD, ANN, against=BOB)
    assert stats.people == Figures(6, 4, 1, 0, 80, 1, 3, 4, 8, 12, 16, 20)
    assert stats.against == Rivalry(6, 4, 1, 1, 1, 0)
    assert (stats.name, stats.points, stats.race_points, stats.rating_place) == ("Annabelle Q", 96, 96, 2)
    assert (await store.standings.stats(GUILD, BOB, ANN)).against == Rivalry(6, 1, 4, 1, 0, 1)
    assert (await store.standings.stats(GUILD, ANN, DAN)).against == Rivalry()
    assert (await store.standings.stats(GUILD, ANN, ANN)).against is None
    assert await scores(store, "wins") == {CAT: 1}


async def test_a_rating_follows_results_and_is_provisional_until_the_fifth(store):
    firsts = [(await Match(store, ANN, BOB).end(at=NOW + n)).places[0] for n in range(5)]
    ratings = [place.rating_after for place in firsts]
    assert [place.rating_before for place in firsts] == [1500, *ratings[:-1]]
    assert all(place.rating_after > place.rating_before for place in firsts)
    assert [place.provisional for place in firsts] == [True] * 4 + [False]
    assert (await store.standings.stats(GUILD, ANN)).ratings == tuple(
        (NOW + n, r) for n, r in enumerate(ratings)
    )
    await Match(store, CAT, BOB).end()
    board = await store.standings.board(GUILD, "rating", NOW)
    assert [(entry.id, entry.provisional) for entry in board.items] == [
        (ANN, False),
        (CAT, True),
        (BOB, False),
    ]


async def test_partners_are_rated_as_a_team_and_equal_ranks_tie(store):
    pairs = await Match(store, ANN, BOB, CAT, DAN).end((ANN, CAT), (BOB, DAN))
    a, c, b, d = (place.rating_after for place in pairs.places)
    assert a == c > 1500 > b == d
    match = Match(store, ANN, BOB, CAT, guild=ELSEWHERE)
    result = match.result()
    await match.save(
        result=structs.replace(result, places=(*result.places[:2], structs.replace(result.places[2], rank=2)))
    )
    rated = await scores(store, "rating", ELSEWHERE)
    assert rated[ANN] > 1500 > rated[BOB] == rated[CAT]


async def test_a_reset_archives_the_race_with_no_title(store):
    assert await store.standings.reset(GUILD, NOW) is None
    await Match(store, ANN, BOB).win(ANN, 400)
    assert await store.standings.reset(GUILD, NOW + 5) == 1
    (race,) = (await store.history.races(GUILD)).items
    assert (race.number, race.started, race.ended, race.champions, race.hand_count) == (
        1,
        NOW,
        NOW + 5,
        (),
        1,
    )
    assert [await scores(store, b) for b in ("race", "titles", "all_time")] == [{}, {}, {ANN: 400}]


async def test_every_page_and_place_agrees_with_a_plain_sort(store):
    rng = random.Random(5)
    people = list(range(1, 61))
    expected = Counter()
    wins = []
    for person in people + rng.choices(people, k=40):
        points = rng.choice([1, 1, 1, 1, 2, 3, 250, 17_000_000])
        expected[person] += points
        match = Match(store, person, -1)
        wins.append(match.save(match.hand(person, 0, practice=points)))
    await in_one_burst(wins)
    places = {p: 1 + sum(other > score for other in expected.values()) for p, score in expected.items()}
    for size in (1, 7):
        seen = []
        for page in range(-(-60 // size)):
            asker = people[page]
            board = await store.standings.board(GUILD, "practice", NOW, asker=asker, page=page, size=size)
            assert (board.total, board.own.place, board.own.score) == (60, places[asker], expected[asker])
            seen += board.items
        assert [entry.place for entry in seen] == sorted(places.values())
        assert {e.id: (e.place, e.score) for e in seen} == {p: (places[p], expected[p]) for p in people}
    beyond = await store.standings.board(GUILD, "practice", NOW, asker=ANN, page=99, size=7)
    assert (beyond.page, beyond.pages, len(beyond.items), beyond.own) == (8, 9, 4, None)


async def test_the_export_agrees_with_the_boards_and_stats(store, monkeypatch):
    monkeypatch.setattr("cogs.standings.queries.boards._EXPORTED_AT_ONCE", 3)
    await season(store)
    await season(store, ELSEWHERE, 1)
    rows = await store.standings.export(GUILD, NOW)
    assert sorted(row.id for row in rows) == [ANN, BOB, CAT, DAN]
    columns = {"race_points": "race", "titles": "titles", "points": "all_time", "month_points": "month"}
    for column, board in (columns | {"practice": "practice", "rating": "rating"}).items():
        assert {row.id: getattr(row, column) for row in rows if getattr(row, column)} == await scores(
            store, board
        )
    stats = await store.standings.stats(GUILD, ANN)
    assert (rows[0].name, rows[0].people, rows[0].computers) == (stats.name, stats.people, stats.computers)


async def test_the_latest_name_is_shown_and_stays_text(store):
    match = Match(store, ANN, BOB)
    await match.win(ANN, 5)
    hand = match.hand(ANN, 5)
    renamed = structs.replace(hand.seats[0], name="'); DROP TABLE scores; --%s\0🃏\ud83c")
    await match.save(structs.replace(hand, seats=(renamed, hand.seats[1])))
    assert (await store.standings.board(GUILD, "race", NOW)).items[0].name == "'); DROP TABLE scores; --%s🃏?"


async def test_a_friendly_match_is_kept_in_the_history_and_counts_for_nothing(store):
    match = Match(store, ANN, BOB)
    await match.save(structs.replace(match.hand(ANN, 600, practice=5), ranked=False))
    await match.save(result=structs.replace(match.result(), ranked=False))
    report = await store.history.match(GUILD, match.id)
    assert report.finished and not report.ranked and report.places[0].champion
    (hand,) = report.hands
    assert (hand.ranked, hand.totals[ANN], hand.credits, hand.practice) == (False, 605, {}, {})
    assert not any([await scores(store, board) for board in BOARDS])
    stats = await store.standings.stats(GUILD, ANN, against=BOB)
    assert (stats.people, stats.rating, stats.against) == (Figures(), None, Rivalry())


async def test_an_aborted_match_is_known_as_such(store):
    match = Match(store, ANN, BOB)
    await match.save(result=structs.replace(match.result(finished=False), aborted=True))
    assert (await store.history.latest_in(GUILD, match.id)).aborted
