"""Random hands under random options, checked after every move."""

import itertools
import random
import re

import msgspec
import pytest
from msgspec.structs import replace

from bot.engine.blocking import blocked
from bot.engine.deal import deal
from bot.engine.decks import DECKS
from bot.engine.events import Event
from bot.engine.hand import Hand
from bot.engine.legal import legal_moves
from bot.engine.moves import IllegalMove, Move, parse_move
from bot.engine.play import apply
from bot.engine.rules import Rules
from bot.engine.view import view

OPTIONS = {
    "mode": ["classic", "pairs", "elimination"],
    "wild_four": ["traditional", "official", "free"],
    "stacking": ["off", "same", "any"],
    "seven_zero": [False, True],
    "jump_in": [False, True],
    "draw_to_match": [False, True],
    "forced_play": [False, True],
    "uno_call": ["caught", "automatic", "off"],
}


def any_rules(deck, rng, fixed):
    options = OPTIONS | {"target": [0, 1, 500], "deck": [deck], "mode": DECKS[deck]["light"].modes}
    options |= {"multiples": [False, True], "play_on": [False, True], "hand_size": range(3, 11)}
    return Rules(**{key: rng.choice(values) for key, values in options.items()} | fixed)


def over_random_hands(count, decks=DECKS, **fixed):
    """This many hands of each deck, under any rules but those that are fixed. All but a fifth are slow."""
    first, rest = range(count // 5), range(count // 5, count)

    def decorate(test):
        @pytest.mark.parametrize("seeds", [first, pytest.param(rest, marks=pytest.mark.slow)])
        @pytest.mark.parametrize("deck", decks)
        def for_deck(deck, seeds):
            for seed in seeds:
                rng = random.Random(f"{test.__name__} {deck} {seed}")
                case = any_rules(deck, rng, fixed), rng.getrandbits(32)
                try:
                    test(*case)
                except BaseException as error:
                    error.add_note(f"rules, seed = {case}")
                    raise

        return for_deck

    return decorate


def all_legal(hand):
    return [move for seat in hand.seats for move in legal_moves(hand, seat)]


def states(rules, seed, limit=250, players=None):
    """Each state of one random hand, with its history. Some hands are greedy, to empty the piles."""
    rng = random.Random(seed)
    players = players or rng.choice([n for n in range(2, 11) if rules.seats(n)])
    hand, history = deal(rules, (0,) * players, rng.randrange(players), rng.shuffle)
    asides = ["uno", "catch"] * 8 + ["leave"] + ["advice"] * rng.choice([1, 1, 60])
    for _ in range(limit):
        yield hand, history
        if hand.winner is not None:
            return
        moves = all_legal(hand)
        move = rng.choice([move for move in moves if move.kind != "draw" or rng.random() < 0.2] or moves)
        if rng.random() < 0.2:
            move = Move(rng.randrange(players), rng.choice(asides))
        try:
            hand, events = apply(hand, move, rng.shuffle)
        except IllegalMove:
            assert move not in moves
        else:
            history = history + events


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize(
    ("multiples", "play_on", "hand_size", "step"),
    [
        (False, False, 7, 11),
        *(
            pytest.param(*values, 1, marks=pytest.mark.slow)
            for values in [(False, False, 7), *itertools.product([False, True], [False, True], [3, 10])]
        ),
    ],
)
def test_every_combination_of_options_keeps_the_cards_and_a_legal_move(
    deck, multiples, play_on, hand_size, step
):
    base = Rules(deck=deck, target=0, multiples=multiples, play_on=play_on, hand_size=hand_size)
    # The largest hands go to the fullest table, which leaves almost nothing to draw.
    players = base.cards.max_players if hand_size == 10 else None
    for seed, values in list(enumerate(itertools.product(*OPTIONS.values())))[::step]:
        rules = replace(base, **dict(zip(OPTIONS, values, strict=True)))
        for hand, _ in states(rules, seed, limit=30, players=players) if rules.seats(4) else ():
            assert hand.has_whole_deck()
            assert bool(legal_moves(hand, hand.turn)) == (hand.winner is None)


@over_random_hands(100)
def test_whole_hands_keep_the_cards_and_a_legal_move(rules, seed):
    for hand, _ in states(rules, seed):
        assert hand.has_whole_deck()
        assert bool(all_legal(hand)) == (hand.winner is None)
        assert hand.exposed is None or len(hand.cards[hand.exposed]) == 1
        assert max(len(hand.held(seat)) for seat in hand.seats) < (hand.deck.knock_out or 200)
        assert hand.colour is None or hand.colour in hand.deck.colours


@over_random_hands(25, multiples=True)
def test_a_run_is_open_only_on_a_number_that_the_seat_on_turn_holds(rules, seed):
    for hand, _ in states(rules, seed, limit=100):
        if hand.in_run:
            top, (*plays, last) = hand.deck.face(hand.top), legal_moves(hand, hand.turn)
            assert (top.effect, hand.owed, hand.drawn, last.kind) == ("number", 0, None, "pass")
            assert {hand.deck.face(move.card).symbol for move in plays} == {top.symbol}


@over_random_hands(60, ["standard"], play_on=True, mode="classic", target=0, hand_size=3)
def test_playing_on_gives_places_in_the_order_of_going_out_and_the_hand_to_the_first(rules, seed):
    for hand, history in states(rules, seed):
        places = [(event.count, event.seat) for event in history if event.kind == "out"]
        assert places == list(enumerate(hand.out, 1))
        assert all(map(hand.held, hand.seats)) and not {*hand.out} & {*hand.seats}
        assert (hand.winner is None) == (len(hand.seats) > 1)
        assert hand.winner is None or hand.winner == (*hand.out, *hand.seats)[0]


@over_random_hands(30)
def test_every_hand_ends_whether_its_players_play_or_only_draw(rules, seed):
    play_to_the_end(*next(states(rules, seed)), random.Random(seed))


@over_random_hands(8, hand_size=10)
def test_the_largest_hands_at_the_fullest_table_end_too(rules, seed):
    play_to_the_end(*next(states(rules, seed, players=rules.cards.max_players)), random.Random(seed))


def play_to_the_end(hand, history, rng):
    greedy = rng.random() < 0.3
    for _ in range(20_000):
        moves = legal_moves(hand, hand.turn)
        move = rng.choice([move for move in moves if (move.card is None) == greedy] or moves)
        hand, events = apply(hand, Move(hand.turn, "time") if blocked(hand, history) else move, rng.shuffle)
        history += events
        if hand.winner is not None:
            return
    pytest.fail("the hand goes on")


@over_random_hands(40)
def test_exactly_the_legal_moves_are_accepted_and_no_move_changes_the_old_state(rules, seed):
    rng = random.Random(seed)
    for hand, _ in states(rules, seed, limit=80):
        legal, saved = all_legal(hand), msgspec.json.encode(hand)
        assert len(set(legal)) == len(legal)
        seats = range(-1, len(hand.cards) + 1)
        tries = list(legal)
        for seat in (hand.turn, rng.choice(seats)):
            tries += [Move(seat, kind) for kind in ("draw", "pass", "challenge")]
            tries.append(Move(seat, "colour", colour=rng.choice([*hand.deck.colours, "W", "R", "P"])))
            for card in (*hand.deck.ups(hand.held(seat % len(hand.cards))[:12]), hand.top):
                tries.append(Move(seat, "play", card))
                tries.append(Move(seat, "play", card, rng.choice(hand.deck.colours)))
                tries.append(Move(seat, "play", card, target=rng.choice(seats)))
        for move in tries:
            try:
                apply(hand, move, rng.shuffle)
            except IllegalMove:
                assert move not in legal
            else:
                assert move in legal
                assert parse_move(str(move)) == move
        assert msgspec.json.encode(hand) == saved


@over_random_hands(50)
def test_a_state_survives_saving_and_loading(rules, seed):
    for hand, history in states(rules, seed):
        assert msgspec.json.decode(msgspec.json.encode(hand), type=Hand) == hand
        assert msgspec.json.decode(msgspec.json.encode(history[-5:]), type=list[Event]) == history[-5:]


def scrambled(hand, history, viewer, rng):
    """The same hand, with every card that the viewer cannot see somewhere else."""
    others = [seat for seat in hand.seats if seat != viewer]
    hidden = [*hand.draw, *hand.aside, *(card for seat in others for card in hand.cards[seat])]
    rng.shuffle(hidden)
    cards = list(hand.cards)
    for seat in others:
        cards[seat] = tuple(hidden.pop() for _ in cards[seat])
    aside = tuple(hidden.pop() for _ in hand.aside)
    drawn = hand.drawn if hand.drawn is None or hand.turn == viewer else cards[hand.turn][-1]
    four = hand.four and replace(hand.four, held=("G0",), verdict=rng.choice(["held_colour", "no_colour"]))
    history = [e if e.seat == viewer else replace(e, secret=("B0",) * len(e.secret)) for e in history]
    return replace(hand, cards=tuple(cards), draw=tuple(hidden), aside=aside, drawn=drawn, four=four), history


@over_random_hands(50, ["standard", "no_mercy"])
def test_a_view_does_not_change_when_the_cards_hidden_from_it_are_shuffled(rules, seed):
    rng = random.Random(seed)
    for hand, history in states(rules, seed, limit=100):
        if hand.winner is None:
            for viewer in (None, hand.turn, rng.choice(hand.seats)):
                other, other_history = scrambled(hand, history, viewer, rng)
                assert view(other, viewer, other_history) == view(hand, viewer, history)


def with_other_hidden_faces(hand, viewer, rng):
    """The same Flip hand to the viewer: each card keeps the face that it can see, and the order is new."""
    deck = hand.deck

    def alike(cards, shown):
        cards = [
            rng.choice([c for c in deck.sides if deck.sides[c][shown] == deck.sides[card][shown]])
            for card in cards
        ]
        return tuple(rng.sample(cards, len(cards)))

    def any_for(cards):
        return tuple(rng.choices(deck.cards, k=len(cards)))

    cards = tuple(
        held and (any_for(held) if viewer is None else alike(held, seat != viewer))
        for seat, held in enumerate(hand.cards)
    )
    return replace(
        hand,
        cards=cards,
        draw=alike(hand.draw[:1], 1) + any_for(hand.draw[1:]),
        discard=any_for(hand.discard[:-1]) + alike(hand.discard[-1:], 0),
        drawn=hand.drawn and (alike([hand.drawn], 0)[0] if hand.turn == viewer else rng.choice(deck.cards)),
    )


@over_random_hands(40, ["flip"])
def test_a_flip_view_does_not_change_with_the_faces_hidden_from_it_nor_with_the_order_of_a_hand(rules, seed):
    rng = random.Random(seed)
    for hand, history in itertools.islice(states(rules, seed, limit=150), 0, None, 3):
        if hand.winner is None:
            for viewer in (None, hand.turn, rng.choice(hand.seats)):
                assert view(with_other_hidden_faces(hand, viewer, rng), viewer, history) == view(
                    hand, viewer, history
                )


@over_random_hands(40, ["flip"])
def test_a_flip_view_holds_no_whole_card_and_no_secret_but_the_viewers_of_the_side_that_is_up(rules, seed):
    for hand, history in states(rules, seed, limit=150):
        seen = view(hand, hand.turn, history)
        assert not re.search(rb"\w/\w", msgspec.json.encode(seen))
        secrets = [event for event in seen.history if event.secret]
        assert all(e.seat == hand.turn and hand.deck.faces.keys() >= {*e.secret} for e in secrets)
