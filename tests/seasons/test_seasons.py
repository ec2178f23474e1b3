"""`/uno-admin season`, the end of a season, and past seasons."""

import sqlite3
from contextlib import closing

import discord
import pytest

from bot.storage import ServerSettings
from bot.storage.db.schema import post_logs, seasons
from bot.storage.posts import Attempt, PostLog
from tests.club.past import WORTH_100, attached, board, single_hand, stored_wins
from tests.standings.test_history import sheet

DAY = 24 * 3600


def news(club, channel=None):
    return [shown for shown in club.messages(channel) if "the season!" in shown]


async def season_ends(club):
    now = club.env.now().timestamp()
    return (await club.inside(club.store.seasons.current(club.guild.id, now))).ends - now


async def to_the_end(club, beyond=1):
    """Nearly all of the month passes with the bot off, which is quicker."""
    await club.restart(down=await season_ends(club) - 60)
    await club.wait(60 + beyond)


def stored(club, role):
    return club.backend.get_role(club.guild.id, role.id)


async def edit(club, role, **changes):
    club.backend.edit_role(club.guild.id, role.id, changes)
    await club.env.settle()


def own_role(club):
    return club.env.bot.get_guild(club.guild.id).me.top_role


def holders(club, role):
    members = club.backend.get_guild(club.guild.id).members
    return {person.name for person in club.members if role.id in members[person.id].role_ids}


async def with_role(club):
    """A manager, two players, and a role that is below the manager's and the bot's."""
    role = club.guild.create_role("Champion", permissions=discord.Permissions.none())
    people = [club.person(manage_guild=True, manage_roles=True), *club.people(2)]
    await club.env.settle()
    await edit(club, own_role(club), position=50)
    await edit(club, club.guild.roles["Staff"], position=40)
    return role, *people


async def test_each_setting_is_shown_and_can_be_cleared(club):
    role, ann, *_ = await with_role(club)
    fresh = await ann.run("uno-admin season")
    assert fresh.private and fresh.labels == []
    assert all(words in fresh for words in ("Channel: not set", "Role: not set", "`UTC`", "At most 1500"))
    await ann.run("uno-admin season", role=role)

    shown = await ann.run("uno-admin season", channel=club.channel, time_zone=" america/new york", guard=True)

    for words in (f"<#{club.channel.id}>", f"<@&{role.id}>", "`America/New_York`", "Guard: on, strict"):
        assert words in shown
    assert "At most 250" in shown
    while shown.labels:
        shown = await ann.tap("Clear", shown)
    assert shown.text.splitlines()[2:] == fresh.text.splitlines()[2:]


async def test_a_time_zone_autocompletes_and_a_wrong_one_changes_nothing(club):
    ann = club.person(manage_guild=True)

    async def offered(typed):
        choices = await ann.actor.autocomplete(club.channel, "uno-admin season", "time_zone", typed)
        return [choice["value"] for choice in choices]

    assert (await offered("rom"))[0] == "Europe/Rome"
    assert (await offered("sao paolo"))[0] == "America/Sao_Paulo"
    assert len(await offered("")) == 25
    assert "Did you mean `Europe/Rome`" in await ann.run(
        "uno-admin season", time_zone="Europe/Roma", guard=True
    )
    for typed in ("../../etc/passwd", "GMT+2", "localtime", " "):
        assert "is not a time zone" in await ann.run("uno-admin season", time_zone=typed)
    assert "At most 1500" in await ann.run("uno-admin season")


async def test_a_role_or_channel_that_will_not_do_is_refused(club):
    role, ann, *_ = await with_role(club)

    async def answer(who=ann, chosen=role):
        return await who.run("uno-admin season", role=chosen)

    assert "gives out itself" in await answer(chosen=club.guild.default_role)
    assert "could not give" in await answer(club.person(manage_guild=True))
    await edit(club, role, permissions=discord.Permissions(kick_members=True).value)
    assert "moderator’s permissions" in await answer()
    await edit(club, role, permissions=0, position=45)
    assert "could not give" in await answer()
    await edit(club, role, position=30)
    await edit(club, own_role(club), position=20)
    assert "not below the bot’s own role" in await answer()
    await edit(club, own_role(club), position=50, permissions=discord.Permissions.text().value)
    (button,) = (part for part in (await answer()).parts if part["type"] == 2)
    asked = discord.Permissions(int(button["url"].partition("permissions=")[2].partition("&")[0]))
    assert asked.manage_roles and asked.attach_files
    closed = club.other_channel(
        overwrites={
            club.guild.default_role: discord.PermissionOverwrite(send_messages=False),
            role: discord.PermissionOverwrite(manage_messages=True),
        }
    )
    await club.env.settle()
    assert "moderator’s permissions" in await answer()
    assert "needs View Channel" in await ann.run("uno-admin season", channel=closed)
    assert (await ann.run("uno-admin season")).labels == []


