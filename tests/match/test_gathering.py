"""Finding players, and needing fewer taps: rematches, notices, new tables and drawing by itself."""

import pytest
from simcord import ChannelHandle

from tests.club.past import win
from tests.match.test_channel import deny


def mentions(club, words, channel=None):
    found = [shown.message for shown in club.messages(channel) if words in shown]
    assert all(message.content for message in found), "only a classic message fetches anyone"
    return [sorted(message.ping_user_ids) for message in found]


async def finished(club, count, **options):
    people = await club.start(count, hands=1, **options)
    await win(club, people, people[0], *["B1", "B2", "B3"][: count + options.get("computers", 0) - 1])
    return people, club.public("Rematch")


async def test_a_rematch_seats_who_taps_it_mentions_the_others_once_and_deals_when_all_are_back(club):
    (ann, bob, cat), result = await finished(club, 3)
    await bob.tap("Rematch", result)
    assert "Rematch!" in club.lobby and "One hand" in club.lobby
    await club.restart()
    await ann.tap("Rematch", result)
    assert "3 of 10" not in club.lobby and "Ann" in club.lobby
    assert mentions(club, "rematch?") == [[ann.id, cat.id]]
    await cat.tap("Join", club.lobby)
    assert club.lobby is None and ann.hand and cat.hand.id > club.table.id
    assert "already had a match" in await club.person().tap("Rematch", result)


async def test_a_rematch_against_computers_deals_at_once(club):
    (ann,), result = await finished(club, 1, computers=2)
    await ann.tap("Rematch", result)
    assert ann.hand and club.lobby is None and len(club.match().players) == 3
    assert sum("Catch!" in shown.labels for shown in club.messages()) == 1


async def test_a_rematch_keeps_the_pairs(club):
    (ann, bob, cat, dan), result = await finished(club, 4, mode="pairs")
    for person in (ann, cat, bob, dan):
        await person.tap("Rematch", result)
    assert all(person.hand.id > club.table.id for person in (ann, bob, cat, dan))
    assert club.match().find(ann.id).team == club.match().find(bob.id).team


async def test_those_who_asked_are_told_of_a_lobby_at_most_every_half_hour_until_they_say_stop(club):
    ann, bob, cat = club.people(3)
    for person in (ann, bob, cat):
        assert "You will be mentioned" in await person.run("uno notify")

    async def lobby_opens():
        await ann.run("uno start")
        told.extend(mentions(club, "is open"))
        await ann.leave()

    told = []
    await lobby_opens()
    await club.restart(down=29 * 60)
    await lobby_opens()
    assert told == [[bob.id, cat.id]]
    assert "no longer" in await bob.tap("Stop telling me", club.public("Stop telling me"))
    await club.wait(90)
    await lobby_opens()
    assert "no longer" in await cat.run("uno notify")
    await club.wait(3600)
    await lobby_opens()
    assert told == [[bob.id, cat.id], [cat.id]]


@pytest.mark.parametrize("waited", [55, 65])
async def test_the_deal_mentions_those_seated_if_the_lobby_is_over_a_minute_old(club, waited):
    ann, bob, cat = club.people(3)
    await cat.choose("Turn pings: off", await cat.run("uno preferences"))
    await ann.run("uno start")
    for person in (bob, cat):
        await person.tap("Join", club.lobby)
    await club.wait(waited)
    await ann.tap("Start", club.lobby)
    await club.restart()
    assert mentions(club, "cards are dealt") == ([[ann.id, bob.id]] if waited > 60 else [])


async def test_new_table_opens_the_same_kind_of_lobby_in_a_public_thread(club):
    await club.start(2)
    cat = club.person()
    answer = await cat.tap("New table", await cat.run("uno start", minutes=5, computers=1, closed=True))
    (made,) = [channel for channel in club.backend.channels.values() if channel.parent_id == club.channel.id]
    thread = ChannelHandle(club.env, club.guild, made)
    assert made.type == 11 and f"<#{made.id}>" in answer
    assert mentions(club, "your table", thread) == [[cat.id]]
    assert "5 minutes · Classic rules · Closed" in club.public("Start", thread)
    await cat.at(thread).tap("Start", club.public("Start", thread))
    assert cat.at(thread).hand


async def test_without_threads_only_new_table_is_lost_and_the_cure_is_named(club):
    deny(club, create_public_threads=True)
    ann, _ = await club.start(2)
    assert "**Create Public Threads**" in await ann.tap("New table", await ann.run("uno start"))


async def test_a_thread_that_discord_refuses_is_told_of(club):
    ann, _ = await club.start(2)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    assert "did not open the thread" in await ann.tap("New table", await ann.run("uno start"))


STUCK = {"hands": ["G1 G2", "B3 B4"], "top": "R9", "draw": "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8"}


async def test_drawing_by_itself_is_offered_once_and_is_off_unless_taken(club):
    ann, bob = await club.deal(**STUCK)
    assert "Always draw for me" in ann.hand.labels and "Always draw for me" not in bob.hand.labels
    await ann.tap("Draw")
    await bob.tap("Draw")
    await club.restart()
    await club.wait(10)
    hand = await ann.tap("My hand", club.table)
    assert "Your turn" in hand and "Always draw for me" not in hand.labels


async def test_once_taken_it_draws_after_a_moment_but_never_a_choice(open_club):
    async with open_club(pace=1) as club:
        ann, bob = await club.deal(**STUCK | {"draw": "Y1 Y2 R3 Y4"})
        assert (await ann.tap("Always draw for me")).cards == ["Y1", "G1", "G2"]
        await bob.tap("Draw")
        assert "drawing for you" in ann.hand and len(ann.hand.cards) == 3
        await club.restart()
        await club.wait(30)
        assert "Play [R3] Red 3, or pass" in await ann.tap("My hand", club.table)


async def test_it_never_keeps_an_absent_player_from_being_marked_away(club):
    ann, bob = club.people(2)
    await ann.choose("Always draw for me", await ann.run("uno preferences"))
    await club.deal(["G1 G2", "B3 B4"], top="R9", draw="R1 Y2 Y3 Y4 Y5 Y6 Y7", people=[ann, bob])
    for _ in range(3):
        while "Your turn" not in bob.hand:
            await club.wait(5)
        await bob.tap("Draw")
        if "Claim the win" in bob.hand.labels:
            break
    assert club.match().find(ann.id).away
