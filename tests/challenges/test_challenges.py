"""Challenging a friend, and what comes of it."""

import discord
import pytest

from bot.storage.db.schema import challenges
from tests.club.chats import group_chats
from tests.club.past import single_hand, win

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
NO_MORE_SAVES = "CREATE TRIGGER fault BEFORE UPDATE ON challenges BEGIN SELECT RAISE(FAIL, 'full'); END"


async def challenge(challenger, friend, **options):
    return await challenger.run("uno start", friend=friend, **options)


async def from_menu(challenger, friend):
    return challenger._answer(
        await challenger.actor.context_menu(challenger.channel, "Challenge to UNO", friend.actor)
    )


def posted(club, channel=None):
    """The one public message of the channel's one challenge."""
    (found,) = (shown for shown in club.messages(channel) if "challenge" in shown or "your match" in shown)
    return found


async def alter(club, statement):
    await club.inside(club.store.database.write(lambda db: db.exec_driver_sql(statement)))


async def stored(club):
    return await club.inside(club.store.database.rows(challenges.select()))


@pytest.mark.parametrize("way", [challenge, from_menu])
async def test_a_challenge_accepted_soon_deals_one_hand_at_once(club, way):
    ann, bob = club.people(2)

    sent = await way(ann, bob)

    assert [shown.id for shown in ann.sees()] == [sent.id] and not sent.private
    assert sent.message.content.startswith(f"⚔️ <@{bob.id}>, **Ann** challenges you to UNO!\n-# One hand")
    assert sent.message.mention_user_ids == [bob.id] and sent.labels == ["Accept", "Decline", "Withdraw"]
    assert club.match() is None
    await club.wait(2 * MINUTE)
    await bob.tap("Accept", sent)
    assert club.match().phase == "hand" and club.match().options.hand_limit == 1
    assert club.table and len(ann.hand.cards) >= 7 and len(bob.hand.cards) >= 7
    assert posted(club).text == "⚔️ Bob accepted a challenge from Ann." and posted(club).labels == []
    assert await stored(club) == []


async def test_the_record_is_in_the_challenge_and_in_the_result(club):
    ann, bob = people = club.people(2)
    assert "Head to head" not in await challenge(ann, bob)
    await single_hand(club, people, bob, "B7")
    assert "Head to head: Ann **0** – **1** Bob" in posted(club)

    await bob.tap("Accept", posted(club))
    await win(club, people, bob, "B7")

    assert "Head to head: Bob **2** – **0** Ann" in club.public("Rematch")


async def test_other_options_apply_and_strangers_cannot_join(club):
    ann, bob = club.people(2)
    sent = await challenge(ann, bob, deck="flip", hands=3, computers=1, ranked=False, cards=5)
    assert all(words in sent for words in ("Flip", "3 hands", "Friendly", "with 1 computer"))
    await bob.tap("Accept", sent)
    options = club.match().options
    assert (options.rules.deck, options.hands, options.ranked, options.closed) == ("flip", 3, False, True)
    assert len(club.match().players) == 3 and options.rules.hand_size == 5


async def test_in_pairs_the_two_are_opponents_and_too_few_are_refused_at_once(club):
    ann, bob = club.people(2)
    assert (await challenge(ann, bob, mode="pairs")).private and club.messages() == []
    await bob.tap("Accept", await challenge(ann, bob, mode="pairs", computers=2))
    assert club.match().find(ann.id).team != club.match().find(bob.id).team


async def test_each_button_is_for_one_person(club):
    ann, bob, cat = club.people(3)
    sent = await challenge(ann, bob)
    for person, label in ((cat, "Accept"), (cat, "Decline"), (ann, "Accept"), (ann, "Decline")):
        assert "Only Bob could answer" in await person.tap(label, sent)
    for person in (bob, cat):
        assert "Only Ann could withdraw" in await person.tap("Withdraw", sent)
    assert club.match() is None and posted(club).text == sent.text


@pytest.mark.parametrize(
    ("who", "label", "words"), [(1, "Decline", "Bob declined"), (0, "Withdraw", "Ann withdrew")]
)
async def test_an_ended_challenge_says_so_and_a_late_tap_deals_nothing(club, who, label, words):
    ann, bob = people = club.people(2)
    sent = await challenge(ann, bob)
    await people[who].tap(label, sent)
    assert words in posted(club) and "Accept" not in posted(club).labels
    assert "no longer open" in await bob.tap("Accept", sent)
    assert club.match() is None


async def test_two_taps_on_accept_deal_one_match(club):
    ann, bob = club.people(2)
    sent = await challenge(ann, bob)
    await bob.tap("Accept", sent)
    assert "no longer open" in await bob.tap("Accept", sent)
    assert "no longer open" in await ann.tap("Withdraw", sent)
    assert club.env.bot.tables.live_count == 1 and "accepted" in posted(club)


async def test_accepted_later_it_calls_the_challenger_and_starts_no_clock(club):
    ann, bob = club.people(2)
    await challenge(ann, bob)
    await club.restart(down=3 * HOUR)

    await bob.tap("Accept", posted(club))

    call = posted(club)
    assert call.message.mention_user_ids == [ann.id] and "**Bob** has accepted" in call
    assert "Ann was called" in await bob.tap("Start", call) and posted(club).id == call.id
    await club.restart(down=MINUTE)
    assert club.match() is None and posted(club).id == call.id
    await ann.tap("Start", call)
    assert club.match().phase == "hand" and ann.hand


