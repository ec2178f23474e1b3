"""Nobody gains by idling, deserting or removing another, and a question's button does what it said."""

import pytest

from tests.club.nights import sql
from tests.club.past import board, win
from tests.match.test_hostages import STUCK, go_away

EMPTY = "Nobody is on this board"


async def result(club):
    """The stored verdict on each player of the last match."""
    match = int(club.public("Rematch").button("Rematch").custom_id.rpartition(":")[2])
    report = await club.inside(club.store.history.match(club.guild.id, match))
    return {place.name: place for place in report.places}


def change(place):
    return (place.rating_after or 0) - (place.rating_before or 0)


async def test_a_timed_match_that_nobody_touches_is_aborted_with_no_score(club):
    ann, _ = await club.start(2, minutes=2)
    for _ in range(10):
        await club.wait(30)
    assert "Match aborted" in club.public("Rematch") and not club.public("wins hand")
    assert [(p.total, p.idle, p.showed_up) for p in (await result(club)).values()] == [(0, True, False)] * 2
    for name in ("Race to 500", "Matches won", "Rating"):
        assert EMPTY in await board(ann, name)


async def test_an_aborted_match_shows_and_stores_no_score_and_notes_who_was_there(club):
    _, bob = await club.start(2)
    await bob.leave()
    assert "`" not in club.public("Match aborted")
    places = await result(club)
    assert [(p.total, p.showed_up) for p in (places["Ann"], places["Bob"])] == [(0, True), (0, False)]


@pytest.mark.slow
@pytest.mark.parametrize("order", ["ABCD", "ACBD", "ACDB"])
async def test_when_all_four_leave_a_match_of_pairs_nobody_gains(club, order):
    people = {p.name[0]: p for p in await club.deal(STUCK, top="R9", options={"mode": "pairs"})}
    for letter in order[:-1]:
        await people[letter].leave()
    assert "at no cost to you" in await people[order[-1]].run("uno leave")
    await people[order[-1]].leave()
    assert "Match stopped" in club.public("Rematch") and EMPTY in await board(people["A"], "Rating")


@pytest.mark.slow
@pytest.mark.parametrize("how", ["uno kick", "uno-admin ban"])
@pytest.mark.parametrize("scores", [[0, 0], [300, 40], [40, 300]])
async def test_a_moderator_gains_nothing_by_removing_their_opponent(club, how, scores):
    ann, bob = people = [club.person(manage_messages=True, manage_guild=True), club.person()]
    await club.deal(STUCK[:2], top="R9", people=people, scores=scores)
    await ann.run(how, **{"player" if how == "uno kick" else "member": bob})
    final, places = club.public("Rematch"), await result(club)
    assert "Removed from the match" in final and "Left" not in final and "wins the match" not in final
    assert change(places["Ann"]) == (-105 if scores[1] > scores[0] else 0)
    assert places["Bob"].rank == 1 + (scores[0] > scores[1])
    assert EMPTY in await board(ann, "All-time points") and EMPTY in await board(ann, "Matches won")


@pytest.mark.parametrize(("total", "rank", "champion"), [(400, 1, False), (0, 3, True)])
async def test_voters_take_nothing_from_whoever_they_remove(club, total, rank, champion):
    ann, bob, cat = await club.deal(["R5", "B3", "W W4"], top="R9", scores=[399, 10, total], turn=0)
    await ann.run("uno kick", player=cat)
    await bob.tap("Yes", club.public("Remove Cat"))
    await ann.tap("R5")
    assert "Ann +3 " in club.public("wins hand 1") and "Cat was removed" in club.public("wins hand 1")
    await club.wait(1)
    await club.arrange(["R5", "W W4"], "R9", scores=[402, 10])
    await ann.tap("R5")
    places = await result(club)
    assert (places["Cat"].rank, places["Ann"].champion) == (rank, champion)
    assert change(places["Ann"]) <= (105 if champion else 0)


async def paused_and_resumed_by_ann(club):
    ann, bob = await club.deal(STUCK[:2], top="R9", turn=1)
    await ann.run("uno pause")
    await bob.tap("Yes", club.public("Yes"))
    await club.restart(down=3 * 3600)
    await ann.tap("Resume", club.table)
    return ann, bob


async def test_a_match_resumed_alone_pauses_again_at_no_cost(club):
    ann, bob = await paused_and_resumed_by_ann(club)
    for _ in range(4):
        await club.wait(61)
        assert "Not back since the last pause: Bob" in club.table
        assert "Claim the win" not in (await ann.run("uno leave")).labels
        await ann.tap("Resume", club.table)
    assert club.match().deal.moves == () and not club.match().find(bob.id).timeouts


async def test_whoever_has_come_back_runs_out_of_time_as_usual(club):
    _, bob = await paused_and_resumed_by_ann(club)
    await bob.tap("My hand", club.table)
    await club.wait(61)
    assert club.match().find(bob.id).timeouts == 1 and not club.match().paused


async def test_leave_asks_again_if_it_would_now_cost_more(club):
    ann, bob = await club.deal(STUCK[:2], top="R9")
    await go_away(club, bob)
    question = await ann.run("uno leave")
    assert "at no cost to you" in question
    await bob.tap("I’m back")
    again = await ann.tap("Leave", question)
    assert "you have not left yet" in again and "lose rating" in again and club.match().find(ann.id).present
    await ann.tap("Leave", again)
    assert "Bob wins the match" in club.public("Rematch")


async def test_leave_asks_again_if_the_match_has_since_begun_in_earnest(club):
    people = await club.start(2)
    await club.arrange(STUCK[:2], "R9", begun=False)
    question = await people[0].run("uno leave")
    for move in range(4):
        await people[move % 2].tap("Draw")
    assert "would be aborted" in question and "lose rating" in await people[0].tap("Leave", question)


@pytest.mark.parametrize(("computer", "offered"), [(300, False), (100, False), (20, True)])
async def test_the_win_cannot_be_claimed_from_a_computer_that_is_not_behind(club, computer, offered):
    ann, bob = await club.start(2, computers=1)
    scores = [computer if player.level else 100 for player in club.match().players]
    await club.arrange(STUCK[:3], "R9", scores=scores)
    await go_away(club, bob)
    assert "Stop" in ann.hand.labels and ("Claim the win" in ann.hand.labels) == offered


async def test_a_long_match_ends_as_soon_as_every_person_has_left(club):
    (ann,) = await club.start(1, computers=3, target=5000)
    await ann.leave()
    assert "wins the match" in club.public("Rematch") and (await result(club))["Ann"].left
    assert sql(club, "SELECT count(*) FROM hands") == [(1,)]


@pytest.mark.parametrize(("draws", "thrown"), [(2, False), (3, True)])
async def test_a_thrown_hand_gives_no_rating_and_few_points_and_the_results_say_so(club, draws, thrown):
    ann, bob = people = await club.start(2, hands=1)
    for _ in range(draws):
        await club.arrange(["G1 G2", "R1 B2"], "R9", turn=1)
        await bob.tap("Draw")
    await win(club, people, ann, "W W W W W4 W4 W4")
    places = await result(club)
    assert (change(places["Ann"]), change(places["Bob"])) == (0 if thrown else 105, -105)
    assert ("given away" in club.public("Rematch")) == ("given away" in club.public("wins hand 1")) == thrown
    assert f"Ann +{250 if thrown else 350} " in club.public("wins hand 1") and places["Ann"].total == 350
