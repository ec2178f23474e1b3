"""`/uno-admin reset`, `/uno forget-me`, and what goes when the bot is removed."""

import re

import pytest
from simcord import ResponseMessage

from tests.club.past import WORTH_100, board, single_hand, stored_wins, win
from tests.club.shown import Shown
from tests.standings.test_standings import lines

DAY = 24 * 3600
NAME = "Zebedee Quux"


def on_disk(folder, number, name=None):
    """Whether the database's files hold that id, as text or as SQLite writes an integer, or that name."""
    data = b"".join(file.read_bytes() for file in folder.glob("uno.db*") if file.is_file())
    traces = [str(number).encode(), number.to_bytes(8, "big"), *([name.encode()] if name else [])]
    return any(trace in data for trace in traces)


async def test_reset_asks_first_and_archives_only_the_race(club):
    ann, _ = people = club.people(2, manage_guild=True)
    assert not (await ann.run("uno-admin reset")).button("Archive the race").enabled
    await single_hand(club, people, ann, WORTH_100)
    assert "Nothing changed" in await ann.tap("Cancel", await ann.run("uno-admin reset"))
    question = await ann.run("uno-admin reset")
    assert "100" in await board(ann, "Race to 500")

    assert "Race 1 is archived" in await ann.tap("Archive the race", question)

    assert "Nobody is on this board" in await board(ann, "Race to 500")
    assert "Nobody is on this board" in await board(ann, "Titles")
    assert "`100` **Ann**" in await board(ann, "All-time points")
    assert "Race 1 was archived with no title" in await ann.choose("Past races", await ann.run("uno history"))


async def test_an_old_question_never_hits_a_later_race(club):
    ann, _ = people = club.people(2, manage_guild=True)
    await single_hand(club, people, ann, WORTH_100)
    archive = await ann.run("uno-admin reset")
    wipe = await ann.tap("Delete all data…", await ann.run("uno-admin reset"))

    async def both_are_refused():
        await single_hand(club, people, ann, "B7")
        assert "earlier race" in await ann.tap("Archive the race", archive)
        assert "earlier race" in await ann.tap("Delete everything", wipe)
        assert "7` **Ann**" in await board(ann, "Race to 500")

    await ann.tap("Archive the race", archive)
    await both_are_refused()
    # After a wipe the races count from 1 again.
    await ann.tap("Delete everything", await ann.tap("Delete all data…", await ann.run("uno-admin reset")))
    await both_are_refused()


async def test_every_command_and_tap_takes_manage_server(club):
    ann, _ = people = [club.person(manage_guild=True), club.person()]
    await single_hand(club, people, ann, WORTH_100)
    reset = await ann.run("uno-admin reset")
    wipe = await ann.tap("Delete all data…", await ann.run("uno-admin reset"))
    club.backend.remove_member_role(club.guild.id, ann.id, club.guild.roles["Staff"].id)
    (admin,) = (c for c in await club.inside(club.env.bot.tree.fetch_commands()) if c.name == "uno-admin")
    club.guild.set_command_permissions(admin.id, {ann.actor: True})

    for label, shown in (
        ("Archive the race", reset),
        ("Delete all data…", reset),
        ("Delete everything", wipe),
    ):
        assert "Manage Server" in await ann.tap(label, shown)
    for command in ("uno-admin reset", "uno-admin export"):
        assert "Manage Server" in await ann.run(command)
    assert "100" in await board(ann, "Race to 500")


async def test_a_wipe_takes_figures_and_settings_but_not_a_match_in_play_or_another_server(club, tmp_path):
    ann, _ = people = club.people(2, manage_guild=True)
    gone = club.person(NAME)
    abroad = ann.at(club.other_channel(other_server=True))
    await stored_wins(club, {1001: 5}, abroad.channel.guild)
    await single_hand(club, [ann, gone], gone, WORTH_100)
    final = await ann.tap("Hands", await ann.run("uno history"))
    await club.start(people)
    await ann.choose("Party rules", await ann.run("uno-admin settings"))
    elsewhere = club.person(channel=club.other_channel())
    assert "Jump-in" in await elsewhere.run("uno rules")
    question = await ann.tap("Delete all data…", await ann.run("uno-admin reset"))
    assert "cannot be undone" in question
    assert on_disk(tmp_path, gone.id, NAME)

    await ann.tap("Delete everything", question)

    assert "are deleted" in ann.latest
    assert not on_disk(tmp_path, gone.id, NAME)
    assert "Jump-in" not in await elsewhere.run("uno rules")
    assert "No match has ended" in await ann.run("uno history")
    assert "not in this server’s history" in await ann.tap("Hands as a file", final)
    assert "Player 1" in await board(abroad, "All-time points")
    await win(club, people, ann, "B7")
    assert "`1.` `7` **Ann**" in await board(ann, "All-time points")


