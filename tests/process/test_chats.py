"""An app that a user has installed: everything goes through tokens, within their limits."""

import pytest
from aiohttp import ClientSession
from discord import Permissions

from tests.process.host import until
from tests.wire import Party
from tests.wire.chats import AMONG_PEOPLE, ON_A_SERVER, WITH_THE_BOT
from tests.wire.world import EVERYONE


@pytest.fixture
async def bot(host, discord):
    discord.application.user_install = True
    discord.on_message.clear()  # the witness knows only servers
    yield await host.start()
    assert not [route for route in discord.meters.routes if "/channels/" in route]
    assert not discord.meters.codes[40094] and not discord.violations and not host.errors()


def party_in(discord, context, people=2):
    people = [discord.add_person() for _ in range(people)]
    return Party(discord, discord.add_chat(people[0], context), people, grace=0.3, patience=1.5)


@pytest.mark.slow
async def test_every_kind_of_chat_plays_a_match_across_a_kill(bot, host, discord):
    alone = party_in(discord, WITH_THE_BOT, people=1)
    parties = [party_in(discord, AMONG_PEOPLE), party_in(discord, ON_A_SERVER, people=3), alone]
    for party in parties:
        await party.start(hands=2, computers=int(party is alone))
        await party.play(moves=4)
    await bot.kill()
    await host.start()
    for party in parties:
        result = await party.play()
        assert "2 hands played" in result.text and result.attachments
        records = [m.text for m in party.channel.messages.values() if "wins hand" in m.text]
        assert len(records) == 2 and not any(m.reactions for m in party.channel.messages.values())


@pytest.mark.slow
async def test_a_member_whose_answers_are_made_private_hides_no_table(bot, discord):
    party = party_in(discord, ON_A_SERVER)
    muted = party.players[1].person
    muted.permissions = Permissions(use_application_commands=True)
    await party.start(hands=2)
    await party.play()
    hidden = [m.text for m in party.channel.messages.values() if m.ephemeral]
    assert not [text for text in hidden if "wins hand" in text or "’s turn" in text]

    own = discord.add_chat(muted, ON_A_SERVER)
    asked = muted.command(own, "uno start")
    assert await asked.answered() and "Use External Apps" in asked.original.text
    solo = muted.tap(asked.original, "Play solo")
    assert await solo.answered() and "Boopbot" in solo.original.text


@pytest.mark.slow
@pytest.mark.parametrize("may_attach", [0, 1])
async def test_the_result_is_posted_with_its_chart_only_if_a_player_may_attach(bot, discord, may_attach):
    party = party_in(discord, ON_A_SERVER)
    for player in party.players[may_attach:]:
        player.person.permissions = EVERYONE & ~Permissions(attach_files=True)
    await party.start(hands=2)
    hidden = []
    discord.on_message.append(lambda _, m: m.ephemeral and "hands played" in m.text and hidden.append(m))
    result = await party.play(60)
    assert not result.ephemeral and not hidden
    assert may_attach or not result.attachments


@pytest.mark.slow
async def test_a_member_who_may_not_send_messages_is_told_so_and_opens_no_lobby(bot, discord):
    party = party_in(discord, ON_A_SERVER)
    party.host.person.permissions = EVERYONE & ~Permissions(send_messages=True)
    await until(lambda: discord.application.command("uno", party.channel.guild))
    asked = party.host.person.command(party.channel, "uno start")
    assert await asked.answered() and "you need **Send Messages** in this channel" in asked.original.text


@pytest.mark.slow
async def test_a_lobby_that_slow_mode_made_private_is_posted_when_it_can_be(bot, discord):
    party = party_in(discord, ON_A_SERVER)
    party.channel.slowed = (party.host.person,)
    await until(lambda: discord.application.command("uno", party.channel.guild))
    asked = party.host.person.command(party.channel, "uno start")
    assert await asked.answered() and asked.original.ephemeral
    await until(lambda: any(route.startswith("DELETE") for route in discord.meters.routes), 20)
    party.channel.slowed = ()
    await until(lambda: party.lobby and not asked.original, 20)


@pytest.mark.slow
async def test_a_table_that_comes_out_private_does_not_replace_the_public_one(bot, discord):
    party = party_in(discord, ON_A_SERVER)
    await party.start(target=0)
    table = party.table
    party.channel.slowed = (party.host.person,)
    asked = party.host.person.command(party.channel, "uno table")
    assert await asked.answered() and asked.original.ephemeral
    before = table.text
    await party.play(moves=2)
    await until(lambda: party.table and party.table.text != before, 20)


@pytest.mark.slow
async def test_a_table_that_automod_refuses_does_not_stop_the_hands(bot, discord):
    party = party_in(discord, ON_A_SERVER)
    await party.start(target=0)
    party.channel.blocked_words = ("’s turn",)
    await party.play(moves=6)
    assert discord.meters.codes[200000]
    party.channel.blocked_words = ()
    assert await party.play()


@pytest.mark.slow
async def test_the_stand_in_allows_five_follow_ups(bot, discord):
    party = party_in(discord, AMONG_PEOPLE)
    await until(lambda: discord.application.command("uno", party.channel.guild))
    asked = party.host.person.command(party.channel, "uno help")
    await asked.answered()
    async with ClientSession() as session:
        url = f"{discord.api_url}/webhooks/{discord.application_id}/{asked.token}"
        answers = [await (await session.post(url, json={"content": "x"})).json() for _ in range(6)]
    assert [answer.get("code") for answer in answers] == [None] * 5 + [40094]
    discord.meters.reset()


@pytest.mark.slow
async def test_without_user_install_the_commands_are_registered_for_servers(host, discord):
    await host.start()
    uno = await until(lambda: discord.application.command("uno", discord.add_guild()))
    assert uno["integration_types"] == [0] and not discord.violations and not host.errors()


@pytest.mark.slow
@pytest.mark.parametrize("command", ["uno solo", "uno daily"])
async def test_commands_sent_at_once_deal_one_hand(bot, discord, command):
    party = party_in(discord, WITH_THE_BOT, people=1)
    await until(lambda: discord.application.command("uno", party.channel.guild))
    asked = [party.host.person.command(party.channel, command) for _ in range(3)]
    for each in asked:
        assert await each.answered()
    await until(lambda: party.host.hand and len(party.channel.messages) == 1)
    assert bot.log.count("solo hand dealt") == 1
