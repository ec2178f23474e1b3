"""A streak, as a value. In a diary, p is a day played, - one missed, and o one on which the bot was down."""

import random

import pytest

from bot.storage.daily.streaks import Attendance

START = 20_000


def kept(diary, order=None):
    down = {START + place for place, letter in enumerate(diary) if letter == "o"}
    attendance = Attendance()
    for place in order or range(len(diary)):
        if diary[place] == "p":
            attendance = attendance.with_played(START + place, down)
    return attendance, down


@pytest.mark.parametrize(
    ("diary", "days"),
    [
        ("ppp", 3),
        ("pp-p", 3),
        ("pp--p", 1),
        ("p-ppppp-p", 1),
        ("p-pppppp-p", 8),
        ("poooooooooop", 2),
        ("p-oop", 2),
        ("p-o-p", 1),
        ("p--p-p", 2),
        ("pp-", 2),
        ("pp--", 0),
        ("ppooo-", 2),
    ],
)
def test_the_streak_on_the_next_morning(diary, days):
    attendance, down = kept(diary)
    assert attendance.running(START + len(diary), down).days == days


@pytest.mark.parametrize(
    ("diary", "forgiven", "excused"),
    [("p-p", True, False), ("p-pp", False, False), ("pop", False, True), ("poo--p", False, False)],
)
def test_it_says_so_on_the_day_after_it_has_let_a_day_pass(diary, forgiven, excused):
    attendance, _ = kept(diary)
    streak = attendance.streak_on(attendance.last)
    assert (streak.just_forgiven, streak.just_excused) == (forgiven, excused)


def test_dates_played_out_of_order_in_different_zones_give_the_streak_of_the_whole_diary():
    for seed in range(300):
        rng = random.Random(seed)
        diary = "p" + "".join(rng.choices("p-o", (12, 2, 1), k=40)) + "p"
        order = sorted(range(len(diary)), key=lambda place: place + rng.uniform(0, 3))
        (attendance, _), whole = kept(diary, order), Attendance(START + len(diary) - 1, diary)
        assert attendance.streak_on(whole.last) == whole.streak_on(whole.last), seed


def test_a_streak_that_has_ended_leaves_only_its_length():
    attendance, _ = kept("p" * 30 + "-" * 300 + "p")
    assert attendance.best == 30 and len(attendance.days) < 7
