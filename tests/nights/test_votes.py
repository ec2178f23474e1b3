from tests.club.nights import arrive, planned


async def test_only_a_moderator_removes_a_player_from_a_nights_table(club):
    _, people = await planned(club, 4, starts_in=1)
    await club.wait(62)
    ((ann, bob, *_),) = await arrive(club, 1, people)
    assert "starts and ends by itself" in await ann.run("uno kick", player=bob)
    assert club.match(ann.channel).votes == ()

    moderator = club.person(manage_messages=True).at(ann.channel)
    assert "out of this match" in await moderator.run("uno kick", player=bob)
