"""Play, Notify me, and a lobby that is never a dead end."""

from functools import partial

import pytest
from simcord import ChannelHandle

from bot.storage import ServerSettings
from bot.tables import solo
from bot.ui import links
from bot.ui.rule_words import PLAY_ON_IGNORED
from tests.club.alone import arrange, solo_table
from tests.club.past import single_hand
from tests.match.test_channel import deny
from tests.match.test_gathering import mentions

HOUR = 3600


async def follow(person, link):
    """Tap that button as if on the panel."""
    return await person.send(await person.run("uno help"), {"component_type": 2, "custom_id": str(link)})


async def play(person):
    return await follow(person, links.QuickPlay())


async def make_home(club):
    await club.inside(club.env.bot.choices.servers.save(club.guild.id, ServerSettings(home=club.channel.id)))


def threads(club):
    return [ChannelHandle(club.env, club.guild, c) for c in club.backend.channels.values() if c.is_thread]


def seated(match):
    return [player.name for player in match.people]


async def test_play_opens_a_lobby_then_joins_it_and_then_leads_back_to_the_cards(club):
    ann, bob = club.people(2)
    await play(ann)
    await play(ann)
    await play(bob)
    assert seated(club.match()) == ["Ann", "Bob"]
    await ann.tap("Start", club.lobby)
    await club.restart()
    assert len((await play(bob)).cards) >= 7


async def test_play_beside_a_match_of_others_opens_one_lobby_in_a_thread(club):
    await club.start(2)
    cat, dan = club.people(2)
    await play(cat)
    answer = await play(dan)
    (thread,) = threads(club)
    assert seated(club.match(thread)) == ["Cat", "Dan"] and f"<#{thread.id}>" in answer


async def test_play_offers_to_resume_a_paused_match(club):
    ann, bob = await club.start(2)
    await ann.run("uno pause")
    await bob.run("uno pause")
    await ann.tap("Resume", await play(ann))
    assert club.match().live


async def test_play_at_home_gathers_people_in_one_thread_and_posts_nothing_there(club):
    await make_home(club)
    ann, bob, cat = club.people(3)
    await play(ann)
    await club.restart()
    await play(bob)
    (thread,) = threads(club)
    assert mentions(club, "your table", thread) == [[ann.id], [bob.id]]
    await ann.at(thread).tap("Start", club.public("Start", thread))
    assert mentions(club, "cards are dealt", thread) == [[bob.id]]
    assert f"<#{thread.id}>" in await play(bob)
    await play(cat)
    assert seated(club.match(threads(club)[1])) == ["Cat"]
    assert club.match() is None and ["Play" in shown.labels for shown in club.messages()] == [True]


async def test_play_at_home_finds_a_later_lobby_in_a_thread(club):
    await make_home(club)
    thread = club.thread()
    await club.person(channel=thread).run("uno start")
    await play(club.person())
    assert seated(club.match(thread)) == ["Ann", "Bob"] and len(threads(club)) == 1


async def test_whoever_is_called_to_the_deal_is_not_pinged_in_the_same_breath(club):
    await make_home(club)
    for person in club.people(2):
        await play(person)
    (thread,) = threads(club)
    await club.person(channel=thread, manage_messages=True).tap("Start", club.public("Start", thread))
    assert mentions(club, "cards are dealt", thread) and not mentions(club, "it is your turn", thread)
    await club.wait(21)
    assert len(mentions(club, "it is your turn", thread)) == 1


@pytest.mark.parametrize("at_home", [True, False])
async def test_two_taps_on_play_at_the_same_moment_open_one_lobby(club, at_home):
    if at_home:
        await make_home(club)
    people = club.people(2)
    panels = [await person.run("uno help") for person in people]
    emit, held = club.backend.emit, []

    def together(event, *more, **options):
        if event != "INTERACTION_CREATE":
            return emit(event, *more, **options)
        held.append(partial(emit, event, *more, **options))
        return [send() for send in held] if len(held) == len(people) else None

    club.backend.emit = together
    for person, panel in zip(people, panels, strict=True):
        await person.tap("Play", panel)
    assert len(threads(club)) == at_home
    assert sorted(seated(club.match(*threads(club)))) == ["Ann", "Bob"]


async def test_play_at_home_opens_the_lobby_there_if_no_thread_may_be_made(club):
    await make_home(club)
    deny(club, create_public_threads=True)
    await play(club.person())
    assert club.lobby and not threads(club)


async def test_play_seats_nobody_who_is_banned(club):
    await make_home(club)
    ann, bob = club.people(2)
    await play(ann)
    boss = club.person(manage_guild=True)
    answer = await boss.run("uno-admin ban", member=bob)
    assert "banned" in await play(bob), answer
    assert seated(club.match(threads(club)[0])) == ["Ann"]


async def test_notify_me_in_the_lobby_stays_on_after_a_second_tap(club):
    ann, bob = club.people(2)
    await ann.run("uno start")
    for _ in range(2):
        await ann.tap("Notify me", club.lobby)
    assert sum("You will be mentioned" in shown for shown in ann.sees()) == 1
    await ann.leave()
    await bob.run("uno start")
    assert mentions(club, "is open") == [[ann.id]]


async def waiting(club):
    ann, bob = club.people(2)
    await ann.run("uno start")
    await ann.tap("Play while you wait", club.lobby)
    return ann, bob


