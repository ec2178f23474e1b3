"""Positions, and what becomes of them."""

import json
import random

from bot.engine.moves import parse_move
from bot.engine.play import apply
from bot.engine.position import read_position, set_up
from bot.engine.replay import replay


def result_of(hands, top, *moves, **position):
    line = json.dumps({"hands": hands, "top": top, "moves": moves, **position})
    return replay(read_position(line), random.Random(0).shuffle)


def played(hands, top, *moves, **position):
    """The hand after these moves, and its events."""
    hand, history = set_up(read_position(json.dumps({"hands": hands, "top": top, **position}))), []
    for move in moves:
        hand, events = apply(hand, parse_move(move), random.Random(0).shuffle)
        history += events
    return hand, history


def sizes(result):
    return [None if cards is None else len(cards.split()) for cards in result["hands"]]


def pick(result, *keys):
    return tuple(result[key] for key in keys)
