"""A question says all that its button does; and what is struck, shared or given up stays so."""

import pytest

from bot.storage import Ban
from tests.club.alone import arrange
from tests.club.past import WORTH_100, single_hand, stored_wins
from tests.seasons.test_seasons import holders, to_the_end, with_role
from tests.storage.playing import night

AGAIN = "nothing was done yet"


async def crowned(club):
    """Bob is champion, and Cat came second."""
    role, ann, bob, cat = await with_role(club)
    await ann.run("uno-admin season", role=role, channel=club.channel)
    await stored_wins(club, {bob.id: 50, cat.id: 20})
    return role, ann, bob, cat


async def wipe_question(manager):
    return await manager.tap("Delete all data…", await manager.run("uno-admin reset"))


async def test_deleting_all_data_names_the_bans_and_asks_again_about_a_new_one(club):
    ann, bob = club.person(manage_guild=True), club.person()
    question = await wipe_question(ann)
    assert "ban" not in question
    await ann.run("uno-admin ban", member=bob)

    again = await ann.tap("Delete everything", question)

    assert AGAIN in again and f"**Every ban is lifted:** <@{bob.id}>" in again
    assert "You are banned" in await bob.run("uno start")
    await ann.tap("Delete everything", again)
    assert "Nobody is banned" in await ann.run("uno-admin bans")


async def test_the_bans_are_listed(club):
    ann, bob = club.person(manage_guild=True), club.person()
    await ann.run("uno-admin ban", member=bob, days=2)
    for person in range(1, 22):
        await club.inside(club.store.bans.impose(club.guild.id, person, Ban(None if person > 1 else 5)))
    first = await ann.run("uno-admin bans")
    assert first.private and first.text.count("until lifted") == 20 and "<@1>" not in first
    assert f"<@{bob.id}> `{bob.id}` · until <t:" in await ann.tap("Next", first)


async def test_a_strike_says_where_the_role_goes_and_asks_again_if_that_is_news(club):
    role, ann, bob, cat = await crowned(club)
    question = await ann.run("uno-admin strike", member=bob)
    assert "role" not in question
    await to_the_end(club)

    again = await ann.tap("Strike", question)

    assert AGAIN in again and f"taken from <@{bob.id}>" in again and f"goes to <@{cat.id}>" in again
    assert holders(club, role) == {"Bob"}
    await ann.tap("Strike", again)
    assert holders(club, role) == {"Cat"}
    assert f"taken from <@{cat.id}>" in await wipe_question(ann)


async def test_a_forgotten_champion_loses_the_role(club):
    role, _, bob, _ = await crowned(club)
    await to_the_end(club)
    assert holders(club, role) == {"Bob"}
    await bob.tap("Forget me", await bob.run("uno forget-me"))
    assert holders(club, role) == set()


async def test_history_says_that_a_winner_was_struck(club):
    ann, bob = people = [club.person(manage_guild=True), club.person()]
    await single_hand(club, people, bob, "W W W W W4 W4 W4 W4 BS BS GS GS YS")
    await single_hand(club, people, bob, WORTH_100)
    await ann.tap("Archive the race", await ann.run("uno-admin reset"))
    await club.inside(night(club.store, bob.id, ann.id, guild=club.guild.id))

    await ann.tap("Strike", await ann.run("uno-admin strike", member=bob))

    races = await ann.choose("Past races", await ann.run("uno history"))
    assert "The winner of race 1 was struck" in races and "Race 2 was archived with no title" in races
    assert "The night’s winner was struck" in await ann.choose("Past nights", races)


async def test_a_struck_daily_result_stays_off_the_board_even_if_it_was_played_elsewhere(club):
    ann, bob = club.person(manage_guild=True), club.person()
    for person in (bob.at(club.other_channel(other_server=True)), ann):
        await person.run("uno daily")
        await person.leave()
    assert "2 players" in await bob.run("uno daily")
    await ann.tap("Strike", await ann.run("uno-admin strike", member=bob))
    assert "1 player" in await bob.run("uno daily") and "Bob" not in await ann.run("uno daily")


@pytest.mark.slow
async def test_being_forgotten_gives_no_second_daily_try(club):
    ann = club.person()
    await ann.run("uno daily")
    for _ in range(2):
        await ann.tap("Forget me", await ann.run("uno forget-me"))
        assert "You have had today’s try" in await ann.run("uno daily")
    await club.restart(down=24 * 3600)
    assert (await ann.run("uno daily")).cards


async def test_a_result_is_shared_once(club):
    ann = club.person()
    await ann.run("uno daily")
    end = await ann.leave()
    await ann.tap("Share", end)
    await club.restart()
    assert "already shared" in await ann.tap("Share", await ann.run("uno daily"))
    assert len(club.messages()) == 1


async def test_a_solo_hand_given_up_is_lost_in_every_figure(club):
    ann = club.person()
    await ann.run("uno solo", level="normal")
    await arrange(club, ann, ["R5", "B1 B2"], "R9")
    await ann.tap("R5")
    await ann.run("uno solo", level="normal")
    await arrange(club, ann, ["R5 G1 G2", "B1 B2"], "R9")
    await ann.tap("R5")
    await ann.leave()

    figures = (await club.inside(club.store.standings.stats(club.guild.id, ann.id))).computers
    assert (figures.hands, figures.hands_won, figures.streak, figures.best_streak) == (2, 1, 0, 1)
    assert "**1** won of 2" in await ann.run("uno stats")
