"""A server removes the bot while its shard is cut off, and the session cannot be resumed."""

import sqlite3
from contextlib import closing

import pytest

from tests.process.host import until

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("heard", [True, False])
async def test_the_server_is_marked_for_deletion_until_it_adds_the_bot_again(host, discord, tmp_path, heard):
    def marked():
        with closing(sqlite3.connect(tmp_path / "uno.db")) as database:
            return [guild for (guild,) in database.execute("SELECT guild FROM removals")]

    await host.start()
    removed, stayed = await host.one_match(), await host.one_match()
    guild = removed.channel.guild
    discord.gateway.drop(resumable=False)
    discord.remove_bot(guild)
    assert await until(marked, 40) == [guild.id]
    assert discord.meters.routes["GET /guilds/{guild_id}"] == 1
    await stayed.play(moves=1)

    if not heard:
        discord.gateway.drop(resumable=False)
    discord.invite_bot(guild)
    await until(lambda: not marked(), 40)
    assert not discord.violations and not host.errors()
