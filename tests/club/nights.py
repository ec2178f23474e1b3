"""A UNO night on SimCord, as its organiser and players see it."""

import re
import sqlite3
from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

from simcord import ChannelHandle

from tests.club.playing import on_turn, take_turn

BOARD_LINE = re.compile(r"` ?(\d+)\.` ` *(\d+)` (.+) \((\d+)\)")


async def planned(club, players, starts_in=6, **options):
    """The organiser, and that many people who have signed up."""
    organiser = club.person("Organiser", manage_events=True)
    await organiser.run("uno-night create", starts_in=starts_in, **{"minutes": 2} | options)
    people = [club.person(f"Player{chr(65 + n)}") for n in range(players)]
    for person in people:
        await person.tap("Sign up", home(club))
    return organiser, people


def homes(club):
    return [shown for shown in club.messages() if "## 🌙 UNO night" in shown]


def home(club):
    return homes(club)[-1]


def said(club, words):
    return [shown for shown in club.messages() if words in shown]


def events(club):
    return list(club.backend.guilds[club.guild.id].scheduled_events.values())


def sql(club, statement, *values):
    with closing(sqlite3.connect(club.settings.database_url.removeprefix("sqlite:///"))) as file, file:
        return file.execute(statement, values).fetchall()


def start_of(shown):
    """The first full timestamp in it."""
    return int(re.search(r"<t:(\d+):F>", shown.text)[1])


def starts(shown, zone="UTC"):
    return f"{datetime.fromtimestamp(start_of(shown), ZoneInfo(zone)):%a %d %b %H:%M}"


async def wait_until(club, at):
    await club.wait(at - club.env.now().timestamp())


async def fill_in(organiser, at, day=None):
    """The form that asks when. `day` is a label of its menu."""
    options = organiser.result.modal["components"][0]["component"]["options"]
    picked = next(o["value"] for o in options if (o["label"] == day if day else o.get("default")))
    result = await organiser.actor.submit_modal(organiser.result, {"day": [picked], "value": at})
    return organiser._answer(result)


async def move(organiser, shown, at, day=None):
    await organiser.tap("Move", shown)
    return await fill_in(organiser, at, day)


def board(shown):
    """Each name's points."""
    return {name.strip("*"): int(points) for _, points, name, _ in BOARD_LINE.findall(shown.text)}


def threads(club, round_=None):
    wanted = f"UNO · Round {round_} " if round_ else "UNO · Round"
    found = [channel for channel in club.backend.channels.values() if (channel.name or "").startswith(wanted)]
    return [ChannelHandle(club.env, club.guild, thread) for thread in found]


def seated(club, thread, people):
    """Those whom the thread's first message mentions, in the thread."""
    call = club.messages(thread)[0].message.content
    return [person.at(thread) for person in people if f"<@{person.id}>" in call]


async def arrive(club, round_, people):
    return await arrive_in(club, threads(club, round_), people, "My hand")


async def arrive_in(club, threads, people, button):
    """Each table's players, having tapped that button on its first message."""
    tables = [seated(club, thread, people) for thread in threads]
    for person in (person for table in tables for person in table):
        await person.tap(button, club.messages(person.channel)[0])
    return tables


async def play(club, tables, think=10):
    """A move at each table, then some time, until all are over. Whoever is not listed never moves."""
    for _ in range(200):
        playing = [table for table in tables if table and club.match(table[0].channel)]
        if not playing:
            return
        for table in playing:
            person, hand = on_turn(table)
            if person:
                await take_turn(person, hand, club.rng)
        await club.wait(think)
    raise AssertionError(f"the round did not end: {home(club)}")


async def play_round(club, round_, people):
    tables = await arrive(club, round_, people)
    await play(club, tables)
    return tables
