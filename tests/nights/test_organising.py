"""Planning a night by the clock, moving it, starting it and skipping it. It is Thursday 1 January 2026."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.club.nights import (
    arrive,
    board,
    events,
    fill_in,
    home,
    homes,
    move,
    planned,
    play,
    said,
    sql,
    start_of,
    starts,
    threads,
    wait_until,
)

ROME = "Europe/Rome"


@pytest.fixture
async def organiser(club):
    person = club.person("Organiser", manage_guild=True)
    await person.run("uno-admin season", time_zone=ROME)
    return person


async def fridays(club, organiser, signed_up=0, button="Sign up"):
    await organiser.run("uno-night create", day="friday", at="8pm", weekly=True, rounds=1, minutes=2)
    people = club.people(signed_up)
    for person in people:
        await person.tap(button, home(club))
    return people


def mentioned(shown):
    return set(shown.message.mention_user_ids)


def ids(people):
    return {person.id for person in people}


async def test_a_day_and_a_time_are_read_in_the_servers_zone_which_the_answer_names(club, organiser):
    answer = await organiser.run("uno-night create", day="friday", at="8pm")
    assert starts(answer, ROME) == starts(home(club), ROME) == "Fri 02 Jan 20:00"
    assert "Fri, Jan 2, 8:00 PM" in answer and ROME in answer


async def test_a_bare_8_is_asked_about_and_the_question_keeps_the_options_across_a_restart(club, organiser):
    question = await organiser.run("uno-night create", day="friday", at="8", weekly=True, rounds=5)
    assert question.labels == ["8:00 AM", "8:00 PM"] and not homes(club)
    await club.restart()
    await organiser.tap("8:00 PM", question)
    assert starts(home(club), ROME) == "Fri 02 Jan 20:00" and "5 rounds · Every week" in home(club)
    assert "already has a weekly" in await organiser.tap("8:00 PM", question) and len(homes(club)) == 1


async def test_a_question_that_is_answered_too_late_plans_nothing(club, organiser):
    question = await organiser.run("uno-night create", at="8")
    await club.restart(down=10 * 3600)
    refusal = await organiser.tap("8:00 AM", question)
    assert "has passed" in refusal and refusal.labels == ["Choose a time"] and not homes(club)


async def test_with_no_time_it_asks_and_a_bad_one_loses_no_option(club, organiser):
    assert "not both" in await organiser.run("uno-night create", starts_in=5, at="8pm")
    assert "not a time" in await organiser.run("uno-night create", at="tea time")
    assert "In an hour" in (await organiser.run("uno-night create")).labels
    await organiser.tap("Choose a time", await organiser.run("uno-night create", day="sunday", rounds=7))
    await organiser.tap("Choose a time", await fill_in(organiser, "25:00"))
    await organiser.tap("9:30 PM", await fill_in(organiser, "9.30"))
    assert starts(home(club), ROME) == "Sun 04 Jan 21:30" and "7 rounds" in home(club)


async def test_only_an_organiser_can_use_the_boards_controls(club, organiser):
    (member,) = await fridays(club, organiser, 1)
    for label in ("Move", "Start now", "Skip this one"):
        assert "Manage Events" in await member.tap(label, home(club))


@pytest.mark.slow
async def test_a_move_tells_those_signed_up_once_moves_the_event_and_leaves_the_series(club, organiser):
    people = await fridays(club, organiser, 3)
    answer = await move(organiser, home(club), "21h", "Sat, Jan 3")
    await club.restart()
    (news,) = said(club, "has moved")
    assert {starts(shown, ROME) for shown in (answer, news, home(club))} == {"Sat 03 Jan 21:00"}
    (event,) = events(club)
    assert discord.utils.parse_time(event.scheduled_start_time).timestamp() == start_of(answer)
    assert mentioned(news) == ids(people) and "Only this week’s" in answer

    assert "has passed" in await move(organiser, home(club), "00:00", "Thu, Jan 1")
    assert "Skip this one instead" in await move(organiser, home(club), "7:58pm", "Fri, Jan 9")
    await move(organiser, home(club), "7pm")
    (later,) = said(club, "has moved")
    assert starts(later, ROME) == "Sat 03 Jan 19:00" and later.id != news.id
    await organiser.tap("Skip this one", await organiser.tap("Skip this one", home(club)))
    assert starts(home(club), ROME) == "Fri 09 Jan 20:00" and not said(club, "has moved")


async def test_a_whole_series_can_be_moved(club, organiser):
    await fridays(club, organiser)
    answer = await organiser.tap("Move every week", await move(organiser, home(club), "9pm", "Sat, Jan 3"))
    assert "comes back every week" in answer
    await organiser.tap("Skip this one", await organiser.tap("Skip this one", answer))
    assert starts(home(club), ROME) == "Sat 10 Jan 21:00"


async def test_cancel_offers_to_skip_and_keeping_it_says_so(club, organiser):
    people = await fridays(club, organiser, 2)
    question = await organiser.run("uno-night cancel")
    assert question.labels == ["Skip this one", "Cancel the night", "Keep it"]
    kept = await organiser.tap("Keep it", question)
    assert "You kept the night" in kept and "ancelled" not in kept

    assert "is skipped" in await organiser.tap("Skip this one", question)
    first, notice, second = club.messages()
    assert "is skipped" in first and mentioned(notice) == ids(people) and not first.labels
    assert starts(second, ROME) == "Fri 09 Jan 20:00" and len(events(club)) == 1
    assert "is skipped" in people[0].latest and "Leave" not in people[0].latest.labels
    for again in ("Skip this one", "Keep it", "Cancel the night"):
        assert "is over" in await organiser.tap(again, question)
    assert home(club).id == second.id and "Sign up" in home(club).labels


@pytest.mark.slow
async def test_start_now_waits_for_three_and_the_series_goes_on_after_it(club, organiser):
    people = await fridays(club, organiser, 2, "Every week")
    assert (await organiser.tap("Start now", home(club))).labels == ["Keep it"]
    await (late := club.person()).tap("Sign up", home(club))
    await organiser.tap("Start now", question := organiser.latest)
    assert "has begun" in await organiser.tap("Start now", question)
    assert len(threads(club)) == 1 and not events(club) and "Move" not in home(club).labels
    await club.restart()
    await play(club, await arrive(club, 1, [*people, late]), think=15)
    assert sum(board(homes(club)[0]).values()) == 39
    assert starts(home(club), ROME) == "Fri 09 Jan 20:00" and "Signed up: 2" in home(club)
    call = club.messages(threads(club)[0])[0]
    assert "Its match is over" in call and not call.labels


async def test_a_single_night_stands_beside_a_series_unless_they_overlap(club, organiser):
    (ann,) = await fridays(club, organiser, 1)
    series = home(club)
    assert "Two cannot overlap" in await organiser.run("uno-night create", day="friday", at="7:30pm")
    await organiser.run("uno-night create", day="saturday", at="8pm")
    refusal = await organiser.run("uno-night create", day="sunday", at="8pm")
    assert "already has a one-off" in refusal and starts(
        await organiser.tap("Show it", refusal), ROME
    ).startswith("Sat")
    await club.restart()
    assert "Two cannot overlap" in await move(organiser, home(club), "8pm", "Fri, Jan 9")
    assert "Two cannot overlap" in await move(organiser, series, "8:20pm", "Sat, Jan 3")
    await ann.tap("Sign up", home(club))
    await organiser.run("uno-admin ban", member=ann)
    assert all("Signed up: 0" in shown for shown in homes(club)) and len(events(club)) == 2

    await organiser.tap(
        "Cancel the night", await organiser.tap("The one-off night", await organiser.run("uno-night cancel"))
    )
    assert ["cancelled" in shown for shown in homes(club)] == [False, True]


@pytest.mark.slow
async def test_those_signed_up_are_reminded_an_hour_and_five_minutes_before_once_each(club, organiser):
    people = await fridays(club, organiser, 3)
    start = start_of(home(club))
    await wait_until(club, start - 3601)
    assert len(club.messages()) == 1
    await club.wait(2)
    await club.restart(down=600)
    (_, early) = club.messages()
    assert f"starts <t:{start}:R>" in early and mentioned(early) == ids(people)
    await (late := club.person()).tap("Sign up", early)
    await wait_until(club, start - 299)
    await club.restart()
    (_, last) = club.messages()
    assert "starts soon" in last and mentioned(last) == ids([*people, late]) and last.id != early.id
    await club.wait(300)
    (begun,) = said(club, "has begun")
    assert begun.id == last.id and "Your table" in await late.tap("Standings", begun)


@pytest.mark.slow
async def test_a_night_that_is_moved_after_its_reminder_is_reminded_of_again(club, organiser):
    await fridays(club, organiser, 3)
    await wait_until(club, start_of(home(club)) - 200)
    await move(organiser, home(club), "10pm")
    assert not said(club, "starts soon")
    await wait_until(club, start_of(home(club)) - 3599)
    assert said(club, "The UNO night starts <t:") and not threads(club)


@pytest.mark.slow
async def test_those_who_asked_to_be_notified_hear_once_of_a_new_night(club, organiser):
    ann, bob, banned, _ = club.people(4)
    for person in (ann, bob, banned, organiser):
        await person.run("uno notify")
    await organiser.run("uno-admin ban", member=banned)
    await fridays(club, organiser)
    (_, invitation) = club.messages()
    assert mentioned(invitation) == ids([ann, bob]) and "You are in" in await ann.tap("Sign up", invitation)
    await club.restart()
    await move(organiser, home(club), "9pm")
    await bob.tap("Forget me", await bob.run("uno forget-me"))
    (same,) = said(club, "is planned for")
    assert (same.id, starts(same, ROME)) == (invitation.id, "Fri 02 Jan 21:00")
    assert str(bob.id) not in same.text + repr(sql(club, "SELECT * FROM nights"))
    await organiser.tap("Skip this one", await organiser.run("uno-night cancel"))
    assert not said(club, "is planned for")


@pytest.mark.slow
async def test_a_regular_can_leave_one_week_or_all_even_by_an_old_button(club, organiser):
    (ann,) = await fridays(club, organiser, 1, "Every week")
    left = await ann.tap("Leave", home(club))
    assert "You have left" in left and "every week to come" in left and "Signed up: 0" in home(club)
    assert len([shown for shown in ann.sees() if shown.private]) == 1
    await organiser.tap("Skip this one", await organiser.run("uno-night cancel"))
    await club.restart()
    assert "Signed up: 1" in home(club)
    assert "every week to come" not in await ann.tap("Not every week", left)
    await organiser.tap("Skip this one", await organiser.run("uno-night cancel"))
    assert "Signed up: 0" in home(club)


@pytest.mark.slow
async def test_a_friendly_night_is_marked_from_its_planning_to_the_history(club, organiser):
    await organiser.run("uno-admin settings")
    await organiser.choose("Friendly", await organiser.tap("More", organiser.latest))
    _, people = await planned(club, 3, starts_in=1, rounds=1)
    assert "A friendly night" in home(club)
    await club.wait(61)
    await play(club, await arrive(club, 1, people), think=15)
    assert "A friendly night" in home(club) and "A friendly night" in said(club, " the night!")[0]
    assert "Friendly" in await people[0].choose("Past nights", await people[0].run("uno history"))


async def test_home_names_the_next_night_that_all_can_see_and_follows_it(club, organiser):
    async def at_home():
        await club.wait(61)
        return club.messages(games)[0].text

    games = club.guild.create_text_channel("games")
    await organiser.run("uno-admin home", channel=games)
    unseen = discord.PermissionOverwrite(view_channel=False)
    seen = discord.PermissionOverwrite(view_channel=True)
    staff = club.other_channel(overwrites={club.guild.default_role: unseen, organiser.actor: seen})
    club.backend.set_overwrite(staff.id, Overwrite(club.backend.bot_user.id, 1, seen.pair()[0].value, 0))
    assert "is planned" in await organiser.at(staff).run("uno-night create", starts_in=300)
    assert "UNO night" not in await at_home()

    await fridays(club, organiser)
    assert f"Next UNO night: <t:{start_of(home(club))}:f>" in (shown := await at_home())
    assert f"/{club.channel.id}/{home(club).id})" in shown
    await move(organiser, home(club), "9pm")
    assert f"<t:{start_of(home(club))}:f>" in await at_home()
    question = await organiser.tap("The weekly night", await organiser.run("uno-night cancel"))
    await organiser.tap("Cancel the night", question)
    assert "UNO night" not in await at_home()


async def test_an_answer_says_when_it_was_true_and_changes_only_with_what_it_says(club, organiser):
    def as_of():
        return f"As of <t:{round(club.env.now().timestamp())}:f>"

    ann, bob = club.people(2)
    planned_at, answer = as_of(), await organiser.run("uno-night create", starts_in=300)
    await ann.tap("Sign up", home(club))
    assert planned_at in answer and planned_at in ann.latest

    await club.wait(300)
    await bob.tap("Sign up", home(club))
    await move(club.person(manage_events=True), home(club), "11pm")
    assert as_of() in organiser.latest and start_of(organiser.latest) == start_of(home(club))
    assert planned_at in ann.latest

    await club.wait(3600)
    await ann.tap("Leave", home(club))
    (old,) = (shown for shown in ann.sees() if "You are in" in shown)
    assert planned_at in old and "You are not signed up" in await ann.tap("Leave", old)


async def test_the_organiser_signs_up_from_the_answer(club, organiser):
    await organiser.tap("Sign up", await organiser.run("uno-night create", starts_in=300))
    await club.wait(1)
    assert "Signed up: 1" in home(club)


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["soon", "0:00", "8"], ids=["no time", "passed", "ambiguous"])
async def test_no_answer_offers_a_move_once_the_night_has_begun(club, typed):
    organiser, _ = await planned(club, 3)
    assert "move-night" in (await move(organiser, home(club), typed)).actions
    await club.wait(6 * 60 + 5)
    assert threads(club) and not [shown for shown in organiser.sees() if "move-night" in shown.actions]


async def test_a_refusal_goes_with_the_night_that_was_in_the_way(club, organiser):
    await organiser.run("uno-night create", starts_in=300)
    assert "already has" in await organiser.run("uno-night create", starts_in=900)
    other = club.person(manage_events=True)
    await other.tap("Cancel the night", await other.run("uno-night cancel"))
    assert not [shown for shown in organiser.sees() if "already has" in shown]
