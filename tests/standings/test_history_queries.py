from msgspec.structs import replace

from tests.storage.playing import ANN, BOARDS, BOB, CAT, ELSEWHERE, GUILD, NOW, Match, night, scores


async def test_a_match_keeps_its_cards_secret_until_it_is_over(store):
    match = Match(store, ANN, BOB)
    await match.save()
    assert await store.history.match(GUILD, match.id) is None
    await match.win(ANN, 30)
    await match.win(BOB, 45)
    during = await store.history.match(GUILD, match.id)
    assert (during.over, during.ended, during.places) == (False, None, ())
    assert "hand 1" not in repr(during)
    assert await store.history.positions(GUILD, match.id) is None
    assert (await store.history.matches(GUILD)).items == ()

    over = await match.end(BOB, ANN, at=NOW + 9)
    assert (over.over, over.finished, over.started, over.ended) == (True, True, NOW - 60, NOW + 9)
    assert (over.id, over.channel, over.mode, over.target, over.setup) == (
        match.id,
        match.id,
        "classic",
        500,
        b"{}",
    )
    assert [(p.name, p.total, p.rank, p.champion) for p in over.places] == [
        ("Bobby Z", 45, 1, True),
        ("Annabelle Q", 30, 2, False),
    ]
    assert [(h.number, h.winner, h.points, h.totals) for h in over.hands] == [
        (1, ANN, 30, {ANN: 30, BOB: 0}),
        (2, BOB, 45, {ANN: 30, BOB: 45}),
    ]
    assert await store.history.positions(GUILD, match.id) == ["hand 1", "hand 2"]


async def test_matches_are_paged_latest_first_and_open_to_their_hands(store):
    played = [Match(store, ANN, BOB) for _ in range(5)]
    for _ in range(5):
        await played[0].win(ANN, 1)
    for match in played:
        await match.end()
    pages = [await store.history.matches(GUILD, page, 2) for page in (-1, 1, 50)]
    assert [[m.id for m in page.items] for page in pages] == [
        [m.id for m in played[::-1][n : n + 2]] for n in (0, 2, 4)
    ]
    assert (pages[2].page, pages[2].pages, pages[2].items[0].hand_count) == (2, 3, 5)
    hands = await store.history.match_hands(GUILD, played[0].id, 1, 2)
    assert ([hand.number for hand in hands.items], hands.total) == ([3, 4], 5)


async def test_races_are_paged_latest_first_and_open_to_the_hands_that_scored(store):
    one, two = Match(store, ANN, BOB), Match(store, BOB, CAT, -1)
    await one.win(ANN, 300)
    await two.win(CAT, 0, practice=70)
    await two.win(BOB, 20)
    await one.win(ANN, 210)
    await two.win(CAT, 500)
    await one.win(BOB, 3)
    races = [(await store.history.races(GUILD, page, 1)).items[0] for page in (0, 1)]
    assert [(r.number, [(c.name, c.score) for c in r.champions]) for r in races] == [
        (2, [("Catherine X", 500)]),
        (1, [("Annabelle Q", 510)]),
    ]
    assert [await store.history.race(GUILD, number) for number in (1, 3)] == [races[1], None]
    pages = [await store.history.race_hands(GUILD, 1, page, 2) for page in (0, 1)]
    assert [[hand.credits for hand in page.items] for page in pages] == [
        [{ANN: 300}, {BOB: 20}],
        [{ANN: 210}],
    ]
    assert [hand.credits for hand in (await store.history.race_hands(GUILD, 3)).items] == [{BOB: 3}]


async def test_no_server_sees_the_figures_of_another(store):
    match = Match(store, ANN, BOB)
    await match.win(ANN, 600, practice=5)
    await match.win(ANN, 6)
    await match.end()
    await Match(store, CAT, -1, guild=ELSEWHERE).win(-1, 10)
    played = await night(store, ANN, BOB)
    history = store.history
    for guild in (ELSEWHERE, 3):
        assert await store.past_nights.one(guild, played.id) is None
        assert await history.hand(guild, match.id, 1) is None
        assert await history.match(guild, match.id) is None
        assert await history.positions(guild, match.id) is None
        assert await history.race(guild, 1) is None
        assert await store.standings.stats(guild, ANN) is None
        for page in (
            history.matches(guild),
            history.races(guild),
            store.past_nights.page(guild),
            history.race_hands(guild, 1),
            history.match_hands(guild, match.id),
        ):
            assert (await page).items == ()
        for board in BOARDS:
            assert await scores(store, board)
            assert await scores(store, board, guild) == {}


async def test_leavers_eliminations_and_forfeits_are_on_record(store):
    match = Match(store, ANN, BOB, CAT)
    await match.win(ANN, 30)
    hand = match.hand(ANN, 5)
    seats = tuple(replace(seat, left=seat.id == BOB) for seat in hand.seats)
    result = match.result(ANN, CAT, BOB)
    ann, cat, bob = result.places
    places = ann, replace(cat, out_in=1), replace(bob, left=True)
    await match.save(replace(hand, seats=seats, forfeit=True), replace(result, places=places))
    report = await store.history.match(GUILD, match.id)
    assert [(hand.left, hand.forfeit) for hand in report.hands] == [((), False), ((BOB,), True)]
    assert [(place.left, place.out_in) for place in report.places] == [(False, 0), (False, 1), (True, 0)]


async def test_a_new_name_shows_on_that_servers_boards_alone(store):
    for guild in (GUILD, ELSEWHERE):
        await Match(store, ANN, BOB, guild=guild).win(ANN, 30)
    await store.standings.rename(GUILD, ANN, "Annie\0")
    await store.standings.rename(GUILD, CAT, "Kitty")
    boards = [await store.standings.board(guild, "race", NOW) for guild in (GUILD, ELSEWHERE)]
    assert [board.items[0].name for board in boards] == ["Annie", "Annabelle Q"]
    assert await store.standings.stats(GUILD, CAT) is None
