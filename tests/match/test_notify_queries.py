"""Who is told of a lobby, and who is banned."""

import asyncio

from bot.storage import Ban, Preferences, new_alias

DAY = 24 * 3600
NOW = 1000 * DAY


async def test_twenty_are_picked_at_a_time_and_then_rest_half_an_hour(store):
    for person in range(1, 26):
        assert await store.notify.toggle(7, person)
    assert await store.notify.take_due(8, NOW, ()) == []
    assert await store.notify.take_due(7, NOW, {1}) == list(range(2, 22))
    assert await store.notify.take_due(7, NOW + 1799, {1}) == [22, 23, 24, 25]
    assert await store.notify.take_due(7, NOW + 1800, ()) == list(range(1, 21))
    assert (await store.notify.take_due(7, NOW + DAY, ()))[:6] == [21, 22, 23, 24, 25, 1]


async def test_two_lobbies_at_once_pick_nobody_twice(store):
    for person in (1, 2, 3):
        await store.notify.toggle(7, person)
    picks = await asyncio.gather(*(store.notify.take_due(7, NOW, ()) for _ in range(4)))
    assert sorted(person for pick in picks for person in pick) == [1, 2, 3]


async def test_nobody_is_picked_who_stopped_was_forgotten_or_is_banned(store):
    for person in range(1, 7):
        await store.notify.toggle(7, person)
    assert not await store.notify.toggle(7, 1)
    await store.notify.stop(7, 2)
    await store.privacy.forget(3, new_alias())
    await store.bans.impose(7, 4, Ban(None))
    await store.bans.impose(7, 5, Ban(NOW + DAY))
    await store.bans.impose(8, 6, Ban(None))
    assert await store.notify.take_due(7, NOW, ()) == [6]
    assert await store.notify.take_due(7, NOW + DAY, ()) == [5, 6]


async def test_a_ban_outlasts_being_forgotten_but_not_the_servers_data(store):
    for guild in (7, 8, 9):
        await store.bans.impose(guild, 1, Ban(None))
        await store.notify.toggle(guild, 2)
    await store.privacy.forget(1, new_alias())
    await store.privacy.wipe(7)
    await store.privacy.reconcile([7, 9], None, None, NOW)
    assert await store.privacy.purge(NOW + 30 * DAY) == [8]
    assert [await store.bans.of(guild, 1, NOW) for guild in (7, 8, 9)] == [None, None, Ban(None)]
    assert [await store.notify.take_due(guild, NOW, ()) for guild in (7, 8, 9)] == [[], [], [2]]


async def test_auto_draw_is_kept_as_unasked_on_or_off(store):
    for choice in (True, None, False):
        await store.settings.save_preferences(1, Preferences(auto_draw=choice))
        assert (await store.settings.preferences(1)).auto_draw is choice
