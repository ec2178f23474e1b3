import socket
import sys

import pytest
from simcord import SetupError

from bot.config import ConfigError
from bot.demo import open_demo
from bot.hosting import lease
from tests.club.club import Club
from tests.hosting.cli.shell import uno_bot
from tests.stores import WholeStore


async def deal_to_two(demo):
    host, guest = demo.people[:2]
    await host.slash(demo.channel, "uno start", target=0)
    lobby = demo.channel.last_message
    await guest.click(lobby, label="Join")
    await host.click(lobby, label="Start")


async def forfeit(demo):
    club = Club.in_demo(demo, "en-US")
    await club.arrange(["R5", "B1"], "R9")
    await club.members[0].leave()


async def test_standings_outlive_a_run_and_its_unfinished_match_does_not(tmp_path):
    for run in (1, 2):
        async with open_demo(tmp_path / "demo.db", pace=0) as demo, demo.held():
            assert len(demo.channel.history()) == 2
            await deal_to_two(demo)
            await forfeit(demo)
            await deal_to_two(demo)
            assert not demo.env.errors
        store = await WholeStore.open(f"sqlite:///{tmp_path}/demo.db")
        try:
            stats = await store.standings.stats(demo.env.guild.id, demo.people[1].id)
            assert stats.people.hands_won == run
            assert len(await store.matches.unfinished()) == 1
        finally:
            await store.close()


async def test_only_the_first_person_has_manage_server(tmp_path):
    async with open_demo(tmp_path / "demo.db") as demo, demo.held():
        assert (await demo.people[0].slash(demo.channel, "uno-admin settings")).response
        with pytest.raises(SetupError, match="permission"):
            await demo.people[1].slash(demo.channel, "uno-admin settings")


async def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(ConfigError, match=f"port {port} is taken"):
            async with open_demo(tmp_path / "demo.db", port=port):
                pass


@pytest.mark.slow
async def test_a_second_demo_on_one_database_is_refused(tmp_path):
    async with lease.hold(f"sqlite:///{tmp_path}/data/demo.db", None, None):
        assert "another demo" in (await uno_bot(tmp_path, "demo", "--no-browser")).complaint


async def test_a_missing_extra_is_named(tmp_path):
    without_simcord = "import sys, bot.__main__ as m; sys.modules['simcord'] = None; sys.exit(m.main())"
    ended = await uno_bot(tmp_path, "demo", command=(sys.executable, "-c", without_simcord))
    assert "pip install '.[demo]'" in ended.complaint
