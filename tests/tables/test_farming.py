"""The guard with no setting, in real play: a second account is cut, and two friends only past 1,500 each."""

import pytest

from bot import players
from bot.engine.rules import Rules
from bot.tables import deadlines, turns
from tests.databases import database_url  # noqa: F401
from tests.tables.test_recount import process  # noqa: F401

GUILD, ANN, BOB = 700 << 22, 1001, 1002
SECONDS_A_MOVE, EVENING = 5, 4 * 3600


def honest(seen, rng):
    return players.choose("normal", seen, rng)


def only_draws(seen, rng):
    return next((move for move in seen.legal if move.kind in ("draw", "pass")), seen.legal[0])


def one_hand(match, at, ways):
    while match.phase == "hand":
        if match.call_due:
            match = deadlines.tick(match, at._replace(now=deadlines.due(match)))
            continue
        person = match.on_turn.id
        move = ways[person](match.deal.view(match.deal.hand.turn), at.rng)
        match = turns.tap(match, at, person, match.turn, move)
    return match


async def play_match(process, ways, target):  # noqa: F811
    table = await process.deal(GUILD, 1, ways, Rules(target=target))
    while table.match.phase != "over":
        if table.match.phase == "between":
            await table.act(lambda match, at: deadlines.tick(match, at._replace(now=match.deadline)))
        await table.act(one_hand, ways)
        process.now += SECONDS_A_MOVE * len(table.match.deal.moves)
    return await process.store.history.match(GUILD, table.match.id)


async def test_an_account_that_only_draws_gives_250_points_and_no_title_or_rating(process):  # noqa: F811
    reports = [await play_match(process, {ANN: honest, BOB: only_draws}, 0) for _ in range(4)]

    assert sum(report.places[0].total for report in reports) > 1000
    for board in ("race", "month", "all_time"):
        assert await process.scores(GUILD, board) == {ANN: 250}
    assert await process.scores(GUILD, "titles") == {}
    assert (await process.scores(GUILD, "wins")).get(ANN, 0) <= 1
    ratings = await process.scores(GUILD, "rating")
    assert ratings.get(ANN, 1500) == 1500 > ratings[BOB]


@pytest.mark.slow
async def test_two_friends_who_play_all_evening_lose_nothing_below_1500_points_each(process):  # noqa: F811
    reports, until = [], process.now + EVENING
    while process.now < until:
        reports.append(await play_match(process, {ANN: honest, BOB: honest}, 500))

    hands = [hand for report in reports for hand in report.hands]
    assert len(hands) > 50 and not any(hand.capped for report in reports[:2] for hand in report.hands)
    won = {person: sum(hand.points for hand in hands if hand.winner == person) for person in (ANN, BOB)}
    assert await process.scores(GUILD, "all_time") == won
    assert await process.scores(GUILD, "month") == {person: min(1500, won[person]) for person in won}
    assert all(p.rating_after != p.rating_before for report in reports for p in report.places)
