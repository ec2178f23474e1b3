"""Nobody holds the others up, nobody loses by a slip, and nobody wins by an empty seat."""

import pytest

from tests.club.past import board, win

STUCK = ["G1 G2", "B3 B4", "Y5 Y6", "G7 G8"]


async def go_away(club, *absent):
    def away(match, at):
        for person in absent:
            match = match.with_player(match.find(person.id).key, timeouts=3)
        return match

    await club.inside(club.live_table().act(away))


async def test_anyone_seated_can_start_once_the_host_has_done_nothing_for_two_minutes(club):
    ann, bob, cat = club.people(3)
    await ann.run("uno start")
    await bob.tap("Join", club.lobby)
    await club.wait(100)
    await ann.tap("Add computer", club.lobby)
    await club.wait(100)
    await cat.tap("Join", club.lobby)
    assert "Only the host" in await bob.tap("Start", club.lobby) and "anyone seated can" in club.lobby
    await club.restart(down=21)
    assert "Only the host" in await club.person().tap("Start", club.lobby)
    await bob.tap("Start", club.lobby)
    assert bob.hand


async def test_manage_messages_can_always_start(club):
    await club.person().run("uno start", computers=1)
    await club.person(manage_messages=True).tap("Start", club.lobby)
    assert club.table


async def test_joins_cannot_keep_a_lobby_open_beyond_twenty_minutes(club):
    ann, bob = club.people(2)
    await ann.run("uno start")
    for _ in range(4):
        await club.wait(295)
        await bob.tap("Join", club.lobby)
        await bob.tap("Leave", club.lobby)
    await club.wait(21)
    assert club.public("This lobby has closed")


async def test_two_who_stay_outvote_two_who_are_away(club):
    ann, bob, cat, dan = await club.deal(STUCK, top="R9")
    await go_away(club, cat, dan)
    await ann.run("uno stop")
    assert "1 of the 2 needed" in club.public("Stop the match?")
    await bob.tap("Yes", club.public("Stop the match?"))
    assert club.public("Match stopped")


async def test_whoever_stayed_can_claim_the_win(club):
    ann, bob, cat = await club.deal(STUCK[:3], top="R9", scores=[0, 400, 0])
    await go_away(club, bob)
    assert "Claim the win" not in ann.hand.labels
    await go_away(club, cat)
    await club.restart()
    assert "You won the match" in await ann.tap("Claim the win")
    result = club.public("Rematch")
    assert "Ann wins the match" in result and "opponents were away" in result
    assert "Matches won: **1**" in await ann.run("uno stats")


@pytest.mark.parametrize("way", ["Stop", "/uno leave"])
async def test_or_stop_at_no_cost(club, way):
    ann, bob = await club.deal(STUCK[:2], top="R9")
    await go_away(club, bob)
    await (ann.tap("Stop") if way == "Stop" else ann.leave())
    assert "Match stopped" in club.public("Rematch") and "Rating" not in club.public("Rematch")


async def test_there_is_no_claim_once_they_are_back(club):
    ann, bob = await club.deal(STUCK[:2], top="R9")
    await go_away(club, bob)
    offer = ann.hand
    await bob.tap("I’m back")
    assert "They are back" in await ann.tap("Claim the win", offer) and club.match()


async def test_whoever_leaves_in_mid_hand_cannot_join_again(club):
    _, bob, _ = await club.deal(STUCK[:3], top="R9")
    await bob.leave()
    await club.restart()
    answer = await bob.run("uno start")
    assert "cannot join this match again" in answer and answer.labels == ["New table", "Play solo"]


@pytest.mark.parametrize("how", [{"closed": True}, {"choose": ["Closed"]}])
async def test_nobody_joins_a_closed_match(club, how):
    await club.start(2, **how)
    assert "closed to newcomers" in await club.person().tap("My hand", club.table)


async def test_leaving_names_the_match_and_the_cost_and_asks_first(club):
    ann, _ = await club.deal(STUCK[:2], top="R9", scores=[120, 40])
    question = await ann.run("uno leave")
    assert "Ann 120 · Bob 40" in question and "lose rating" in question
    await ann.tap("Cancel", question)
    assert club.match().find(ann.id).present


async def test_a_paused_match_is_not_forfeited_by_a_command_meant_for_a_lobby(club):
    ann, _ = await club.deal(STUCK[:2], top="R9")
    await club.person(manage_messages=True).run("uno pause")
    await club.person().run("uno start")
    await ann.tap("Join", club.lobby)
    await ann.tap("Leave", club.lobby)
    question = await ann.run("uno leave")
    assert "Leave your paused match?" in question and not club.public("Rematch")
    await ann.tap("Leave", question)
    assert "Bob wins the match" in club.public("Rematch")


@pytest.mark.slow
@pytest.mark.parametrize("how", ["leaves", "is removed", "is away", "is away and loses"])
async def test_a_match_deserted_before_it_has_begun_is_aborted(club, how):
    ann, bob = await club.start(2, hands=1)
    if how == "leaves":
        assert "would be aborted" in await bob.run("uno leave")
        await bob.leave()
    elif how == "is removed":
        await club.person(manage_messages=True).run("uno kick", player=bob)
    else:
        await club.arrange(["R5", "W W4"], "R9", begun=False)
        await go_away(club, bob)
        assert "Claim the win" not in ann.hand.labels
        await ann.tap("Stop" if how == "is away" else "R5")
    assert "Match aborted" in club.public("Rematch") and "Rating" not in club.public("Rematch")
    for name in ("Race to 500", "Matches won", "Rating"):
        assert "Nobody is on this board" in await board(ann, name)


@pytest.mark.parametrize(("moves", "aborted"), [(3, True), (4, False)])
async def test_two_moves_each_make_a_match_count(club, moves, aborted):
    people = await club.start(2)
    await club.arrange(STUCK[:2], "R9", begun=False)
    for move in range(moves):
        await people[move % 2].tap("Draw")
    await people[1].leave()
    assert ("Match aborted" if aborted else "Ann wins the match") in club.public("Rematch")


@pytest.mark.parametrize("how", [{"ranked": False}, {"choose": ["Friendly"]}])
async def test_a_friendly_match_is_marked_and_kept_but_counts_for_nothing(club, how):
    people = ann, _ = await club.start(2, hands=1, **how)
    assert "Friendly" in club.table
    await win(club, people, ann, "W W4")
    assert "A friendly match" in club.public("Rematch") and "Server race" not in club.public("wins hand 1")
    assert "Nobody is on this board" in await board(ann, "All-time points")
    assert "Ann won the match" in await ann.run("uno history")
