"""Reading a typed time, and finding when it next is."""

from datetime import datetime, time

import pytest

from cogs.nights.rules import times


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        ("20:00", ["8pm", "8 PM", "8 p.m.", "8p", "08pm", "20:00", "20", "20h", "20 Uhr", "2000", " ２０ "]),
        ("20:30", ["8:30 PM", "8.30pm", "830pm", "20.30", "20h30", "20:30h", "20,30"]),
        ("08:00", ["8am", "08:00", "08"]),
        ("00:00", ["12am", "0:00", "00"]),
        ("12:00", ["12pm", "12:00"]),
        ("08:00 20:00", ["8", "8:00", "8h"]),
        ("11:30 23:30", ["11:30", "11.30"]),
        ("00:00 12:00", ["12"]),
        (
            "",
            ["", "soon", "25", "24:00", "8:60", "20pm", "0am", "8:5", "in 20 minutes", "8pm EST", "-8", "٨"],
        ),
    ],
)
def test_what_people_type(meant, typed):
    for each in typed:
        assert " ".join(f"{at:%H:%M}" for at in times.read_time(each)) == meant, each


@pytest.mark.parametrize(
    ("now", "zone", "day", "at", "utc"),
    [
        ("2027-01-01 18:59", "Europe/Rome", "friday", 20, "2027-01-01 19:00"),
        ("2027-01-01 19:00", "Europe/Rome", "friday", 20, "2027-01-08 19:00"),
        ("2027-01-01 19:00", "Europe/Rome", None, 20, "2027-01-02 19:00"),
        ("2027-01-02 02:00", "America/Los_Angeles", "friday", 20, "2027-01-02 04:00"),  # still Friday there
        ("2027-01-01 12:00", "Pacific/Auckland", "friday", 20, "2027-01-08 07:00"),  # Saturday there
        ("2027-03-27 12:00", "Europe/Rome", "monday", 20, "2027-03-29 18:00"),  # after the clocks go forward
        ("2027-10-30 19:00", "Europe/Rome", None, 20, "2027-10-31 19:00"),  # after they go back
        ("2027-03-27 12:00", "Europe/Rome", "sunday", 2, "2027-03-28 01:00"),  # skipped: 03:00
        ("2027-10-30 12:00", "Europe/Rome", "sunday", 2, "2027-10-31 00:00"),  # twice: the first
    ],
)
def test_a_day_and_a_time_are_the_next_on_the_servers_clocks(now, zone, day, at, utc):
    weekday = times.WEEKDAYS.index(day) if day else None
    local = times.next_time(weekday, time(at), times.instant(datetime.fromisoformat(now), "UTC"), zone)
    assert times.on_clocks(times.instant(local, zone), "UTC") == datetime.fromisoformat(utc)
