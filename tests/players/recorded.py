"""Whole hands, played by computers and written in the replay notation."""

import random

import msgspec
from msgspec.structs import replace

from bot.engine.deal import lay_out, turn_up
from bot.engine.moves import IllegalMove, parse_move
from bot.engine.play import apply
from bot.engine.position import set_up, write_deal
from bot.engine.view import view
from bot.players import choose


def at_random(seen, rng):
    """Any card that fits, and a draw only for want of one."""
    return rng.choice([move for move in seen.legal if move.card or move.colour] or seen.legal)


def as_level(level):
    return lambda seen, rng: choose(level, seen, rng)


def line_of(position):
    return msgspec.json.encode(position).decode()


def recorded(seed, rules, players, limit=2000):
    """The position, and the view from which each of its moves was made."""
    rng, orders, moves, views = random.Random(seed), [], [], []

    def shuffle(pile):
        rng.shuffle(pile)
        orders.append(" ".join(pile))

    opening = lay_out(rules, (0,) * len(players), seed % len(players), rng.shuffle)
    hand, history = turn_up(opening, shuffle)
    while hand.winner is None and len(moves) < limit:
        views.append(view(hand, hand.turn, history[-120:]))
        moves.append(players[hand.turn](views[-1], rng))
        hand, events = apply(hand, moves[-1], shuffle)
        history += events
    return replace(write_deal(opening), moves=tuple(map(str, moves)), reshuffles=tuple(orders)), views


def sights(position, seat):
    """What the seat sees before each move and after the last, up to the first that is refused."""
    rng = random.Random(0)
    hand, history = turn_up(set_up(position), rng.shuffle)
    seen = []
    for move in position.moves:
        seen.append(view(hand, seat, history))
        try:
            hand, events = apply(hand, parse_move(move), rng.shuffle)
        except IllegalMove:
            return [*seen, None]
        history += events
    return [*seen, view(hand, seat, history)]
