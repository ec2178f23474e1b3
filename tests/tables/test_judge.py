"""Random leaving, idling, removals, pauses and claims, in every mode and length.

The test keeps its own notes of who did what. Each match has a server to itself, so all start level.
"""

import itertools
import random
import re
from collections import Counter
from contextlib import suppress
from typing import get_args

import pytest
from msgspec.structs import replace

from bot import players
from bot.engine.rules import Mode, Rules
from bot.tables import deadlines, leaving, lobby, saving, seats, turns, votes
from bot.tables.lobby import Setup
from bot.tables.match import Moment, Person
from bot.tables.options import Options, with_length
from bot.tables.refusals import Refusal
from bot.tables.venue import ChannelVenue
from bot.tables.view import published, seen_by
from bot.ui.formatter import Formatter
from cogs.match.screens import results
from cogs.match.screens.record import hand_record
from tests.databases import database_url  # noqa: F401
from tests.storage.playing import NOW, opened, scores

LENGTHS = ({"target": 120}, {"hands": 1}, {"hands": 3}, {"minutes": 2})
KINDS = [*itertools.product(get_args(Mode), LENGTHS), *[("classic", {"hands": 1})] * 3]
OUTSIDER = 999
FMT = Formatter("en")


class Sitting:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.now, self.guild = NOW - 20 * 86400, (seed + 1) << 22
        mode, length = KINDS[seed % len(KINDS)]
        size = rng.choice((4, 4, 6) if mode == "pairs" else (2, 2, 3, 4))
        computers = rng.choice((0, 0, 0, 1))
        self.people = list(range(1001, 1001 + size - computers))
        self.idle = {person for person in self.people if rng.random() < 0.15}
        self.moves, self.deserters, self.not_back = Counter(), set(), set()
        self.removals, self.seen, self.changes, self.promised = [], Counter(), [], {}
        house = {"multiples": rng.random() < 0.3, "play_on": rng.random() < 0.7}
        rules = Rules(mode=mode, hand_size=rng.choice((7, 7, 3, 4, 10)), **house)
        setup = Setup(with_length(Options(rules), **length), ("easy",) * computers)
        self.match = lobby.opened(ChannelVenue(self.guild, 1), self.person(1001), setup, self.at)
        for person in self.people[1:]:
            self.act(seats.join, self.person(person))
        self.act(lobby.start, 1001)
        while self.match.phase != "over":
            with suppress(Refusal):
                self.step()
        self.result = self.changes[-1].result

    @property
    def at(self):
        return Moment(self.now, self.rng, 1)

    def person(self, person, moderator=False):
        return Person(person, f"P{person}", moderator)

    def act(self, action, *args, **kwargs):
        old, self.match = self.match, action(self.match, self.at, *args, **kwargs)
        if (change := saving.change(old, self.match, self.now)).scores:
            self.changes.append(change)
            if change.hand:
                self.check_hand(change.hand)

    def step(self):
        match, rng = self.match, self.rng
        someone, luck = rng.choice(match.people), rng.random()
        if match.paused:
            self.now += 3600
            self.not_back = {p.id for p in match.people if p != someone and not p.away}
            self.act(seats.resume, someone.id)
        elif luck < 0.012:
            self.leave(someone)
        elif luck < 0.022:
            self.remove(someone)
        elif luck < 0.028:
            self.act(votes.propose, self.person(OUTSIDER, moderator=True), "pause")
        elif luck < 0.045:
            self.idle ^= {someone.id}
        elif luck < 0.15 and someone.id not in self.idle and leaving.may_claim(match, someone):
            assert not self.not_back & {p.id for p in match.people} - {someone.id}
            self.act(leaving.claim, someone.id, win=True)
            assert someone.key in self.match.champions
            self.seen["claims"] += 1
        else:
            self.play_on()

    def play_on(self):
        match, player = self.match, self.match.on_turn
        self.now += 3
        there = player and not player.level and player.id not in self.idle
        if there and not match.call_due and deadlines.due(match) > self.now:
            self.not_back.discard(player.id)
            self.act(seats.attend, self.person(player.id))
            move = players.choose("normal", match.deal.view(match.deal.hand.turn), self.rng)
            self.moves[player.id] += 1
            self.act(turns.tap, player.id, match.turn, move)
            return
        self.now = max(self.now, deadlines.due(match))
        self.act(deadlines.tick)
        for person in self.not_back:
            assert self.match.find(person).timeouts == match.find(person).timeouts
        self.seen["paused again"] += self.match.paused and bool(self.not_back)

    def leave(self, player):
        self.promised[player.id] = cost = leaving.cost(self.match, player)
        if cost != "stop":
            self.deserters.add(player.id)
        if cost != "stop" and self.rng.random() < 0.3:
            self.act(votes.expel, player.id, player.id)  # a manager bans themselves
        else:
            self.act(leaving.leave, player.id)

    def remove(self, player):
        match, how = self.match, self.rng.choice(("command", "ban", "vote"))
        others = [p for p in match.people if p != player and not p.away]
        if how == "vote" and len(others) < 2:
            return
        by = (
            [p.id for p in others[: (len(others) + (not player.away)) // 2 + 1]]
            if how == "vote"
            else [self.rng.choice([OUTSIDER, *(p.id for p in others)])]
        )
        sign = -1 if match.rules.mode == "elimination" else 1
        rivals = [
            p
            for p in match.players
            if (p.present or p.place) and p != player and not (p.team and p.team == player.team)
        ]
        led = all(sign * player.total > sign * other.total for other in rivals)
        present = not player.away and bool(self.moves[player.id] or not player.timeouts)
        if how == "vote":
            # Only the last of the votes removes them, and a refusal can come only before it.
            for person in by[:-1]:
                self.act(votes.propose, self.person(person), "kick", player.id)
        self.removals.append((player.id, set(by), present, led or len(match.present) == 2))
        if how == "ban":
            self.act(votes.expel, player.id, by[0])
        else:
            self.act(votes.propose, self.person(by[-1], moderator=how == "command"), "kick", player.id)
        assert self.match.find(player.id).status == "removed"

    def check_hand(self, hand):
        by_id = {seat.id: seat for seat in hand.seats}
        for seat in (seat for seat in hand.seats if not seat.computer):
            if not self.moves[seat.id] or seat.id in self.deserters or self.match.find(seat.id).away:
                assert not (seat.won or seat.credit or seat.practice)
            assert seat.credit in (0, sum(other.given for other in hand.seats))
        for removed, by, _, _ in self.removals:
            if removed in by_id and any(seat.won and seat.id in by for seat in hand.seats):
                assert not by_id[removed].given

    def walked_away(self):
        gone = {person for person, _, present, _ in self.removals if not present}
        at_table = (p for p in self.match.players if not p.gone)
        quiet = {p.id for p in at_table if p.away or (p.timeouts and not self.moves[p.id])}
        return self.deserters | gone | quiet

    def may_not_gain(self):
        helped = {
            person for _, by, present, mattered in self.removals if present and mattered for person in by
        }
        return self.walked_away() | helped | {person for person in self.people if not self.moves[person]}

    def check_places(self, places):
        people = {place.id: place for place in places if not place.computer}
        removed = {person for person, *_ in self.removals}
        assert {p for p, place in people.items() if place.left} == self.deserters
        assert {p for p, place in people.items() if place.removed} == removed
        for person in self.may_not_gain() & people.keys():
            assert people[person].gains_nothing and not people[person].champion
        walked = self.walked_away()
        for stayer, walker in itertools.product(people.keys() - walked, walked):
            assert people[stayer].rank < people[walker].rank
        if self.result.aborted:
            assert not any(place.total or place.champion for place in places)
        went_out = [self.match.at(seat).id for seat in self.match.deal.hand.out]
        if (went_out := [p for p in went_out if p in people.keys() - walked]) and not self.result.aborted:
            assert self.result.finished
            assert [place.id for place in places if not place.computer][: len(went_out)] == went_out
            self.seen["played on"] += 1
        for person, cost in self.promised.items():
            assert cost not in ("stop", "last", "abort") or not self.result.finished, (person, cost)


def sittings(seeds):
    for seed in seeds:
        try:
            sitting = Sitting(seed)
            sitting.check_places(sitting.result.places)
        except AssertionError as error:
            raise AssertionError(f"seed {seed}") from error
        yield sitting


@pytest.mark.parametrize("seeds", [45, pytest.param(600, marks=pytest.mark.slow)])
def test_nobody_gains_by_idling_deserting_or_removing_and_whoever_stays_is_placed_above_them(seeds):
    seen = Counter()
    for sitting in sittings(range(seeds)):
        result = sitting.result
        seen += sitting.seen + Counter(aborted=result.aborted, finished=result.finished)
        seen += Counter(removals=len(sitting.removals), deserters=len(sitting.deserters))
        seen["finished with someone idle"] += result.finished and any(p.idle for p in result.places)
    assert len(+seen) == 8, seen


def words(screen):
    return str(screen.components).replace("\\n", "\n")


async def check_stored(store, sitting):
    guild, match = sitting.guild, sitting.match
    for version, change in enumerate(sitting.changes, 1):
        await store.matches.commit(replace(change, snapshot=replace(change.snapshot, version=version)))
    report = await store.history.match(guild, match.id)
    sitting.check_places(report.places)
    view = seen_by(match)
    assert "Rating" not in words(results.final(FMT, view, report, None)), "all are provisional"
    settled = replace(report, places=tuple(replace(place, provisional=False) for place in report.places))
    final = words(results.final(FMT, view, settled, None))
    rating, wins, race, practice = [
        await scores(store, board, guild, sitting.now) for board in ("rating", "wins", "month", "practice")
    ]

    shown = Counter()
    for record, hand in zip(match.records, report.hands, strict=False):
        text = words(hand_record(FMT, view, published(record, match.rules.cards), hand))
        for board, person, points in re.findall(r"(race|board): P(\d+) \+(\d+)", text):
            shown[board, int(person)] += int(points)
    stored = {("race", p): n for p, n in race.items()} | {("board", p): n for p, n in practice.items()}
    assert shown == Counter(stored)
    assert sorted(int(n) for n in re.findall(r"Rating (\d+)", final)) == sorted(rating.values())
    crowned = {int(n) for title in re.findall("🏆.*", final) for n in re.findall(r"P(\d+)", title)}
    assert crowned == {match.player(key).id for key in match.champions if match.player(key).id > 0}
    assert set(wins) == (set() if match.with_computers else crowned)

    for person in sitting.people:
        stats = await store.standings.stats(guild, person)
        figures = stats.computers if match.with_computers else stats.people
        assert (figures.matches, figures.matches_won) == (report.finished, person in crowned)
        if not sitting.moves[person]:
            assert not (figures.hands_won or stats.points or stats.practice or stats.titles)
    for removed, by, present, _ in sitting.removals:
        for person in by - {OUTSIDER} if present else ():
            against = await store.standings.stats(guild, person, removed)
            assert not (against.against.matches_won or against.against_with_computers.matches_won)
    if rating:
        walked = sitting.walked_away()
        assert all(rating[person] <= 1500 for person in sitting.may_not_gain() - {OUTSIDER})
        assert all(rating[stayer] >= rating[gone] for stayer in rating.keys() - walked for gone in walked)
    return bool(rating)


@pytest.mark.slow
async def test_the_figure_shown_is_the_figure_stored_and_ratings_follow_the_verdict(database_url):  # noqa: F811
    rated = 0
    async with opened(database_url) as store:
        for sitting in sittings(range(120)):
            try:
                rated += await check_stored(store, sitting)
            except AssertionError as error:
                raise AssertionError(f"seed {(sitting.guild >> 22) - 1}") from error
    assert rated > 30
