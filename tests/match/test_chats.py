"""Private chats where time matters. The limits of their tokens are tested on the stand-in."""

import sqlite3
from contextlib import closing

import pytest

from tests.club.chats import group_chats
from tests.club.playing import play_out

DAY = 24 * 3600


@pytest.fixture
def chat(club):
    with group_chats(club) as make:
        yield make


def tables_in(club, channel):
    return [shown for shown in club.messages(channel) if "Catch!" in shown.labels]


async def win_a_hand(club, people):
    ann, _ = await club.deal(["R5", "B9 GS"], "R1", people=people, options={"target": 0})
    await ann.tap("R5")


def everything_stored(club):
    with closing(sqlite3.connect(club.settings.database_url.removeprefix("sqlite:///"))) as db:
        return "\n".join(db.iterdump())


async def test_each_chat_keeps_its_own_standings(club, chat):
    first, second = chat(), chat()
    ann, bob = club.people(2, channel=first)
    await win_a_hand(club, [ann, bob])
    assert "This chat’s race: Ann +29" in club.public("wins hand 1", first)
    assert "All-time points: **29**" in await ann.run("uno stats")
    assert "Ann" in await bob.run("uno history")
    for elsewhere in (second, club.channel):
        assert "Ann" not in await bob.at(elsewhere).run("uno standings")
        assert "No match has ended" in await bob.at(elsewhere).run("uno history")

    result = club.public("Rematch", first)
    await ann.tap("Rematch", result)
    await bob.tap("Rematch", result)
    assert ann.hand.cards and bob.hand.cards


async def test_only_a_server_is_offered_the_board_of_nights(club, chat):
    ann = club.person()
    for channel, offered in ((club.channel, True), (chat(), False)):
        (boards,) = (await ann.at(channel).run("uno standings")).menus
        assert ("Nights won" in [option["label"] for option in boards["options"]]) == offered


async def test_what_needs_a_server_says_so_and_no_text_offers_the_reaction(club, chat):
    ann, bob = club.people(2, channel=chat())
    assert "only on a server" in await ann.run("uno notify")
    await club.start([ann, bob])
    rules = await ann.run("uno rules")
    assert "Catch!" in rules and "📣" not in rules
    assert "New table" not in (await bob.run("uno start")).labels


async def test_after_a_restart_nobody_times_out_until_someone_taps(club, chat):
    channel = chat()
    ann, bob = await club.deal(["R5 G1 G2", "R2 B2 B3"], "R1", people=club.people(2, channel=channel))
    old = club.table_in(channel)
    await club.restart(down=60)
    await club.wait(3600)
    after = await ann.tap("R5")
    assert after.cards == ["G1", "G2"] and "ran out" not in after
    assert "**Bob**’s turn" in club.table_in(channel) and club.table_in(channel).id != old.id

    await bob.tap("My hand", old)
    assert "Your turn" in bob.hand and len(tables_in(club, channel)) == 1
    await club.wait(61)
    assert "Bob ran out of time" in club.table_in(channel)


async def test_a_match_whose_tokens_have_died_waits_and_is_let_go(club, chat):
    channel = chat()
    people = club.people(2, channel=channel)
    ann, _ = await club.deal(["G5 G1 G2", "B1 B2 B3"], "R9", people=people, choose=["5 minutes a turn"])
    await club.wait(3 * 3600)
    assert not list(club.live)
    await ann.tap("My hand", club.table_in(channel))
    # Had the clock run on, Bob would be away too, and the match paused.
    assert [player.timeouts for player in club.match(channel).players] == [1, 2]
    assert len(tables_in(club, channel)) == 1 and ann.hand.cards


@pytest.mark.slow
async def test_a_long_match_never_leaves_a_dead_table_behind(club, chat):
    channel = chat()
    people = await club.start(club.people(2, channel=channel), hands=2, choose=["5 minutes a turn"])

    async def slowly(person, card):
        assert len(tables_in(club, channel)) <= 1
        await club.wait(45)

    began = club.env.now()
    result = await play_out(club, people, after_turn=slowly)
    assert "the match!" in result and not tables_in(club, channel)
    assert (club.env.now() - began).total_seconds() > 30 * 60


@pytest.mark.slow
async def test_a_chat_is_kept_for_90_days_from_its_last_hand(club, chat):
    quiet, lively = chat(), chat()
    ann, bob = club.people(2)
    await win_a_hand(club, [ann.at(quiet), bob.at(quiet)])
    await win_a_hand(club, [ann.at(lively), bob.at(lively)])
    await club.restart(down=45 * DAY)
    await club.restart(down=44 * DAY)
    assert "**29**" in await ann.at(quiet).run("uno stats")
    await win_a_hand(club, [ann.at(lively), bob.at(lively)])
    await club.restart(down=2 * DAY)
    assert "**58**" in await ann.at(lively).run("uno stats")
    assert str(quiet.id) not in everything_stored(club)


async def test_forget_me_reaches_every_chat_and_drops_one_that_was_theirs_alone(club, chat):
    shared, own = chat(), chat()
    ann, bob = club.people(2)
    await win_a_hand(club, [ann.at(shared), bob.at(shared)])
    await club.start([ann.at(own)], computers=1)
    await ann.at(own).run("uno daily")
    await club.restart()

    await ann.tap("forget", await ann.run("uno forget-me"))
    await club.wait(60)
    stored = everything_stored(club)
    assert not [trace for trace in (str(ann.id), "Ann", b"Ann".hex().upper(), str(own.id)) if trace in stored]
    assert "Former player" in await bob.at(shared).run("uno history")


@pytest.mark.slow
async def test_a_vote_a_long_pause_and_a_leaver_in_pairs(club, chat):
    channel = chat()
    ann, bob, cat, dan = await club.start(club.people(4, channel=channel), mode="pairs")
    await ann.run("uno pause")
    for voter in (bob, cat):
        await voter.tap("Yes", club.public("Pause the match?", channel))
    assert club.public("Pause the match?", channel) is None
    await club.wait(2 * DAY)

    await dan.tap("Resume", club.public("Resume", channel))
    assert len(tables_in(club, channel)) == 1 and club.public("Resume", channel) is None
    assert dan.hand.cards
    await dan.leave()
    assert "A computer took the seat of Dan" in club.table_in(channel)


async def test_a_timed_match_is_not_charged_for_its_silence(club, chat):
    channel = chat()
    people = await club.start(club.people(2, channel=channel), minutes=5)
    await club.restart()
    await club.wait(3600)
    for person in people:
        await person.run("uno hand")
    assert 290 <= club.match(channel).clock.ends - club.env.now().timestamp() <= 300

    async def briskly(person, card):
        await club.wait(10)

    assert "the match!" in await play_out(club, people, after_turn=briskly)
