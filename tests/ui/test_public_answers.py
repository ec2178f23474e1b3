"""How much one member can make the bot say in front of everybody."""


async def test_beyond_ten_a_minute_a_member_is_answered_privately(club):
    ann, bob = club.people(2)
    first = await ann.run("uno standings")
    await club.wait(40)
    elsewhere = ann.at(club.other_channel())
    rest = [await elsewhere.run("uno standings") for _ in range(11)]
    assert [answer.private for answer in (first, *rest)] == [False] * 10 + [True] * 2
    assert not (await bob.run("uno standings")).private

    await club.wait(21)
    assert [(await ann.run("uno standings")).private for _ in range(2)] == [False, True]


async def test_a_match_s_own_messages_are_neither_counted_nor_held_back(club):
    ann, _ = await club.start(2)
    for _ in range(11):
        await ann.run("uno table")
    assert [(await ann.run("uno standings")).private for _ in range(11)] == [False] * 10 + [True]
    table = await ann.run("uno table")
    assert not table.private and table.id == club.table.id
