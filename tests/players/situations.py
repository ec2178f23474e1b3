"""Hands to put computer players in."""

import random

from msgspec.structs import replace

from bot.engine.deal import deal
from bot.engine.legal import legal_moves
from bot.engine.moves import IllegalMove, Move, parse_move
from bot.engine.play import apply
from bot.engine.position import Position, set_up
from bot.engine.rules import Rules
from bot.engine.view import view


def seen_after(*moves, seat=None, **position):
    """The view of a seat, by default the one on turn, after these moves from a position."""
    hand, history = set_up(Position(**position)), []
    for move in moves:
        hand, events = apply(hand, parse_move(move), random.Random(0).shuffle)
        history += events
    return view(hand, hand.turn if seat is None else seat, history)


def any_rules(rng):
    return Rules(
        mode=rng.choice(["classic", "pairs", "elimination"]),
        target=rng.choice([0, 1, 500, 5000]),
        wild_four=rng.choice(["traditional", "official", "free"]),
        stacking=rng.choice(["off", "same", "any"]),
        uno_call=rng.choice(["caught", "automatic", "off"]),
        **{name: rng.random() < 0.5 for name in ("seven_zero", "jump_in", "draw_to_match", "forced_play")},
    )


def with_house_rules(rules, rng):
    """Also `multiples`, `play_on` and `hand_size`. Half are single hands, where `play_on` holds."""
    rules = replace(rules, mode="classic", target=0) if rng.random() < 0.5 else rules
    return replace(rules, multiples=rng.random() < 0.7, play_on=True, hand_size=rng.randint(3, 10))


def unruly_states(seed, every=1, limit=200, deck="standard", house=False):
    """States of a hand under any rules, in which people draw for fun, jump in, give advice and leave."""
    rng = random.Random(seed)
    rules = replace(any_rules(rng), deck=deck)
    rules = with_house_rules(rules, rng) if house else rules
    rules = rules if rules.mode in rules.cards.modes else replace(rules, mode="classic")
    seats = rng.choice([count for count in (2, 2, *range(2, 11)) if rules.seats(count)])
    scores = tuple(rng.randrange(rules.target or 1) for _ in range(seats))
    hand, history = deal(rules, scores, rng.randrange(seats), rng.shuffle)
    greed = rng.choice([0.1, 0.1, 3])
    for _ in range(limit):
        if hand.winner is not None:
            return
        if rng.random() * every < 1:
            yield hand, history
        moves = [move for seat in hand.seats for move in legal_moves(hand, seat)]
        [move] = rng.choices(moves, [1 if move.card else greed for move in moves])
        if rng.random() < 0.1:
            move = Move(rng.randrange(seats), rng.choice(["uno", "catch", "catch", "advice", "leave"]))
        try:
            hand, events = apply(hand, move, rng.shuffle)
        except IllegalMove:
            continue
        history = history + events
