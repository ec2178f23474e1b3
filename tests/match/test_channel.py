"""A channel that is busy, moderated, restricted or gone; and tokens that die."""

import discord
from simcord.backend.models import Overwrite

from tests.club.playing import on_turn, take_turn

HANDS = ["R5 G1 G2", "R1 B2 B5"]


def deny(club, **permissions):
    denied = discord.Permissions(**permissions).value
    club.backend.set_overwrite(club.channel.id, Overwrite(club.backend.bot_user.id, 1, allow=0, deny=denied))


def reactions(shown):
    return [reaction.emoji for reaction in shown.message.reactions if reaction.user_ids]


async def test_through_30_chat_messages_a_turn_the_hand_stays_among_the_last_three(club):
    people = await club.start(3)
    for _ in range(8):
        await club.chat(30)
        turn = club.match().turn
        mover, _ = on_turn(people)
        while club.match().turn == turn:
            await take_turn(*on_turn(people), club.rng)
        person, hand = on_turn(people)
        assert hand.id in [shown.id for shown in person.sees()[-3:]], f"after {mover}"
        assert hand.id > club.table.id
        assert sum(shown.private for shown in person.sees()) == 1


async def test_a_buried_table_comes_back_at_the_next_move_with_its_reaction(club):
    ann, _ = await club.deal(HANDS, top="R9")
    old = club.table
    await club.chat(10)
    assert club.table.id == old.id
    await ann.tap("R5")
    assert club.messages()[-1].id == club.table.id
    assert old.id not in [shown.id for shown in club.messages()]
    assert reactions(club.table) == ["📣"]


async def test_the_table_stays_put_while_a_call_is_due(club):
    ann, _ = await club.deal(["R5 G1", "R1 B2"], top="R9")
    old = club.table
    await club.chat(12)
    await ann.tap("R5")
    await club.wait(10)
    assert (await ann.run("uno table")).private
    assert club.table.id == old.id
    await ann.react()
    assert club.table.id != old.id


async def test_a_deleted_table_comes_back_at_the_next_move(club):
    ann, _ = await club.deal(HANDS, top="R9")
    club.backend.delete_message(club.channel.id, club.table.id)
    await club.wait(5)
    assert club.table is None
    await ann.tap("R5")
    assert "Ann played" in club.table


async def test_a_table_deleted_while_the_bot_was_down_comes_back_too(club):
    ann, _ = await club.deal(HANDS, top="R9")
    del club.backend.messages[club.channel.id][club.table.id]
    await club.restart()
    await ann.tap("R5")
    assert "Ann played" in club.table


async def test_an_old_table_is_posted_anew(club):
    thread = club.thread()
    people = [person.at(thread) for person in club.people(2)]
    ann, _ = await club.deal(HANDS, top="R9", people=people, choose=["1 hour a turn"])
    old = club.table_in(thread)
    await club.wait(51 * 60)
    assert club.table_in(thread).id == old.id
    await ann.tap("R5")
    assert club.table_in(thread).id != old.id


async def test_a_cleared_reaction_is_put_back(club):
    await club.start(2)
    club.backend.clear_reactions(club.channel.id, club.table.id)
    await club.env.settle()
    assert reactions(club.table) == ["📣"]


async def test_without_add_reactions_the_button_alone_serves(club):
    deny(club, add_reactions=True)
    ann, _ = await club.deal(["R5 G1", "B1 B2"], top="R9")
    await ann.tap("UNO!", club.table)
    assert "Ann called UNO" in club.table
    assert not any("reactions" in request.path for request in club.env.http_requests)


async def test_the_commands_bring_the_hand_and_the_table_down(club):
    ann, _ = await club.deal(HANDS, top="R9")
    await club.chat(2)
    assert (await club.person().run("uno table")).private
    table = await ann.run("uno table")
    hand = await ann.run("uno hand")
    assert [shown.id for shown in ann.sees() if "chatter" not in shown] == [table.id, hand.id]
    await ann.tap("R5")
    assert "Ann played" in club.table


