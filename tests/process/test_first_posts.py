"""The bot dies once Discord has its first public answer, before it can save that message's id."""

import asyncio
import signal

import pytest

from tests.process.host import MANNER, until
from tests.wire import Party
from tests.wire.front_door import Challengers, MovingHome

pytestmark = pytest.mark.slow


def kill_at(discord, bot, label):
    def strike(change, message):
        if change == "create" and not message.ephemeral and message.control(label):
            bot.signal(signal.SIGKILL)

    discord.on_message.append(strike)


def showing(party, label):
    return [m for m in party.channel.messages.values() if not m.ephemeral and m.control(label)]


async def test_a_lobby_is_not_doubled(host, discord):
    party, bot = Party(discord, people=2, **MANNER), await host.start()
    await bot.logged("The commands are registered")
    kill_at(discord, bot, "Join")
    party.host.person.command(party.channel, "uno start", target=0)
    assert await bot.wait() == -signal.SIGKILL
    await host.start()
    (lobby,) = showing(party, "Join")
    friend = party.players[1]
    await friend.tap(lobby, "Join")
    await until(lambda: friend.person.name in party.lobby.text)
    await asyncio.sleep(3)  # until the saved tables have been woken
    assert len(showing(party, "Join")) == 1


async def test_a_home_that_is_moved_straight_afterwards_leaves_no_panel_behind(host, discord):
    home, bot = MovingHome(discord), await host.start()
    await bot.logged("The commands are registered")
    kill_at(discord, bot, "Commands")
    home.manager.command(home.channel, "uno-admin home")
    assert await bot.wait() == -signal.SIGKILL
    await host.start()
    other = home.channel.guild.channels[-1]
    await home.manager.command(other, "uno-admin home").answered()
    await until(lambda: [panel.channel for panel in home.panels] == [other], 10)


async def test_a_challenge_is_dealt_once_at_one_table(host, discord):
    party, bot = Challengers(discord, **MANNER), await host.start()
    host.challengers.append(party)
    await party.challenge()
    kill_at(discord, bot, "Catch!")
    party.players[1].person.tap(party.waiting, "Accept")
    assert await bot.wait() == -signal.SIGKILL
    await host.start()
    await party.accept()
    await party.play()
    await until(lambda: not showing(party, "Catch!"), 10)
    await host.audit()
