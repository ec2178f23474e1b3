import asyncio
import signal

import pytest

from tests.process.host import until
from tests.process.test_crashes import change

pytestmark = pytest.mark.slow


async def test_a_hundred_people_finish_a_night_inside_the_rate_limits(discord, host):
    discord.limits.enabled = True
    crowd = await host.plan_night(100, rounds=1, starts_in=5)
    await host.start(pace=0.1)
    await asyncio.wait_for(crowd.play(), 300)
    await crowd.audit(host.database_url)
    assert not discord.meters.statuses[429] and not discord.violations and not host.errors()


@pytest.mark.parametrize(
    ("starts_in", "awaited"),
    [
        (0, [b'"UNO \xc2\xb7 Round', b"This is your table", b" the night!"]),
        (None, [b"is skipped.\\n<@", b"has moved", b'"UNO \xc2\xb7 Round', b" the night!"]),
    ],
    ids=["single", "skipped, moved and started"],
)
async def test_a_kill_just_as_discord_has_made_something_doubles_nothing(discord, host, starts_in, awaited):
    """Each process dies before it hears the answer, and Discord then forgets the message's nonce."""
    crowd, awaited = await host.plan_night(3, rounds=1, starts_in=starts_in), list(awaited)

    def strike(arrived, route, ids, query, body, files, status):
        if awaited and awaited[0] in body:
            del awaited[0]
            host.bots[-1].signal(signal.SIGKILL)

    discord.on_request.append(strike)
    playing = asyncio.create_task(crowd.play())
    while awaited:
        assert await (await host.launch()).wait(120) == -9
        discord.forget_nonces()
    bot = await host.start()
    await playing
    await until(lambda: not change(host, "SELECT night FROM nights WHERE state = 'over'"))
    await crowd.audit(host.database_url)
    assert await bot.stop() == 0 and not discord.violations and not host.errors()


async def test_a_slow_thread_holds_up_only_its_own_table(discord, host):
    discord.limits.enabled, discord.limits.threads, discord.limits.channel = True, (1, 4.0), (100, 1.0)
    crowd = await host.plan_night(6, rounds=1, starts_in=0)
    await host.start()
    playing = asyncio.create_task(crowd.play())
    first = await until(lambda: next(iter(crowd.parties.values()), None))
    await until(lambda: first.moves)
    assert len(crowd.channel.guild.threads) == 1
    await asyncio.wait_for(playing, 120)
    await crowd.audit(host.database_url)
