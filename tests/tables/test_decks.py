"""Random matches of every deck at the table, with leavers, timeouts and every house rule."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.art import EMOJIS
from bot.engine.legal import legal_moves
from bot.tables import deadlines, leaving, lobby, results, saving, seats, turns
from bot.tables.match import Moment, Person
from bot.tables.options import SWITCHES, Options, adjusted, with_deck, with_length
from bot.tables.venue import ChannelVenue
from bot.tables.view import published, seen_by
from bot.ui.formatter import Formatter
from cogs.match.screens.hand import Extras
from cogs.match.screens.hand import hand as hand_screen
from cogs.match.screens.record import hand_record
from cogs.match.screens.table import table as table_screen

FMT = Formatter("en", {name: number for number, name in enumerate(EMOJIS, 10**18)})


def states(deck, seed, play_on=False):
    rng = Random(seed)
    options = with_deck(Options(), deck)
    for setting, values in {
        "mode": [rng.choice(options.rules.cards.modes)],
        "switches": rng.sample(SWITCHES, rng.randrange(len(SWITCHES) + 1)),
        "hand_size": [str(rng.choice([3, 5, 7, 10]))],
        "stacking": [rng.choice(["off", "same", "any"])],
        "wild_four": [rng.choice(["official", "free"])],
        "uno_call": [rng.choice(["caught", "automatic", "off"])],
    }.items():
        options = adjusted(options, setting, values, thread=False)
    options = with_length(options, **rng.choice([{"target": 80}, {"hands": 2}, {"minutes": 3}]))
    if play_on:
        rules = replace(options.rules, mode="classic", play_on=True)
        options = with_length(replace(options, rules=rules), hands=1)
    at = Moment(1, rng, 1)
    match = lobby.opened(ChannelVenue(1, 1), Person(1, "Ann"), lobby.Setup(options, ("normal", "easy")), at)
    match = lobby.dealt(seats.join(match, at, Person(2, "Bob")), at)
    for _ in range(5000):
        yield match
        if not match.live:
            return
        player, luck = match.on_turn, rng.random()
        if luck < 0.003 and match.people:
            match = leaving.leave(match, at, rng.choice(match.people).id)
        elif player and not player.played_by and not match.call_due and luck > 0.05:
            hand, at = match.dealt.hand, at._replace(now=at.now + 0.5)
            moves = legal_moves(hand, hand.turn)
            move = rng.choice([move for move in moves if move.card] or moves)
            match = turns.tap(match, at, player.id, match.turn, move)
        else:
            at = at._replace(now=max(at.now, deadlines.due(match)))
            match = deadlines.tick(match, at)
    raise AssertionError("the match did not end")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("deck", "play_on"), [("standard", False), ("standard", True), ("flip", False), ("no_mercy", False)]
)
def test_a_match_keeps_its_cards_reloads_equal_and_can_always_be_shown(deck, play_on, seed):
    for number, match in enumerate(states(deck, seed, play_on)):
        assert match.deal.hand.has_whole_deck()
        assert table_screen(FMT, seen_by(match)) and hand_screen(FMT, seen_by(match, 1 + number % 2))
        if number % 10 == 0 or not match.live:
            assert saving.read(saving.change(None, match, 0).snapshot) == match
        if match.deal.hand.winner is not None:
            scored = results.hand_result(match).seats
            given = sum(seat.given for seat in scored)
            assert max(seat.credit for seat in scored) <= given <= (match.rules.cards.credit_cap or given)
    for record in match.records:
        assert hand_record(FMT, seen_by(match), published(record, match.rules.cards), None)


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_a_player_is_sent_depends_on_the_backs_of_their_own_cards(seed):
    """Each is swapped with a card from inside the draw pile that has the same up face."""
    rng, swapped = Random(seed), 0
    for match in states("flip", seed):
        hand, seat = match.deal.hand, match.deal.seat(1)
        if seat is None or hand.drawn:
            continue
        held, draw = rng.sample(hand.held(seat), len(hand.held(seat))), list(hand.draw)
        for place, card in enumerate(held):
            twins = (n for n in range(1, len(draw)) if hand.deck.up(draw[n]) == hand.deck.up(card))
            if twin := next(twins, None):
                held[place], draw[twin], swapped = draw[twin], card, swapped + 1
        cards = tuple(tuple(held) if n == seat else each for n, each in enumerate(hand.cards))
        other = match.with_deal(hand=replace(hand, cards=cards, draw=tuple(draw)))
        assert seen_by(other, 1) == seen_by(match, 1) and seen_by(other) == seen_by(match)
        screens = [
            hand_screen(FMT, seen_by(each, 1), Extras(backs=True)).components for each in (match, other)
        ]
        assert screens[0] == screens[1]
    assert swapped > 20
