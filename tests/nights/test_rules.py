"""A night as a value."""

from collections import Counter
from datetime import datetime
from itertools import combinations, permutations, product
from random import Random
from zoneinfo import ZoneInfo

import msgspec
import pytest

from bot.engine.rules import Rules
from bot.storage import PlaceReport
from bot.tables.match import Moment, Person
from bot.tables.options import Options
from bot.tables.venue import ChannelVenue
from cogs.nights.rules import entering, planning, points, rounds, seating
from cogs.nights.rules.night import MOST, Night, NightRefusal


def at(now=0):
    return Moment(now, Random(now), 1)


def signed(people, starts=600):
    night = planning.planned(ChannelVenue(1, 2), at(), Options(minutes=10), 3, starts)
    for person in range(1, people + 1):
        night = entering.sign_up(night, at(), Person(person, f"P{person}"))
    return night


def next_round(night, banned=()):
    return rounds.tick(entering.under_bans(night, at(), banned), at(night.deadline))


def finish(night, table, idle=(), aborted=False, gains_nothing=()):
    """The lowest id wins."""
    order = sorted(entrant.id for entrant in night.at(table))
    places = [
        PlaceReport(
            *(p, "", False, 100 - p, rank, -p, rank == 1, None, None, False),
            idle=p in idle,
            gains_nothing=p in idle or p in gains_nothing,
            showed_up=aborted and p not in idle,
        )
        for rank, p in enumerate(order, 1)
    ]
    return rounds.scored(night, at(night.round_began + 600), table.match, places, aborted)


def played(night, idle=()):
    night = next_round(night)
    for table in night.this_round:
        night = finish(night, table, idle)
    return night


def scores(night):
    return {entrant.id: entrant.points for entrant in night.entrants}


def test_later_rounds_seat_by_standing_and_avoid_repeats():
    assert seating.seat(range(7), []) == [[0, 1, 2, 3], [4, 5, 6]]
    night = played(played(played(signed(MOST))))
    pairs = Counter(pair for table in night.tables for pair in combinations(sorted(table.seats), 2))
    assert max(pairs.values()) == 1
    second = next_round(first := played(signed(MOST)))
    assert [{scores(first)[e.id] for e in second.at(second.this_round[n])} for n in (0, -1)] == [{25}, {1}]


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_a_seat_is_worth_the_same_on_average_at_any_table_whatever_the_ties(seats):
    for ranks in product(range(seats), repeat=seats):
        assert sum(points.by_place(dict(enumerate(ranks)), seats).values()) == points.MIDDLE * seats
    assert points.by_place({1: 1, 2: 2, 3: 2, 4: 4}, 4) == {1: 25, 2: 13, 3: 13, 4: 1}


def test_equals_share_a_place_and_the_next_is_skipped():
    night = signed(4)
    for key, scored in enumerate((25, 25, 9, 9), 1):
        night = night.with_entrant(key, points=scored)
    assert [place.place for place in points.places(night)] == [1, 1, 3, 3]


def test_a_table_counts_once():
    night = next_round(signed(8))
    once = finish(night, night.this_round[0])
    assert finish(once, night.this_round[0]) == once != night


def test_whoever_never_moved_scores_nothing_even_if_their_seat_won_and_is_seated_again_after_a_tap():
    night = played(signed(4), idle={1})
    assert scores(night) == {1: 0, 2: 25, 3: 17, 4: 9}
    night = next_round(night)
    assert night.table_of(1) is None
    night = finish(entering.sign_up(night, at(), Person(1, "P1")), night.this_round[0])
    assert next_round(night).table_of(1)


def test_one_person_among_idle_accounts_wins_no_night():
    assert next_round(played(signed(3), idle={2, 3})).ending == "unplayed"


def test_an_aborted_table_is_a_tie_for_those_who_came_and_breaks_no_other():
    night = next_round(signed(3))
    night = finish(night, night.this_round[0], idle={1}, aborted=True)
    assert [(e.points, e.match_points, e.played) for e in night.entrants] == [
        (0, 0, 0),
        (13, 0, 0),
        (13, 0, 0),
    ]


def test_a_place_that_may_gain_nothing_gets_nothing_and_lifts_nobody():
    night = next_round(signed(3))
    assert scores(finish(night, night.this_round[0], gains_nothing={1})) == {1: 0, 2: 13, 3: 1}


@pytest.mark.parametrize("going", [entering.sit_out, entering.leave])
def test_two_play_on_when_the_leader_of_three_goes(going):
    night = played(going(played(signed(3)), at(), 1))
    assert night.live and scores(night) == {1: 25, 2: 38, 3: 2}


def test_a_round_that_all_but_one_sit_out_is_skipped():
    night = next_round(entering.sit_out(entering.sit_out(played(signed(3)), at(), 1), at(), 3))
    assert scores(night) == {1: 25, 2: 26, 3: 1}
    assert len(next_round(night).this_round[0].seats) == 3


@pytest.mark.parametrize("going", [entering.sit_out, entering.leave])
@pytest.mark.parametrize(("stays", "ending"), [(1, "played"), (2, "unplayed"), (3, "played")])
def test_a_leader_who_denies_a_rival_the_last_round_does_not_win_by_it(going, stays, ending):
    night = played(played(signed(3)))
    assert scores(night) == {1: 50, 2: 26, 3: 2}
    for person in {1, 2, 3} - {stays}:
        night = going(night, at(), person)
    assert next_round(night).ending == ending


