"""Runs of a number, playing on for places and short hands, as the table keeps and judges them."""

from random import Random

import pytest
from msgspec.structs import replace

from benchmarks import lengths
from bot.engine.moves import parse_move
from bot.engine.rules import Rules
from bot.tables import counting, deadlines, estimates, leaving, lobby, results, saving, seats, turns, votes
from bot.tables.clocks import COMPUTER_PAUSE, TO_READ
from bot.tables.match import Moment, Person
from bot.tables.options import Options, adjusted, with_deck, with_hand_size, with_length, with_mode
from bot.tables.refusals import Refusal, Why
from bot.tables.venue import ChannelVenue
from tests.club.club import arranged

ANN, BOB, CAT, DAN = 11, 12, 13, 14
MODERATOR = Person(99, "Mod", moderator=True)


class Sitting:
    """A match with its cards set, and a clock that moves only when told to."""

    def __init__(self, hands, *, computers=0, begun=True, length=None, draw="Y1 Y2 Y3 Y4 Y5 Y6", **rules):
        self.at = Moment(1000, Random(1), 1)
        options = with_length(Options(Rules(**{"uno_call": "off"} | rules)), **length or {"hands": 1})
        self.match = lobby.opened(ChannelVenue(1, 2), Person(ANN, "Ann"), lobby.Setup(options), self.at)
        for person in range(BOB, ANN + len(hands) - computers):
            self.act(seats.join, Person(person, "Someone"))
        for _ in range(computers):
            self.act(lobby.add_computer, ANN)
        self.act(lobby.dealt)
        self.act(arranged, hands, "R9", begun=begun, draw=draw)

    def act(self, action, *args, **kwargs):
        self.match = action(self.match, self.at, *args, **kwargs)
        assert saving.read(saving.change(None, self.match, 0).snapshot) == self.match

    def tap(self, person, *moves):
        for move in moves:
            self.act(turns.tap, person, self.match.turn, parse_move(f"0 {move}"))

    def wait(self, seconds):
        end = self.at.now + seconds
        while (due := deadlines.due(self.match)) is not None and due <= end:
            self.at = self.at._replace(now=max(due, self.at.now))
            self.act(deadlines.tick)
        self.at = self.at._replace(now=end)

    def refusal(self, action, *args):
        with pytest.raises(Refusal) as refused:
            self.act(action, *args)
        return refused.value.why

    @property
    def ranks(self):
        assert self.match.decided
        return {place.id: place.rank for place in counting.judge(self.match)}


def test_a_run_stays_on_the_turns_timer_and_a_timeout_passes():
    table = Sitting(["R5 G5 B5 B1", "B2 B3"], multiples=True)
    table.wait(40)
    table.tap(ANN, "play R5")
    table.wait(15)
    table.tap(ANN, "play G5")
    assert table.match.deadline == 1060
    table.wait(5)
    assert table.match.on_turn.id == BOB and table.match.deal.hand.held(0) == ("B5", "B1")
    assert table.match.find(ANN).timeouts == 1 and table.match.deadline == 1120


def test_a_card_tapped_twice_does_not_play_its_twin():
    table = Sitting(["R5 R5 B1", "B2 B3"], multiples=True)
    turn = table.match.turn
    table.tap(ANN, "play R5")
    assert table.refusal(turns.tap, ANN, turn, parse_move("0 play R5")) is Why.STALE


def test_a_timeout_that_must_play_a_card_is_one_timeout_and_ends_its_run():
    table = Sitting(["R5 G5 B1", "B2 B3"], multiples=True, forced_play=True)
    table.wait(61)
    assert (table.match.on_turn.id, table.match.find(ANN).timeouts) == (BOB, 1)


def test_a_jump_in_that_starts_a_run_gets_a_timer_of_its_own():
    table = Sitting(["B1 B2", "R9 G9 B3", "B4 B5"], multiples=True, jump_in=True)
    table.wait(50)
    table.tap(BOB, "play R9")
    assert (table.match.on_turn.id, table.match.deadline) == (BOB, 1110)


@pytest.mark.parametrize(
    "change",
    [
        lambda options: with_length(options, hands=3),
        lambda options: with_length(options, minutes=5),
        lambda options: with_length(options, target=100),
        lambda options: with_deck(options, "flip"),
        lambda options: with_mode(options, "pairs"),
    ],
)
def test_play_on_stays_chosen_but_is_not_dealt_where_it_does_not_apply(change):
    options = with_length(adjusted(Options(), "switches", ["play_on"], thread=False), hands=1)
    assert options.in_force.plays_for_places and not options.play_on_ignored
    assert change(options).play_on_ignored and not change(options).in_force.play_on


