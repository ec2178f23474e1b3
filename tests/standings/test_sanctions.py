"""`/uno-admin strike` and `/uno-admin ban`."""

import pytest

from tests.club.past import WORTH_100, board, single_hand
from tests.standings.test_standings import BOARDS, lines

DAY = 24 * 3600


@pytest.mark.slow
async def test_a_strike_shows_what_goes_and_takes_a_member_who_has_left(club):
    ann, bob = people = [club.person(manage_guild=True), club.person()]
    assert "Bob has not finished a hand" in await ann.run("uno-admin strike", member=bob)
    await single_hand(club, people, bob, "W W W W W4 W4 W4 W4 BS BS GS GS YS")
    await single_hand(club, people, bob, WORTH_100)
    await single_hand(club, people, ann, "B7")
    before = [lines(await board(ann, name)) for name in BOARDS]
    club.guild.remove_member(bob.actor)

    question = await ann.run("uno-admin strike", member=bob.actor.user)

    for words in (
        "Take Bob off",
        "Race to 500: **100**",
        "Titles: **1**",
        "All-time points: **600**",
        "Rating: **1",
    ):
        assert words in question
    assert [lines(await board(ann, name)) for name in BOARDS] == before
    assert "off every board" in await ann.tap("Strike", question)
    for name, listed in zip(BOARDS, before, strict=True):
        assert lines(await board(ann, name)) == [(1, score, who) for _, score, who in listed if who != "Bob"]


async def test_only_a_manager_strikes_bans_or_sets_the_season(club):
    ann, bob = people = [club.person(manage_guild=True), club.person()]
    await single_hand(club, people, bob, WORTH_100)
    question, season = (
        await ann.run("uno-admin strike", member=bob),
        await ann.run("uno-admin season", guard=True),
    )
    club.backend.remove_member_role(club.guild.id, ann.id, club.guild.roles["Staff"].id)
    (admin,) = (c for c in await club.inside(club.env.bot.tree.fetch_commands()) if c.name == "uno-admin")
    club.guild.set_command_permissions(admin.id, {ann.actor: True})

    assert "Manage Server" in await ann.tap("Strike", question)
    assert "Manage Server" in await ann.tap("Clear", season)
    assert "Manage Server" in await ann.run("uno-admin ban", member=bob)
    assert "Bob" in await board(ann, "All-time points")


async def test_a_ban_takes_a_member_from_the_table_until_it_ends_or_is_lifted(club):
    ann, bob, _ = await club.start([club.person(manage_guild=True), *club.people(2)])

    async def ban_of_bob(days_later=0):
        now = club.env.now().timestamp() + days_later * DAY
        return await club.inside(club.store.bans.of(club.guild.id, bob.id, now))

    told = await ann.run("uno-admin ban", member=bob, days=2)

    assert f"until <t:{round((await ban_of_bob(1.99)).until)}:f>" in told
    assert await ban_of_bob(2.01) is None
    assert [player.name for player in club.match().people] == ["Ann", "Cat"]
    elsewhere = bob.at(club.other_channel())
    assert "You are banned from UNO on this server until <t:" in await elsewhere.run("uno start")
    assert "until you lift the ban" in await ann.run("uno-admin ban", member=bob)
    await bob.tap("Forget me", await bob.run("uno forget-me"))
    lobby = await ann.at(elsewhere.channel).run("uno start")
    assert "until a manager lifts the ban" in await elsewhere.tap("Join", lobby)
    assert "Bob may play" in await ann.run("uno-admin ban", member=bob, days=0)
    await elsewhere.tap("Join", lobby)
    assert club.match(elsewhere.channel).find(bob.id)