def test_a_ban_that_ends_gives_the_points_back_but_not_to_the_forgotten():
    night = entering.forget(entering.expel(played(signed(4)), at(), {1}), at(), 2, -5)
    assert [place.id for place in points.places(night)] == [3, 4]
    assert [place.id for place in points.places(entering.under_bans(night, at(), ()))] == [1, 3, 4]


def test_a_ban_that_a_crash_kept_from_the_night_still_holds():
    assert next_round(signed(4), banned={2}).find(2) is None


def test_the_hundred_and_first_waits_for_someone_to_leave():
    night, late = signed(MOST), Person(500, "Late")
    with pytest.raises(NightRefusal):
        entering.sign_up(night, at(), late)
    assert entering.sign_up(entering.leave(night, at(), 7), at(), late).find(500)


def test_a_bot_that_is_back_late_gives_a_minute_and_after_an_hour_calls_it_off():
    assert rounds.restarted(signed(3), at(700)).deadline == 760
    assert rounds.restarted(signed(3), at(4300)).ending == "missed"


def test_the_servers_rules_give_way_where_a_night_needs_it():
    servers = Options(Rules(mode="pairs", jump_in=True), timer=3600, ranked=False)
    options = planning.table_options(servers, 7, None)
    assert options == Options(Rules(target=0, jump_in=True), timer=60, minutes=7, ranked=False)


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("2027-03-21 20:00", ["03-28 20:00", "04-04 20:00"]),
        ("2027-10-24 20:00", ["10-31 20:00", "11-07 20:00"]),
        ("2027-03-21 02:30", ["03-28 03:30", "04-04 02:30"]),  # the clocks skip that time
    ],
)
def test_a_weekly_night_keeps_its_local_time_when_the_clocks_change(first, then):
    rome = ZoneInfo("Europe/Rome")
    night = planning.weekly(
        signed(3, datetime.fromisoformat(first).replace(tzinfo=rome).timestamp()), rome.key
    )
    for wanted in then:
        night = msgspec.json.decode(msgspec.json.encode(night), type=Night)
        night = planning.following(night, at(night.starts + 3000), rome.key)
        assert (f"{datetime.fromtimestamp(night.starts, rome):%m-%d %H:%M}", night.entrants) == (wanted, ())


def test_weeks_that_were_missed_are_skipped_and_a_new_time_zone_moves_no_night():
    week = 7 * 24 * 3600
    night = planning.weekly(signed(3), "UTC")
    assert planning.following(night, at(3 * week + 700), "Asia/Tokyo").starts == 600 + 4 * week


def series_of_regulars(people):
    night = planning.weekly(signed(0), "UTC")
    for person in range(1, people + 1):
        night = entering.sign_up_weekly(night, at(), Person(person, f"P{person}"))
    return night


def a_week_on(night, idle=()):
    while night.live:
        night = played(night, idle)
    return planning.following(night, at(night.ended), "UTC")


def test_a_regular_is_dropped_after_missing_two_in_a_row_and_not_for_two_apart():
    night = series_of_regulars(6)
    for idle, still_in in (({1, 2}, [1, 2, 3]), ({1}, [2, 3, 4]), ({2}, [2, 3, 4])):
        night = a_week_on(night, idle)
        assert [entrant.id for entrant in night.signed_up][:3] == still_in


def test_a_night_that_is_skipped_or_called_off_is_missed_by_nobody():
    night = a_week_on(series_of_regulars(4), idle={1})
    night = a_week_on(rounds.skip(night, at(night.starts - 9)))
    night = a_week_on(entering.leave(entering.leave(night, at(), 2), at(), 3))
    assert [(regular.id, regular.missed) for regular in night.regulars] == [(1, 1), (2, 0), (3, 0), (4, 0)]


def test_signing_up_for_every_week_during_a_night_does_not_miss_that_one():
    night = entering.sign_up_weekly(next_round(series_of_regulars(3)), at(), Person(9, "Late"))
    night = finish(night, night.this_round[0])
    assert a_week_on(a_week_on(night), idle={9}).is_regular(9)


def test_a_ban_or_being_forgotten_ends_a_weekly_sign_up_even_of_one_who_left_this_night():
    night = entering.leave(entering.leave(series_of_regulars(4), at(), 1), at(), 2)
    night = entering.forget(
        entering.expel(msgspec.structs.replace(night, invited=(2, 7)), at(), {1}), at(), 2, -5
    )
    assert night.people == (3, 4, 7) and a_week_on(night).people == (3, 4)


def test_a_series_is_checked_against_a_single_night_in_every_week_to_come():
    week, series = 7 * 24 * 3600, planning.weekly(signed(0), "UTC")
    for one, other in permutations((series, signed(0, starts=3 * week + 600 + 35 * 60))):
        with pytest.raises(NightRefusal, match="overlaps"):
            planning.require_room(one, other)
    planning.require_room(series, signed(0, starts=3 * week + 600 + 36 * 60))
