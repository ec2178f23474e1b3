"""Whole matches, with only commands, buttons and the reaction, under watch for leaks and extra messages."""

import re
from collections import Counter

import pytest

from bot.tables.view import seen_by
from cogs.match.screens.hand import hand as hand_screen
from tests.club.playing import on_turn, play_out, take_turn
from tests.club.spy import Spy


@pytest.mark.slow
@pytest.mark.parametrize(("count", "restart_at"), [(2, None), (4, 60), (10, None)])
async def test_a_match_to_500(club, count, restart_at):
    spy = Spy(club)
    people = await club.start(count)
    spy.check()
    turns, public = 0, {shown.id for shown in club.messages()}
    hand_number = 1

    async def after_turn(person, card):
        nonlocal turns, public, hand_number
        turns += 1
        spy.check()
        now, match = {shown.id for shown in club.messages()}, club.match()
        if match and match.deal.number == hand_number and turns != (restart_at or -9) + 1:
            assert now == public
        public, hand_number = now, match and match.deal.number
        if turns == restart_at:
            await club.restart(down=3600)
            spy.restarted()
            for someone in people:
                await someone.tap("My hand", club.table)

    result = await play_out(club, people, after_turn=after_turn)

    assert spy.leaks == []
    assert spy.checked > turns
    records = [shown.text for shown in club.messages() if re.search(r"wins hand \d+", shown.text)]
    won, credited = Counter(), Counter()
    for number, record in enumerate(records, 1):
        name, points = re.search(rf"(\w+) wins hand {number}(?: · \+(\d+))?\n", record).groups("0")
        assert int(points) == sum(map(int, re.findall(r"= \*\*(\d+)\*\*", record)))
        won[name] += int(points)
        credited.update({name: int(n) for name, n in re.findall(r"Server race: (\w+) \+(\d+)", record)})
    champion, best = won.most_common(1)[0]
    assert best >= 500
    assert f"{champion} wins the match!" in result
    assert credited == won
    assert f"{champion} wins the race to 500!" in records[-1]
    await people[0].run("uno standings")
    board = await people[0].choose("All-time points")
    shown = re.findall(r"^` *\d+\.` ` *(\d+)` \W*(\w+)", board.text, re.MULTILINE)
    assert {name: int(score) for score, name in shown} == +credited
    assert club.table is None


async def test_the_spy_notices_a_leak(club):
    spy = Spy(club)
    ann, _ = await club.deal(["R5 G1", "B1 B2"], top="R9")
    spy.check()
    spy.leaks.clear()
    screen = hand_screen(club.env.bot.choices.formatter("en"), seen_by(club.match(), ann.id))
    await club.inside(club.live.messages(club.live_table()).outlet.post(screen, "leak"))
    spy.check()
    assert [hidden for *_, hidden in spy.leaks] == [{"R5", "G1"}]


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
async def test_one_person_plays_a_match_against_computers(club, level):
    people = await club.start(1, computers=2, level=level, target=60)
    assert [player.level for player in club.match().players] == [None, level, level]
    assert "wins the match!" in await play_out(club, people)


async def test_matches_in_other_channels_and_servers_go_their_own_way(club):
    channels = [club.channel, club.other_channel(), club.other_channel(other_server=True)]
    regulars = club.people(2)
    tables = [await club.start([person.at(channel) for person in regulars], target=0) for channel in channels]
    for _ in range(6):
        for people in tables:
            others = {c.id: club.match(c) for c in channels if c is not people[0].channel}
            await take_turn(*on_turn(people), club.rng)
            assert all(club.match(c) is others[c.id] for c in channels if c.id in others)


async def test_the_first_table_shows_the_draw_for_dealer_and_the_deal_then_passes_left(club):
    people = await club.start(3)
    drawn = dict(re.findall(r"(\w+) \[(\w+)\]", re.search(r"Draw for dealer.*", club.table.text)[0]))
    dealer = max(drawn, key=lambda name: int(drawn[name][1]) if re.fullmatch(r"[RYGB]\d", drawn[name]) else 0)
    assert club.match().at(club.match().deal.opening.turn).name == dealer

    await club.arrange(["R5", "B1", "B2"], top="R9", dealer=2)
    await people[0].tap("R5")
    assert "Ann dealt" in club.table


async def test_the_next_hand_comes_after_a_pause_below_the_record(open_club):
    async with open_club(pace=1) as club:
        ann, bob = await club.deal(["RD", "B1 W"], top="R9")
        await ann.tap("RD")
        record = club.public("wins hand 1")
        assert "Ann wins hand 1 · +54" in record
        assert "Bob: [Y1] [Y2] [B1] [W] = **54**" in record
        assert "You win the hand" in ann.latest
        await club.wait(8)
        assert [shown.id for shown in bob.sees()] == [record.id, club.table.id, bob.hand.id]


async def test_the_record_shows_the_credit_where_it_differs_from_the_points(club):
    ann, _ = await club.deal(["R5", "B7", "W"], top="R9", options={"computers": 1, "target": 0})
    # The computer is seated before those who join.
    await ann.tap("R5")
    record = club.public("wins hand 1")
    assert "· +57" in record
    assert "Server race: Ann +50 (50/500)" in record
    assert "Practice board: Ann +7" in record


async def test_rematch_has_the_same_rules_and_computers_and_seats_each_who_taps_it(club):
    ann, bob = await club.deal(
        ["R5", "B1", "B2"],
        top="R9",
        options={"computers": 1, "level": "hard", "target": 0},
        choose=["Party rules"],
    )
    await ann.tap("R5")
    result = club.public("Rematch")
    assert not result.message.attachments

    await bob.tap("Rematch", result)

    assert "1. **Bob** · host\n2. 🤖 Chip · Hard" in club.lobby
    assert "One hand · Party rules" in club.lobby
    assert "Ann" not in club.lobby
    assert "You have a seat" in bob.latest
    await ann.tap("Rematch", result)
    assert club.lobby is None and len(ann.hand.cards) >= 7 and len(bob.hand.cards) >= 7
