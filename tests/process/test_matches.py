import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

PROCFILE = Path(__file__).parents[2] / "Procfile"
SHORT = (
    (2, {"target": 0}),
    (2, {"target": 0, "mode": "pairs", "computers": 2}),
    (1, {"target": 30, "mode": "elimination", "computers": 1}),
)


@pytest.mark.slow
async def test_the_procfile_plays_whole_matches_and_its_log_names_them_and_no_secret(
    host_on, database_url, discord
):
    host = host_on(database_url)
    secrets = [discord.token, urlsplit(database_url).password]
    discord.on_answer.append(lambda interaction: secrets.append(interaction.token))
    host.seat(3, SHORT)
    bot = await host.start(command=PROCFILE.read_text().removeprefix("worker:"), LOG_LEVEL="DEBUG")
    async with host.playing():
        await host.all_finish()
    stored = await host.audit()
    assert await bot.stop() == 0

    assert len(stored.finished) == 3
    hands = [len(stored.deals(match)) for match in stored.finished]
    assert sum(bool(party.result.attachments) for party in host.parties) == sum(count > 1 for count in hands)
    assert not host.errors()
    assert [secret for secret in secrets if secret and secret in bot.log] == []
    ends = re.findall(r"server (\d+), match (\d+): over", bot.log)
    assert {int(server) for server, _ in ends} == set(discord.guilds)
    assert {int(match) for _, match in ends} == stored.finished


@pytest.mark.slow
async def test_play_at_the_normal_pace_keeps_within_the_rate_limits(host, discord):
    discord.limits.enabled = True
    discord.faults.delay = (0.02, 0.1)
    host.seat(10)
    await host.start(pace=1)
    async with host.playing(think=1):
        await host.all_move(6)
    await host.audit(hands=host.players)
    assert discord.meters.statuses[429] <= discord.meters.statuses.total() / 100
    assert not host.errors()
