"""A night that 0.3.0 saved keeps its messages, and posts nothing twice."""

import json

import pytest

from tests.club.nights import events, home, homes, planned, said, sql, threads

NEW_FIELDS = ("posts", "news", "reminders")


def save_as_old(club, marks):
    ((data,),) = sql(club, "SELECT data FROM nights")
    night = {key: value for key, value in json.loads(data).items() if key not in NEW_FIELDS}
    night["entrants"] = [entrant | {"reminded": True} for entrant in night["entrants"]]
    sql(club, "UPDATE nights SET data = ?", json.dumps(night | {"marks": marks}).encode())


@pytest.mark.parametrize("answers_saved", [True, False])
async def test_its_board_reminder_and_event_are_kept(club, answers_saved):
    began = club.env.now().timestamp()
    _, (ann, *_) = await planned(club, 4, starts_in=6)
    await club.wait(61)
    before, (event,) = [shown.id for shown in club.messages()], events(club)
    marks = {"home": before[0], "reminders": before[1:], "event": event.id}
    tried = {"tried": dict.fromkeys(("home after 0", "reminder 0", "event"), began)}
    save_as_old(club, marks if answers_saved else tried)

    await club.restart(down=200)
    await ann.tap("Leave", home(club))

    assert [shown.id for shown in club.messages()] == before and [e.id for e in events(club)] == [event.id]
    assert "Signed up: 3" in home(club)
    await club.wait(100)
    assert len(threads(club)) == 1 and said(club, "has begun")[0].id == before[1]


async def test_a_call_whose_answer_was_lost_is_found_and_an_announced_end_is_not_repeated(club):
    organiser, _ = await planned(club, 3, starts_in=1)
    await club.wait(61)
    sql(club, "UPDATE nights SET data = CAST(json_remove(CAST(data AS TEXT), '$.tables[0].state') AS BLOB)")
    (thread,) = threads(club)
    marks = {"home": home(club).id, "event": 0}
    save_as_old(club, marks | {"tried": {f"call {club.match(thread).id}": club.env.now().timestamp()}})
    await club.restart(down=200)
    assert len([shown for shown in club.messages(thread) if "This is your table" in shown]) == 1

    sql(club, "CREATE TRIGGER stay BEFORE DELETE ON nights BEGIN SELECT RAISE(ABORT, 'crash'); END")
    await organiser.tap("Cancel the night", await organiser.run("uno-night cancel"))
    save_as_old(club, marks | {"announced": True})
    sql(club, "DROP TRIGGER stay")
    await club.restart(down=600)
    assert len(said(club, "was cancelled")) == 2 and len(homes(club)) == 1
    assert sql(club, "SELECT * FROM nights") == []