def test_a_preset_keeps_the_size_of_a_hand_and_a_size_out_of_range_is_refused():
    options = adjusted(with_hand_size(Options(), 4), "preset", ["party"], thread=False)
    assert (options.preset, options.rules.hand_size) == ("party", 4)
    for size in ("2", "11", "x"):
        with pytest.raises(Refusal):
            adjusted(options, "hand_size", [size], thread=False)


@pytest.mark.parametrize(
    ("rules", "length", "people"),
    [
        (Rules(hand_size=3), {"hands": 5}, 5),
        (Rules(hand_size=3), {"target": 300}, 3),
        (Rules(hand_size=10, multiples=True), {"hands": 3}, 4),
        (Rules(play_on=True), {"hands": 1}, 6),
        (Rules(play_on=True, hand_size=3), {"hands": 1}, 4),
    ],
)
def test_the_estimate_of_the_length_follows_the_rules(rules, length, people):
    options = with_length(Options(rules), **length)
    played = lengths.average(options, people, 12).minutes
    assert estimates.minutes(options, people, 0) == pytest.approx(played, rel=0.25)


@pytest.fixture
def ann_is_out():
    table = Sitting(["R1", "R2", "R0 B0", "W W4"], play_on=True)
    table.tap(ANN, "play R1")
    return table


def test_places_follow_the_order_of_going_out_and_the_first_scores_what_is_left(ann_is_out):
    table = ann_is_out
    table.tap(BOB, "play R2")
    table.tap(CAT, "play R0")
    table.tap(DAN, "play W B")
    table.tap(CAT, "play B0")
    assert table.ranks == {ANN: 1, BOB: 2, CAT: 3, DAN: 4} and table.match.find(ANN).total == 50
    (record,) = table.match.records
    assert (record.ending, record.last_card, record.credit) == ("out", "R1", 50)


def test_whoever_is_out_has_nothing_to_leave_and_cannot_be_removed(ann_is_out):
    table = ann_is_out
    assert table.refusal(leaving.leave, ANN) is Why.FINISHED
    assert table.refusal(seats.join, Person(ANN, "Ann")) is Why.FINISHED
    assert table.refusal(votes.propose, MODERATOR, "kick", ANN) is Why.THEY_ARE_NOT_SEATED
    assert table.refusal(votes.propose, Person(BOB, "Bob"), "pause") is Why.PLAYING_ON


def vote_to_stop(table):
    for person in (BOB, CAT, DAN):
        table.act(votes.propose, Person(person, "Someone"), "stop")


@pytest.mark.parametrize(
    "end",
    [
        vote_to_stop,
        lambda table: table.act(votes.propose, MODERATOR, "stop"),
        lambda table: table.act(seats.stop),
        lambda table: [table.act(leaving.leave, person) for person in (CAT, DAN)],
        lambda table: [table.act(votes.expel, person) for person in (CAT, DAN)],
        lambda table: [table.act(seats.forget, person, -(2**40) - person) for person in (CAT, DAN)],
        lambda table: table.wait(1000),
    ],
)
def test_nothing_that_the_others_do_takes_the_win_from_whoever_went_out(ann_is_out, end):
    end(ann_is_out)
    first, *others = counting.judge(ann_is_out.match)
    assert (first.id, first.champion, first.left) == (ANN, True, False)
    assert all(place.rank > 1 for place in others) and not results.hand_result(ann_is_out.match).forfeit


def test_computers_do_not_play_on_once_every_person_is_out():
    table = Sitting(["R1", "B2 B3", "B1"], computers=2, play_on=True)
    table.tap(ANN, "play R1")
    assert list(table.ranks.values()) == [1, 2, 3] and table.match.records[0].practice == 6


def test_a_quick_win_counts_though_someone_leaves_before_their_first_move():
    table = Sitting(["RS RS R1", "B1 B2 B3", "R2 R3 R4"], begun=False, play_on=True, hand_size=3)
    table.tap(ANN, "play RS")
    table.tap(CAT, "play R2")
    table.tap(ANN, "play RS")
    table.tap(CAT, "play R3")
    table.tap(ANN, "play R1")
    table.act(leaving.leave, BOB)
    assert table.ranks == {ANN: 1, CAT: 2, BOB: 3}


