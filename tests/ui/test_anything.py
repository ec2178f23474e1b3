"""Random commands, taps, reactions, leaves, time jumps and restarts, over random options.

After each step, every message in sight is held against the facts.
SimCord refuses what Discord would, and the bot logs such a refusal as an error.
"""

import logging
import os

import pytest
from discord import AppCommandType

from bot.tables import saving
from tests.club.chats import group_chats
from tests.club.crowd import COMMANDS, KINDS, MEMBER_MENU, Crowd
from tests.club.truth import Truth

STEPS, MOST_STEPS = 250, 2000
SEEDS = range(int(os.environ.get("UNO_TEST_SEEDS", "0"))) or [0, pytest.param(1, marks=pytest.mark.slow)]


async def use_at_random(club, caplog):
    with group_chats(club) as chat:
        crowd, hands = Crowd(club, chat()), set()
        for step in range(MOST_STEPS):
            # One long hand can take most of the steps.
            if step >= STEPS and len(hands) > 3:
                break
            await crowd.step()
            await crowd.truth.walk()
            for snapshot in await club.store.matches.in_channel(club.channel.id):
                saved = saving.read(snapshot)
                assert saved.deal is None or saved.deal.hand.has_whole_deck()
                assert saved.phase != "over", "its last messages were not posted"
                if saved.live:
                    assert (saved.deal, saved.players) == (club.match().deal, club.match().players)
            if match := club.match(crowd.place):
                hands.add((match.id, match.deal and match.deal.number))
            assert all(interaction.responded for interaction in club.interactions)
            assert [r.getMessage() for r in caplog.records if r.levelno >= logging.WARNING] == []
        assert len(hands) > 3 and len(crowd.truth.checked) > 15
        while not set(KINDS) <= set(+crowd.tapped):
            await crowd.left_over()

        for _ in range(100):
            if club.match():
                await club.wait(300)
        assert club.match() is None, "left alone, it neither ended nor paused"


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_that_people_do_breaks_a_match(open_club, caplog, seed):
    async with open_club(seed=seed, pace=seed % 2) as club:
        await use_at_random(club, caplog)


async def test_the_walk_finds_a_join_that_has_outlived_its_lobby(club):
    with group_chats(club) as chat:
        truth, ann = Truth(club, chat()), club.person()
    await ann.run("uno start")
    left_behind = club.backend.create_message(
        club.channel.id, club.backend.bot_user.id, "", components=club.lobby.message.components, flags=1 << 15
    )
    await truth.walk()
    await ann.leave()
    with pytest.raises(AssertionError, match="Join is offered"):
        await truth.walk()
    club.backend.delete_message(club.channel.id, left_behind.id)
    await truth.walk()


async def test_the_crowd_knows_every_command_and_option(club):
    tree = club.env.bot.tree
    assert [menu.name for menu in tree.get_commands(type=AppCommandType.user)] == [MEMBER_MENU]
    groups = tree.get_commands(type=AppCommandType.chat_input)
    commands = [command for group in groups for command in group.commands]
    offered = {command.qualified_name: {option.name for option in command.parameters} for command in commands}
    assert offered == {command: set(options) for command, options in COMMANDS.items()}