async def test_forget_me_in_a_live_and_a_paused_match_leaves_no_byte_and_changes_nobody_else(club, tmp_path):
    zeb, ann, bob = people = [club.person(NAME), *club.people(2, manage_messages=True)]
    other, foreign = club.other_channel(), club.other_channel(other_server=True)
    away, abroad = [person.at(other) for person in people], [person.at(foreign) for person in people]
    await zeb.choose("Cards as plain words", await zeb.run("uno preferences"))
    await zeb.choose("Cards as pictures")
    await zeb.choose("Turn pings: off")
    await single_hand(club, people, zeb, "W W W W W4 W4 W4 W4", "BS BS GS GS YS")
    await single_hand(club, abroad, abroad[0], "B1", "B2")
    await club.start(away)
    await win(club, away, away[1], "B1", "B2")
    for person in away[1:]:
        await person.run("uno pause")
    await club.start(people)
    await win(club, people, zeb, "B1", "B9")
    await abroad[0].run("uno start")

    async def views():
        shown = [await board(ann, name) for name in ("Race to 500", "Titles", "All-time points", "Rating")]
        shown += [await board(abroad[1], "Matches won")]
        stats = (await ann.run("uno stats", member=bob)).text
        return [[line[1:] for line in lines(view)] for view in shown], re.sub(r"Place: \S+", "", stats)

    boards, stats = await views()
    question = await zeb.run("uno forget-me")
    assert question.private
    assert on_disk(tmp_path, zeb.id, NAME)

    await zeb.tap("Forget me", question)

    assert "Your name and id are removed" in zeb.newest(lambda shown: shown.id == question.id)
    assert not on_disk(tmp_path, zeb.id, NAME)
    assert await views() == ([[line for line in each if line[1] != NAME] for each in boards], stats)
    assert club.match(foreign) is None
    assert "Former player won race 1" in await ann.run("uno standings")
    assert "You have not finished a hand" in await zeb.run("uno stats")
    assert (await club.inside(club.env.bot.choices.members.get(zeb.id))).pings

    await away[1].tap("Resume", await away[1].run("uno start"))
    for table in (people, away):
        await table[2].leave()
        final = club.public("Rematch", table[1].channel)
        assert f"{ann.name} wins the match" in final
        assert "Former player" in final
    assert not on_disk(tmp_path, zeb.id, NAME)


@pytest.mark.slow
@pytest.mark.parametrize("when", ["in a hand", "between hands", "paused"])
async def test_forget_me_hands_the_last_opponent_no_points_and_no_win(open_club, tmp_path, when):
    async with open_club(pace=1) as club:
        zeb, ann = people = await club.start([club.person(NAME), club.person(manage_messages=True)])
        if when == "between hands":
            await win(club, people, zeb, "B1")
        elif when == "paused":
            await ann.run("uno pause")
        await zeb.tap("Forget me", await zeb.run("uno forget-me"))
        await club.wait(30)
        assert "Match stopped" in club.public("Rematch")
        for name in ("All-time points", "Matches won", "Rating"):
            assert "**Ann**" not in await board(ann, name)
        assert not on_disk(tmp_path, zeb.id, NAME)


async def test_forget_me_works_in_a_direct_message_and_asks_first(club, tmp_path):
    zeb, _ = people = [club.person(NAME), club.person()]
    await single_hand(club, people, zeb, WORTH_100)
    user = zeb.actor.user

    async def answer(label):
        question = (await user.slash("uno forget-me")).response._message
        tapped = ResponseMessage(club.env, question)
        await user.click(tapped, custom_id=Shown(question).button(label).custom_id)
        return club.messages(user.dm_channel, user.id)[-1]

    assert "Nothing changed" in await answer("Cancel")
    assert on_disk(tmp_path, zeb.id, NAME)
    assert "are removed" in await answer("Forget me")
    assert not on_disk(tmp_path, zeb.id, NAME)


@pytest.mark.slow
async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(club, tmp_path):
    ann, zeb = people = [club.person(), club.person(NAME)]
    abroad = ann.at(club.other_channel(other_server=True))
    await stored_wins(club, {1001: 5}, abroad.channel.guild)
    await single_hand(club, people, zeb, WORTH_100)
    await club.start(people)

    club.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.restart(down=30 * DAY - 3600)
    assert on_disk(tmp_path, zeb.id, NAME)
    await club.wait(6 * 3600)

    assert not on_disk(tmp_path, zeb.id, NAME)
    assert not on_disk(tmp_path, club.guild.id)
    assert "Player 1" in await board(abroad, "All-time points")
