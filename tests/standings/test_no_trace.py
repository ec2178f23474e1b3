"""After every feature has been used, deleting leaves nothing in any table."""

import pytest

from bot.storage.db.schema import metadata
from tests.club.alone import win_at_once
from tests.club.chats import group_chats
from tests.club.nights import home, planned, sql
from tests.club.past import single_hand
from tests.solo.test_days import DAY, HOUR, manager, mornings, plays, with_deals

NAME = "Zebedee Quux"


def tables_with(club, *traces):
    wanted = [str(trace) for trace in traces]
    rows = {table: str(sql(club, f"SELECT * FROM {table}")) for table in metadata.tables}
    return {table for table, text in rows.items() if any(trace in text for trace in wanted)}


async def use_everything(club, zeb):
    """It leaves something under way wherever that is possible. Gives the server's manager."""

    def elsewhere(*people):
        channel = club.other_channel()
        return [person.at(channel) for person in people]

    await with_deals(club, 2)
    boss, (ann, bob, cat) = await manager(club, "Asia/Tokyo", home=True), club.people(3)
    await zeb.choose("Cards as plain words", await zeb.run("uno preferences"))
    await zeb.choose("Cards as pictures")
    await zeb.run("uno notify")
    await plays(club, zeb)
    await zeb.run("uno solo")
    await win_at_once(club, zeb)
    two = elsewhere(zeb, ann)
    await two[0].tap("Rematch", await single_hand(club, two, two[0], "W W4"))
    await two[0].tap("Leave", club.public("Start", two[0].channel))
    await club.wait(DAY + HOUR)
    assert mornings(club)
    await zeb.run("uno daily")
    await zeb.run("uno solo")
    await planned(club, 0, starts_in=600, weekly=True)
    await zeb.tap("Every week", home(club))
    await elsewhere(cat)[0].run("uno start")  # it notifies them
    here, there = elsewhere(zeb, bob)
    await here.run("uno start", friend=ann)
    await there.run("uno start", friend=zeb)
    out = elsewhere(zeb, ann, bob)
    await club.deal(
        ["R1", "B1 B2", "G1 G2"], "R9", people=out, choose=["Play on for places"], options={"hands": 1}
    )
    await out[0].tap("R1")
    left = await club.start(elsewhere(zeb, ann, bob))
    await left[0].leave()
    paused = await club.start(elsewhere(zeb, ann, bob))
    for person in paused[:2]:
        await person.run("uno pause")
    return boss


@pytest.mark.slow
async def test_being_forgotten_leaves_no_id_or_name(club):
    zeb = club.person(NAME)
    await use_everything(club, zeb)
    with group_chats(club) as chat:
        away = zeb.at(chat())
        await away.run("uno daily")
        await away.run("uno start", friend=club.person())
        assert len(tables_with(club, zeb.id, NAME)) >= 18

        await zeb.tap("Forget me", await zeb.run("uno forget-me"))

        assert tables_with(club, zeb.id, NAME) == set()
        await club.wait(61)
        assert NAME not in club.public("Today’s deal")
        await club.restart()
        await club.wait(DAY)
        assert tables_with(club, zeb.id, NAME) == set()


@pytest.mark.slow
async def test_a_wipe_leaves_only_what_is_being_played(club):
    boss = await use_everything(club, club.person(NAME))
    traces = club.guild.id, club.channel.id
    assert len(tables_with(club, *traces)) > 8

    await boss.tap("Delete everything", await boss.tap("Delete all data…", await boss.run("uno-admin reset")))
    await club.wait(5)

    assert tables_with(club, *traces) == {"snapshots", "nights"}
    assert tables_with(club, NAME) == {"snapshots", "nights"}