def test_a_quick_win_counts_though_the_opponent_never_had_a_turn():
    table = Sitting(["RS RS R1", "B1 B2 B3"], begun=False, hand_size=3)
    table.tap(ANN, "play RS", "play RS", "play R1")
    assert table.ranks == {ANN: 1, BOB: 2} and results.credit(table.match)[1] == 6


def test_leaving_a_short_hand_that_is_nearly_lost_is_a_loss():
    table = Sitting(["R1 R2 R3", "R4 B2 B3"], begun=False, hand_size=3)
    table.tap(ANN, "play R1")
    table.tap(BOB, "play R4")
    assert leaving.cost(table.match, table.match.find(BOB)) == "abort"
    table.tap(ANN, "play R2")
    table.act(leaving.leave, BOB)
    assert table.ranks == {ANN: 1, BOB: 2}


@pytest.mark.parametrize("moves", [0, 1])
def test_a_short_hand_against_an_account_that_has_gone_quiet_is_aborted(moves):
    table = Sitting(["R1 R2 R3 R5", "R4 B2 B3 B4"], begun=False, hand_size=4, draw="G7 G8 G7")
    for turn, card in enumerate(["R1", "R2", "R3"]):
        table.tap(ANN, f"play {card}")
        if turn < moves:
            table.tap(BOB, "play R4")
        else:
            table.wait(table.match.deadline - table.at.now)
    table.tap(ANN, "play R5")
    assert table.match.aborted


@pytest.mark.parametrize(("size", "thrown"), [(3, True), (5, True), (7, False)])
def test_a_short_hand_is_thrown_in_fewer_draws(size, thrown):
    table = Sitting(["R1 R2 R3", "R4 B2 B3"], hand_size=size, draw="G7 G8")
    for card in ("R1", "R2"):
        table.tap(ANN, f"play {card}")
        table.tap(BOB, "draw")
    table.tap(ANN, "play R3")
    assert table.match.find(BOB).threw == thrown


@pytest.mark.parametrize(("card", "pause"), [("R1", COMPUTER_PAUSE), ("W4 G", TO_READ)])
def test_a_computer_waits_for_a_big_event_to_be_read(card, pause):
    table = Sitting(["R1 W4 B1", "B2 B3", "B4 B5"], computers=2, wild_four="free")
    table.tap(ANN, f"play {card}")
    assert deadlines.due(table.match) == pytest.approx(1000 + pause)


def test_nobody_joins_in_the_last_minute_of_a_timed_match():
    table = Sitting(["R1 R2", "B1 B2"], length={"minutes": 2})
    assert seats.closed_to(table.match, CAT) is None
    table.match = replace(table.match, clock=replace(table.match.clock, warned=True))
    assert table.refusal(seats.join, Person(CAT, "Cat")) is Why.LAST_MINUTE


def test_the_record_of_a_hand_won_on_time_has_the_winners_cards():
    table = Sitting(["R1 R2", "B8 B9"])
    table.act(turns.call_time)
    assert table.match.records[0].winners_cards == ("R1", "R2")


@pytest.mark.parametrize(("computers", "race", "practice"), [(0, 0, 0), (1, 0, 250)])
def test_a_knock_out_counts_for_the_best_hand_and_never_for_the_race(computers, race, practice):
    full = " ".join(colour + digit for colour in "GB" for digit in "112233445566")
    table = Sitting(["RD R1", full], computers=computers, deck="no_mercy")
    table.tap(ANN, "play RD")
    ann = results.hand_result(table.match).seats[0]
    assert (ann.credit, ann.practice, ann.practice + ann.knock_outs) == (race, practice, 250)


@pytest.mark.parametrize("kind", ["stop", "pause"])
def test_a_moderator_who_plays_needs_no_vote_unless_they_are_losing(kind):
    table, bob = Sitting(["R1 R2 R3", "B1 B2 B3 B4", "G1 G2 G3"]), Person(BOB, "Bob", moderator=True)
    assert not votes.propose(table.match, table.at, bob, kind).live
    table.tap(ANN, "play R1")
    table.act(votes.propose, bob, kind)
    assert table.match.live and [vote.kind for vote in table.match.votes] == [kind]
    table.act(leaving.leave, BOB)
    assert table.refusal(votes.propose, bob, kind) is Why.OWN_MATCH
    table.act(votes.propose, MODERATOR, kind)
    assert not table.match.live