async def test_if_the_friend_has_gone_again_they_are_called_in_turn(club):
    ann, bob = club.people(2)
    await challenge(ann, bob)
    for person, label, called in ((bob, "Accept", ann), (ann, "Start", bob)):
        await club.wait(HOUR)
        await person.tap(label, posted(club))
        assert club.match() is None and posted(club).message.mention_user_ids == [called.id]
    await bob.tap("Start", posted(club))
    assert ann.hand and bob.hand


async def test_in_a_channel_that_is_busy_by_then_it_opens_a_thread(club):
    ann, bob = club.people(2)
    sent = await challenge(ann, bob)
    await club.start(2)
    playing = club.match().id

    await bob.tap("Accept", sent)

    (table,) = (table for table in club.env.bot.tables._live.values() if table.match.id != playing)
    assert table.match.thread and {player.id for player in table.match.players} == {ann.id, bob.id}
    assert f"<#{table.match.channel}>" in club.public("accepted a challenge")
    there = club.backend.messages[table.match.channel].values()
    assert {person for message in there for person in message.mention_user_ids} == {ann.id, bob.id}


@pytest.mark.parametrize("restart", [False, True])
async def test_it_waits_a_day_at_no_cost_and_then_says_that_it_ran_out(club, restart):
    ann, bob = club.people(2)
    sent = await challenge(ann, bob)
    await (club.restart(down=DAY - MINUTE) if restart else club.wait(DAY - MINUTE))
    assert posted(club).labels == sent.labels
    assert not [request for request in club.env.http_requests if f"/messages/{sent.id}" in request.path]

    await club.wait(2 * MINUTE)

    assert "ran out" in posted(club) and posted(club).id == sent.id and await stored(club) == []
    assert "no longer open" in await bob.tap("Accept", sent)
    assert "Accept" in (await challenge(ann, bob)).labels


async def test_an_answer_that_arrived_but_was_never_noted_is_not_posted_again(club):
    ann, bob = club.people(2)

    await alter(club, NO_MORE_SAVES)
    sent = await challenge(ann, bob)
    await club.restart(down=10 * MINUTE)
    await alter(club, "DROP TRIGGER fault")
    await club.wait(MINUTE)
    assert posted(club).id == sent.id
    await bob.tap("Decline", sent)
    assert "declined" in posted(club)


async def test_a_crash_just_after_the_deal_leaves_no_challenge_to_accept_again(club):
    ann, bob = club.people(2)
    sent = await challenge(ann, bob)
    await alter(club, NO_MORE_SAVES)
    await bob.tap("Accept", sent)
    assert club.match() and "Accept" in club.public("challenges you").labels
    await alter(club, "DROP TRIGGER fault")

    await club.restart()

    assert club.public("accepted a challenge").id == sent.id
    assert "no longer open" in await bob.tap("Accept", sent) and club.env.bot.tables.live_count == 1


async def test_it_works_in_a_private_chat(club):
    with group_chats(club) as make:
        chat = make()
        ann, bob = club.people(2, channel=chat)
        sent = await challenge(ann, bob)
        await club.restart(down=HOUR)
        await bob.tap("Accept", sent)
        assert "has accepted" in posted(club, chat)
        await ann.tap("Start", posted(club, chat))
        assert ann.hand and bob.hand and "accepted a challenge" in posted(club, chat)


async def test_in_a_private_chat_a_late_tap_mends_a_challenge_that_ran_out(club):
    with group_chats(club) as make:
        chat = make()
        ann, bob = club.people(2, channel=chat)
        sent = await challenge(ann, bob)
        await club.wait(DAY + MINUTE)
        assert "Open until <t:" in posted(club, chat)
        assert "no longer open" in await bob.tap("Accept", sent)
        assert "ran out" in posted(club, chat) and await stored(club) == []


async def test_a_name_stays_text_and_mentions_nobody_else(club):
    ann, bob = club.person("@everyone **x**"), club.person()
    sent = await challenge(ann, bob)
    assert "@\u200beveryone \\*\\*x\\*\\*" in sent and sent.message.mention_user_ids == [bob.id]


async def test_where_no_thread_can_be_made_the_challenge_stays_open(club):
    no_threads = {club.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    channel = club.other_channel(overwrites=no_threads)
    ann, bob, *others = club.people(4, channel=channel)
    sent = await challenge(ann, bob)
    await club.start(others)
    assert "Create Public Threads" in await bob.tap("Accept", sent)
    await win(club, others, others[0], "W W W W W4 W4 W4 W4 BS BS GS GS YS")
    await bob.tap("Accept", sent)
    assert club.match(channel).find(ann.id)


async def test_one_that_ends_before_its_message_was_noted_leaves_no_button(club):
    ann, bob = club.people(2)
    await alter(club, NO_MORE_SAVES)
    sent = await challenge(ann, bob)
    await club.restart(down=DAY + MINUTE)
    await alter(club, "DROP TRIGGER fault")

    await club.wait(2 * MINUTE)

    assert [shown.id for shown in club.messages()] == [sent.id]
    assert "ran out" in posted(club) and "Accept" not in posted(club).labels