async def test_whoever_plays_while_waiting_is_told_in_that_hand_and_it_waits(club):
    ann, bob = await waiting(club)
    before = ann.latest
    assert before.cards and "joined" not in before
    await bob.tap("Join", club.lobby)
    assert "Play while you wait" not in club.lobby.labels and not mentions(club, "has joined")
    assert ann.latest.id == before.id and "Bob joined your lobby" in ann.latest
    await ann.tap("Start", ann.latest)
    assert club.match().phase == "hand" and ann.hand.id > club.table.id
    left = ann.newest(lambda shown: shown.id == before.id)
    assert "Your match has started" in left and left.cards == before.cards
    assert (await ann.run("uno solo")).cards == before.cards


async def test_a_solo_hand_that_was_left_for_a_joiner_costs_nothing_to_give_up(club):
    ann, bob = await waiting(club)
    await arrange(club, ann, ["R5 R6 G1", "B1 B2 B3"], "R9", turn=0)
    await ann.tap("R5", ann.latest)
    await club.wait(5)
    table = await solo_table(club, ann)
    assert solo.at_stake(table.match)
    await bob.tap("Join", club.lobby)
    await club.restart()
    assert not solo.at_stake((await solo_table(club, ann)).match)


async def test_the_news_goes_from_the_solo_hand_with_the_joiner(club):
    ann, bob = await waiting(club)
    await bob.tap("Join", club.lobby)
    await bob.tap("Leave", club.lobby)
    assert ann.latest.cards and "joined" not in ann.latest


@pytest.mark.parametrize("why", ["restart", "hand over"])
async def test_a_solo_hand_that_cannot_be_edited_gives_way_to_one_mention(club, why):
    ann, bob = await waiting(club)
    if why == "restart":
        await club.restart()
    else:
        await ann.send(ann.latest, {"component_type": 2, "custom_id": await _give_up(club, ann)})
    await bob.tap("Join", club.lobby)
    await club.restart()
    await club.person().tap("Join", club.lobby)
    assert mentions(club, "has joined") == [[ann.id]]
    await ann.tap("Start", club.public("has joined"))
    assert ann.hand and not club.public("has joined")


async def _give_up(club, person):
    return f"uno:forfeit:{(await solo_table(club, person)).match.id}"


async def test_the_lobby_stays_open_while_its_host_plays_on(club):
    ann, _ = await waiting(club)
    for _ in range(3):
        await club.wait(6 * 60)
        hand = ann.latest
        await ann.tap("draw" if hand.button("draw").enabled else "pass", hand)
    assert club.match()
    await club.wait(11 * 60)
    assert club.match() is None


async def test_a_lobby_that_closes_empty_says_so_and_offers_the_next_step(club):
    ann = club.person()
    await ann.run("uno start")
    await club.wait(601)
    closed = club.public("closed with nobody else")
    assert closed.labels == ["Play", "Play solo", "Notify me"]
    await ann.tap("Play", closed)
    assert seated(club.match()) == ["Ann"]


async def slow_lobby(club, timer):
    thread = club.thread()
    ann = club.person(channel=thread)
    await ann.run("uno start")
    await ann.tap("Rules", club.public("Start", thread))
    await ann.choose(timer)
    return ann, thread


@pytest.mark.slow
async def test_a_lobby_with_an_hour_a_turn_lasts_a_day_and_its_host_hears_of_a_joiner(club):
    ann, thread = await slow_lobby(club, "1 hour a turn")
    await club.restart(down=HOUR)
    await club.wait(22 * HOUR)
    await club.person(channel=thread).tap("Join", club.public("Join", thread))
    assert mentions(club, "has joined", thread) == [[ann.id]]
    await club.wait(24 * HOUR + 1)
    assert club.match(thread) is None and not club.public("has joined", thread)


async def test_a_lobby_with_a_shorter_timer_lasts_ten_minutes(club):
    _, thread = await slow_lobby(club, "15 minutes a turn")
    await club.wait(601)
    assert club.match(thread) is None


async def test_the_host_is_offered_the_rules_of_their_last_match(club):
    ann, bob, cat = club.people(3)
    await single_hand(club, [ann, bob], ann, "B1", cards=5, closed=True)
    await cat.run("uno start")
    assert "Rules as last time" not in club.lobby.labels
    await ann.tap("Join", club.lobby)
    await cat.tap("Leave", club.lobby)
    await club.restart()
    assert "Only the host" in await bob.tap("Rules as last time", club.lobby)
    await ann.tap("Rules as last time", club.lobby)
    options = club.match().options
    assert (options.hand_limit, options.rules.hand_size, options.closed) == (1, 5, True)
    assert "Rules as last time" not in club.lobby.labels


async def test_the_lobby_says_where_playing_on_does_not_apply(club):
    ann = club.person()
    await ann.run("uno start", hands=3)
    await ann.tap("Rules", club.lobby)
    await ann.choose("Play on for places")
    assert PLAY_ON_IGNORED in club.lobby
    await ann.choose("One hand", club.lobby)
    assert PLAY_ON_IGNORED not in club.lobby and "Play on for places" in club.lobby


async def test_cards_sets_the_size_of_a_hand(club):
    people = await club.start(3, cards=3)
    assert min(len(person.hand.cards) for person in people) == 3