async def test_at_midnight_the_winner_is_told_once_and_the_role_moves_on(club):
    role, ann, bob, cat = await with_role(club)
    hall = club.other_channel()
    await club.env.settle()
    await ann.run("uno-admin season", channel=hall, role=role, time_zone="Asia/Tokyo")
    await single_hand(club, [bob, cat], bob, WORTH_100)
    await single_hand(club, [bob, cat], cat, "B7")
    await to_the_end(club, beyond=-1)
    assert news(club, hall) == []

    await club.wait(2)

    (told,) = news(club, hall)
    assert club.env.now().hour == 15
    assert "Bob wins the season!" in told.message.content and "🥈 Cat · **7**" in told
    assert told.message.mention_user_ids == [bob.id]
    assert attached(club, told)[1].startswith(b"\x89PNG")
    assert holders(club, role) == {"Bob"}
    assert "`2.` `  7` **Cat**" in await cat.at(hall).tap("Full standings", told)

    await stored_wins(club, {ann.id: 40, cat.id: 40, bob.id: 5})
    await club.restart(down=70 * DAY)
    await club.restart()
    await single_hand(club, [bob, cat], bob, "B1")
    assert len(news(club, hall)) == 2 and news(club) == []
    assert " win the season!" in news(club, hall)[1]
    assert holders(club, role) == {"Ann", "Cat"}

    await ann.tap("Strike", await ann.run("uno-admin strike", member=cat))
    assert holders(club, role) == {"Ann"}
    await ann.tap("Delete everything", await ann.tap("Delete all data…", await ann.run("uno-admin reset")))
    assert holders(club, role) == set()


@pytest.mark.slow
async def test_with_no_channel_the_role_moves_on_time_and_the_next_match_tells(club):
    role, ann, bob, cat = await with_role(club)
    await ann.run("uno-admin season", role=role)
    await single_hand(club, [bob, cat], bob, "B7")
    await to_the_end(club)
    assert holders(club, role) == {"Bob"} and news(club) == []

    for _ in range(2):
        await single_hand(club, [bob, cat], cat, WORTH_100)

    (told,) = news(club)
    assert "Bob wins the season" in told
    await ann.tap("Clear", await ann.run("uno-admin season"))
    assert holders(club, role) == set()


async def test_a_role_that_cannot_be_given_is_said_and_can_be_mended(club):
    role, ann, bob, _ = await with_role(club)
    await ann.run("uno-admin season", channel=club.channel, role=role)
    await stored_wins(club, {bob.id: 5})
    await edit(club, role, position=60)
    await to_the_end(club)
    (told,) = news(club)
    assert "wins the season" in told and "not below the bot’s own role" in told
    assert "The reason then" in told
    assert holders(club, role) == set()

    await edit(club, role, position=1)
    assert "⚠️" not in await ann.run("uno-admin season")
    assert holders(club, role) == {"Bob"}


async def test_the_news_goes_out_though_the_champion_has_left_and_no_file_may_be_attached(club):
    role, ann, bob, _ = await with_role(club)
    await ann.run("uno-admin season", channel=club.channel, role=role)
    await stored_wins(club, {bob.id: 5})
    club.guild.remove_member(bob.actor)
    no_files = discord.Permissions(view_channel=True, send_messages=True, manage_roles=True).value
    for each in (club.guild.default_role, own_role(club)):
        await edit(club, each, permissions=no_files)
    await to_the_end(club)
    (told,) = news(club)
    assert "⚠️" not in told and not told.message.attachments