async def test_a_dismissed_hand_is_sent_again_when_the_turn_comes(club):
    ann, bob = await club.deal(HANDS, top="R9")
    club.backend.delete_message(club.channel.id, bob.hand.id)
    await ann.tap("R5")
    assert "Your turn" in bob.hand


async def test_with_a_dead_token_the_player_is_pinged_at_once_and_the_old_hand_still_leads_on(club):
    thread = club.thread()
    people = [person.at(thread) for person in club.people(2)]
    ann, bob = await club.deal(HANDS, top="R9", people=people, choose=["1 hour a turn"])
    await club.wait(16 * 60)
    await ann.tap("R5")
    assert club.public("it is your turn", thread).message.ping_user_ids == [bob.id]
    assert "Your turn" not in bob.hand
    assert (await bob.tap("Draw")).cards == ["R1", "B2", "B5"]
    assert (await bob.tap("R1")).cards == ["B2", "B5"]


async def test_a_deleted_channel_ends_its_match(club):
    await club.start(2)
    club.backend.delete_channel(club.channel.id)
    await club.wait(1)
    sent = len(club.env.http_requests)
    await club.wait(600)
    assert len(club.env.http_requests) == sent
    assert await club.store.matches.in_channel(club.channel.id) == []


async def test_a_deleted_thread_ends_its_match(club):
    thread = club.thread()
    await club.start([person.at(thread) for person in club.people(2)])
    club.backend.delete_channel(thread.id)
    await club.wait(1)
    assert await club.store.matches.in_channel(thread.id) == []


async def test_removing_the_bot_pauses_the_servers_matches(club):
    await club.start(2)
    club.backend.remove_guild(club.guild.id)
    await club.wait(1)
    sent = len(club.env.http_requests)
    await club.wait(600)
    assert len(club.env.http_requests) == sent
    assert [snapshot.state for snapshot in await club.store.matches.in_channel(club.channel.id)] == ["paused"]


async def test_losing_access_blocks_no_move_and_is_not_retried_in_a_loop(club):
    ann, bob = await club.deal(["R5 R6 R7 G1", "R1 R2 R3 B5"], top="R9")
    deny(club, view_channel=True)
    sent = len(club.env.http_requests)
    for person, card in ((ann, "R5"), (bob, "R1"), (ann, "R6")):
        await person.tap(card)
    assert sum(request.path.startswith("/channels") for request in club.env.http_requests[sent:]) == 1
    deny(club)
    await club.wait(55)
    await bob.tap("R2")
    await club.wait(6)
    assert "Bob played [R2]" in club.table


async def test_the_result_goes_without_its_chart_if_files_are_no_longer_allowed(club):
    ann, _ = await club.deal(["R5", "B1"], top="R9", options={"target": 0})
    deny(club, attach_files=True)
    await ann.tap("R5")
    assert "Ann wins the match" in club.public("Rematch")


async def test_a_failed_edit_is_made_up_for(club):
    ann, bob = await club.deal(HANDS, top="R9")
    club.env.inject_error("PATCH", "*", status=503, times=2)
    await ann.tap("R5")
    await club.wait(1)
    assert "Ann played" in club.table
    assert "Your turn" in bob.hand


async def test_a_private_thread_that_the_bot_cannot_enter_is_played_through_tokens(club):
    thread = club.thread()
    club.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=50001, times=None)
    people = club.people(2, channel=thread)
    ann, _ = await club.deal(["R5", "B1"], top="R9", people=people, options={"target": 0})
    assert "**Ann**’s turn" in club.table_in(thread)
    await ann.tap("R5")
    assert ["wins hand 1" in shown for shown in club.messages(thread)] == [True, False]
    assert club.public("Rematch", thread)


async def test_a_tap_on_an_older_hand_leaves_the_newest_current(club):
    ann, bob = await club.deal(HANDS, top="R9")
    old = bob.hand
    await club.restart()
    await club.chat(30)
    newest = await bob.run("uno hand")
    await bob.tap("Draw", old)
    await ann.tap("R5")
    assert bob.hand.id == newest.id
    assert "Your turn" in bob.hand
