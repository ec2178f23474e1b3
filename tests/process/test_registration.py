"""The commands of an application that has Activities switched on."""

import pytest

pytestmark = pytest.mark.slow


async def test_the_commands_are_registered_and_the_entry_point_is_left_as_it_was(host, discord):
    discord.application.switch_on_activities()
    before = discord.application.commands[None]["launch"]
    await (await host.start()).logged("The commands are registered")
    after = discord.application.commands[None]
    assert set(after) == {"uno", "uno-admin", "uno-night", "Challenge to UNO", "launch"}
    assert after["launch"] | {"version": ""} == before | {"version": ""}
    assert after["uno"]["description_localizations"]["it"]
    assert not discord.violations and not host.errors()


async def test_the_entry_point_does_not_make_the_bot_ignore_its_test_server(host, discord):
    discord.application.switch_on_activities()
    guild = discord.add_guild()
    await (await host.start(DEV_GUILD_ID=str(guild.id))).logged("The commands are registered")
    assert "uno" in discord.application.commands[guild.id]
    assert set(discord.application.commands[None]) == {"launch"}
