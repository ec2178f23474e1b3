import asyncio

import pytest

from bot.delivery.budget import Budget
from tests.delivery.hurry import hurried


async def leaving(budget, count, *, chore=False):
    """The time at which each of so many requests, all made at once, may leave."""

    async def request():
        await budget.spend(chore=chore)
        return asyncio.get_running_loop().time()

    return await asyncio.gather(*(request() for _ in range(count)))


@pytest.mark.parametrize(("share", "most"), [(1, 45), (0.25, 11)])
@hurried
async def test_no_second_holds_more_than_the_share_of_the_process(share, most):
    budget = Budget(share)
    chores = asyncio.create_task(leaving(budget, 200, chore=True))
    await asyncio.sleep(0.5)
    left = await leaving(budget, 200) + await chores
    assert max(sum(start <= at <= start + 1 for at in left) for start in left) == most


@pytest.mark.parametrize("processes", [22, 23, 30, 45, 46, 100, 4096])
@pytest.mark.parametrize("chore", [False, True])
@hurried
async def test_any_number_of_processes_keep_to_the_limit_between_them(processes, chore):
    left = await leaving(Budget(1 / processes), 61, chore=chore)
    assert 14 < processes * 60 / (left[-1] - left[0]) <= 45
    at_once = max(sum(start <= at <= start + 1 for at in left) for start in left)
    assert processes * at_once <= max(45, processes)


@hurried
async def test_chores_leave_room_for_what_players_are_waiting_to_see():
    budget = Budget(1)
    chores = asyncio.create_task(leaving(budget, 100, chore=True))
    await asyncio.sleep(0.1)
    assert max(await leaving(budget, 9)) < sorted(await chores)[36]


@hurried
async def test_the_budget_is_short_before_anyone_has_to_wait_and_then_recovers():
    budget = Budget(1)
    await leaving(budget, 29)
    assert not budget.short
    assert await leaving(budget, 1) == [pytest.approx(0, abs=0.01)]
    assert budget.short
    await asyncio.sleep(1.2)
    assert not budget.short


@hurried
async def test_with_no_share_nothing_is_counted():
    budget = Budget(None)
    assert max(await leaving(budget, 200)) == pytest.approx(0, abs=0.01)
    assert not budget.short