@pytest.mark.slow
@pytest.mark.parametrize("then", ["mended", "a match ends", "deleted"])
async def test_an_announcement_that_is_refused_is_owed(club, then):
    ann, _ = people = club.people(2, manage_guild=True)
    hall = club.other_channel()
    await club.env.settle()
    await ann.run("uno-admin season", channel=hall)
    await single_hand(club, people, ann, "B7")
    await club.restart(down=await season_ends(club) - 5)
    if then == "deleted":
        club.backend.delete_channel(hall.id)
    else:
        path = f"/channels/{hall.id}/messages"
        club.env.inject_error("POST", path, status=403, code=50013, times=2 if then == "mended" else 99)
    await club.wait(10)
    assert news(club, hall) == []

    await (club.wait(600) if then == "mended" else single_hand(club, people, ann, "B7"))

    await club.restart()
    assert (len(news(club, hall)), len(news(club))) == ((1, 0) if then == "mended" else (0, 1))
    assert ("Channel: not set" in await ann.run("uno-admin season")) == (then == "deleted")


async def test_an_announcement_that_was_posted_but_never_noted_is_not_posted_again(club, tmp_path):
    def alter(statement):
        with closing(sqlite3.connect(tmp_path / "uno.db")) as database:
            database.execute(statement)

    ann = club.person(manage_guild=True)
    await ann.run("uno-admin season", channel=club.channel)
    await stored_wins(club, {ann.id: 5})
    alter("CREATE TRIGGER fault BEFORE UPDATE OF told ON seasons BEGIN SELECT RAISE(FAIL, 'full'); END")
    await to_the_end(club)
    assert len(news(club)) == 1
    alter("DROP TRIGGER fault")
    await club.chat(3)
    before = len(club.env.http_requests)

    await club.restart(down=DAY)

    # Not left to the nonce, which Discord would have forgotten.
    assert not any(r.method == "POST" and "/messages" in r.path for r in club.env.http_requests[before:])
    assert not (await club.inside(club.store.seasons.current(club.guild.id, club.env.now().timestamp()))).owed


@pytest.mark.slow
async def test_past_seasons_open_from_the_standings_and_are_in_the_export(club):
    ann, bob = people = club.people(2, manage_guild=True)
    assert "No season has ended" in await board(ann, "Past seasons")
    months = []
    for winner, cards in ((ann, "B7"), (bob, "B9")):
        months.append(club.env.now())
        await single_hand(club, people, winner, cards)
        assert "This season ends on <t:" in await board(ann, "This month")
        await to_the_end(club)

    latest = await board(ann, "Past seasons")

    assert f"Season: {months[1]:%B %Y}\n`1.` `9` Bob" in latest
    assert "`1.` `7` **Ann**" in await ann.choose(f"{months[0]:%B %Y}", latest)
    rows = sheet(attached(club, await ann.run("uno-admin export"))[1])
    assert [[row[f"season_{month:%Y-%m}"] for month in months] for row in rows] == [["0", "9"], ["7", "0"]]


async def test_with_no_season_channel_the_podium_goes_to_home_on_time(club):
    ann = club.person(manage_guild=True)
    home = club.other_channel()
    await club.inside(club.store.settings.save_server(club.guild.id, ServerSettings(home=home.id)))
    await stored_wins(club, {ann.id: 5})
    await to_the_end(club)
    assert len(news(club, home)) == 1

    await ann.run("uno-admin season", channel=club.channel)
    await stored_wins(club, {ann.id: 5})
    await to_the_end(club)
    assert (len(news(club, home)), len(news(club))) == (1, 1)
    assert "season" not in [
        row.owner for row in await club.inside(club.store.database.rows(post_logs.select()))
    ]


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_podium_whose_posting_was_in_doubt_is_there_once_in_the_end(club, arrived):
    ann = club.person(manage_guild=True)
    await ann.run("uno-admin season", channel=club.channel)
    await stored_wins(club, {ann.id: 5})
    season = f"{club.env.now():%Y-%m}"
    await to_the_end(club)
    if not arrived:
        club.backend.delete_message(club.channel.id, news(club)[0].id)
    # As the upgrade leaves one that 0.3.0 had begun to post.
    doubt = PostLog(attempts={season: Attempt(club.channel.id, club.env.now().timestamp() - 1)})
    await club.inside(club.store.post_logs.save(club.guild.id, "season", doubt))
    untold = seasons.update().filter_by(season=season).values(told=False)
    await club.inside(club.store.database.write(lambda db: db.execute(untold)))
    before = len(club.env.http_requests)

    await club.restart(down=DAY)

    sent = [r for r in club.env.http_requests[before:] if r.method == "POST" and "/messages" in r.path]
    assert len(news(club)) == 1 and bool(sent) != arrived
