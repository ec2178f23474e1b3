"""Messages whose answer from Discord is late or lost."""

import asyncio
import time

import pytest

from tests.process import saved
from tests.process.host import until
from tests.process.sights import shown_by, sights_of
from tests.wire import Party
from tests.wire.players import is_hand


async def lobby_of_one(host):
    await host.start()
    party = Party(host.discord, people=1)
    await until(lambda: host.discord.application.command("uno", party.channel.guild))
    party.host.person.command(party.channel, "uno start", target=0, computers=1)
    await until(lambda: any(message.ephemeral for message in party.channel.messages.values()))
    return party


@pytest.mark.slow
async def test_a_hand_whose_arrival_is_in_doubt_is_sent_again_and_kept_current(host, discord):
    await host.start()
    party = await host.one_match()
    waiting = next(player for player in party.players if player is not party.on_turn)
    await host.audit(hands=party.players)
    discord.faults.plan("reset after", "callback")
    discord.faults.plan("reset", "callback")
    assert await waiting.ask_for_hand()
    await until(lambda: discord.meters.faults.total() == 2)
    await party.play(moves=1)
    await host.witness.check_all_is_current(hands=party.players, timeout=20)


@pytest.mark.slow
async def test_a_hand_that_arrives_late_and_in_doubt_does_not_stay_below_the_current_one(host, discord):
    party = await lobby_of_one(host)
    # The dealt hand is held up, and the player asks for another and plays from that.
    discord.faults.retry_after = 3
    discord.faults.plan("429", "POST /webhooks")
    discord.faults.plan("reset after", "POST /webhooks")
    party.host.person.tap(party.lobby, "Start")
    await until(lambda: party.table and discord.meters.faults["429"])
    assert await party.host.ask_for_hand()
    await party.play(moves=1)
    await until(lambda: discord.meters.faults["reset after"])
    await host.witness.check_all_is_current(hands=party.players, timeout=20)


@pytest.mark.slow
async def test_a_table_whose_arrival_is_in_doubt_does_not_stay_below_the_current_one(host, discord):
    await host.start()
    party = await host.one_match()
    await host.audit(hands=party.players)
    discord.faults.plan("reset after", "callback")
    discord.faults.plan("reset", "callback")
    party.host.person.command(party.channel, "uno table")
    await until(lambda: discord.meters.faults.total() == 2)
    await party.play(moves=1)
    (match,) = (await saved.read(host.database_url)).matches.values()
    await until(lambda: shown_by(party.table) in sights_of(match.deal.hand), 20)


@pytest.mark.slow
async def test_a_vote_that_is_over_before_its_message_has_arrived_leaves_none_behind(host, discord):
    # Told of no limit, discord.py would post one message at a time.
    discord.limits.enabled = True
    await host.start()
    party = Party(discord, people=2)
    await party.start(target=0)
    await party.play(moves=2)
    await until(lambda: time.monotonic() - discord.meters.requests[-1].time > 0.3)
    first, second = (player.person for player in party.players)
    changes = []
    discord.on_message.append(lambda change, m: "Stop the match?" in m.text and changes.append(change))
    discord.faults.delay = (2.5, 2.5)
    first.command(party.channel, "uno stop")
    await asyncio.sleep(1.2)
    discord.faults.delay = (0, 0)
    second.command(party.channel, "uno stop")
    await until(lambda: "delete" in changes)
    assert changes == ["create", "delete"]


@pytest.mark.slow
async def test_of_two_hands_confirmed_out_of_order_the_lower_one_stays(host, discord):
    await host.start()
    party = await host.one_match()
    await host.audit(hands=party.players)
    player = party.on_turn
    # discord.py tries again after a second, and only then hears of the first hand.
    discord.faults.plan("500 after", "callback")
    assert await player.ask_for_hand()
    assert await player.ask_for_hand()
    lower = player.hand
    await until(lambda: [m for m in party.channel.messages.values() if is_hand_of(player, m)] == [lower], 20)
    await party.play(moves=1)
    await host.audit(hands=party.players)


def is_hand_of(player, message):
    return is_hand(message) and message.viewer_id == player.person.id


def lose_every_answer_to_a_post(discord):
    discord.faults.rate, discord.faults.kinds, discord.faults.route = 1, ["reset after"], "POST /channels"


@pytest.mark.slow
async def test_a_table_in_doubt_is_removed_if_the_match_ends_first(host, discord):
    party = await lobby_of_one(host)
    lose_every_answer_to_a_post(discord)
    party.host.person.tap(party.lobby, "Start")
    await until(lambda: party.table)
    party.host.person.command(party.channel, "uno stop")
    await host.bots[0].logged(": over")
    discord.faults.rate = 0
    await until(lambda: party.result and not party.table, 40)


@pytest.mark.slow
async def test_a_vote_in_doubt_is_removed_if_it_is_over_first(host, discord):
    await host.start()
    party = await host.one_match()
    await host.audit()
    first, second = (player.person for player in party.players)

    def asked():
        return any("Stop the match?" in message.text for message in party.channel.messages.values())

    lose_every_answer_to_a_post(discord)
    first.command(party.channel, "uno stop")
    await until(asked)
    second.command(party.channel, "uno stop")
    await host.bots[0].logged(": over")
    discord.faults.rate = 0
    await until(lambda: not asked(), 40)


@pytest.mark.slow
async def test_a_ping_in_doubt_is_removed_if_the_player_moves_first(host, discord):
    await host.start()
    party = await host.one_match(choose=["15 seconds a turn"])
    await host.audit()

    def pings():
        return {m.id for m in party.channel.messages.values() if "it is your turn" in m.text}

    lose_every_answer_to_a_post(discord)
    first = await until(pings)
    await party.play(moves=1)
    discord.faults.rate = 0
    await until(lambda: not first & pings(), 40)
