import pytest


@pytest.fixture
def manager(club):
    return club.person("Max", manage_guild=True)


@pytest.fixture
async def home(club, manager):
    """The channel of a home that has just been set."""
    channel = club.guild.create_text_channel("games")
    await manager.run("uno-admin home", channel=channel)
    await club.wait(1)
    return channel
