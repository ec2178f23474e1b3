"""A UNO night from its planning to its podium."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.club.nights import (
    arrive,
    board,
    events,
    home,
    homes,
    planned,
    play,
    play_round,
    said,
    seated,
    sql,
    threads,
    wait_until,
)

slow = pytest.mark.slow


@pytest.fixture
async def paced(open_club):
    """With the half minute to arrive, and the minute between rounds."""
    async with open_club(pace=1) as club:
        yield club


@slow
async def test_thirteen_people_finish_a_night_across_a_restart(paced):
    club = paced
    _, people = await planned(club, 13, rounds=2)
    await club.wait(59)
    assert "Signed up: 13" in home(club) and not said(club, "starts soon")
    await club.wait(2)
    (reminder,) = said(club, "starts soon")
    assert set(reminder.message.mention_user_ids) == {person.id for person in people}

    await club.wait(300)
    first = await arrive(club, 1, people)
    assert [len(table) for table in first] == [4, 3, 3, 3]
    assert all(f"<#{thread.id}>" in home(club) for thread in threads(club))
    await club.wait(25)
    assert not any(person.hand for table in first for person in table)
    await club.wait(6)
    assert all(person.hand for table in first for person in table)
    await club.restart(down=120)
    await play(club, await arrive(club, 1, people), think=15)
    await club.wait(1)
    assert len(board(home(club))) == 10
    assert "Round 2 of 2** starts" in home(club) and not threads(club, 2)
    await club.wait(60)
    await play(club, await arrive(club, 2, people), think=15)

    (result,) = said(club, "wins the night")
    assert result.message.attachments and len(homes(club)) == 1 and len(threads(club)) == 8
    shown = await people[0].tap("Standings", result)
    final = board(shown) | board(await people[0].tap("Next", shown))
    assert len(final) == 13 and sum(final.values()) == 2 * 13 * 13
    winner = next(person for person in people if f"{person.name} wins the night" in result)
    assert final[winner.name] == max(final.values())
    stats = await winner.run("uno stats")
    assert "Nights won: **1**" in stats and "** of 2" in stats
    await winner.run("uno standings")
    assert f"`1` **{winner.name}**" in await winner.choose("Nights won")
    await winner.run("uno history")
    past = await winner.tap("Places", await winner.choose("Past nights"))
    assert f"{winner.name} won the night" in past and "Past nights" in await winner.tap("Back", past)
    assert sql(club, "SELECT * FROM nights") == [] and len(events(club)) == 1


@slow
async def test_a_crash_before_each_save_doubles_and_loses_nothing(club):
    """The database takes one more save of the night for each process, and minutes pass between them."""
    organiser = club.person(manage_guild=True)
    sql(club, "CREATE TABLE allowed AS SELECT 0 AS saves")
    # Each start also moves the deadline, which is let through.
    rest = "json_remove(CAST({}.data AS TEXT), '$.deadline', '$.version')".format
    sql(
        club,
        f"CREATE TRIGGER crash BEFORE UPDATE ON nights WHEN {rest('new')} != {rest('old')} BEGIN "
        "SELECT RAISE(ABORT, 'crash') FROM allowed WHERE saves = 0; UPDATE allowed SET saves = 0; END",
    )

    async def crash_until(done):
        for _ in range(20):
            if done():
                return
            await club.inside(club.env.bot.remove_cog("NightEventsCog"))  # or the old process takes the save
            sql(club, "UPDATE allowed SET saves = 1")
            await club.restart(down=200)
        raise AssertionError((club.messages(), sql(club, "SELECT data FROM nights")))

    def saved(words):
        return any(words.encode() in data for (data,) in sql(club, "SELECT data FROM nights"))

    await organiser.run("uno-night create", starts_in=120, minutes=2, rounds=1, weekly=True)
    await crash_until(lambda: saved('"board":') and saved('"event":') and not saved('"attempts"'))
    people = club.people(3)
    for person in people:
        sql(club, "UPDATE allowed SET saves = 1")
        await person.tap("Sign up", home(club))
    starts = discord.utils.parse_time(events(club)[0].scheduled_start_time)
    await wait_until(club, starts.timestamp() - 3599)
    await crash_until(lambda: saved('"news 0":') and not saved('"attempts"'))
    assert len(said(club, "The UNO night starts")) == 1
    await wait_until(club, starts.timestamp() + 1)
    await crash_until(lambda: saved('"playing"'))
    await play_round(club, 1, people)
    assert not said(club, " the night!")
    sql(club, "CREATE TRIGGER stay BEFORE DELETE ON nights BEGIN SELECT RAISE(ABORT, 'crash'); END")
    await crash_until(lambda: saved('"end":') and not saved('"attempts"') and len(homes(club)) > 1)

    (thread,) = threads(club)
    assert len([shown for shown in club.messages(thread) if "This is your table" in shown]) == 1
    assert [len(said(club, words)) for words in ("The UNO night ", " the night!", "## 🌙")] == [0, 1, 2]
    assert sum(board(homes(club)[0]).values()) == 39 and len(events(club)) == 2


async def test_planning_is_for_organisers_in_a_text_channel_and_one_series_at_a_time(club):
    member, organiser = club.person(), club.person(manage_events=True)
    assert "Manage Events" in await member.run("uno-night create", starts_in=30)
    assert "text channel" in await organiser.at(club.thread()).run("uno-night create", starts_in=30)
    denied = discord.PermissionOverwrite(
        create_public_threads=False, send_messages_in_threads=False, attach_files=False
    )
    closed = club.other_channel(overwrites={club.guild.default_role: denied})
    answer = await organiser.at(closed).run("uno-night create", starts_in=30)
    assert "**Attach Files**, **Send Messages in Threads**, **Create Public Threads**" in answer
    assert "no UNO night" in await organiser.run("uno-night cancel")

    await organiser.run("uno-night create", starts_in=30, weekly=True)
    assert "3 rounds" in home(club) and "10 minutes" in home(club) and len(events(club)) == 1
    assert "Two cannot overlap" in await organiser.run("uno-night create", starts_in=60)
    assert "already has a weekly" in await organiser.run("uno-night create", starts_in=600, weekly=True)
    await member.tap("Sign up", before := home(club))
    question = await organiser.run("uno-night cancel")
    assert "Sign up" in home(club).labels and "Manage Events" in await member.run("uno-night cancel")
    await organiser.tap("Cancel the night", question)
    assert "cancelled" in home(club) and not home(club).labels and not events(club)
    assert "is over" in await member.tap("Sign up", before) and sql(club, "SELECT * FROM nights") == []


@slow
async def test_too_few_are_told_kindly_and_a_weekly_night_comes_back_at_the_same_local_time(club):
    await club.person(manage_guild=True).run("uno-admin season", time_zone="Europe/Rome")
    await club.restart(down=83 * 24 * 3600)  # 25 March, four days before the clocks go forward
    _, (ann, bob, cat) = await planned(club, 3, starts_in=1, weekly=True)
    await cat.tap("Leave", home(club))
    await club.wait(61)
    notice, following = club.messages()[-2:]
    assert "takes 3 players" in notice and set(notice.message.mention_user_ids) == {ann.id, bob.id}
    assert "Signed up: 0" in following and not threads(club)
    ((start,),) = sql(club, "SELECT json_extract(CAST(data AS TEXT), '$.starts') FROM nights")
    assert start - club.env.now().timestamp() == pytest.approx((7 * 24 - 1) * 3600, abs=5)


@slow
async def test_people_come_late_sit_out_leave_and_stay_away(paced):
    club = paced
    _, people = await planned(club, 7, starts_in=1, rounds=2)
    await club.wait(92)
    (ann, bob, away, quitter), (rests, leaves, cat) = tables = await arrive(club, 1, people)
    late = club.person("Late")
    assert "in for round 2" in await late.tap("Sign up", home(club))
    assert "starts and ends by itself" in await ann.run("uno pause")
    await quitter.leave()
    assert "sit out round 2" in await rests.at(club.channel).tap("Sit out", home(club))
    assert "still counts" in await leaves.at(club.channel).tap("Leave", home(club))
    await play(club, [[ann, bob], tables[1]], think=15)
    await club.wait(1)
    assert set(board(home(club))) == {person.name for person in (ann, bob, rests, leaves, cat)}
    shown = await away.tap("Standings of the night", club.public("Standings of the night", away.channel))
    assert "not in the next round" in shown and shown.labels == ["Sign up"]
    await quitter.at(club.channel).tap("Sign up", before := home(club))
    await club.wait(60)
    again = [person for thread in threads(club, 2) for person in seated(club, thread, [*people, late])]
    assert {person.id for person in again} == {ann.id, bob.id, cat.id, quitter.id, late.id}
    assert "last round" in await away.at(club.channel).tap("Sign up", before)
    await club.wait(900)
    assert said(club, "wins the night"), "a table where everybody is away ends"


@slow
async def test_a_ban_a_strike_forget_me_and_a_wipe_in_mid_night(paced):
    club = paced
    _, people = await planned(club, 7, starts_in=1, rounds=2)
    admin, (banned, struck, forgotten, *rest) = club.person("Admin", manage_guild=True), people
    await club.wait(61)
    await play(club, await arrive(club, 1, people), think=15)
    await admin.run("uno-admin ban", member=banned)
    assert "banned" in await banned.tap("Sign up", home(club))
    await admin.tap("Strike", await admin.run("uno-admin strike", member=struck))
    await club.wait(1)
    assert set(board(home(club))) == {person.name for person in (forgotten, *rest)}
    await club.wait(60)
    assert banned.id not in [p.id for thread in threads(club, 2) for p in seated(club, thread, people)]

    await forgotten.tap("Forget me", await forgotten.run("uno forget-me"))
    tables = await arrive(club, 2, [struck, *rest])
    await admin.tap(
        "Delete everything", await admin.tap("Delete all data…", await admin.run("uno-admin reset"))
    )
    stored = repr(sql(club, "SELECT * FROM nights") + sql(club, "SELECT * FROM snapshots"))
    assert rest[0].name in stored and forgotten.name not in stored and str(forgotten.id) not in stored
    await play(club, tables, think=15)
    # The wipe lifted the ban.
    assert said(club, " the night!") and set(board(home(club))) == {p.name for p in (banned, struck, *rest)}


@slow
async def test_a_refused_thread_is_told_at_home_and_costs_its_players_no_time(club):
    _, people = await planned(club, 3, starts_in=1)
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=2)
    await club.wait(120)
    assert "refuses to open a table" in home(club) and not threads(club)
    await club.wait(31)
    (thread,) = threads(club)
    assert "refuses" not in home(club) and club.match(thread).clock.ends > club.env.now().timestamp() + 115

    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    await play(club, await arrive(club, 1, people), think=15)
    await club.wait(370)
    assert "It ended early" in said(club, " the night!")[0] and sum(board(home(club)).values()) == 39


@slow
async def test_a_night_outlives_its_home_and_a_thread(paced):
    club = paced
    _, people = await planned(club, 6, starts_in=1, rounds=1)
    club.backend.delete_message(club.channel.id, home(club).id)
    await club.wait(2)
    assert "Signed up: 6" in home(club)
    club.env.inject_error("PATCH", f"*/messages/{(old := home(club)).id}", status=400, code=30046)
    await club.wait(60)
    assert len(homes(club)) == 1 and home(club).id != old.id
    lost, kept = await arrive(club, 1, people)
    club.backend.delete_channel(lost[0].channel.id)
    await club.wait(12)
    assert "Table 1 · could not be played" in home(club) and "get 13 points" in home(club)
    await play(club, [kept], think=15)
    assert [board(home(club))[person.name] for person in lost] == [13] * 3


@slow
@pytest.mark.parametrize("offline", [False, True])
@pytest.mark.parametrize("gone", ["channel", "bot"])
async def test_a_night_ends_with_its_channel_or_when_the_bot_is_removed(club, gone, offline):
    await planned(club, 3, starts_in=1, weekly=True)
    await club.wait(61)
    emit = club.backend.emit
    if offline:
        club.backend.emit = lambda *event, **options: None
    club.backend.delete_channel(club.channel.id) if gone == "channel" else club.backend.remove_guild(
        club.guild.id
    )
    club.backend.emit = emit
    await (club.restart() if offline else club.wait(1))
    assert sql(club, "SELECT * FROM nights") == []


@slow
async def test_an_end_that_the_bot_may_not_post_is_told_as_soon_as_it_may_with_or_without_its_picture(club):
    def deny(**permissions):
        overwrite = Overwrite(
            club.backend.bot_user.id, 1, allow=0, deny=discord.Permissions(**permissions).value
        )
        club.backend.set_overwrite(club.channel.id, overwrite)

    _, people = await planned(club, 3, starts_in=1, rounds=1)
    await club.wait(61)
    tables = await arrive(club, 1, people)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013, times=None)
    await play(club, tables, think=15)
    before = len(club.env.http_requests)
    await club.wait(3600)
    assert not said(club, " the night!") and len(club.env.http_requests) - before < 20
    club.backend.faults.clear()
    deny(attach_files=True)
    await club.wait(1)
    assert not said(club, " the night!")[0].message.attachments
