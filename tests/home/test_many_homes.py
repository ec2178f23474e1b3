"""A thousand homes that all need a request at once, beside tables in play, in the real process."""

from collections import Counter

import pytest

from bot.delivery.budget import PER_SECOND
from bot.storage import ServerSettings
from tests.process.host import Host, until
from tests.storage.playing import opened
from tests.wire import StandIn


@pytest.mark.slow
async def test_they_meet_no_rate_limit_and_hold_up_no_table(tmp_path):
    url = f"sqlite:///{tmp_path}/uno.db"
    async with StandIn(rate_limits=True, log=100_000) as discord:
        homes = [discord.add_channel(discord.add_guild()) for _ in range(1000)]
        async with opened(url) as store:
            for home in homes:
                await store.settings.save_server(home.guild.id, ServerSettings(home=home.id))
        host = Host(discord, tmp_path, url)
        host.seat(3)
        await host.start(pace=1)
        await until(lambda: any(home.messages for home in homes), 120)
        async with host.playing():
            await host.all_move(3)
        assert not all(home.messages for home in homes)
        await until(lambda: all(home.messages for home in homes), 300)

        ids = {home.id for home in homes}
        requests = [request for request in discord.meters.requests if request.channel in ids]
        assert [request.status for request in requests] == [200] * 1000
        assert max(Counter(int(request.time) for request in requests).values()) <= PER_SECOND
        assert 1000 / (requests[-1].time - requests[0].time) < PER_SECOND / 2
        assert not host.errors()
